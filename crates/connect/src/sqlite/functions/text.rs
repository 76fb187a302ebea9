//! Unicode case, hashes, and counting characters, which SQLite's own functions stop doing at a NUL.

use rusqlite::types::Value;
use sha2::{Digest, Sha256};

use super::{Arguments, Function};

pub(super) const ALL: &[(&str, Function)] = &[
    ("upper", |it| Some(String::from_iter(it.text(0)?.chars().map(upper)).into())),
    ("lower", |it| Some(String::from_iter(it.text(0)?.chars().filter_map(|it| it.to_lowercase().next())).into())),
    ("length", |it| it.text(0)?.chars().count().try_into().ok().map(Value::Integer)),
    ("substring", |it| {
        Some(String::from_iter(it.text(0)?.chars().skip(it.count(1)?.checked_sub(1)?).take(it.count(2)?)).into())
    }),
    ("split", |it| {
        Some(it.text(0)?.split(it.text(1)?).nth(it.count(2)?.checked_sub(1)?).unwrap_or_default().to_string().into())
    }),
    ("hash", |it| Some(hex::encode(Sha256::digest(it.bytes(0)?)).into())),
    ("surrogate_key", surrogate_key),
];

/// Where the full mapping is several letters, the simple one is the letter a row further on that maps back, if any.
fn upper(letter: char) -> char {
    let mut full = letter.to_uppercase();
    let capital = match full.len() {
        1 => full.next(),
        _ => (letter..).skip(8).take(2).find(|other| other.to_lowercase().eq([letter])),
    };
    capital.unwrap_or(letter)
}

fn surrogate_key(arguments: Arguments) -> Option<Value> {
    let mut hash = Sha256::new();
    for at in 0..arguments.0.len() {
        let bytes = arguments.bytes(at)?;
        hash.update(format!("{}:", bytes.len()));
        hash.update(bytes);
    }
    let start = u64::from_be_bytes(*hash.finalize().first_chunk()?);
    (start << 1 >> 1).try_into().ok().map(Value::Integer)
}
