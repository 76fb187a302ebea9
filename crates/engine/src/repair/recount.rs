//! After a table has been brought up to date: what is still quarantined, and the counts that go with its rows now.

use transship_model::file::Response;
use transship_receipt::Receipt;
use transship_sql::KeyRange;

use crate::checkpoint::Record;
use crate::mapping::Mapping;
use crate::quarantine::Quarantine;
use crate::target::Writer;
use crate::{Counts, Event, Job, Result, random_id};

pub(super) fn recount(job: &Job, control: &mut Writer, receipt: &Receipt, mapping: &Mapping) -> Result<()> {
    let (mut counts, mut quarantine) = (Counts::default(), Quarantine::new(&job.store, &receipt.load, "repair"));
    if !mapping.may_leave_out() {
        counts.read = receipt.rows;
    } else {
        (job.observer)(Event::Stage("counting what is still quarantined"));
        for (at, feed) in mapping.feeds.iter().enumerate() {
            let reading = random_id();
            feed.read(&feed.query(KeyRange::default()), |batch| {
                let passed = mapping.pass(at, &reading, &batch)?;
                counts = counts + passed.counts;
                let mut gone = passed.incidents.iter().filter(|incident| incident.response() == Response::Quarantine);
                gone.try_for_each(|incident| quarantine.add(mapping, at, &passed.inputs, incident))
            })?;
        }
    }
    quarantine.keep_alone()?;
    control.restate(&receipt.table.name, &Record::Recounted(counts))
}
