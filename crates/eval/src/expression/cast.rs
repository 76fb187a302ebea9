//! From one type to another, exactly or not at all.

use bumpalo::Bump;
use transship_model::value::calendar::{self, DAY, INFINITY, MINUS_INFINITY};
use transship_model::value::{self, decimal};
use transship_model::{Type, Value};

use super::cell::scale_of;
use super::number::{Number, OVERFLOW};
use super::{Cell, Failure};

const MISFIT: Failure = "a number does not fit the type that it is cast to";

pub(super) fn cast<'a>(cell: Cell<'a>, from: &Type, to: &Type, arena: &'a Bump) -> Result<Cell<'a>, Failure> {
    let mut text = Vec::new();
    let number = match (cell, to) {
        (Cell::Bytes(digits), Type::Decimal { .. }) => Number::parse(digits)?,
        (Cell::Null | Cell::Bytes(_), _) => return Ok(cell),
        (Cell::Int(moment), _) if to.is_dated() => return moved(moment, from, to).map(Cell::Int),
        (_, Type::Text { .. }) => {
            match cell {
                Cell::Int(truth) if *from == Type::Bool => text.extend((truth != 0).to_string().bytes()),
                Cell::Int(instant) if matches!(from, Type::Instant { .. }) => {
                    calendar::write(&mut text, instant, DAY, "")
                }
                Cell::Int(other) => value::write(&mut text, Value::Int(other), from),
                Cell::Number(number) => number.write(&mut text, scale_of(from)),
                _ => {}
            }
            return Ok(Cell::Bytes(arena.alloc_slice_copy(&text)));
        }
        (Cell::Int(whole), _) => whole.into(),
        (Cell::Float(float), _) if !float.is_finite() => return Err("a value is NaN or infinite"),
        (Cell::Float(float), _) => Number::parse(&decimal::normalise(&format!("{float:e}")).ok_or(OVERFLOW)?)?,
        (Cell::Number(number), _) => number,
    };
    match to {
        Type::Int { min, max } => number.to_i64().filter(|it| (*min..=*max).contains(it)).map(Cell::Int).ok_or(MISFIT),
        Type::Float { .. } => {
            number.write(&mut text, 0);
            String::from_utf8_lossy(&text).parse().map(Cell::Float).or(Err(MISFIT))
        }
        // SQLite may store more digits than a column declares, and a cast that only widens the type cannot fail.
        Type::Decimal { digits: Some(room) } if !matches!(from, Type::Decimal { digits: Some(it) } if it.cover(*room) == *room) =>
        {
            let (whole, scale) = number.digits();
            if whole <= room.whole && scale <= room.scale { Ok(Cell::Number(number)) } else { Err(MISFIT) }
        }
        _ => Ok(Cell::Number(number)),
    }
}

/// Between days and microseconds.
fn moved(moment: i64, from: &Type, to: &Type) -> Result<i64, Failure> {
    match (from, to) {
        _ if matches!(moment, INFINITY | MINUS_INFINITY) => Ok(moment),
        (Type::Date, _) | (_, Type::Date) if calendar::is_zero_date(moment) => {
            Ok(calendar::move_zero_date(moment, *to == Type::Date))
        }
        (Type::Date, _) => moment.checked_mul(DAY).ok_or("a date is too far off to be a timestamp"),
        (_, Type::Date) => Ok(moment.div_euclid(DAY)),
        _ => Ok(moment),
    }
}
