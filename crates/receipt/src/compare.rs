//! A receipt against the rows that are there now.

use std::path::Path;

use crate::merge::{Merge, each_entry};
use crate::receipt::Root;
use crate::segment::{Cursor, WRITE_BUFFER, append};
use crate::{Entry, Error, Evidence, Extent, Result, Scope, Scratch};

#[derive(Debug, Default)]
pub struct Comparison {
    /// The rows found, within the receipt's scope.
    pub rows: u64,
    pub missing: Keys,
    pub changed: Keys,
    pub extra: Keys,
}

/// A list of rows in key order. It is kept on disk, since it may be every row.
#[derive(Debug, Default)]
pub struct Keys {
    count: u64,
    blocks: Vec<Extent>,
    pending: Vec<u8>,
}

impl Keys {
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Visits the first `most` rows.
    pub fn each<E: From<Error>>(
        &self,
        most: u64,
        mut visit: impl FnMut(Entry) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut seen = 0;
        for block in &self.blocks {
            let mut cursor = Cursor::new(block.clone(), WRITE_BUFFER)?;
            while let Some(entry) = cursor.current() {
                if seen == most {
                    return Ok(());
                }
                seen += 1;
                visit(entry)?;
                cursor.advance()?;
            }
        }
        Ok(())
    }

    fn push(&mut self, entry: Entry, scratch: &Scratch) -> Result<()> {
        self.count += 1;
        append(&mut self.pending, entry);
        if self.pending.len() >= 16 * WRITE_BUFFER { self.flush(scratch) } else { Ok(()) }
    }

    fn flush(&mut self, scratch: &Scratch) -> Result<()> {
        if !self.pending.is_empty() {
            self.blocks.push(scratch.keep(&std::mem::take(&mut self.pending))?);
        }
        Ok(())
    }
}

impl Comparison {
    pub fn differences(&self) -> u64 {
        self.missing.count + self.changed.count + self.extra.count
    }

    fn add_extra(&mut self, entry: Entry, scope: Scope, scratch: &Scratch) -> Result<()> {
        if scope == Scope::Keys {
            return Ok(());
        }
        self.rows += 1;
        self.extra.push(entry, scratch)
    }
}

/// `found` are sorted runs of the entries of the rows that are there.
pub fn compare(evidence: &Evidence, found: &[Extent], scope: Scope, scratch: &Scratch) -> Result<Comparison> {
    evidence.check()?;
    let receipt = &evidence.receipt;
    let (mut found, mut result, mut root) = (Merge::new(found)?, Comparison::default(), Root::new(receipt));
    each_entry(&evidence.layers, |expected| {
        root.push(expected);
        loop {
            let Some(entry) = found.current() else { return result.missing.push(expected, scratch) };
            // Without a key, a row is known only by its digest: it is there or it is not.
            let same_row = entry.key == expected.key && (!receipt.key.is_empty() || entry == expected);
            if same_row {
                result.rows += 1;
                if entry != expected {
                    result.changed.push(entry, scratch)?;
                }
                return found.advance();
            }
            if entry > expected {
                return result.missing.push(expected, scratch);
            }
            result.add_extra(entry, scope, scratch)?;
            found.advance()?;
        }
    })?;
    while let Some(entry) = found.current() {
        result.add_extra(entry, scope, scratch)?;
        found.advance()?;
    }
    if root.finish() != (receipt.rows, receipt.root) {
        return Err(Error::damaged(
            Path::new(&receipt.table.name.to_string()),
            "has entries that do not give its root",
        ));
    }
    [&mut result.missing, &mut result.changed, &mut result.extra]
        .into_iter()
        .try_for_each(|keys| keys.flush(scratch))?;
    Ok(result)
}
