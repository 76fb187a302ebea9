//! Exact decimals, held as text.

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, Signed, ToPrimitive, Zero};
use rusqlite::types::{Value, ValueRef};

use super::{Arguments, Function};

pub(super) const ALL: &[(&str, Function)] = &[
    ("add", |it| written(number(it, 0)? + number(it, 1)?)),
    ("subtract", |it| written(number(it, 0)? - number(it, 1)?)),
    ("multiply", |it| written(number(it, 0)? * number(it, 1)?)),
    ("divide", |it| {
        let places = it.integer(2)?;
        written(cut_quotient(it, places.checked_add(1)?)?.with_scale_round(places, RoundingMode::HalfUp))
    }),
    ("divide_exactly", |it| {
        let quotient = cut_quotient(it, it.integer(2)?)?;
        (&quotient * number(it, 1)? == number(it, 0)?).then(|| written(quotient))?
    }),
    ("fit", |it| {
        let (number, limit) = (number(it, 0)?, BigDecimal::new(1.into(), it.integer(1)?.checked_neg()?));
        (number.abs() < limit && number.with_scale(it.integer(2)?) == number).then(|| written(number))?
    }),
    ("integer", |it| {
        let whole = Some(number(it, 0)?).filter(BigDecimal::is_integer)?.to_i64()?;
        (it.integer(1)?..=it.integer(2)?).contains(&whole).then_some(whole.into())
    }),
    ("float", |it| number(it, 0)?.to_plain_string().parse().ok().map(Value::Real)),
    ("digits", |it| {
        let number = number(it, 0)?.normalized();
        Some(number.with_scale(number.fractional_digit_count().max(it.integer(1)?)).to_plain_string().into())
    }),
];

fn number(arguments: Arguments, at: usize) -> Option<BigDecimal> {
    match arguments.get(at)? {
        ValueRef::Integer(whole) => Some(whole.into()),
        ValueRef::Real(float) => parse(&float.to_string()),
        _ => parse(arguments.text(at)?),
    }
}

/// Digits with a sign and a point at most: the library would take exponents and underscores too.
pub(super) fn parse(text: &str) -> Option<BigDecimal> {
    let size = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    let digits = Some([whole, fraction].concat()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
    let size = BigDecimal::new(digits.parse::<BigInt>().ok()?, fraction.len().try_into().ok()?);
    Some(if text.starts_with('-') { -size } else { size })
}

pub(super) fn written(number: BigDecimal) -> Option<Value> {
    Some(number.normalized().to_plain_string().into())
}

/// The first argument over the second, without the digits after `places`.
fn cut_quotient(arguments: Arguments, places: i64) -> Option<BigDecimal> {
    let (top, bottom) = (number(arguments, 0)?, number(arguments, 1).filter(|it| !it.is_zero())?);
    let scale = top.fractional_digit_count().max(bottom.fractional_digit_count());
    let units = |number: BigDecimal, scale| number.with_scale(scale).into_bigint_and_exponent().0;
    Some(BigDecimal::new(units(top, scale.checked_add(places)?) / units(bottom, scale), places))
}

/// Text that sorts as the numbers do.
pub(super) fn rank(number: &BigDecimal) -> String {
    let size = number.abs().normalized().to_plain_string();
    let key = format!("{:010}{size}", size.find('.').unwrap_or(size.len()));
    // Turned round, and ended with a mark above every other, since -1 is above -1.5.
    let opposite = |letter: char| letter.to_digit(10).and_then(|it| char::from_digit(9 - it, 10)).unwrap_or(letter);
    if number.is_negative() { format!("-{}~", String::from_iter(key.chars().map(opposite))) } else { key }
}
