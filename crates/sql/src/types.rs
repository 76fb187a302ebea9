//! From an engine's spelling of a type to its meaning, and back.

use transship_model::{Capacity, Column, Note, Profile, Table, Type};

/// What else bears on the choice of a column's type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage<'a> {
    /// The most columns in any key, unique index or foreign key that the column is part of; 0 if there is none.
    pub key_width: usize,
    pub profile: Option<&'a Profile>,
}

pub trait Types {
    fn parse_type(&self, declared: &str) -> Type;

    /// How to declare a column for values of the type, and the type that it then has.
    fn declare(&self, ty: &Type, usage: Usage) -> (Type, String);

    fn capacity(&self, column: &Column) -> Capacity;

    /// Whether the server may store a value differently, in a way that [`Self::capacity`] cannot foresee.
    fn may_adjust(&self, column: &Column) -> bool {
        column.ty == Type::Native
    }

    /// Whether a column may hold values that are not of its declared type.
    fn is_loosely_typed(&self) -> bool {
        false
    }

    /// Whether a column of the same engine can be declared here just as it is there.
    fn knows(&self, _column: &Column, _product: &str) -> bool {
        true
    }

    /// Whether a column, as it is declared now, can still be read as the type that it was written as.
    fn reads_as(&self, now: &Column, written: &Column) -> bool {
        let is_like = |ty: &Type| match (&now.ty, ty) {
            (Type::Text { .. }, Type::Enum { .. }) => true,
            _ => std::mem::discriminant(&now.ty) == std::mem::discriminant(ty),
        };
        now.declared == written.declared || is_like(&written.ty) || is_like(&self.parse_type(&written.declared))
    }

    /// Changes what the engine would refuse in a table whose columns were each declared alone.
    fn fit(&self, _table: &mut Table) -> Vec<Note> {
        Vec::new()
    }
}

/// A type's name in lower case without its numbers, and the numbers: `timestamp(3) with time zone` has one.
pub(crate) fn split_declared(declared: &str) -> (String, Vec<u32>) {
    let lower = declared.to_lowercase();
    let (before, rest) = lower.split_once('(').unwrap_or((&lower, ""));
    let (inside, after) = rest.rsplit_once(')').unwrap_or_default();
    let name = before.split_whitespace().chain(after.split_whitespace()).collect::<Vec<_>>().join(" ");
    (name, inside.split(',').filter_map(|number| number.trim().parse().ok()).collect())
}

/// Digits after a second's point.
pub(crate) fn precision(numbers: &[u32], default: u8) -> u8 {
    numbers.first().and_then(|number| u8::try_from(*number).ok()).unwrap_or(default).min(6)
}

pub(crate) fn holds_integers(outer: &Type, min: i64, max: i64) -> bool {
    matches!(outer, Type::Int { min: low, max: high } if *low <= min && max <= *high)
}
