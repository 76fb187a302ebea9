//! Moving every staged table into place in one transaction, so that a failure leaves all the old rows.

use transship_connect::Kind;
use transship_model::file::Existing;
use transship_sql::{Change, Removal};

use super::Run;
use crate::checkpoint::{Method, Record};
use crate::survey::{Task, check_unreferenced};
use crate::target::{State, Writer};
use crate::{Error, Event, Result};

const KEYED: &str = "key of the staged rows";

pub(super) fn publish(run: &Run, control: &mut Writer, state: &State, tasks: &[Task]) -> Result<()> {
    move_staged(run, control, state, tasks).map_err(|error| match error.kind() {
        Some(Kind::Duplicate | Kind::Rejected) if tasks.iter().any(|task| task.mapping.may_leak(&error)) => {
            Error::Unpublished(Box::new(error.without_values()))
        }
        Some(Kind::Duplicate | Kind::Rejected) => Error::Unpublished(Box::new(error)),
        _ => error,
    })
}

fn move_staged(run: &Run, control: &mut Writer, state: &State, tasks: &[Task]) -> Result<()> {
    let dialect = control.dialect.clone();
    let staged: Vec<_> = tasks
        .iter()
        .filter(|task| !task.progress.is_done)
        .filter_map(|task| Some((&task.progress, task.progress.load.staging(&*dialect)?)))
        .collect();
    let mut changes = Vec::new();
    for (progress, staging) in staged.iter().filter(|(progress, _)| !progress.is_published) {
        let (load, overwrite) = (&progress.load, progress.load.method == Method::Stage(Existing::Upsert));
        if overwrite && !progress.steps.contains_key(KEYED) {
            let keyed = control.transaction(|control| {
                control.define(&[dialect.index_staging(&load.table, &load.key, staging)])?;
                control.record(&load.table.name, &Record::Step(KEYED.into(), None))
            });
            keyed.map_err(|error| error.about(&load.table.name))?;
        }
        let removal =
            if load.method == Method::Stage(Existing::Replace) { Removal::Everything } else { Removal::Nothing };
        changes.push(Change { table: &load.table, key: &load.key, staged: Some(staging), removal, overwrite });
    }
    if !changes.is_empty() {
        (run.job.observer)(Event::Stage("publishing"));
        // Asked again, since a table that refers to these may have gained rows while they were staged.
        let emptied = changes.iter().filter(|change| change.removal == Removal::Everything);
        let emptied = emptied.map(|change| &change.table.name).collect();
        check_unreferenced(state, &emptied, &emptied, &mut |table| control.has_rows(table))?;
        control.transaction(|control| {
            changes.iter().try_for_each(|change| control.record(&change.table.name, &Record::Published))?;
            control.publish(&changes)
        })?;
        run.headway.made();
    }
    staged.iter().try_for_each(|(_, staging)| control.execute(&dialect.drop_table(staging)))
}
