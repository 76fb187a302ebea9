//! CSV and Parquet files, as seen through the embedded SQLite database that holds their rows.

mod ddl;
mod publish;
mod syntax;
mod types;

use transship_model::Format;

/// SQLite's SQL, with the types and limits of a file format.
#[derive(Clone, Copy, Debug)]
pub struct FileDialect(pub Format);
