//! Parquet, through its columns' physical values, so that no conversion happens out of sight.

mod read;
mod schema;
mod write;

pub(super) use read::import;
pub(super) use write::Writer;
