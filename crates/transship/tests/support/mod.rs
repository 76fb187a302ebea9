mod database;
mod workspace;

pub use database::{Database, Engine};
pub use workspace::Workspace;
