//! One table's repair in progress: which rows it is about, and where they wait.

use std::collections::HashSet;

use transship_model::file::Existing;
use transship_model::{Column, Table, TableName};
use transship_receipt::{Keys, Receipt, Sorter};
use transship_sql::Dialect;

use super::{Repair, Repaired};
use crate::checkpoint::Method;
use crate::target::{State, Writer};
use crate::verify::{Rows, masked, masks};
use crate::{Error, Job, Result};

type KeySet = HashSet<Vec<u8>>;

pub(super) struct Mend {
    pub at: usize,
    pub follows_source: bool,
    /// The rows to take from the source. `None` for all.
    pub wanted: Option<KeySet>,
    /// Those of them that must not overwrite a row, since it would be one of the table's own.
    pub new: KeySet,
    /// The rows to delete, unless the source turns out to have them.
    pub doomed: KeySet,
    pub staged: Table,
    pub added: Table,
    pub removed: Table,
    pub entries: Sorter,
    pub outcome: Repaired,
    masks: Vec<bool>,
}

/// The tables that a repair works in, and that one which was killed leaves behind.
pub(crate) fn staging_names(dialect: &dyn Dialect, load: &str) -> [TableName; 3] {
    ["mend", "add", "remove"].map(|purpose| dialect.own_table(&format!("{purpose}_{load}")))
}

fn key_set<'a>(lists: impl Iterator<Item = &'a Keys>) -> Result<KeySet> {
    let mut set = KeySet::new();
    for keys in lists {
        keys.each(u64::MAX, |entry| {
            set.insert(entry.key.into());
            Result::Ok(())
        })?;
    }
    Ok(set)
}

impl Mend {
    pub fn new(job: &Job, state: &State, at: usize, receipt: &Receipt, repair: &Repair) -> Result<Self> {
        let differing = repair
            .verdicts()
            .flat_map(|verdict| [&verdict.comparison.missing, &verdict.comparison.changed, &verdict.comparison.extra]);
        // A row that the source has lost is deleted only if the source is being followed: this may be its last copy.
        let doomed = [&repair.target.comparison.extra]
            .into_iter()
            .chain(repair.source.map(|verdict| &verdict.comparison.missing));
        let [staged, added, removed] = staging_names(&*state.dialect, &receipt.load);
        let own = |name, columns| Table { name, columns, ..Table::default() };
        let key = receipt.key.iter().map(|at| Column { generated: None, ..receipt.table.columns[*at].clone() });
        let method = state.progress(&receipt.table.name).map(|progress| progress.load.method);
        let appended = repair.source.filter(|_| method == Some(Method::Stage(Existing::Append)));
        Ok(Self {
            at,
            follows_source: repair.source.is_some(),
            new: key_set(appended.map(|verdict| &verdict.comparison.extra).into_iter())?,
            added: own(added, if appended.is_some() { receipt.table.columns.clone() } else { Vec::new() }),
            wanted: (!repair.is_whole).then(|| key_set(differing)).transpose()?,
            doomed: key_set(doomed.filter(|_| !repair.is_whole))?,
            staged: own(staged, receipt.table.columns.clone()),
            removed: own(removed, key.collect()),
            entries: Sorter::new(&job.store.scratch(), Sorter::MEMORY),
            outcome: Repaired { table: receipt.table.name.to_string(), written: 0, deleted: 0 },
            masks: masks(job, receipt),
        })
    }

    pub fn staging(&self) -> impl Iterator<Item = &Table> {
        [&self.staged, &self.added, &self.removed].into_iter().filter(|table| !table.columns.is_empty())
    }

    pub fn clear(&self, control: &mut Writer) -> Result<()> {
        self.staging().try_for_each(|table| control.execute(&control.dialect.drop_table(&table.name)))
    }

    pub fn take_from_source(&mut self, control: &mut Writer, rows: Rows) -> Result<()> {
        if rows.are_quarantined {
            // Such a row looks deleted from here, but deleting it would put it in no quarantine.
            let Some(entry) = rows.entries().find(|entry| self.doomed.contains(entry.key)) else { return Ok(()) };
            let reason =
                format!("a rule would now quarantine the source's row ({})", masked(entry, &self.masks).join(", "));
            return Err(Error::Unrepairable { table: self.outcome.table.clone(), reason });
        }
        let (mut overwriting, mut new) = (Vec::new(), Vec::new());
        for (row, entry) in rows
            .entries()
            .enumerate()
            .filter(|(_, entry)| self.wanted.as_ref().is_none_or(|keys| keys.contains(entry.key)))
        {
            self.doomed.remove(entry.key);
            self.entries.push(entry)?;
            if self.new.contains(entry.key) { new.push(row) } else { overwriting.push(row) }
        }
        let is_chosen = |row: &usize| [&overwriting, &new].iter().any(|chosen| chosen.binary_search(row).is_ok());
        if let Some((_, refusal)) = rows.refused.into_iter().find(|(row, _)| is_chosen(row)) {
            return Err(refusal);
        }
        for (table, chosen) in [(&self.staged, overwriting), (&self.added, new)] {
            self.outcome.written += chosen.len() as u64;
            if !chosen.is_empty() {
                control.insert(table, &rows.batch.take(&chosen))?;
            }
        }
        Ok(())
    }
}
