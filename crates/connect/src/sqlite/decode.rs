//! Rows into Arrow builders, as they are stored: any column may hold any kind of value.

use rusqlite::types::ValueRef;
use transship_model::{Builder, Type, Value};
use transship_sql::Query;

use crate::{Batcher, Consumer, Result};

pub(super) fn read(database: &rusqlite::Connection, query: &Query, each: Consumer) -> Result<()> {
    let mut statement = database.prepare(&query.sql)?;
    let mut batcher = Batcher::new(query.types.iter().map(|_| Builder::new(&Type::Any)), each);
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next()? {
        let mut bytes = 0;
        for (at, builder) in batcher.builders.iter_mut().enumerate() {
            let (value, size) = match row.get_ref(at)? {
                ValueRef::Null => (Value::Null, 0),
                ValueRef::Integer(number) => (Value::Int(number), 8),
                ValueRef::Real(number) => (Value::Float(number), 8),
                ValueRef::Text(text) => (Value::Text(text), text.len()),
                ValueRef::Blob(blob) => (Value::Blob(blob), blob.len()),
            };
            builder.push(value);
            bytes += size + 4;
        }
        batcher.end_row(bytes)?;
    }
    batcher.flush()
}
