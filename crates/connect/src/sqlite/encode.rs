//! Arrow batches into a table, through one prepared INSERT.

use rusqlite::types::ValueRef;
use transship_model::value::calendar::{self, DAY};
use transship_model::value::decimal::Decimal;
use transship_model::{Batch, Table, Type, Value, value};
use transship_sql::{Publish, Sqlite, Syntax};

use crate::{Error, Kind, Result, written};

#[derive(Default)]
pub(super) struct Inserter {
    sql: String,
    /// Each column's position, its type, and whether it stores numbers as numbers.
    columns: Vec<(usize, Type, bool)>,
}

impl Inserter {
    pub fn new(table: &Table) -> Self {
        let written: Vec<_> = written(table).into_iter().map(|at| (at, &table.columns[at])).collect();
        let (name, names) =
            (Sqlite.table(&table.name), Sqlite.names(&mut written.iter().map(|(_, column)| column.name.as_str())));
        Self {
            sql: format!(
                "INSERT{} INTO {name} ({names}) VALUES ({})",
                Sqlite.on_conflict(),
                vec!["?"; written.len()].join(",")
            ),
            columns: written
                .iter()
                .map(|(at, column)| (*at, column.ty.clone(), Sqlite::coerces_numbers(&column.declared)))
                .collect(),
        }
    }

    pub fn write(&self, database: &rusqlite::Connection, batch: &Batch) -> Result<()> {
        let (mut statement, mut text) = (database.prepare(&self.sql)?, Vec::new());
        for row in 0..batch.rows() {
            for (parameter, (at, ty, is_numeric)) in (1..).zip(&self.columns) {
                let value = stored(batch.columns[*at].get(row), ty, *is_numeric, &mut text);
                statement.raw_bind_parameter(parameter, value)?;
            }
            if statement.raw_execute()? != 1 {
                return Err(Error::new(Kind::Rejected, "a trigger kept a row out"));
            }
        }
        Ok(())
    }
}

pub(crate) fn stored<'a>(value: Value<'a>, ty: &Type, is_numeric: bool, text: &'a mut Vec<u8>) -> ValueRef<'a> {
    text.clear();
    match (value, ty) {
        (Value::Null, _) => ValueRef::Null,
        // In UTC and without an offset, like SQLite's own CURRENT_TIMESTAMP.
        (Value::Int(micros), Type::Instant { .. }) => {
            calendar::write(text, micros, DAY, "");
            ValueRef::Text(text)
        }
        (Value::Int(_), Type::Date | Type::Time { .. } | Type::Timestamp { .. }) => {
            value::write(text, value, ty);
            ValueRef::Text(text)
        }
        (Value::Int(number), _) => ValueRef::Integer(number),
        // SQLite would store NULL. Only a file's column lets a NaN get this far.
        (Value::Float(number), _) if number.is_nan() => ValueRef::Text(b"NaN"),
        (Value::Float(number), _) => ValueRef::Real(number),
        (Value::Text(digits), Type::Decimal { .. }) if is_numeric => number(digits).unwrap_or(ValueRef::Text(digits)),
        (Value::Text(text), _) => ValueRef::Text(text),
        (Value::Blob(blob), _) => ValueRef::Blob(blob),
    }
}

/// Parsed here, since SQLite does not promise the nearest float.
fn number(digits: &[u8]) -> Option<ValueRef<'static>> {
    let real = || std::str::from_utf8(digits).ok()?.parse().ok().map(ValueRef::Real);
    Decimal::parse(digits)?.to_i64().map(ValueRef::Integer).or_else(real)
}
