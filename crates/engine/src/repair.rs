//! Mending the rows that differ from their receipt, from the source, and extending the receipt to match.

use std::collections::HashSet;

use parking_lot::Mutex;
use serde::Serialize;
use transship_model::{Batch, Column, Table, Type, Values};
use transship_receipt::{Entry, Evidence, Keys, Receipt, Scope, Sorter};
use transship_sql::{Change, Removal};

use crate::source::Origin;
use crate::target::{self, Writer};
use crate::verify::{Rows, Side, judge, open_target};
use crate::{Error, Event, Job, Outcome, Result, Verdict, receipts};

/// The keys are held in memory. Past this, loading the table again is the better way.
pub(crate) const MAX_REPAIRED_ROWS: u64 = 1_000_000;

/// What is about to be mended in one table.
pub struct Repair<'a> {
    pub target: &'a Verdict,
    /// What has changed at the source, if that is to be brought over too.
    pub source: Option<&'a Verdict>,
    /// A table without a key has all its rows written again.
    pub is_whole: bool,
}

#[derive(Debug, Serialize)]
pub struct Repaired {
    pub table: String,
    pub written: u64,
    pub deleted: u64,
}

type KeySet = HashSet<Vec<u8>>;

/// One table's repair in progress.
struct Mend {
    at: usize,
    /// The rows to take from the source. `None` for all.
    wanted: Option<KeySet>,
    /// The rows to delete, unless the source turns out to have them.
    doomed: KeySet,
    staged: Table,
    removed: Table,
    entries: Sorter,
    outcome: Repaired,
}

/// Returns what was done and how the tables stand afterwards, or `None` if `confirm` says no.
pub fn repair(
    job: &Job,
    follow_source: bool,
    confirm: impl FnOnce(&[Repair]) -> bool,
) -> Result<Option<(Vec<Repaired>, Vec<Verdict>)>> {
    let database = open_target(job)?;
    let mut control = Writer::open_locked(job, &target::place(job)?)?;
    let state = control.state()?;
    let mut receipts = receipts::require(job, receipts::find(job, Some(&state))?)?;
    let target = Side::target(&database, &state, &receipts);
    let in_target = judge(job, &receipts, &target)?;
    if !follow_source && in_target.iter().all(|verdict| verdict.outcome == Outcome::Pass) {
        return Ok(Some((Vec::new(), in_target)));
    }
    let origins = Origin::open_all(job)?;
    let source = Side::source(job, &origins, &receipts)?;
    let in_source = follow_source.then(|| judge(job, &receipts, &source)).transpose()?;

    let (mut repairs, mut mends) = (Vec::new(), Vec::new());
    for (at, Evidence { receipt, .. }) in receipts.iter().enumerate() {
        let repair = Repair {
            target: &in_target[at],
            source: in_source.as_ref().map(|all| &all[at]),
            is_whole: receipt.key.is_empty(),
        };
        if repair.verdicts().any(|verdict| verdict.outcome != Outcome::Pass) {
            check(receipt, &repair, target.problem(at).or(source.problem(at)))?;
            mends.push(Mend::new(job, &control, at, receipt, &repair)?);
            repairs.push(repair);
        }
    }
    if !mends.is_empty() && !confirm(&repairs) {
        return Ok(None);
    }
    let mended = stage(job, &mut control, &receipts, [&source, &target], &mut mends)
        .and_then(|()| publish(job, &mut control, &receipts, &mut mends, follow_source));
    let cleared = mends.iter().try_for_each(|mend| mend.clear(&mut control));
    for (at, receipt) in mended.and_then(|mended| cleared.map(|()| mended))? {
        receipts[at] = job.store.evidence(receipt);
    }
    Ok(Some((mends.into_iter().map(|mend| mend.outcome).collect(), judge(job, &receipts, &target)?)))
}

impl Repair<'_> {
    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        [Some(self.target), self.source].into_iter().flatten()
    }
}

fn check(receipt: &Receipt, repair: &Repair, problem: Option<&str>) -> Result<()> {
    let differences: u64 = repair.verdicts().map(|verdict| verdict.comparison.differences()).sum();
    let reason = match problem {
        Some(problem) => problem.into(),
        None if repair.is_whole && receipt.scope == Scope::Keys => "it has no key, and holds rows of its own".into(),
        None if !repair.is_whole && differences > MAX_REPAIRED_ROWS => format!("{differences} rows differ"),
        None => return Ok(()),
    };
    Err(Error::Unrepairable { table: receipt.table.name.to_string(), reason })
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
    fn new(job: &Job, control: &Writer, at: usize, receipt: &Receipt, repair: &Repair) -> Result<Self> {
        let differing = repair
            .verdicts()
            .flat_map(|verdict| [&verdict.comparison.missing, &verdict.comparison.changed, &verdict.comparison.extra]);
        // A row that the source has lost is deleted only if the source is being followed: this may be its last copy.
        let doomed = [&repair.target.comparison.extra]
            .into_iter()
            .chain(repair.source.map(|verdict| &verdict.comparison.missing));
        let own = |purpose, columns| Table {
            name: control.dialect.own_table(&format!("{purpose}_{}", receipt.load)),
            columns,
            ..Table::default()
        };
        let key = receipt.key.iter().map(|at| Column { generated: None, ..receipt.table.columns[*at].clone() });
        Ok(Self {
            at,
            wanted: (!repair.is_whole).then(|| key_set(differing)).transpose()?,
            doomed: key_set(doomed.filter(|_| !repair.is_whole))?,
            staged: own("mend", receipt.table.columns.clone()),
            removed: own("remove", key.collect()),
            entries: Sorter::new(&job.store.scratch(), Sorter::MEMORY),
            outcome: Repaired { table: receipt.table.name.to_string(), written: 0, deleted: 0 },
        })
    }

    fn staging(&self) -> impl Iterator<Item = &Table> {
        [&self.staged, &self.removed].into_iter().filter(|table| !table.columns.is_empty())
    }

    fn clear(&self, control: &mut Writer) -> Result<()> {
        self.staging().try_for_each(|table| control.execute(&control.dialect.drop_table(&table.name)))
    }

    fn take_from_source(&mut self, control: &mut Writer, rows: Rows) -> Result<()> {
        let mut chosen = Vec::new();
        for (row, entry) in rows
            .entries()
            .enumerate()
            .filter(|(_, entry)| self.wanted.as_ref().is_none_or(|keys| keys.contains(entry.key)))
        {
            self.doomed.remove(entry.key);
            self.entries.push(entry)?;
            chosen.push(row);
        }
        if let Some((_, refusal)) = rows.refused.into_iter().find(|(row, _)| chosen.binary_search(row).is_ok()) {
            return Err(refusal);
        }
        self.outcome.written += chosen.len() as u64;
        if chosen.is_empty() { Ok(()) } else { control.insert(&self.staged, &rows.batch.take(&chosen)) }
    }
}

/// Fills each table's two staging tables: the rows to write, from the source, and those to delete, from the target.
fn stage(
    job: &Job,
    control: &mut Writer,
    receipts: &[Evidence],
    [source, target]: [&Side; 2],
    mends: &mut [Mend],
) -> Result<()> {
    for mend in mends {
        let (at, receipt) = (mend.at, &receipts[mend.at].receipt);
        (job.observer)(Event::Rows { stage: "finding the rows", done: 0, total: receipt.rows });
        mend.clear(control)?;
        for staging in mend.staging() {
            let like = Table { name: receipt.table.name.clone(), ..staging.clone() };
            control.execute(&control.dialect.create_staging(&like, &staging.name))?;
        }
        let shared = Mutex::new((&mut *mend, &mut *control));
        let take = |(): &mut (), _, rows: Rows| {
            let (mend, control) = &mut *shared.lock();
            mend.take_from_source(control, rows)
        };
        source.scan(job, receipts, &[at], || (), take, Ok)?;
        if mend.doomed.is_empty() {
            continue;
        }
        // Written only once the target has been read, since SQLite's readers hold off its writers.
        let keep = |found: &mut Vec<_>, _, rows: Rows| {
            let chosen: Vec<_> = rows
                .entries()
                .enumerate()
                .filter(|(_, entry)| mend.doomed.contains(entry.key))
                .map(|(row, _)| row)
                .collect();
            let keys = Batch { columns: receipt.key.iter().map(|at| rows.batch.columns[*at].clone()).collect() };
            found.extend((!chosen.is_empty()).then(|| keys.take(&chosen)));
            Ok(())
        };
        let found = target.scan(job, receipts, &[at], Vec::new, keep, Ok)?;
        for batch in found.iter().flatten().flatten() {
            for (column, _) in mend
                .removed
                .columns
                .iter_mut()
                .zip(&batch.columns)
                .filter(|(_, values)| matches!(values, Values::Any(_)))
            {
                column.ty = Type::Any;
            }
            control.insert(&mend.removed, batch)?;
            mend.outcome.deleted += batch.rows() as u64;
        }
    }
    Ok(())
}

/// Makes the changes in one transaction, and returns the extended receipts.
fn publish(
    job: &Job,
    control: &mut Writer,
    receipts: &[Evidence],
    mends: &mut [Mend],
    follow_source: bool,
) -> Result<Vec<(usize, Receipt)>> {
    (job.observer)(Event::Stage("mending"));
    let (dialect, mut extended) = (control.dialect.clone(), Vec::new());
    for mend in mends.iter_mut() {
        let receipt = &receipts[mend.at].receipt;
        let mut entries = std::mem::replace(&mut mend.entries, Sorter::new(&job.store.scratch(), 0));
        mend.doomed.iter().try_for_each(|key| entries.push(Entry::tombstone(key)))?;
        let mut layers = if mend.wanted.is_some() { receipt.layers.clone() } else { Vec::new() };
        layers.push(vec![job.store.write_segment(&receipt.load, entries)?]);
        let summed = job.store.sum_up(Receipt { layers, ..receipt.clone() })?;
        if mend.wanted.is_none() && !follow_source && summed.root != receipt.root {
            let reason =
                "it has no key, and the source has changed since; `repair --source` takes the source as it is now"
                    .into();
            return Err(Error::Unrepairable { table: receipt.table.name.to_string(), reason });
        }
        if mend.wanted.is_some() {
            control.execute(&dialect.index_staging(&receipt.table, &receipt.key, &mend.staged.name))?;
        }
        extended.push((
            mend.at,
            Receipt { mixed_snapshots: receipt.mixed_snapshots || summed.root != receipt.root, ..summed },
        ));
    }
    let mut changes = Vec::new();
    for Mend { at, wanted, staged, removed, .. } in &*mends {
        let receipt = &receipts[*at].receipt;
        let removal = if wanted.is_some() { Removal::Keys(&removed.name) } else { Removal::Everything };
        changes.push(Change {
            table: &receipt.table,
            key: &receipt.key,
            staged: Some(&staged.name),
            removal,
            overwrite: wanted.is_some(),
        });
    }
    control.transaction(|control| dialect.publish(&changes).iter().try_for_each(|sql| control.execute(sql)))?;
    extended.iter().try_for_each(|(_, receipt)| job.store.save(receipt))?;
    Ok(extended)
}
