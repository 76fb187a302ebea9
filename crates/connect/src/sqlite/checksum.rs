//! The functions that checksum queries call: SHA-256, and totals that are exact.

use std::borrow::Cow;
use std::cmp::Ordering;

use bigdecimal::BigDecimal;
use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result};
use sha2::{Digest, Sha256};
use transship_sql::Form;

use super::spelling;

pub(super) fn register(database: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    database.create_scalar_function("transship_spell", 2, flags, |call| {
        Ok(spelled(call)?.map(|text| String::from_utf8_lossy(&text).into_owned()))
    })?;
    // Fields are blobs, since stored text need not be UTF-8.
    database.create_scalar_function("transship_field", 2, flags, |call| {
        Ok(match spelled(call)? {
            None => b"^N".to_vec(),
            Some(text) if text.contains(&b'^') => text.split(|byte| *byte == b'^').collect::<Vec<_>>().join(&b"^^"[..]),
            Some(text) => text.into_owned(),
        })
    })?;
    database.create_scalar_function("transship_join", -1, flags, |call| {
        Ok((0..call.len()).map(|at| bytes(call, at)).collect::<Vec<_>>().join(&b"^,"[..]))
    })?;
    database.create_scalar_function("transship_cell", 1, flags, |call| {
        let first =
            Sha256::digest(bytes(call, 0)).into_iter().take(8).fold(0, |so_far, byte| so_far << 8 | u64::from(byte));
        Ok((first >> 4).cast_signed())
    })?;
    database.create_aggregate_function("transship_total", 1, flags, Fold::Sum)?;
    database.create_aggregate_function("transship_lowest", 1, flags, Fold::Extreme(Ordering::Less))?;
    database.create_aggregate_function("transship_highest", 1, flags, Fold::Extreme(Ordering::Greater))
}

fn spelled<'a>(call: &'a Context) -> Result<Option<Cow<'a, [u8]>>> {
    let form = Form::ALL.get(usize::from(call.get::<u8>(1)?)).ok_or(rusqlite::Error::InvalidQuery)?;
    Ok(spelling::spell(call.get_raw(0), *form))
}

fn bytes<'a>(call: &'a Context, at: usize) -> &'a [u8] {
    call.get_raw(at).as_bytes().unwrap_or_default()
}

/// Gives decimal text, NULL if there are no values, or `NaN` if one of them is not a finite number.
enum Fold {
    Sum,
    Extreme(Ordering),
}

/// Each storage class is folded by itself, so that most values need no big number.
#[derive(Default)]
struct Folded {
    integer: Option<i128>,
    real: Option<f64>,
    decimal: Option<BigDecimal>,
    has_stray: bool,
}

impl Fold {
    fn fold<T: PartialOrd + std::ops::Add<Output = T>>(&self, so_far: &mut Option<T>, value: T) {
        *so_far = Some(match (self, so_far.take()) {
            (Self::Sum, Some(sum)) => sum + value,
            (Self::Extreme(wanted), Some(best)) if value.partial_cmp(&best) != Some(*wanted) => best,
            _ => value,
        });
    }

    fn fold_digits(&self, folded: &mut Folded, text: &str) {
        match spelling::number(text).and_then(|digits| digits.parse().ok()) {
            Some(number) => self.fold(&mut folded.decimal, number),
            None => folded.has_stray = true,
        }
    }
}

impl Aggregate<Folded, Option<String>> for Fold {
    fn init(&self, _: &mut Context) -> Result<Folded> {
        Ok(Folded::default())
    }

    fn step(&self, call: &mut Context, folded: &mut Folded) -> Result<()> {
        match (call.get_raw(0), self) {
            (ValueRef::Null, _) => {}
            (ValueRef::Integer(number), _) => self.fold(&mut folded.integer, number.into()),
            (ValueRef::Real(number), Self::Extreme(_)) => self.fold(&mut folded.real, number),
            (ValueRef::Real(number), Self::Sum) => self.fold_digits(folded, &spelling::digits(number)),
            (other, _) => self.fold_digits(folded, other.as_str().unwrap_or_default()),
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context, folded: Option<Folded>) -> Result<Option<String>> {
        let mut folded = folded.unwrap_or_default();
        for digits in folded.real.map(spelling::digits).into_iter().chain(folded.integer.map(|it| it.to_string())) {
            self.fold_digits(&mut folded, &digits);
        }
        Ok(if folded.has_stray { Some("NaN".into()) } else { folded.decimal.map(|total| total.to_plain_string()) })
    }
}
