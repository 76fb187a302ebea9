//! Filling the staging tables: with the rows to write, from the source, and those to delete, from the target.

use parking_lot::Mutex;
use transship_model::{Batch, Table, Type, Values};
use transship_receipt::Evidence;

use super::Mend;
use crate::target::Writer;
use crate::verify::{Rows, Side};
use crate::{Event, Job, Result};

pub(super) fn stage(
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
        let take = |(): &mut (), rows: Rows| {
            let (mend, control) = &mut *shared.lock();
            mend.take_from_source(control, rows)
        };
        source.scan(job, receipts, &[at], || (), take, Ok)?;
        if mend.doomed.is_empty() {
            continue;
        }
        // Written only once the target has been read, since SQLite's readers hold off its writers.
        let keep = |found: &mut Vec<_>, rows: Rows| {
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
