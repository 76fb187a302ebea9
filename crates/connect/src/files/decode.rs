//! Rows out of the embedded database, with what storing them there disguised put back.

use std::io::Write;

use rusqlite::types::ValueRef;
use transship_model::{Builder, Type, Value};
use transship_sql::Query;

use super::csv;
use crate::{Batcher, Consumer, Result};

pub(super) fn read(database: &rusqlite::Connection, query: &Query, each: Consumer) -> Result<()> {
    let mut statement = database.prepare(&query.sql)?;
    let mut batcher = Batcher::new(query.types.iter().map(|_| Builder::new(&Type::Any)), each);
    let (mut rows, mut scratch) = (statement.raw_query(), Vec::new());
    while let Some(row) = rows.next()? {
        let mut bytes = 0;
        for (at, (builder, ty)) in batcher.builders.iter_mut().zip(&query.types).enumerate() {
            let value = restore(row.get_ref(at)?, ty, &mut scratch);
            bytes += if let Value::Text(held) | Value::Blob(held) = value { held.len() + 4 } else { 12 };
            builder.push(value);
        }
        batcher.end_row(bytes)?;
    }
    batcher.flush()
}

/// Dates and times stay text, as they do from SQLite itself.
pub(super) fn restore<'a>(stored: ValueRef<'a>, ty: &Type, scratch: &'a mut Vec<u8>) -> Value<'a> {
    match (stored, ty) {
        (ValueRef::Null, _) => Value::Null,
        (ValueRef::Integer(number), Type::Decimal { digits: Some(digits) }) => scaled(number, digits.scale, scratch),
        (ValueRef::Real(number), Type::Decimal { digits: Some(digits) }) => scaled(number, digits.scale, scratch),
        (ValueRef::Integer(number), _) => Value::Int(number),
        (ValueRef::Real(number), _) => Value::Float(number),
        // A NaN, or a field of a CSV file whose types only the receipt knows.
        (ValueRef::Text(text), Type::Bool | Type::Int { .. } | Type::Float { .. } | Type::Bytes { .. }) => {
            csv::parse(text, ty, scratch).unwrap_or(Value::Text(text))
        }
        (ValueRef::Text(text), _) => Value::Text(text),
        (ValueRef::Blob(bytes), _) => Value::Blob(bytes),
    }
}

fn scaled(number: impl std::fmt::Display, scale: u32, text: &mut Vec<u8>) -> Value<'_> {
    text.clear();
    // Writing to a Vec cannot fail.
    let _ = write!(text, "{number}");
    if scale > 0 {
        let point = text.iter().position(|byte| *byte == b'.').unwrap_or_else(|| {
            text.push(b'.');
            text.len() - 1
        });
        text.resize(text.len().max(point + 1 + scale as usize), b'0');
    }
    Value::Text(text)
}
