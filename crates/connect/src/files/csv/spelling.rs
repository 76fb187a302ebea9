//! The ways in which people and spreadsheets write values, each read into the one text form of its type.

use std::borrow::Cow;

use transship_model::Type;
use transship_model::value::{self, decimal};

use super::date;
use crate::files::options::{Options, Order};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Flag,
    /// With its decimal mark.
    Number(char),
    Float(char),
    Date(Order),
    Time,
}

/// A value in its type's text form, and what its spelling showed.
#[derive(Default)]
pub(super) struct Reading<'a> {
    pub text: Cow<'a, str>,
    pub has_mark: bool,
    /// What stood between the thousands.
    pub grouping: Option<char>,
    pub has_short_year: bool,
}

impl Spelling {
    /// Those that the options allow, with the preferred first.
    pub fn all(options: &Options) -> Vec<Self> {
        let marks = options.decimal.map_or(vec!['.', ','], |mark| vec![mark]);
        let orders = options.dates.map_or(vec![Order::Dmy, Order::Mdy, Order::Ymd], |it| vec![it]);
        let numbers = marks.iter().copied().map(Self::Number).chain(marks.iter().copied().map(Self::Float));
        [Self::Flag, Self::Time].into_iter().chain(numbers).chain(orders.into_iter().map(Self::Date)).collect()
    }

    pub fn read(self, text: &str, years: Option<u32>) -> Option<Reading<'_>> {
        let (text, plain) = (text.trim(), |text| Reading { text, ..Reading::default() });
        match self {
            Self::Flag => ["true", "false"].iter().any(|it| text.eq_ignore_ascii_case(it)).then(|| plain(text.into())),
            Self::Number(mark) => number(text, mark),
            Self::Float(mark) => float(text, mark).map(plain),
            Self::Date(order) => date::date(text, order, years),
            Self::Time => date::time(text).map(|text| plain(text.into())),
        }
    }
}

/// Whether the text could be taken for anything but text.
pub(super) fn looks_typed(text: &str) -> bool {
    Spelling::all(&Options::default()).iter().any(|spelling| spelling.read(text, None).is_some())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A leading zero or plus makes it a code, not a number.
fn number(text: &str, mark: char) -> Option<Reading<'_>> {
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once(mark).map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
    let grouping = whole.chars().find(|letter| !letter.is_ascii_digit());
    let is_grouped = |by: char| {
        let fits = |(at, group): (usize, &str)| is_digits(group) && (group.len() == 3 || at == 0 && group.len() < 3);
        ",.'’ \u{a0}\u{202f}".contains(by) && whole.split(by).enumerate().all(fits)
    };
    let is_code = whole.len() > 1 && whole.starts_with('0');
    let is_number = !is_code && fraction.map_or(!whole.is_empty(), is_digits) && grouping.is_none_or(is_grouped);
    is_number.then(|| {
        let plain = |letter| match letter {
            '−' => Some('-'),
            _ if letter == mark => Some('.'),
            _ => Some(letter).filter(|letter| Some(*letter) != grouping),
        };
        let is_plain = text.is_ascii() && grouping.is_none() && (mark == '.' || fraction.is_none());
        let text = if is_plain { text.into() } else { text.chars().filter_map(plain).collect() };
        Reading { text, has_mark: fraction.is_some(), grouping, has_short_year: false }
    })
}

/// Only what a float gives back digit for digit. `12E3` is a code: an exponent needs a sign or a decimal mark.
fn float(text: &str, mark: char) -> Option<Cow<'_, str>> {
    if decimal::is_nan_or_infinite(text.as_bytes()) {
        return Some(text.into());
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).map_or((text, None), |(it, rest)| (it, Some(rest)));
    let mantissa = number(mantissa, mark).filter(|it| it.grouping.is_none())?;
    let text = match exponent {
        None if text.len() <= 15 => return Some(mantissa.text),
        None => mantissa.text,
        Some(exponent) if exponent.len() > 4 || !(mantissa.has_mark || exponent.starts_with(['+', '-'])) => {
            return None;
        }
        Some(exponent) => format!("{}e{exponent}", mantissa.text).into(),
    };
    value::parse(text.as_bytes(), &Type::DOUBLE, &mut Vec::new()).is_some().then_some(text)
}
