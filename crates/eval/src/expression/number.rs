//! Exact decimals of up to 38 digits. Whatever would need more fails.

use std::cmp::Ordering;

use transship_model::expression::{MAX_DIGITS, QUOTIENT_PLACES};
use transship_model::value::decimal::Decimal;

use super::Failure;

pub(crate) const OVERFLOW: Failure = "a number overflows 38 digits";
const LIMIT: u128 = 10_u128.pow(MAX_DIGITS);

/// `units` over ten to the power `scale`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    units: i128,
    scale: u32,
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self { units: whole.into(), scale: 0 }
    }
}

impl Number {
    pub fn whole(units: i128) -> Self {
        Self { units, scale: 0 }
    }

    fn new(units: Option<i128>, scale: u32) -> Result<Self, Failure> {
        let number = Self { units: units.filter(|units| units.unsigned_abs() < LIMIT).ok_or(OVERFLOW)?, scale };
        let number = if scale > MAX_DIGITS { number.reduced() } else { number };
        if number.scale > MAX_DIGITS { Err(OVERFLOW) } else { Ok(number) }
    }

    #[inline]
    pub fn parse(text: &[u8]) -> Result<Self, Failure> {
        let text = text.strip_prefix(b"+").filter(|rest| !rest.starts_with(b"-")).unwrap_or(text);
        let number = Decimal::parse(text).ok_or("a value is not a number")?;
        let digits = Some(number.digits()).filter(|digits| digits.precision() <= MAX_DIGITS).ok_or(OVERFLOW)?;
        let units =
            number.whole.iter().chain(number.fraction).fold(0, |sum, digit| sum * 10 + i128::from(digit - b'0'));
        Ok(Self { units: if number.negative { -units } else { units }, scale: digits.scale })
    }

    /// Without trailing zeros.
    pub fn reduced(mut self) -> Self {
        while self.scale > 0 && self.units % 10 == 0 {
            self = Self { units: self.units / 10, scale: self.scale - 1 };
        }
        self
    }

    fn at_scale(self, scale: u32) -> Option<i128> {
        if scale == self.scale {
            Some(self.units)
        } else {
            self.units.checked_mul(10_i128.checked_pow(scale - self.scale)?)
        }
    }

    pub fn negated(self) -> Self {
        Self { units: -self.units, ..self }
    }

    pub fn abs(self) -> Self {
        Self { units: self.units.abs(), ..self }
    }

    pub fn add(self, other: Self) -> Result<Self, Failure> {
        let scale = self.scale.max(other.scale);
        Self::new(self.at_scale(scale).zip(other.at_scale(scale)).and_then(|(a, b)| a.checked_add(b)), scale)
    }

    pub fn multiply(self, other: Self) -> Result<Self, Failure> {
        Self::new(self.units.checked_mul(other.units), self.scale + other.scale)
    }

    pub fn round(self, places: u32) -> Result<Self, Failure> {
        if self.scale <= places { Ok(self) } else { self.divide(1.into(), Some(places)) }
    }

    /// Rounded to `places`, halves away from zero, or else exact.
    pub fn divide(self, by: Self, places: Option<u32>) -> Result<Self, Failure> {
        if by.units == 0 {
            return Err("there is a division by zero");
        }
        let scale = places.unwrap_or(QUOTIENT_PLACES);
        let common = self.scale.max(by.scale + scale);
        let (top, bottom) = self.at_scale(common).zip(by.at_scale(common - scale)).ok_or(OVERFLOW)?;
        let (quotient, rest) = (top / bottom, (top % bottom).unsigned_abs());
        let is_up = rest >= bottom.unsigned_abs() - rest;
        match places {
            None if rest != 0 => Err("a division does not come out exactly, and is not inside round(…)"),
            None => Self::new(Some(quotient), scale).map(Self::reduced),
            Some(_) => Self::new(quotient.checked_add(i128::from(is_up) * top.signum() * bottom.signum()), scale),
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        let scale = self.scale.max(other.scale);
        match (self.at_scale(scale), other.at_scale(scale)) {
            (Some(a), Some(b)) => a.cmp(&b),
            (None, _) => self.units.cmp(&0),
            (_, None) => 0.cmp(&other.units),
        }
    }

    pub fn to_i64(self) -> Option<i64> {
        Some(self.reduced()).filter(|number| number.scale == 0)?.units.try_into().ok()
    }

    /// How many digits it has before the point, and after.
    pub fn digits(self) -> (u32, u32) {
        let Self { units, scale } = self.reduced();
        (units.unsigned_abs().checked_ilog10().map_or(0, |log| log + 1).saturating_sub(scale), scale)
    }

    /// With at least `places` digits after the point.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>, places: u32) {
        let mut buffer = itoa::Buffer::new();
        let size = self.units.unsigned_abs();
        let digits = match u64::try_from(size) {
            Ok(small) => buffer.format(small),
            Err(_) => buffer.format(size),
        };
        let (scale, places) = (self.scale as usize, places as usize);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(scale));
        out.extend((self.units < 0).then_some(b'-'));
        out.extend_from_slice(if whole.is_empty() { "0" } else { whole }.as_bytes());
        let point = out.len();
        out.push(b'.');
        out.resize(point + 1 + scale - fraction.len(), b'0');
        out.extend_from_slice(fraction.as_bytes());
        let needed = out[point + 1..].iter().rposition(|digit| *digit != b'0').map_or(0, |last| last + 1).max(places);
        out.resize(point + needed + usize::from(needed > 0), b'0');
    }
}
