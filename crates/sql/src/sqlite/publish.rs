use super::Sqlite;
use crate::Publish;

impl Publish for Sqlite {
    /// A table's own ON CONFLICT clause could otherwise drop or replace rows without a word.
    fn on_conflict(&self) -> &'static str {
        " OR ABORT"
    }
}
