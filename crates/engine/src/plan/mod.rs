//! What a run would do, without writing anything.

mod check;
mod estimate;

pub use check::Finding;
pub use estimate::Estimate;
use serde::Serialize;
use transship_model::file::Existing;
use transship_model::{Note, value};
use transship_sql::{Dialect, KeyRange};

use crate::checkpoint::Method;
use crate::parallel::on_streams;
use crate::source::Origin;
use crate::survey::{Task, abandoned, notes, select, survey};
use crate::target::{self, State};
use crate::{Event, Job, Result, run};

const SAMPLE_ROWS: u64 = 3;
const SAMPLE_CHARS: usize = 200;

#[derive(Debug)]
pub struct Plan {
    pub tables: Vec<PlannedTable>,
    pub notes: Vec<Note>,
    pub estimate: Estimate,
    /// Among the rows that were read: all of them if checked, else the samples.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Serialize)]
pub struct PlannedTable {
    pub table: String,
    pub source: String,
    /// `create`, `fill`, `append`, `upsert`, `replace`, `resume` or `done`.
    pub action: &'static str,
    pub estimated_rows: u64,
    pub chunks: usize,
    pub key: Vec<String>,
    pub columns: Vec<PlannedColumn>,
    pub ddl: Vec<String>,
    /// Real rows, as they will arrive. Long values are cut short.
    pub samples: Vec<Vec<Option<String>>>,
}

#[derive(Debug, Serialize)]
pub struct PlannedColumn {
    pub name: String,
    #[serde(rename = "type")]
    pub declared: String,
    pub nullable: bool,
    pub source: String,
    pub source_type: String,
}

/// With `check`, every row is read, to find every value that the target cannot hold.
pub fn plan(job: &Job, check: bool) -> Result<Plan> {
    let place = target::place(job)?;
    let origins = Origin::open_all(job)?;
    let mut reader = target::inspect(job, &place)?;
    let mut state = State::read(&mut *reader, &place)?;
    let dialect = state.dialect.clone();
    let mut has_rows = |table: &_| place.finds(&mut *reader, dialect.any_row(table));
    let selected = select(job.migration, &origins, &state)?;
    abandoned(&selected, &state, &mut has_rows)?.iter().for_each(|name| state.imagine_reset(name));
    let tasks = survey(job, &selected, &state, &mut has_rows)?;

    (job.observer)(Event::Stage("sampling"));
    let sampled = on_streams(job.streams, &tasks, |task, _| {
        describe(task, &*dialect).map_err(|error| error.about(&task.mapping.source.name))
    })?;
    let (tables, in_samples): (Vec<_>, Vec<_>) = sampled.into_iter().unzip();
    let estimate = estimate::estimate(job, &tasks, &*dialect)?;
    let findings = if check { check::scan(job, &tasks)? } else { in_samples.concat() };
    Ok(Plan { tables, notes: notes(&origins, &tasks), estimate, findings })
}

fn describe(task: &Task, dialect: &dyn Dialect) -> Result<(PlannedTable, Vec<Finding>)> {
    let (Task { mapping, progress, .. }, table) = (task, task.table());
    let (mut samples, mut findings) = (Vec::new(), Vec::new());
    mapping.origin.database.read(
        &mapping.query(KeyRange::default()).limit(if task.is_schema_only { 0 } else { SAMPLE_ROWS }),
        |batch| {
            let passed = mapping.pass(&batch);
            check::note(mapping, &batch, &passed, &mut findings);
            let refused: Vec<_> = passed.refused().filter_map(|flawed| passed.place_of(flawed.row)).collect();
            for row in (0..passed.kept.rows()).filter(|row| !refused.contains(row)) {
                let cells = passed
                    .kept
                    .columns
                    .iter()
                    .zip(&table.columns)
                    .map(|(values, column)| (values.get(row), &column.ty));
                let show = |(cell, ty)| {
                    (cell != value::Value::Null).then(|| value::display(cell, ty).chars().take(SAMPLE_CHARS).collect())
                };
                samples.push(cells.map(show).collect());
            }
            Ok(())
        },
    )?;
    let column = |(at, column): (usize, &transship_model::Column)| PlannedColumn {
        name: column.name.clone(),
        declared: column.declared.clone(),
        nullable: column.nullable,
        source: mapping.source_column(at).name.clone(),
        source_type: mapping.source_column(at).declared.clone(),
    };
    let action = match progress.load.method {
        _ if progress.is_done => "done",
        _ if task.is_claimed => "resume",
        Method::Create => "create",
        Method::Fill | Method::Stage(Existing::Refuse) => "fill",
        Method::Stage(Existing::Append) => "append",
        Method::Stage(Existing::Upsert) => "upsert",
        Method::Stage(Existing::Replace) => "replace",
    };
    let mut ddl = Vec::new();
    if action == "create" {
        ddl.extend(
            table
                .definitions
                .iter()
                .flat_map(|definition| dialect.create_definition(definition))
                .chain(dialect.create_table(table)),
        );
    }
    let pending = run::steps(progress, dialect)
        .into_iter()
        .filter(|step| !progress.is_done && !progress.steps.contains_key(&step.name));
    ddl.extend(pending.flat_map(|step| step.statements));
    let planned = PlannedTable {
        table: table.name.to_string(),
        source: mapping.source.name.to_string(),
        action,
        estimated_rows: mapping.source.estimated_rows,
        chunks: progress.load.chunks(),
        key: progress.load.key.iter().map(|at| table.columns[*at].name.clone()).collect(),
        columns: table.columns.iter().enumerate().map(column).collect(),
        ddl,
        samples,
    };
    Ok((planned, findings))
}
