use transship_model::value::calendar::{Civil, DAY};
use transship_model::value::json::Traits;
use transship_model::{Capacity, Column, Type};

use super::Postgres;
use crate::types::{holds_integers, precision, split_declared};
use crate::{Types, Usage};

const FIRST_DAY: i64 = Civil { year: -4713, month: 11, day: 24 }.days();
const LAST_DAY: i64 = Civil { year: 5_874_897, month: 12, day: 31 }.days();
const END_OF_TIMESTAMPS: i64 = Civil { year: 294_277, month: 1, day: 1 }.days() * DAY;
const JSONB: Traits = Traits { depth: u32::MAX, has_nul: false, has_long_number: true };

impl Types for Postgres {
    fn parse_type(&self, declared: &str) -> Type {
        let (name, numbers) = split_declared(declared);
        let (length, precision) = (numbers.first().map(|length| u64::from(*length)), precision(&numbers, 6));
        match name.as_str() {
            "boolean" | "bool" => Type::Bool,
            "smallint" | "int2" => Type::signed(16),
            "integer" | "int" | "int4" => Type::signed(32),
            "bigint" | "int8" => Type::INT64,
            "numeric" | "decimal" => match numbers[..] {
                [] => Type::Decimal { digits: None },
                // A negative scale rounds to tens or hundreds.
                [_] if declared.contains(',') => Type::Native,
                [precision] => Type::decimal(precision, 0),
                [precision, scale, ..] => Type::decimal(precision, scale),
            },
            "money" => Type::decimal(19, 2),
            "real" | "float4" => Type::Float { single: true },
            "double precision" | "float8" => Type::DOUBLE,
            "float" => Type::Float { single: length.is_some_and(|bits| bits <= 24) },
            "text" | "json" | "character varying" | "varchar" => length.map_or(Type::TEXT, Type::varchar),
            "character" | "char" => Type::Text { chars: length.or(Some(1)), bytes: None, padded: true },
            "bytea" => Type::BYTES,
            "jsonb" => Type::Json,
            "uuid" => Type::Uuid,
            "date" => Type::Date,
            "time" | "time without time zone" => Type::Time { precision },
            "timestamp" | "timestamp without time zone" => Type::Timestamp { precision },
            "timestamptz" | "timestamp with time zone" => Type::Instant { precision },
            "interval" if numbers.is_empty() => Type::Interval,
            _ => Type::Native,
        }
    }

    fn declare(&self, ty: &Type, usage: Usage) -> (Type, String) {
        let declared = match ty {
            Type::Bool => "boolean".into(),
            Type::Int { min, max } if holds_integers(&Type::signed(16), *min, *max) => "smallint".into(),
            Type::Int { min, max } if holds_integers(&Type::signed(32), *min, *max) => "integer".into(),
            Type::Int { .. } => "bigint".into(),
            Type::Decimal { digits: Some(digits) } if (1..=1000).contains(&digits.precision()) => {
                format!("numeric({},{})", digits.precision(), digits.scale)
            }
            Type::Decimal { .. } => "numeric".into(),
            Type::Float { single: true } => "real".into(),
            Type::Float { single: false } => "double precision".into(),
            Type::Text { chars: Some(length @ 1..=10_485_760), padded, .. } => {
                format!("{}({length})", if *padded { "char" } else { "varchar" })
            }
            Type::Enum { labels } if labels.iter().all(|label| label.len() < 64 && !label.contains('\0')) => {
                // The design names the type, once it knows which names are free.
                return (ty.clone(), "enum".into());
            }
            Type::Enum { .. } => return (ty.clone(), "text".into()),
            Type::Json if usage.profile.is_none_or(|profile| profile.json.is_within(JSONB)) => "jsonb".into(),
            Type::Json => return (Type::Json, "json".into()),
            Type::Text { .. } | Type::Native | Type::Any => "text".into(),
            Type::Bytes { .. } | Type::Geometry => "bytea".into(),
            Type::Uuid => "uuid".into(),
            Type::Date => "date".into(),
            Type::Time { .. } => "time".into(),
            Type::Timestamp { .. } => "timestamp".into(),
            Type::Instant { .. } => "timestamptz".into(),
            Type::Interval => "interval".into(),
        };
        (self.parse_type(&declared), declared)
    }

    fn capacity(&self, column: &Column) -> Capacity {
        Capacity {
            nul: false,
            invalid_utf8: false,
            zero_dates: false,
            infinity: !matches!(column.ty, Type::Decimal { digits: Some(_) }),
            range: match column.ty {
                Type::Date => FIRST_DAY..=LAST_DAY,
                Type::Time { .. } => 0..=DAY,
                _ => FIRST_DAY * DAY..=END_OF_TIMESTAMPS - 1,
            },
            json: (column.declared != "json").then_some(JSONB),
            ..Capacity::FULL
        }
    }
}
