//! CSV and Parquet, as sources and as targets.

mod round_trips;
mod spreadsheets;
mod targets;

use crate::support::{Database, Engine, Workspace};

const FORMATS: [&str; 2] = ["csv", "parquet"];

/// A migration from a new database to the folder `out`.
fn export(engine: Engine, script: &str, format: &str) -> (Database, Workspace) {
    let source = Database::with(engine, script);
    let workspace = Workspace::with_urls(&source.url(), &format!("{format}://out"));
    (source, workspace)
}
