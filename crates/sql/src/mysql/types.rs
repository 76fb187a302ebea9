use sqlparser::tokenizer::{Token, Tokenizer};
use transship_model::value::calendar::{Civil, DAY, SECOND, UNIX_EPOCH};
use transship_model::value::json::Traits;
use transship_model::{Capacity, Characters, Column, Digits, Engine, Note, Table, Type};

use super::MySql;
use super::room::{self, KEY_CHARS};
use crate::types::{holds_integers, precision, split_declared};
use crate::{Syntax, Types, Usage, list, tokens};

const MAX_DECIMAL: Digits = Digits { whole: 35, scale: 30 };
const FIRST_DAY: i64 = Civil { year: 1, month: 1, day: 1 }.days();
const LAST_DAY: i64 = Civil { year: 9999, month: 12, day: 31 }.days();
const MAX_TIME: i64 = (839 * 3600 - 1) * SECOND;
const INTEGERS: [(&str, u32); 5] = [("tinyint", 8), ("smallint", 16), ("mediumint", 24), ("int", 32), ("bigint", 64)];
const LARGE: [(&str, u64); 4] =
    [("tiny", (1 << 8) - 1), ("", (1 << 16) - 1), ("medium", (1 << 24) - 1), ("long", (1 << 32) - 1)];

impl Types for MySql {
    fn parse_type(&self, declared: &str) -> Type {
        let (words, numbers) = split_declared(declared);
        let name = words.split(' ').next().unwrap_or_default();
        let (length, precision) = (numbers.first().map(|length| u64::from(*length)), precision(&numbers, 0));
        let large = |kind| LARGE.iter().find(|(size, _)| name.strip_suffix(kind) == Some(size)).map(|(_, max)| *max);
        if let Some((_, bits)) = INTEGERS.iter().find(|(integer, _)| *integer == name.replace("integer", "int")) {
            return if words.contains("unsigned") { Type::unsigned(*bits) } else { Type::signed(*bits) };
        }
        match name {
            "bool" | "boolean" => Type::Bool,
            "bit" => numbers.first().filter(|bits| **bits > 1).map_or(Type::Bool, |bits| Type::unsigned(*bits)),
            "year" => Type::Int { min: 0, max: 2155 },
            "decimal" | "numeric" => Type::decimal(*numbers.first().unwrap_or(&10), *numbers.get(1).unwrap_or(&0)),
            "float" => Type::Float { single: true },
            "double" | "real" => Type::DOUBLE,
            "char" => Type::Text { chars: length.or(Some(1)), bytes: None, padded: true },
            "varchar" | "set" => length.map_or(Type::TEXT, Type::varchar),
            _ if large("text").is_some() => Type::Text { chars: None, bytes: large("text"), padded: false },
            "binary" => Type::Bytes { max: length.or(Some(1)), padded: true },
            "varbinary" | "vector" => Type::Bytes { max: length.filter(|_| name != "vector"), padded: false },
            _ if large("blob").is_some() => Type::Bytes { max: large("blob"), padded: false },
            "enum" => Type::Enum { labels: labels(declared) },
            "json" => Type::Json,
            "uuid" => Type::Uuid,
            "date" => Type::Date,
            "time" => Type::Time { precision },
            "datetime" => Type::Timestamp { precision },
            "timestamp" => Type::Instant { precision },
            _ if ["geom", "point", "linestring", "polygon"].iter().any(|shape| name.contains(shape)) => Type::Geometry,
            _ => Type::Native,
        }
    }

    fn declare(&self, ty: &Type, usage: Usage) -> (Type, String) {
        let declared = match ty {
            Type::Bool => return (Type::Bool, "tinyint(1)".into()),
            Type::Int { min, max } => {
                let fits = |(name, bits): &&(&str, u32)| {
                    *name != "mediumint" && holds_integers(&Type::signed(*bits), *min, *max)
                };
                INTEGERS.iter().find(fits).map_or("bigint", |(name, _)| name).into()
            }
            Type::Decimal { digits } => match decimal_digits(*digits, usage) {
                Some(digits) => format!("decimal({},{})", digits.precision().max(1), digits.scale),
                None => return (Type::Decimal { digits: None }, sized(None, usage, "varchar", "longtext")),
            },
            Type::Float { single: true } => "float".into(),
            Type::Float { single: false } => "double".into(),
            Type::Text { chars: Some(length @ ..=255), padded: true, .. } => format!("char({length})"),
            Type::Text { chars, .. } => sized(*chars, usage, "varchar", "longtext"),
            Type::Native | Type::Any => sized(None, usage, "varchar", "longtext"),
            Type::Bytes { .. } | Type::Geometry => sized(None, usage, "varbinary", "longblob"),
            Type::Enum { labels } if !labels.is_empty() && labels.iter().all(|label| is_enum_label(label)) => {
                return (ty.clone(), format!("enum({})", list(labels.iter().map(|label| self.string(label)))));
            }
            Type::Enum { .. } => return (ty.clone(), "varchar(255)".into()),
            Type::Json if usage.key_width == 0 && usage.profile.is_none_or(|has| has.json.is_within(self.json())) => {
                "json".into()
            }
            Type::Json => return (Type::Json, sized(None, usage, "varchar", "longtext")),
            Type::Uuid => return (Type::Uuid, "char(36)".into()),
            Type::Interval => return (Type::Interval, "varchar(64)".into()),
            Type::Date => "date".into(),
            Type::Time { precision } => format!("time({precision})"),
            // TIMESTAMP ends in 2038, so an instant is stored as its reading in UTC.
            Type::Timestamp { precision } | Type::Instant { precision } => {
                return (ty.clone(), format!("datetime({precision})"));
            }
        };
        (self.parse_type(&declared), declared)
    }

    fn capacity(&self, column: &Column) -> Capacity {
        let (name, numbers) = split_declared(&column.declared);
        let is_text = name.contains("text") || name.contains("char");
        Capacity {
            invalid_utf8: false,
            characters: match column.collation.as_deref().and_then(|name| name.split('_').next()) {
                None | Some("utf8mb4" | "utf16" | "utf16le" | "utf32" | "gb18030") => Characters::All,
                Some("ascii") => Characters::Ascii,
                Some("latin1") => Characters::Windows1252,
                Some(_) => Characters::BasicPlane,
            },
            nan: is_text,
            infinity: is_text,
            negative_zero: !self.is_mariadb,
            float_scale: numbers.get(1).and_then(|scale| i32::try_from(*scale).ok()),
            range: match column.ty {
                Type::Date => FIRST_DAY..=LAST_DAY,
                Type::Time { .. } => -MAX_TIME..=MAX_TIME + if self.is_mariadb { SECOND - 1 } else { 0 },
                _ if name == "timestamp" => UNIX_EPOCH + SECOND..=UNIX_EPOCH + (1 << 31) * SECOND - 1,
                _ => FIRST_DAY * DAY..=(LAST_DAY + 1) * DAY - 1,
            },
            json: (name == "json" && !self.is_mariadb).then(|| self.json()),
            ..Capacity::FULL
        }
    }

    fn may_adjust(&self, column: &Column) -> bool {
        column.ty == Type::Native || matches!(split_declared(&column.declared).0.as_str(), "year" | "set")
    }

    fn knows(&self, column: &Column, product: &str) -> bool {
        let has_collation = column.collation.as_ref().is_none_or(|name| self.collations.contains(name));
        has_collation && (product == self.product() || !matches!(column.ty, Type::Json | Type::Uuid | Type::Native))
    }

    fn fit(&self, table: &mut Table) -> Vec<Note> {
        room::fit(table)
    }
}

impl MySql {
    fn json(&self) -> Traits {
        // MariaDB keeps the text; MySQL parses numbers into integers and floats.
        Traits { depth: if self.is_mariadb { 30 } else { 99 }, has_nul: true, has_long_number: self.is_mariadb }
    }
}

fn labels(declared: &str) -> Vec<String> {
    let tokens = Tokenizer::new(tokens::grammar(Engine::MySql), declared).tokenize().unwrap_or_default();
    tokens
        .into_iter()
        .filter_map(|token| if let Token::SingleQuotedString(label) = token { Some(label) } else { None })
        .collect()
}

/// ENUM trims trailing spaces, and the catalogue cannot spell four-byte characters.
fn is_enum_label(label: &str) -> bool {
    !label.ends_with(' ') && label.chars().all(|letter| letter <= '\u{ffff}')
}

/// The declared digits if they are allowed, else the roomiest that hold the values.
fn decimal_digits(declared: Option<Digits>, usage: Usage) -> Option<Digits> {
    let allowed = |digits: &Digits| digits.precision() <= 65 && digits.scale <= MAX_DECIMAL.scale;
    declared.filter(allowed).or_else(|| {
        let seen = usage.profile.and_then(|profile| profile.digits).unwrap_or(MAX_DECIMAL);
        let whole = seen.whole.max(MAX_DECIMAL.whole);
        allowed(&seen).then(|| Digits { whole, scale: 65 - whole })
    })
}

/// A key's columns must be short types, and share an index entry's room.
fn sized(declared: Option<u64>, usage: Usage, short: &str, long: &str) -> String {
    let share = KEY_CHARS.checked_div(usage.key_width as u64);
    let longest = usage.profile.map_or(0, |profile| profile.longest);
    match (declared, share) {
        (Some(length @ ..=16_000), None) => format!("{short}({length})"),
        (_, Some(share)) if longest <= KEY_CHARS => {
            format!("{short}({})", declared.unwrap_or(share).min(share).max(longest))
        }
        _ => long.into(),
    }
}
