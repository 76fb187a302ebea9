//! The room that InnoDB has for a row, an index entry and a comment.

use transship_model::{Column, Index, IndexKind, Note, Table, Type};

use crate::types::split_declared;

/// InnoDB's 3,072 bytes for an index entry, at four bytes a character, less room for a few numbers.
pub(super) const KEY_CHARS: u64 = 760;
pub(super) const MAX_TABLE_COMMENT: usize = 2048;
pub(super) const MAX_COLUMN_COMMENT: usize = 1024;
const MAX_ROW_BYTES: u64 = 65_000;
/// The most that a number or a TEXT takes of those.
const SHORT: u64 = 30;

pub(super) fn is_long(column: &Column) -> bool {
    ["text", "blob", "json"].iter().any(|kind| column.declared.ends_with(kind)) || column.ty == Type::Geometry
}

/// The declared length of a CHAR or VARCHAR. One that kept its collation came from a table in which it fitted.
pub(super) fn characters(column: &Column) -> u64 {
    match split_declared(&column.declared) {
        (name, numbers) if name.ends_with("char") && column.collation.is_none() => {
            numbers.first().map_or(0, |length| u64::from(*length))
        }
        _ => 0,
    }
}

pub(super) fn is_too_wide(table: &Table, index: &Index) -> bool {
    let whole = index.parts.iter().filter(|part| part.prefix.is_none());
    let columns = whole.filter_map(|part| table.column(part.column()?));
    columns.map(|column| if is_long(column) { KEY_CHARS + 1 } else { characters(column) }).sum::<u64>() > KEY_CHARS
}

pub(super) fn fit(table: &mut Table) -> Vec<Note> {
    fit_row(table);
    fit_primary_key(table).into_iter().chain(spoiled_comments(table)).collect()
}

/// All of a row's VARCHARs share 64 KB, so the longest that are in no key become TEXT until the rest fit.
fn fit_row(table: &mut Table) {
    let width = |column: &Column| SHORT.max(characters(column) * 4 + 2);
    let mut excess = table.columns.iter().map(width).sum::<u64>().saturating_sub(MAX_ROW_BYTES);
    let keys = table.indexes.iter().filter(|index| index.is_unique()).flat_map(|index| index.columns());
    let keyed: Vec<_> =
        keys.chain(table.foreign_keys.iter().flat_map(|key| &key.columns).map(String::as_str)).collect();
    let mut free: Vec<_> = table.columns.iter_mut().filter(|column| !keyed.contains(&column.name.as_str())).collect();
    free.sort_by_cached_key(|column| std::cmp::Reverse(width(column)));
    for column in free {
        if excess > 0 && width(column) > SHORT {
            excess = excess.saturating_sub(width(column) - SHORT);
            column.declared = "text".into();
            if let Type::Text { .. } = column.ty {
                column.ty = Type::Text { chars: None, bytes: Some(u16::MAX.into()), padded: false };
            }
        }
    }
}

/// A unique index can be on a hash of its values, which a primary key cannot.
fn fit_primary_key(table: &mut Table) -> Option<Note> {
    let at = table.indexes.iter().position(|index| index.kind == IndexKind::Primary && is_too_wide(table, index))?;
    table.indexes[at].kind = IndexKind::Unique;
    Some(Note::Warning(format!(
        "the primary key of {} is too long for InnoDB, so it becomes a unique index",
        table.name
    )))
}

fn spoiled_comments(table: &Table) -> impl Iterator<Item = Note> {
    let of_columns = table.columns.iter().map(|column| (&column.comment, MAX_COLUMN_COMMENT, column.name.as_str()));
    [(&table.comment, MAX_TABLE_COMMENT, "the table")].into_iter().chain(of_columns).filter_map(|(text, most, of)| {
        let is_spoiled = text.as_ref()?.chars().enumerate().any(|(at, letter)| at >= most || letter > '\u{ffff}');
        is_spoiled.then(|| {
            let part = format!("part of the comment of {of} on {}", table.name);
            Note::NotCarried(format!("{part}: it can have {most} characters, and no emoji"))
        })
    })
}
