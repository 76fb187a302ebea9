//! What a run did, counting the runs before it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use serde::Serialize;
use transship_model::Note;
use transship_receipt::{Hash, Receipt};

use crate::source::Origin;
use crate::survey::{Task, notes};
use crate::{Counts, Job, Tally};

#[derive(Debug)]
pub struct Summary {
    pub tables: Vec<Loaded>,
    /// By this run's last attempt alone.
    pub rows_written: u64,
    /// Whether some source was read under more than one snapshot.
    pub mixed_snapshots: bool,
    pub notes: Vec<Note>,
}

#[derive(Debug, Serialize)]
pub struct Loaded {
    pub table: String,
    pub rows: u64,
    pub root: Option<Hash>,
    pub changed_values: Vec<Tally>,
    #[serde(flatten)]
    pub counts: Counts,
    pub quarantine: Option<PathBuf>,
}

pub(super) fn mixed_snapshots(tasks: &[Task]) -> bool {
    let mut first = HashMap::new();
    let mut reads = tasks.iter().flat_map(|task| {
        task.progress.chunks.values().map(|chunk| (&task.feed_of(chunk.number).origin.name, &chunk.snapshot))
    });
    reads.any(|(source, snapshot)| *first.entry(source).or_insert(snapshot) != snapshot)
}

pub(super) fn summarise(
    job: &Job,
    origins: &[Origin],
    tasks: &[Task],
    receipts: &[Option<Receipt>],
    rows_written: u64,
) -> Summary {
    let loaded = |(task, receipt): (&Task, &Option<Receipt>)| {
        let (chunks, mut changed_values) = (task.progress.chunks.values(), Vec::new());
        chunks.flat_map(|chunk| &chunk.tallies).for_each(|tally| tally.clone().add_to(&mut changed_values));
        let counts = task.progress.counts();
        Loaded {
            table: task.table().name.to_string(),
            rows: receipt.as_ref().map_or_else(|| task.progress.rows(), |receipt| receipt.rows),
            root: receipt.as_ref().map(|receipt| receipt.root),
            changed_values,
            counts,
            quarantine: (counts.quarantined > 0).then(|| job.store.quarantine_folder(&task.progress.load.id)),
        }
    };
    let mut warned = BTreeMap::<_, u64>::new();
    let chunks = tasks.iter().flat_map(|task| task.progress.chunks.values());
    chunks.flat_map(|chunk| &chunk.warned).for_each(|(reason, rows)| *warned.entry(reason).or_default() += rows);
    let warning = |(reason, rows)| Note::Warning(format!("{reason} by {rows} of the rows that were written"));
    Summary {
        tables: tasks.iter().zip(receipts).map(loaded).collect(),
        rows_written,
        mixed_snapshots: mixed_snapshots(tasks),
        notes: warned.into_iter().map(warning).chain(notes(origins, tasks)).collect(),
    }
}
