//! Entries in any order in, entries in key order out.

use crate::merge::Merge;
use crate::segment::{append, entry_at, first_key};
use crate::{Entry, Extent, Result, Scratch};

pub struct Sorter {
    scratch: Scratch,
    memory: usize,
    entries: Vec<u8>,
    last: usize,
    is_sorted: bool,
    spilled: Vec<Extent>,
}

impl Sorter {
    /// Past this much, entries go to the scratch file. A whole chunk with UUID keys fits.
    pub const MEMORY: usize = 16 << 20;

    pub fn new(scratch: &Scratch, memory: usize) -> Self {
        Self { scratch: scratch.clone(), memory, entries: Vec::new(), last: 0, is_sorted: true, spilled: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) -> Result<()> {
        if self.entries.len() >= self.memory {
            self.spill()?;
        }
        self.is_sorted = self.is_sorted && first(&self.entries[self.last..]).is_none_or(|(last, _)| last <= entry);
        self.last = self.entries.len();
        append(&mut self.entries, entry);
        Ok(())
    }

    fn sort(&mut self) {
        if std::mem::replace(&mut self.is_sorted, true) {
            return;
        }
        // Most comparisons are settled by the leading bytes, without a visit to the entry.
        let mut order = Vec::new();
        let mut rest = &self.entries[..];
        while let Some((entry, after)) = first(rest) {
            let mut leading = [0; 16];
            leading.iter_mut().zip(entry.key.iter().chain(entry.digest)).for_each(|(byte, source)| *byte = *source);
            let leading = u128::from_be_bytes(leading);
            order.push((leading, &rest[..rest.len() - after.len()]));
            rest = after;
        }
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| first(a.1).cmp(&first(b.1))));
        let mut sorted = Vec::with_capacity(self.entries.len());
        order.iter().for_each(|(_, entry)| sorted.extend_from_slice(entry));
        self.entries = sorted;
    }

    fn spill(&mut self) -> Result<()> {
        self.sort();
        if !self.entries.is_empty() {
            self.spilled.push(self.scratch.keep(&self.entries)?);
        }
        self.entries.clear();
        self.last = 0;
        Ok(())
    }

    /// Sorted runs in the scratch file, to be merged with others.
    pub fn into_runs(mut self) -> Result<Vec<Extent>> {
        self.spill().map(|()| self.spilled)
    }

    pub(crate) fn drain(mut self, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        if !self.spilled.is_empty() {
            // Not `each_entry`, which would drop the tombstones.
            let mut merged = Merge::new(&self.into_runs()?)?;
            while let Some(entry) = merged.current() {
                each(entry)?;
                merged.advance()?;
            }
            return Ok(());
        }
        self.sort();
        let mut rest = &self.entries[..];
        while let Some((entry, after)) = first(rest) {
            each(entry)?;
            rest = after;
        }
        Ok(())
    }
}

#[inline]
fn first(entries: &[u8]) -> Option<(Entry<'_>, &[u8])> {
    let key = first_key(entries)?;
    let entry = entry_at(entries, key.clone())?;
    Some((entry, &entries[key.end + entry.digest.len()..]))
}
