//! Moving every staged table into place in one transaction, so that a failure leaves all the old rows.

use transship_model::file::Existing;
use transship_sql::{Change, Removal};

use super::Run;
use crate::checkpoint::{Method, Record};
use crate::survey::Task;
use crate::target::Writer;
use crate::{Event, Result};

const KEYED: &str = "key of the staged rows";

pub(super) fn publish(run: &Run, control: &mut Writer, tasks: &mut [Task]) -> Result<()> {
    let dialect = control.dialect.clone();
    let staged: Vec<_> = tasks
        .iter()
        .filter(|task| !task.progress.is_done)
        .filter_map(|task| Some((&task.progress, task.progress.load.staging(&*dialect)?)))
        .collect();
    let mut changes = Vec::new();
    for (progress, staging) in staged.iter().filter(|(progress, _)| !progress.is_published) {
        (run.job.observer)(Event::Stage("publishing"));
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
        control.transaction(|control| {
            changes.iter().try_for_each(|change| control.record(&change.table.name, &Record::Published))?;
            dialect.publish(&changes).iter().try_for_each(|sql| control.execute(sql))
        })?;
        run.headway.made();
    }
    staged.iter().try_for_each(|(_, staging)| control.execute(&dialect.drop_table(staging)))
}
