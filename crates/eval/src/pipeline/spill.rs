//! A private SQLite file, for what may not fit in memory. It has no name, and vanishes with the process.

use rusqlite::Connection;
use transship_model::Advice;

#[derive(Debug, thiserror::Error)]
#[error("the temporary file for joins and keys failed: {0}")]
pub struct SpillError(#[from] rusqlite::Error);

impl Advice for SpillError {
    fn advice(&self) -> String {
        "Make room in the temporary folder, or set TMPDIR to one that has it.".into()
    }
}

pub(super) type Spilled<T> = Result<T, SpillError>;

/// It is one transaction that never ends, since nothing is to be kept.
pub(super) fn open(schema: &str) -> Spilled<Connection> {
    let database = Connection::open("")?;
    database.execute_batch(&format!("PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; BEGIN; {schema}"))?;
    Ok(database)
}

pub(super) fn bytes<'a>(row: &'a rusqlite::Row, column: usize) -> Spilled<&'a [u8]> {
    Ok(row.get_ref(column)?.as_blob().map_err(rusqlite::Error::from)?)
}
