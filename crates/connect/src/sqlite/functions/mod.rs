//! What SQLite lacks for expressions. It is written apart from `eval`, so that the two check each other.
//!
//! Each function gives NULL where it has no result, and never an error.

mod arithmetic;
mod dates;
mod stored;
mod text;

use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};

type Function = fn(Arguments) -> Option<Value>;

pub(super) fn register(database: &rusqlite::Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    for &(name, function) in [arithmetic::ALL, dates::ALL, stored::ALL, text::ALL].into_iter().flatten() {
        let call = move |context: &mut Context| Ok(function(Arguments(context)));
        database.create_scalar_function(format!("transship_{name}").as_str(), -1, flags, call)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Arguments<'a>(&'a Context<'a>);

impl<'a> Arguments<'a> {
    fn get(self, at: usize) -> Option<ValueRef<'a>> {
        (at < self.0.len()).then(|| self.0.get_raw(at))
    }

    fn bytes(self, at: usize) -> Option<&'a [u8]> {
        if let ValueRef::Text(bytes) | ValueRef::Blob(bytes) = self.get(at)? { Some(bytes) } else { None }
    }

    fn text(self, at: usize) -> Option<&'a str> {
        std::str::from_utf8(self.bytes(at)?).ok()
    }

    fn integer(self, at: usize) -> Option<i64> {
        self.get(at)?.as_i64().ok()
    }

    fn count(self, at: usize) -> Option<usize> {
        self.integer(at)?.try_into().ok()
    }
}
