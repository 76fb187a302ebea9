//! A source, open under one snapshot.

use transship_connect::{self as connect, Identity, Kind};
use transship_model::{Catalog, Table};

use crate::database::{Database, Place};
use crate::{Event, Job, Result, random_id};

pub(crate) struct Origin {
    pub name: String,
    pub database: Database,
    pub identity: Identity,
    pub catalog: Catalog,
    /// Tells the chunks read under this snapshot from those read under another.
    pub snapshot: String,
    pub warnings: Vec<String>,
}

impl Origin {
    /// Every source that the file copies from.
    pub fn open_all(job: &Job) -> Result<Vec<Self>> {
        let is_used = |name: &&String| job.migration.copies.iter().any(|copy| copy.source == **name);
        job.migration.sources.keys().filter(is_used).map(|name| Self::open(job, name)).collect()
    }

    fn open(job: &Job, name: &str) -> Result<Self> {
        let source = &job.migration.sources[name];
        let place = Place::new(
            source.url.resolve(&format!("the source \"{name}\""), |name| std::env::var(name).ok())?,
            Some(name),
        );
        (job.observer)(Event::Stage("reading the source's schema"));
        let snapshot = job.connector.snapshot(&place.location, job.streams).map_err(place.fault())?;
        let database = Database::new(place, snapshot.readers, source.max_rows_per_second);
        let described = database.with_reader(|reader| Ok((reader.identity()?, reader.catalog()?)));
        let (identity, mut catalog) = described.map_err(database.place.fault())?;
        catalog.tables.retain(|table| !database.dialect.is_own_table(&table.name));
        Ok(Self { name: name.into(), database, identity, catalog, snapshot: random_id(), warnings: snapshot.warnings })
    }

    /// Fails unless the whole table can be read.
    pub fn guard(&self, table: &Table) -> Result<()> {
        let unreadable = |why: &String| Err(connect::Error::new(Kind::Privilege, why));
        let guarded = self
            .database
            .with_reader(|reader| reader.guard(table))
            .and(table.unreadable.as_ref().map_or(Ok(()), unreadable));
        guarded.map_err(|cause| self.database.place.fault()(cause).about(&table.name))
    }
}
