//! Meeting every refusal at once, before the night of the move.

use serde::Serialize;
use transship_model::Batch;
use transship_model::file::{Action, Fault};

use crate::error::rule_for;
use crate::mapping::{Mapping, Passed};
use crate::parallel::on_streams;
use crate::split::range;
use crate::survey::Task;
use crate::{Event, Job, Result};

/// The values of one column that the target cannot hold, for one reason.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// As a rule in the file names it.
    pub column: String,
    #[serde(rename = "rule")]
    pub fault: Fault,
    pub reason: &'static str,
    pub count: u64,
    pub first_key: String,
    /// What the file does with them. `None` if they would stop the run.
    pub action: Option<Action>,
    pub lines_to_add: Option<String>,
}

fn entry<'a>(findings: &'a mut [Finding], column: &str, fault: Fault) -> Option<&'a mut Finding> {
    findings.iter_mut().rev().find(|finding| finding.column == column && finding.fault == fault)
}

pub(super) fn note(mapping: &Mapping, batch: &Batch, passed: &Passed, findings: &mut Vec<Finding>) {
    for flawed in &passed.flawed {
        let (column, fault) = (mapping.rule_name(flawed.column), flawed.flaw.fault);
        match entry(findings, &column, fault) {
            Some(finding) => finding.count += 1,
            None => findings.push(Finding {
                lines_to_add: flawed
                    .action
                    .is_none()
                    .then(|| rule_for(&column, fault, mapping.may_be_null(flawed.column))),
                column,
                fault,
                reason: flawed.flaw.reason,
                count: 1,
                first_key: mapping.key_of(batch, flawed.row),
                action: flawed.action.clone(),
            }),
        }
    }
}

pub(super) fn scan(job: &Job, tasks: &[Task]) -> Result<Vec<Finding>> {
    (job.observer)(Event::Rows { stage: "checking", done: 0, total: tasks.iter().map(Task::pending_rows).sum() });
    let chunks: Vec<_> =
        tasks.iter().flat_map(|task| task.pending_chunks().map(move |number| (task, number))).collect();
    let found = on_streams(job.streams, &chunks, |(task, number), _| {
        let (mapping, load, total, mut findings) =
            (&task.mapping, &task.progress.load, task.pending_rows(), Vec::new());
        let read = mapping.origin.database.read(
            &mapping.query(range(&mapping.source_key, &load.boundaries, *number)),
            |batch| {
                note(mapping, &batch, &mapping.pass(&batch), &mut findings);
                (job.observer)(Event::Advance { table: &load.table.name, rows: batch.rows() as u64, total });
                Ok(())
            },
        );
        if number + 1 == load.chunks() {
            (job.observer)(Event::TableDone(&load.table.name));
        }
        read.map(|()| findings).map_err(|error| error.about(&mapping.source.name))
    })?;
    let mut findings = Vec::new();
    for finding in found.into_iter().flatten() {
        match entry(&mut findings, &finding.column, finding.fault) {
            Some(known) => known.count += finding.count,
            None => findings.push(finding),
        }
    }
    Ok(findings)
}
