//! One value in the middle of an expression.

use std::cmp::Ordering;

use bumpalo::Bump;
use transship_model::value::calendar::{self, DAY};
use transship_model::{Builder, Type, Value};

use super::Failure;
use super::number::Number;
use crate::convert::{Scratch, convert};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell<'a> {
    Null,
    /// Truth values, dates and times too.
    Int(i64),
    Float(f64),
    Number(Number),
    /// Text or bytes.
    Bytes(&'a [u8]),
}

impl From<bool> for Cell<'_> {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl<'a> Cell<'a> {
    /// Of a value that is in the form of its type.
    #[inline]
    pub fn new(value: Value<'a>, ty: &Type) -> Result<Self, Failure> {
        Ok(match value {
            Value::Null => Self::Null,
            Value::Int(number) => Self::Int(number),
            Value::Float(number) => Self::Float(number),
            Value::Text(digits) if matches!(ty, Type::Decimal { .. }) => Self::Number(Number::parse(digits)?),
            Value::Text(bytes) | Value::Blob(bytes) => Self::Bytes(bytes),
        })
    }

    /// Of a value as SQLite stores it, which may be anything.
    pub fn from_stored(value: Value, ty: &Type, arena: &'a Bump) -> Result<Self, Failure> {
        const STRAY: Failure = "a stored value is not of its column's declared type";
        let mut scratch = Scratch::default();
        match convert(value, &Type::Any, ty, &mut scratch).or(Err(STRAY))? {
            Value::Int(..0 | 2..) if *ty == Type::Bool => Err(STRAY),
            Value::Text(bytes) | Value::Blob(bytes) => Self::new(Value::Text(arena.alloc_slice_copy(bytes)), ty),
            Value::Int(number) => Ok(Self::Int(number)),
            Value::Float(number) => Ok(Self::Float(number)),
            Value::Null => Ok(Self::Null),
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn truth(self) -> Option<bool> {
        if let Self::Int(number) = self { Some(number != 0) } else { None }
    }

    /// What stands for it where its order matters. MySQL's dates that are on no calendar have their places too.
    pub fn ordered(self, ty: &Type) -> Self {
        match self {
            Self::Int(moment) if ty.is_dated() => {
                Self::Number(Number::whole(calendar::as_written(moment, if *ty == Type::Date { 1 } else { DAY })))
            }
            other => other,
        }
    }

    /// `None` if either is NULL.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(&b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(&b).or(Some(a.is_nan().cmp(&b.is_nan()))),
            (Self::Number(a), Self::Number(b)) => Some(a.compare(b)),
            (Self::Bytes(a), Self::Bytes(b)) => Some(a.cmp(b)),
            _ => None,
        }
    }

    #[inline]
    pub fn push_to(self, builder: &mut Builder, ty: &Type, text: &mut Vec<u8>) {
        builder.push(match self {
            Self::Null => Value::Null,
            Self::Int(number) => Value::Int(number),
            Self::Float(number) => Value::Float(number),
            Self::Bytes(bytes) => Value::Text(bytes),
            Self::Number(number) => {
                text.clear();
                number.write(text, scale_of(ty));
                Value::Text(text)
            }
        })
    }

    /// Appends bytes that order as the values of one type do, and that begin no other value's. NULL adds none.
    pub fn write_sortable(self, out: &mut Vec<u8>) {
        const SIGN: u64 = 1 << 63;
        match self {
            Self::Null => {}
            Self::Int(number) => out.extend((number.cast_unsigned() ^ SIGN).to_be_bytes()),
            Self::Float(number) if number < 0.0 => out.extend((!number.to_bits()).to_be_bytes()),
            Self::Float(number) => {
                out.extend(if number.is_nan() { u64::MAX } else { number.to_bits() | SIGN }.to_be_bytes())
            }
            Self::Number(number) => {
                let is_negative = number.compare(0.into()).is_lt();
                out.push((!is_negative).into());
                let start = out.len();
                out.extend(number.digits().0.to_be_bytes());
                number.abs().write(out, 0);
                out.push(0);
                out[start..].iter_mut().filter(|_| is_negative).for_each(|byte| *byte = !*byte);
            }
            Self::Bytes(bytes) => {
                bytes.split_inclusive(|byte| *byte == 0).for_each(|run| {
                    out.extend_from_slice(run);
                    out.extend(run.ends_with(&[0]).then_some(1));
                });
                out.extend([0, 0]);
            }
        }
    }
}

pub(super) fn scale_of(ty: &Type) -> u32 {
    if let Type::Decimal { digits: Some(digits) } = ty { digits.scale } else { 0 }
}
