use transship_model::{Capacity, Column, Digits, Note, Table, Type};

use super::Sqlite;
use crate::types::split_declared;
use crate::{Syntax, Types, Usage};

impl Sqlite {
    /// A float gives back any 15 digits, and an integer any 18.
    pub(crate) fn is_exact(digits: Digits) -> bool {
        digits.precision() <= if digits.scale == 0 { 18 } else { 15 }
    }

    /// Whether a column so declared stores text that looks like a number as a number.
    pub fn coerces_numbers(declared: &str) -> bool {
        let name = declared.to_lowercase();
        name.contains("int")
            || !(name.is_empty()
                || name == "any"
                || ["char", "clob", "text", "blob"].iter().any(|part| name.contains(part)))
    }
}

impl Types for Sqlite {
    /// What the declaration suggests. Only the stored values can confirm it.
    fn parse_type(&self, declared: &str) -> Type {
        let (name, numbers) = split_declared(declared);
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        match numbers[..] {
            _ if has(&["int"]) => Type::INT64,
            [length] if has(&["char"]) => Type::varchar(length.into()),
            _ if has(&["char", "clob", "text"]) => Type::TEXT,
            _ if has(&["blob", "binary", "bytea"]) => Type::BYTES,
            _ if name.is_empty() || name == "any" => Type::Any,
            _ if has(&["real", "floa", "doub"]) => Type::DOUBLE,
            _ if has(&["bool"]) || name == "bit" => Type::Bool,
            _ if has(&["datetime", "timestamp"]) => Type::Timestamp { precision: 6 },
            _ if has(&["date"]) => Type::Date,
            _ if has(&["time"]) => Type::Time { precision: 6 },
            _ if has(&["json"]) => Type::Json,
            _ if !has(&["num", "dec", "money"]) || has(&["enum"]) => Type::TEXT,
            [] => Type::Decimal { digits: None },
            [precision] => Type::decimal(precision, 0),
            [precision, scale, ..] => Type::decimal(precision, scale),
        }
    }

    fn declare(&self, ty: &Type, usage: Usage) -> (Type, String) {
        let seen = usage.profile.map(|profile| profile.digits.unwrap_or(Digits { whole: 0, scale: 0 }));
        let declared = match ty {
            Type::Bool => "BOOLEAN".into(),
            Type::Int { .. } => return (Type::INT64, "INTEGER".into()),
            Type::Decimal { digits: Some(digits) } if Self::is_exact(*digits) => {
                format!("NUMERIC({},{})", digits.precision(), digits.scale)
            }
            Type::Decimal { digits: None } if seen.is_some_and(Self::is_exact) => "NUMERIC".into(),
            Type::Float { .. } => return (Type::DOUBLE, "REAL".into()),
            Type::Text { chars: Some(length), .. } => return (Type::varchar(*length), format!("VARCHAR({length})")),
            Type::Text { .. } | Type::Native => return (Type::TEXT, "TEXT".into()),
            Type::Bytes { .. } | Type::Geometry => return (Type::BYTES, "BLOB".into()),
            Type::Date => "DATE".into(),
            Type::Time { .. } => "TIME".into(),
            Type::Timestamp { .. } => "DATETIME".into(),
            Type::Instant { .. } => "TIMESTAMP".into(),
            Type::Any => String::new(),
            Type::Decimal { .. } | Type::Enum { .. } | Type::Json | Type::Uuid | Type::Interval => "TEXT".into(),
        };
        (ty.clone(), declared)
    }

    fn is_loosely_typed(&self) -> bool {
        true
    }

    fn knows(&self, _column: &Column, product: &str) -> bool {
        product == self.product()
    }

    /// SQLite's `INTEGER PRIMARY KEY DESC` is no rowid and may hold anything, but as a table's constraint it would be one.
    fn fit(&self, table: &mut Table) -> Vec<Note> {
        let key = table.primary_key().and_then(|key| match &key.parts[..] {
            [only] if only.descending => table.position(&only.on),
            _ => None,
        });
        if let Some(column) =
            key.map(|at| &mut table.columns[at]).filter(|it| it.declared.eq_ignore_ascii_case("integer"))
        {
            column.declared = "INT".into();
        }
        Vec::new()
    }

    fn capacity(&self, column: &Column) -> Capacity {
        Capacity {
            // A float's NaN would be stored as NULL; a decimal's is text.
            nan: !matches!(column.ty, Type::Float { .. }),
            negative_zero: false,
            coerces_numbers: Self::coerces_numbers(&column.declared),
            ..Capacity::FULL
        }
    }
}
