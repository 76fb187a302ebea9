//! One value from one type to another, through its text form where the two differ.

use transship_model::value::{self, decimal::Decimal};
use transship_model::{Builder, Flaw, Type, Value, Values};

const UNREADABLE: Flaw = Flaw::misfit("is not a value of the target's type, or would not stay the same as one");

#[derive(Default)]
pub(crate) struct Scratch {
    written: Vec<u8>,
    parsed: Vec<u8>,
}

/// Whether values of one type are already in the form of the other.
pub(crate) fn same_form(from: &Type, to: &Type) -> bool {
    use Type::*;
    std::mem::discriminant(from) == std::mem::discriminant(to)
        || matches!(
            (from, to),
            (Bool | Int { .. }, Bool | Int { .. })
                | (Timestamp { .. } | Instant { .. }, Timestamp { .. } | Instant { .. })
                | (Bytes { .. } | Geometry, Bytes { .. } | Geometry)
                | (
                    Text { .. } | Json | Native | Uuid | Interval | Decimal { .. },
                    Text { .. } | Enum { .. } | Json | Native
                )
        )
}

pub(crate) fn convert<'a>(
    value: Value<'a>,
    from: &Type,
    to: &Type,
    scratch: &'a mut Scratch,
) -> Result<Value<'a>, Flaw> {
    let Scratch { written, parsed } = scratch;
    let text = match (value, to) {
        _ if value == Value::Null || same_form(from, to) => return Ok(value),
        (Value::Int(_), Type::Bool | Type::Int { .. } | Type::Any)
            if matches!(from, Type::Any | Type::Bool | Type::Int { .. }) =>
        {
            return Ok(value);
        }
        (Value::Float(_), Type::Float { .. } | Type::Any) | (Value::Blob(_), Type::Any) => return Ok(value),
        (Value::Text(b"\0"), _) if matches!(from, Type::Enum { labels } if labels.iter().all(|label| label != "\0")) => {
            return Err(Flaw::BLANK_LABEL);
        }
        // A code such as 007 is not the number 7.
        (Value::Text([b'0', b'0'..=b'9', ..]), _) if to.is_number() && !from.is_number() => return Err(UNREADABLE),
        (Value::Text(digits), Type::Int { .. }) if from.is_number() => {
            return Decimal::parse(digits).and_then(Decimal::to_i64).map(Value::Int).ok_or(UNREADABLE);
        }
        (Value::Text(bytes) | Value::Blob(bytes), _) => bytes,
        _ => {
            written.clear();
            value::write(written, value, from);
            written
        }
    };
    value::parse(text, to, parsed).ok_or(UNREADABLE)
}

/// Reads a SQLite column as the type that it was written as. `None` if some value can no longer be one.
///
/// Integers, floats, text and blobs stay as stored, so that a change of storage class is a change.
pub fn as_written(values: &Values, ty: &Type) -> Option<Values> {
    let is_spelled = ty.is_dated() || matches!(ty, Type::Time { .. } | Type::Decimal { .. } | Type::Json);
    if !is_spelled || !matches!(values, Values::Any(_)) {
        return Some(values.clone());
    }
    let (mut builder, mut scratch) = (Builder::new(ty), Scratch::default());
    for value in values.iter() {
        let value = Some(value).filter(|value| !matches!(value, Value::Blob(_)))?;
        builder.push(
            convert(
                value,
                if let Type::Decimal { .. } = ty { ty_of_digits(value) } else { &Type::Any },
                ty,
                &mut scratch,
            )
            .ok()?,
        );
    }
    Some(builder.finish())
}

/// Decimal text may have been written with leading zeros, which makes it no less a number.
fn ty_of_digits(value: Value) -> &'static Type {
    if let Value::Text(_) = value { &Type::Decimal { digits: None } } else { &Type::Any }
}
