//! Each type's text form. Reading it is exact or fails: nothing is rounded, trimmed or guessed.

use std::io::Write as _;

use super::calendar::{self, DAY, Reading};
use super::decimal::{self, Decimal};
use super::interval::Interval;
use super::{Value, write_padded};
use crate::Type;

/// Appends the value's text form: nothing for NULL, and bytes as they are.
pub fn write(out: &mut Vec<u8>, value: Value, ty: &Type) {
    match (value, ty) {
        (Value::Null, _) => {}
        (Value::Int(days), Type::Date) => calendar::write(out, days, 1, ""),
        (Value::Int(micros), Type::Timestamp { .. }) => calendar::write(out, micros, DAY, ""),
        (Value::Int(micros), Type::Instant { .. }) => calendar::write(out, micros, DAY, "+00:00"),
        (Value::Int(micros), Type::Time { .. }) => calendar::write_time(out, micros),
        (Value::Int(number), _) => write_padded(out, number, 0),
        (Value::Float(f64::INFINITY), _) => out.extend_from_slice(b"Infinity"),
        (Value::Float(f64::NEG_INFINITY), _) => out.extend_from_slice(b"-Infinity"),
        // The shortest digits that read back as the same double. Writing to a Vec cannot fail.
        (Value::Float(number), _) => drop(write!(out, "{number:?}")),
        (Value::Text(bytes) | Value::Blob(bytes), _) => out.extend_from_slice(bytes),
    }
}

/// The value as people read it in keys and samples.
pub fn display(value: Value, ty: &Type) -> String {
    match value {
        Value::Null => "NULL".into(),
        Value::Blob(bytes) => format!("\\x{}", hex::encode(bytes)),
        _ => {
            let mut text = Vec::new();
            write(&mut text, value, ty);
            String::from_utf8_lossy(&text).into_owned()
        }
    }
}

/// Reads text as a value of the type. The type's bounds are not checked.
pub fn parse<'a>(bytes: &'a [u8], ty: &Type, scratch: &'a mut Vec<u8>) -> Option<Value<'a>> {
    let text = || std::str::from_utf8(bytes).ok();
    let reading = || Reading::parse(text()?);
    scratch.clear();
    Some(match ty {
        Type::Text { .. } | Type::Enum { .. } | Type::Json | Type::Native | Type::Any => Value::Text(bytes),
        Type::Bytes { .. } | Type::Geometry => Value::Blob(bytes),
        Type::Bool if bytes.eq_ignore_ascii_case(b"true") => Value::Int(1),
        Type::Bool if bytes.eq_ignore_ascii_case(b"false") => Value::Int(0),
        Type::Bool | Type::Int { .. } => Value::Int(match Decimal::parse(bytes) {
            Some(number) => number.to_i64()?,
            None => Decimal::parse(&decimal::normalise(text()?)?)?.to_i64()?,
        }),
        Type::Decimal { .. } if Decimal::parse(bytes).is_some() || decimal::is_nan_or_infinite(bytes) => {
            Value::Text(bytes)
        }
        Type::Decimal { .. } => {
            *scratch = decimal::normalise(text()?)?;
            Value::Text(scratch)
        }
        Type::Float { single } => Value::Float(float(text()?, *single)?),
        Type::Date => Value::Int(reading()?.date()?),
        Type::Timestamp { .. } => Value::Int(reading().filter(|read| read.offset.unwrap_or(0) == 0)?.timestamp()?),
        Type::Instant { .. } => Value::Int(reading()?.timestamp()?),
        Type::Time { .. } => Value::Int(calendar::parse_time(text()?)?),
        Type::Interval => {
            Interval::parse(text()?)?.write(scratch);
            Value::Text(scratch)
        }
        Type::Uuid => {
            let fits = |(at, byte): (usize, &u8)| match at {
                8 | 13 | 18 | 23 => *byte == b'-',
                _ => byte.is_ascii_hexdigit(),
            };
            (bytes.len() == 36 && bytes.iter().enumerate().all(fits)).then_some(())?;
            scratch.extend(bytes.iter().map(u8::to_ascii_lowercase));
            Value::Text(scratch)
        }
    })
}

/// The float that prints as this number again.
fn float(text: &str, single: bool) -> Option<f64> {
    let (number, printed) = match single {
        true => text.parse::<f32>().map(|number| (f64::from(number), format!("{number:e}"))).ok()?,
        false => text.parse::<f64>().map(|number| (number, format!("{number:e}"))).ok()?,
    };
    let exact =
        decimal::is_nan_or_infinite(text.as_bytes()) || decimal::normalise(text)? == decimal::normalise(&printed)?;
    exact.then_some(number)
}
