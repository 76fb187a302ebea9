//! What a column's values turn out to be, where its declared type does not settle the target's.

use serde::{Deserialize, Serialize};

use crate::value::calendar::{self, DAY, Reading};
use crate::value::decimal::{self, Decimal};
use crate::value::json;
use crate::{Digits, Type, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub has_reals: bool,
    pub has_texts: bool,
    pub has_blobs: bool,
    /// The least and greatest integer.
    pub integers: Option<(i64, i64)>,
    /// What covers every finite number, where the type is decimal.
    pub digits: Option<Digits>,
    pub has_non_finite: bool,
    /// The longest value, in characters for text and otherwise in bytes.
    pub longest: u64,
    /// Some text is not a value of the declared type.
    pub has_stray_text: bool,
    pub has_times: bool,
    pub has_zoned: bool,
    pub has_unzoned: bool,
    pub json: json::Traits,
}

impl Profile {
    /// Takes in one value of a column that is declared to be `ty`.
    pub fn observe(&mut self, value: Value, ty: &Type) {
        let is_decimal = matches!(ty, Type::Decimal { .. });
        match value {
            Value::Null => {}
            Value::Int(number) => {
                self.cover_integers((number, number));
                self.longest = self.longest.max(20);
                if is_decimal {
                    let whole = number.unsigned_abs().checked_ilog10().map_or(0, |log| log + 1);
                    self.cover_digits(Digits { whole, scale: 0 });
                }
            }
            Value::Float(number) => {
                self.has_reals = true;
                self.longest = self.longest.max(24);
                if is_decimal {
                    self.observe_decimal(number.to_string().as_bytes());
                }
            }
            Value::Blob(bytes) => {
                self.has_blobs = true;
                self.longest = self.longest.max(bytes.len() as u64);
            }
            Value::Text(text) => {
                self.has_texts = true;
                let characters = text.iter().filter(|byte| **byte & 0xC0 != 0x80).count();
                self.longest = self.longest.max(characters as u64);
                self.has_stray_text = self.has_stray_text || self.observe_text(text, ty).is_none();
            }
        }
    }

    fn observe_text(&mut self, text: &[u8], ty: &Type) -> Option<()> {
        match ty {
            Type::Decimal { .. } if decimal::is_nan_or_infinite(text) => self.has_non_finite = true,
            Type::Decimal { .. } => Decimal::parse(text).map(|_| self.observe_decimal(text))?,
            Type::Json => self.json.merge(json::normalise(text, &mut Vec::new())?),
            Type::Time { .. } => {
                calendar::parse_time(std::str::from_utf8(text).ok()?).filter(|time| (0..DAY).contains(time))?;
            }
            _ if ty.is_dated() => {
                let reading = Reading::parse(std::str::from_utf8(text).ok()?)?;
                // No target keeps an offset, so text with one stays text.
                (reading.is_on_calendar() && reading.offset.unwrap_or(0) == 0).then_some(())?;
                self.has_times |= reading.time.is_some();
                self.has_zoned |= reading.offset.is_some();
                self.has_unzoned |= reading.offset.is_none();
            }
            _ => {}
        }
        Some(())
    }

    fn observe_decimal(&mut self, text: &[u8]) {
        match Decimal::parse(text) {
            Some(number) => {
                self.cover_digits(number.digits());
                let integer = number.to_i64();
                integer.inspect(|integer| self.cover_integers((*integer, *integer)));
                self.has_reals |= integer.is_none();
            }
            None => self.has_non_finite = true,
        }
    }

    fn cover_integers(&mut self, (low, high): (i64, i64)) {
        self.integers = Some(self.integers.map_or((low, high), |(min, max)| (min.min(low), max.max(high))));
    }

    fn cover_digits(&mut self, digits: Digits) {
        self.digits = Some(self.digits.map_or(digits, |so_far| so_far.cover(digits)));
    }

    pub fn integers_within(&self, min: i64, max: i64) -> bool {
        self.integers.is_none_or(|(low, high)| min <= low && high <= max)
    }

    pub fn merge(&mut self, other: &Self) {
        self.has_reals |= other.has_reals;
        self.has_texts |= other.has_texts;
        self.has_blobs |= other.has_blobs;
        other.integers.inspect(|range| self.cover_integers(*range));
        other.digits.inspect(|digits| self.cover_digits(*digits));
        self.has_non_finite |= other.has_non_finite;
        self.longest = self.longest.max(other.longest);
        self.has_stray_text |= other.has_stray_text;
        self.has_times |= other.has_times;
        self.has_zoned |= other.has_zoned;
        self.has_unzoned |= other.has_unzoned;
        self.json.merge(other.json);
    }
}
