//! A stored value's text in each form that checksums use. It shares no conversion with the load that it checks.

use std::borrow::Cow;

use rusqlite::types::ValueRef;
use sha2::{Digest, Sha256};
use transship_model::value::calendar::{self, DAY, Reading};
use transship_sql::Form;

/// `None` for NULL. A value that does not belong to the form keeps its plain text.
pub(super) fn spell(value: ValueRef<'_>, form: Form) -> Option<Cow<'_, [u8]>> {
    let plain: Cow<[u8]> = match value {
        ValueRef::Null => return None,
        ValueRef::Integer(number) => number.to_string().into_bytes().into(),
        ValueRef::Real(number) if number.is_infinite() || form.is_numeric() || form == Form::Flag => {
            digits(number).into_bytes().into()
        }
        ValueRef::Real(number) => format!("{number:?}").into_bytes().into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes.into(),
    };
    let text = || std::str::from_utf8(&plain).ok();
    let respelled = match (form, value) {
        (Form::Bytes, _) => Some(hex::encode(Sha256::digest(&plain))),
        (Form::Stored, _) => Some(format!("{} {}", value.data_type(), hex::encode(&plain))),
        (Form::Text, _) | (Form::Number | Form::Flag, ValueRef::Integer(_) | ValueRef::Real(_)) => None,
        (Form::Trimmed, _) => text().map(|text| text.trim_end_matches(' ').into()),
        (_, ValueRef::Blob(bytes)) => Some(format!("\\x{}", hex::encode(bytes))),
        (Form::Float, ValueRef::Real(number)) => Some(bits(number)),
        (Form::Float, _) => text().map(float),
        (Form::Flag, _) if plain.eq_ignore_ascii_case(b"true") => Some("1".into()),
        (Form::Flag, _) if plain.eq_ignore_ascii_case(b"false") => Some("0".into()),
        (Form::Number | Form::Flag, _) => text().and_then(number).map(String::from),
        (Form::Date | Form::Timestamp | Form::Instant, _) => text().and_then(|text| dated(text, form)),
        (Form::Time, _) => text().and_then(clock),
        (Form::Uuid, _) => text().map(str::to_ascii_lowercase),
        (Form::Shown, _) => None,
    };
    Some(respelled.map_or(plain, |text| text.into_bytes().into()))
}

/// The shortest decimal that reads back as the float.
pub(super) fn digits(number: f64) -> String {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        // Adding zero drops a zero's sign.
        _ => (number + 0.0).to_string(),
    }
}

/// Plain digits without the zeros after their fraction. A code such as `007` is not a number.
pub(super) fn number(text: &str) -> Option<&str> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_number = is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'));
    is_number.then(|| without_zeros(text)).map(|digits| if digits == "-0" { "0" } else { digits })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn without_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

fn bits(number: f64) -> String {
    format!("{}{}", if number < 0.0 { "-" } else { "" }, number.abs().to_bits())
}

/// A number that no float prints as has been rounded, and must not pass.
fn float(text: &str) -> String {
    let is_printed = |float: &f64| digits(*float) == number(text).unwrap_or(text) || format!("{float:?}") == text;
    match text.parse().ok().filter(is_printed) {
        Some(float) if float.is_nan() => "NaN".into(),
        Some(float) => bits(float),
        None => format!("~{text}"),
    }
}

fn clock(text: &str) -> Option<String> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    (whole.ends_with(|last: char| last.is_ascii_digit()) && is_digits(fraction)).then_some(())?;
    match whole.matches(':').count() {
        1 if whole == text => Some(format!("{text}:00")),
        2 => Some(without_zeros(text).into()),
        _ => None,
    }
}

fn dated(text: &str, form: Form) -> Option<String> {
    let (rest, era) = text.strip_suffix(" BC").map_or((text, ""), |rest| (rest, " BC"));
    let (date, time) = rest.split_once([' ', 'T']).unwrap_or((rest, "00:00:00"));
    let time = ["Z", "+00:00", "+00", "-00:00"].iter().find_map(|utc| time.strip_suffix(utc)).unwrap_or(time);
    if time.contains(['+', '-']) {
        let (moment, mut utc) = (Reading::parse(text).filter(|_| form == Form::Instant)?.timestamp()?, Vec::new());
        calendar::write(&mut utc, moment, DAY, "");
        return String::from_utf8(utc).ok();
    }
    let time = clock(time).filter(|_| date.split('-').map(is_digits).eq([true; 3]))?;
    Some(if form == Form::Date && time == "00:00:00" { [date, era].concat() } else { [date, " ", &time, era].concat() })
}
