//! A table that the target already has, taken as it is.

use transship_model::{Column, Note, Table, TableName, Type};

use super::{Design, Request, Wish};
use crate::Dialect;

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("has no column for the source's {column}")]
    NoTarget { column: String },
    #[error("requires a value for {column}, which the source does not have")]
    NoSource { column: String },
    #[error("is stored by {engine}, which has no transactions")]
    Untransactional { engine: String },
}

/// A warning for a column that the user declared, if the server may round or respell what goes into it.
pub(super) fn adjustment(to: &dyn Dialect, table: &TableName, source: &Column, target: &Column) -> Option<Note> {
    (to.may_adjust(target) && !source.declared.eq_ignore_ascii_case(&target.declared)).then(|| {
        Note::Warning(format!(
            "{table}.{} is {}, whose values {} may round or respell; `verify` shows any that it does",
            target.name,
            target.declared,
            to.product()
        ))
    })
}

/// The existing table with just the columns that the source fills, in the source's order.
pub fn adopt(request: &Request, to: &dyn Dialect, existing: &Table) -> Result<Design, Mismatch> {
    if let Some(engine) = &existing.untransactional {
        return Err(Mismatch::Untransactional { engine: engine.clone() });
    }
    let mut notes = Vec::new();
    let mut adopt = |wish: &Wish| {
        let found =
            existing.columns.iter().find(|column| to.fold_name(&column.name, true) == to.fold_name(&wish.name, true));
        let mut column = found.cloned().ok_or_else(|| Mismatch::NoTarget { column: wish.source.name.clone() })?;
        let both_sqlite = request.is_from(to) && request.from.is_loosely_typed() && to.is_loosely_typed();
        if both_sqlite && column.declared.eq_ignore_ascii_case(&wish.source.declared) {
            column.ty = Type::Any;
        }
        if let (Some(own), Some(source)) = (&mut column.sequence, &wish.source.sequence) {
            own.next = own.next.max(source.next);
        }
        if let (Type::Timestamp { .. }, Type::Instant { .. }) = (&wish.source.ty, &column.ty) {
            notes.push(Note::Warning(format!(
                "{}.{} has no time zone in the source, so it is taken as UTC",
                existing.name, column.name
            )));
        }
        if column.generated.is_some() {
            notes.push(Note::Warning(format!(
                "{}.{} is computed by the target, so the source's values are not written; `verify` shows any that differ",
                existing.name, column.name
            )));
        }
        notes.extend(adjustment(to, &existing.name, wish.source, &column));
        Ok(column)
    };
    let columns = request.columns.iter().map(&mut adopt).collect::<Result<Vec<_>, _>>()?;
    let is_required = |column: &&Column| {
        !column.nullable && column.default.is_none() && column.sequence.is_none() && column.generated.is_none()
    };
    if let Some(unfilled) = existing
        .columns
        .iter()
        .filter(is_required)
        .find(|column| columns.iter().all(|filled| filled.name != column.name))
    {
        return Err(Mismatch::NoSource { column: unfilled.name.clone() });
    }
    for trigger in existing.others.iter().filter(|part| part.starts_with("trigger ")) {
        notes.push(Note::Warning(format!(
            "{trigger} on {} fires as rows arrive; `verify` shows any that it changes",
            existing.name
        )));
    }
    Ok(Design { table: Table { columns, definitions: Vec::new(), ..existing.clone() }, notes })
}
