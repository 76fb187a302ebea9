//! Reading the columns whose values decide their type.

use transship_model::Profile;
use transship_sql::Dialect;
use transship_sql::design::{Probe, probe};

use super::{Findings, Selected};
use crate::parallel::on_streams;
use crate::split::range;
use crate::{Job, Result};

pub(super) fn gather(job: &Job, to: &dyn Dialect, mut tables: Vec<(&Selected, &mut Findings)>) -> Result<()> {
    let mut reads = Vec::new();
    for (at, (table, found)) in tables.iter().enumerate() {
        let needs = |column: &super::select::SelectedColumn| {
            probe(&*table.origin.database.dialect, to, table.source, &table.source.columns[column.position])
                .filter(|_| column.chosen_type.is_none())
        };
        for kind in [Probe::Extremes, Probe::Values] {
            let columns: Vec<_> =
                (0..table.columns.len()).filter(|column| needs(&table.columns[*column]) == Some(kind)).collect();
            if !columns.is_empty() {
                reads.extend((0..=found.boundaries[0].len()).map(|chunk| (at, kind, columns.clone(), chunk)));
            }
        }
    }
    let parts = on_streams(job.streams, &reads, |(at, kind, columns, chunk), _| {
        let (table, found) = &tables[*at];
        let (database, key) = (&table.origin.database, table.source.key());
        let positions: Vec<_> = columns.iter().map(|column| table.columns[*column].position).collect();
        let (query, each) = match kind {
            Probe::Extremes => {
                (database.dialect.extremes(table.source, &positions, range(&key, &found.boundaries[0], *chunk)), 2)
            }
            Probe::Values => {
                (database.dialect.select(table.source, &positions, range(&key, &found.boundaries[0], *chunk)), 1)
            }
        };
        let mut profiles = vec![Profile::default(); columns.len()];
        let read = database.read(&query, |batch| {
            for (at, (values, ty)) in batch.columns.iter().zip(&query.types).enumerate() {
                values.iter().for_each(|value| profiles[at / each].observe(value, ty));
            }
            Ok(())
        });
        read.map(|()| profiles).map_err(|error| error.about(&table.source.name))
    })?;
    for ((at, _, columns, _), profiles) in reads.iter().zip(parts) {
        let (table, found) = &mut tables[*at];
        found.profiles.resize(table.columns.len(), None);
        columns
            .iter()
            .zip(profiles)
            .for_each(|(column, part)| found.profiles[*column].get_or_insert_default().merge(&part));
    }
    Ok(())
}
