//! Dates and times of day as people write them, into ISO 8601.

use transship_model::value::calendar::{self, DAY};

use super::spelling::Reading;
use crate::files::options::Order;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A year in four digits, or a month's name, settles the order by itself.
pub(super) fn date(text: &str, order: Order, years: Option<u32>) -> Option<Reading<'static>> {
    let is_gap = |letter| matches!(letter, '/' | '-' | '.' | ' ' | ',');
    let (first, rest) = text.split_once(is_gap)?;
    let (second, rest) = rest.trim_start_matches([' ', '.']).split_once(is_gap)?;
    let rest = rest.trim_start();
    let (third, clock) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
    let (year, month, day) = match order {
        _ if month_named(first).is_some() => (third, first, second),
        _ if first.len() == 4 => (first, second, third),
        Order::Ymd if third.len() < 4 => (first, second, third),
        _ if month_named(second).is_some() => (third, second, first),
        Order::Dmy => (third, second, first),
        Order::Mdy => (third, first, second),
        Order::Ymd => return None,
    };
    let (has_short_year, earliest) = (year.len() == 2, years.unwrap_or(2000));
    let year = match has_short_year {
        true => earliest + (digits(year, 2)? + 100 - earliest % 100) % 100,
        false => digits(year, 4).filter(|_| year.len() == 4)?,
    };
    let (month, day) = (month_named(month).or_else(|| digits(month, 2))?, digits(day, 2)?);
    let mut text = format!("{year:04}-{month:02}-{day:02}");
    if !clock.is_empty() {
        let clock = clock.strip_prefix([' ', 'T', ','])?.trim_start();
        // No target keeps an offset, so a time with one other than UTC's is left as text.
        let utc = ["Z", "UTC", "+00:00", "+0000", "+00"].iter().find_map(|zone| clock.strip_suffix(zone));
        text = format!("{text} {}{}", time(utc.unwrap_or(clock).trim_end())?, if utc.is_some() { "Z" } else { "" });
    }
    calendar::Reading::parse(&text)?.is_on_calendar().then(|| Reading {
        text: text.into(),
        has_short_year,
        ..Reading::default()
    })
}

pub(super) fn time(text: &str) -> Option<String> {
    let (hour, rest) = text.split_once(':')?;
    let (hour, rest) = (digits(hour, 2)?, rest.to_ascii_lowercase());
    let half = [("am", 0), ("pm", 12)].into_iter().find_map(|(word, hours)| Some((rest.strip_suffix(word)?, hours)));
    let text = match half {
        Some((rest, hours)) if (1..=12).contains(&hour) => format!("{:02}:{}", hour % 12 + hours, rest.trim_end()),
        _ => format!("{hour:02}:{rest}"),
    };
    calendar::parse_time(&text).is_some_and(|time| time < DAY).then_some(text)
}

fn digits(text: &str, most: usize) -> Option<u32> {
    (text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().ok())?
}

fn month_named(word: &str) -> Option<u32> {
    let begins =
        |month: &str| word.len() >= 3 && month.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    (1..).zip(MONTHS).find(|(_, month)| begins(month)).map(|(number, _)| number)
}
