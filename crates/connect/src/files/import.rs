//! One file's rows, into its table in an image.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::ErrorCode;
use transship_model::{Table, TableName, Type, Value};
use transship_sql::{Ddl, FileDialect, Sqlite, Syntax};

use super::image::Purpose;
use super::options::{Options, positions};
use super::problem::{Place, Problem, Result};
use crate::sqlite::stored;

/// SQLite's own limit.
const MOST_COLUMNS: usize = 2000;

pub(super) struct Import<'a> {
    pub database: &'a rusqlite::Connection,
    pub dialect: FileDialect,
    pub purpose: Purpose,
    pub options: &'a Options,
    /// The table that the file was written from, if Transship wrote it.
    pub known: Option<&'a Table>,
    pub name: &'a TableName,
    pub path: &'a Path,
}

pub(super) struct Rows<'a> {
    statement: rusqlite::Statement<'a>,
    /// Each column's type, and whether it stores numbers as numbers.
    columns: Vec<(Type, bool)>,
    text: Vec<u8>,
}

impl<'a> Import<'a> {
    /// Makes the table, and returns what fills it.
    pub fn create(&self, names: &[&str], types: &[Type]) -> Result<Rows<'a>> {
        let table = self.dialect.table_of(self.name, names.iter().copied().zip(types), &self.key(names)?);
        self.dialect.create_table(&table).iter().try_for_each(|sql| self.database.execute_batch(sql))?;
        let sql =
            format!("INSERT OR FAIL INTO {} VALUES ({})", Sqlite.table(self.name), vec!["?"; names.len()].join(","));
        let columns = table.columns.into_iter().map(|column| (column.ty, Sqlite::coerces_numbers(&column.declared)));
        Ok(Rows { statement: self.database.prepare(&sql)?, columns: columns.collect(), text: Vec::new() })
    }

    fn key(&self, names: &[&str]) -> Result<Vec<usize>> {
        let chosen = positions("key", &self.options.keys, &self.name.name, names)?;
        // A row that repeats a key is a difference to be named, so a check enforces none.
        let known = self.known.filter(|_| chosen.is_empty() && self.purpose == Purpose::Copy);
        let find = |table: &Table, at: usize| names.iter().position(|name| *name == table.columns[at].name);
        Ok(known.and_then(|table| table.key().into_iter().map(|at| find(table, at)).collect()).unwrap_or(chosen))
    }
}

/// `place` says where the names are.
pub(super) fn check_names(names: &[&str], place: &str) -> Result<()> {
    let mut seen = HashSet::new();
    match names.iter().find(|name| !seen.insert(name.to_ascii_lowercase())) {
        _ if !(1..=MOST_COLUMNS).contains(&names.len()) => Err(Problem::Width(names.len())),
        Some(name) => Err(Problem::SameName { place: place.into(), name: (*name).into() }),
        None => Ok(()),
    }
}

impl Rows<'_> {
    pub fn set(&mut self, at: usize, value: Value) -> Result<()> {
        let (ty, is_numeric) = &self.columns[at];
        Ok(self.statement.raw_bind_parameter(at + 1, stored(value, ty, *is_numeric, &mut self.text))?)
    }

    /// Adds the row, once every column is set.
    pub fn add(&mut self, place: Place) -> Result<()> {
        self.statement.raw_execute().map(drop).map_err(|cause| match cause.sqlite_error_code() {
            Some(ErrorCode::ConstraintViolation) => Problem::Key(place),
            _ => cause.into(),
        })
    }
}
