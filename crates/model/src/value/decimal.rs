//! Exact decimal numbers, as text.

use crate::Digits;

/// More digits than any engine stores; an exponent that asks for more is refused rather than expanded.
const MAX_DIGITS: usize = 150_000;

/// A finite number without its insignificant zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal<'a> {
    pub negative: bool,
    pub whole: &'a [u8],
    pub fraction: &'a [u8],
    /// Digits after the point as written, trailing zeros included.
    pub written_scale: usize,
}

impl<'a> Decimal<'a> {
    /// Reads `[-]digits[.digits]`.
    #[inline]
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let (negative, text) = text.strip_prefix(b"-").map_or((false, text), |rest| (true, rest));
        let (mut whole, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let mut fraction = if rest.is_empty() { rest } else { rest.strip_prefix(b".")? };
        let written_scale = fraction.len();
        if whole.len() + written_scale == 0 || !fraction.iter().all(u8::is_ascii_digit) {
            return None;
        }
        while let [b'0', rest @ ..] = whole {
            whole = rest;
        }
        while let [rest @ .., b'0'] = fraction {
            fraction = rest;
        }
        Some(Self { negative: negative && whole.len() + fraction.len() > 0, whole, fraction, written_scale })
    }

    pub fn digits(self) -> Digits {
        let count = |digits: &[u8]| u32::try_from(digits.len()).unwrap_or(u32::MAX / 2);
        Digits { whole: count(self.whole), scale: count(self.fraction) }
    }

    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        let sign = if self.negative { -1 } else { 1 };
        let append = |number: i64, digit: &u8| number.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'));
        self.fraction.is_empty().then(|| self.whole.iter().try_fold(0, append))?
    }

    /// The length of what [`write`](Self::write) appends.
    pub fn width(self) -> usize {
        usize::from(self.negative) + self.whole.len().max(1) + self.fraction.len() + self.fraction.len().min(1)
    }

    /// Appends the one spelling that this number has.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        if self.negative {
            out.push(b'-');
        }
        out.extend_from_slice(if self.whole.is_empty() { b"0" } else { self.whole });
        if !self.fraction.is_empty() {
            out.push(b'.');
            out.extend_from_slice(self.fraction);
        }
    }
}

pub fn is_nan_or_infinite(text: &[u8]) -> bool {
    matches!(text, b"NaN" | b"Infinity" | b"-Infinity")
}

/// The one spelling of a number that may be written with an exponent.
pub fn normalise(text: &str) -> Option<Vec<u8>> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (number, exponent) = (Decimal::parse(mantissa.as_bytes())?, exponent.parse::<isize>().ok()?);
    if exponent.unsigned_abs() > MAX_DIGITS {
        return None;
    }
    let zeros = |count: isize| vec![b'0'; count.max(0).unsigned_abs()];
    let mut moved = [&zeros(-exponent), number.whole, number.fraction, &zeros(exponent)].concat();
    moved.insert(number.whole.len() + exponent.max(0).unsigned_abs(), b'.');
    moved.push(b'0');
    let mut out = Vec::new();
    Decimal::parse(&moved).map(|moved| Decimal { negative: number.negative, ..moved })?.write(&mut out);
    Some(out)
}
