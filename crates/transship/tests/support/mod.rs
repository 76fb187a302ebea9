mod account;
mod database;
mod workspace;

pub use account::Account;
pub use database::{Database, Engine};
pub use workspace::{Output, Workspace};
