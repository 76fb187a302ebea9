use serde::{Deserialize, Serialize};

/// Something that the user must be told, although nothing failed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// Names an object that the target does not have, and why.
    NotCarried(String),
    Warning(String),
}
