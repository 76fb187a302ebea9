//! Comparing receipts with the rows that are in the target, or in the source, now.

mod side;

use serde::Serialize;
pub(crate) use side::{Rows, Side, open_target};
use transship_receipt::{Comparison, Evidence, Hash, Scope, Sorter, compare};

use crate::parallel::on_streams;
use crate::retry::with_retries;
use crate::source::Origin;
use crate::target::State;
use crate::{Event, Job, Result, receipts};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Against {
    Target,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Pass,
    Fail,
    NotChecked,
}

#[derive(Debug)]
pub struct Verdict {
    pub table: String,
    pub outcome: Outcome,
    /// The receipt's.
    pub root: Option<Hash>,
    pub comparison: Comparison,
    /// What is wrong with the table as a whole.
    pub problem: Option<String>,
}

/// Uses the receipts in the state folder, unless others are given.
pub fn verify(job: &Job, against: Against, given: Option<&[Evidence]>) -> Result<Vec<Verdict>> {
    let mut is_first = true;
    with_retries(job, |headway, _| {
        let mut connected = || std::mem::take(&mut is_first).then(|| headway.made());
        if against == Against::Source {
            let receipts = given.map_or_else(|| receipts::receipts(job), |given| Ok(given.into()))?;
            let origins = Origin::open_all(job)?;
            connected();
            return judge(job, &receipts, &Side::source(job, &origins, &receipts)?);
        }
        let database = open_target(job)?;
        connected();
        let state = database.with_reader(|reader| {
            if given.is_some() {
                State::without_progress(reader, &database.place)
            } else {
                State::read(reader, &database.place)
            }
        })?;
        let receipts = given.map_or_else(|| receipts::find(job, Some(&state)), |given| Ok(given.into()))?;
        let unproven = unproven(&state, &receipts);
        // If receipts were written and none is here, this is the wrong folder.
        let expects_receipts = unproven.is_empty()
            || state.progress.values().any(|it| it.is_done && it.chunks.values().any(|chunk| chunk.segment.is_some()));
        let receipts = if expects_receipts { receipts::require(job, receipts)? } else { receipts };
        let mut verdicts = judge(job, &receipts, &Side::target(&database, &state, &receipts))?;
        verdicts.extend(unproven);
        Ok(verdicts)
    })
}

/// The tables that a run has worked on, and that have no receipt.
fn unproven(state: &State, receipts: &[Evidence]) -> Vec<Verdict> {
    let proven: std::collections::HashSet<_> = receipts.iter().map(|evidence| &evidence.receipt.table.name).collect();
    let verdict = |progress: &crate::checkpoint::Progress| {
        let problem = if progress.is_done {
            "it has no receipt here; `transship run` makes one from the source"
        } else {
            "its load is not finished"
        };
        let table = progress.load.table.name.to_string();
        Verdict {
            table,
            outcome: Outcome::NotChecked,
            root: None,
            comparison: Comparison::default(),
            problem: Some(problem.into()),
        }
    };
    state.progress.values().filter(|progress| !proven.contains(&progress.load.table.name)).map(verdict).collect()
}

/// One verdict for each receipt, in order.
pub(crate) fn judge(job: &Job, receipts: &[Evidence], side: &Side) -> Result<Vec<Verdict>> {
    let scratch = job.store.scratch();
    let total = receipts.iter().map(|evidence| evidence.receipt.rows).sum();
    (job.observer)(Event::Rows { stage: "verifying", done: 0, total });
    let all: Vec<_> = (0..receipts.len()).collect();
    let scanned = side.scan(
        job,
        receipts,
        &all,
        || Sorter::new(&scratch, Sorter::MEMORY),
        |sorter, _, rows: Rows| Ok(rows.entries().try_for_each(|entry| sorter.push(entry))?),
        |sorter| Ok(sorter.into_runs()?),
    )?;
    (job.observer)(Event::Stage("comparing"));
    let tables: Vec<_> = receipts.iter().zip(scanned).enumerate().collect();
    on_streams(job.streams, &tables, |(at, (evidence, runs)), _| {
        let receipt = &evidence.receipt;
        // A source has no rows but its own, whatever else the target may hold.
        let scope = if side.mapping(*at).is_some() { Scope::Table } else { receipt.scope };
        let obstacle = side.obstacle(*at);
        let comparison = match obstacle {
            Some(obstacle) if !obstacle.is_gone => Comparison::default(),
            _ => compare(evidence, &runs.concat(), scope, &scratch)?,
        };
        let passed = if comparison.differences() == 0 { Outcome::Pass } else { Outcome::Fail };
        Ok(Verdict {
            table: receipt.table.name.to_string(),
            outcome: obstacle.map_or(passed, |obstacle| obstacle.outcome),
            root: Some(receipt.root),
            comparison,
            problem: obstacle.map(|obstacle| obstacle.problem.clone()),
        })
    })
}
