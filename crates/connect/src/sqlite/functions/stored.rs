//! A stored value, which may be anything, as a value of its column's declared type.

use rusqlite::types::{Value, ValueRef};
use transship_model::{Type, Value as Cell, value};

use super::{Arguments, Function, arithmetic};

pub(super) const ALL: &[(&str, Function)] = &[("read", read), ("rank", rank)];

fn named(kind: &str) -> Type {
    match kind {
        "boolean" => Type::Bool,
        "integer" => Type::INT64,
        "decimal" => Type::Decimal { digits: None },
        "float" => Type::DOUBLE,
        "bytes" => Type::BYTES,
        "uuid" => Type::Uuid,
        "date" => Type::Date,
        "time" => Type::Time { precision: 6 },
        "timestamp" => Type::Timestamp { precision: 6 },
        "instant" => Type::Instant { precision: 6 },
        _ => Type::TEXT,
    }
}

fn read(arguments: Arguments) -> Option<Value> {
    let (ty, mut spelled, mut scratch) = (named(arguments.text(1)?), Vec::new(), Vec::new());
    let text = match (arguments.get(0)?, &ty) {
        (ValueRef::Null, _) => return None,
        (ValueRef::Integer(whole), Type::Int { .. }) => return Some(whole.into()),
        (ValueRef::Real(float), Type::Float { .. }) => return Some(float.into()),
        // A code such as 007 is not a number.
        (ValueRef::Text([b'0', b'0'..=b'9', ..]), _) if ty.is_number() => return None,
        (ValueRef::Text(bytes) | ValueRef::Blob(bytes), _) => bytes,
        (ValueRef::Integer(whole), _) => spell(&mut spelled, Cell::Int(whole)),
        (ValueRef::Real(float), _) => spell(&mut spelled, Cell::Float(float)),
    };
    match (value::parse(text, &ty, &mut scratch)?, &ty) {
        (Cell::Int(..0 | 2..), Type::Bool) | (Cell::Null, _) => None,
        (Cell::Int(whole), Type::Bool | Type::Int { .. }) => Some(whole.into()),
        (moment @ Cell::Int(_), Type::Instant { precision }) => {
            Some(value::display(moment, &Type::Timestamp { precision: *precision }).into())
        }
        (moment @ Cell::Int(_), _) => Some(value::display(moment, &ty).into()),
        (Cell::Float(float), _) => Some(float.into()),
        (Cell::Text(digits), Type::Decimal { .. }) => {
            arithmetic::written(arithmetic::parse(str::from_utf8(digits).ok()?)?)
        }
        // Text need not be valid UTF-8, so the query casts it.
        (Cell::Text(bytes) | Cell::Blob(bytes), _) => Some(bytes.to_vec().into()),
    }
}

fn spell<'a>(out: &'a mut Vec<u8>, number: Cell) -> &'a [u8] {
    value::write(out, number, &Type::Any);
    out
}

/// What sorts as a decimal, a date or a time does, which its text may not.
fn rank(arguments: Arguments) -> Option<Value> {
    match named(arguments.text(1)?) {
        Type::Decimal { .. } => Some(arithmetic::rank(&arithmetic::parse(arguments.text(0)?)?).into()),
        ty => match value::parse(arguments.bytes(0)?, &ty, &mut Vec::new())? {
            Cell::Int(moment) => Some(moment.into()),
            _ => None,
        },
    }
}
