//! Parquet's types as logical types, and back.

use parquet::basic::{ConvertedType as Old, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::Type as Field;
use transship_model::{Column, Type};

use crate::files::problem::{Problem, Result};

/// What a column's physical values mean.
pub(super) struct Meaning {
    pub ty: Type,
    pub is_unsigned: bool,
    /// The nanoseconds in each unit of a time.
    pub nanos: i128,
}

pub(super) fn meaning(field: &Field) -> Result<Meaning> {
    let unsupported = |kind: String| Problem::Unsupported { column: field.name().into(), kind };
    let info = field.get_basic_info();
    if field.is_group() || info.repetition() == Repetition::REPEATED {
        return Err(unsupported("a list, map or structure".into()));
    }
    let plain = |ty| Meaning { ty, is_unsigned: false, nanos: 1 };
    let unsigned = |bits| Meaning { is_unsigned: true, ..plain(Type::unsigned(bits)) };
    let timed = |ty, unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => Meaning { nanos: 1_000_000, ..plain(ty) },
        TimeUnit::MICROS => Meaning { nanos: 1000, ..plain(ty) },
        TimeUnit::NANOS => plain(ty),
    };
    let (time, wall, instant) =
        (Type::Time { precision: 6 }, Type::Timestamp { precision: 6 }, Type::Instant { precision: 6 });
    // The library fills in the older annotation wherever the newer has an equal.
    Ok(match (info.logical_type_ref(), info.converted_type(), field.get_physical_type()) {
        (Some(LogicalType::Timestamp(it)), ..) => timed(if it.is_adjusted_to_u_t_c { instant } else { wall }, &it.unit),
        (Some(LogicalType::Time(it)), ..) => timed(time, &it.unit),
        (Some(LogicalType::Uuid), ..) => plain(Type::Uuid),
        (Some(LogicalType::Unknown), ..) | (_, Old::UTF8 | Old::ENUM, _) => plain(Type::TEXT),
        (Some(LogicalType::Geometry(_) | LogicalType::Geography(_)), ..) | (_, Old::BSON, _) => plain(Type::BYTES),
        (_, Old::JSON, _) => plain(Type::Json),
        (_, Old::DECIMAL, _) => {
            plain(Type::decimal(field.get_precision().unsigned_abs(), field.get_scale().unsigned_abs()))
        }
        (_, Old::DATE, _) => plain(Type::Date),
        (_, Old::TIME_MILLIS, _) => timed(time, &TimeUnit::MILLIS),
        (_, Old::TIME_MICROS, _) => timed(time, &TimeUnit::MICROS),
        (_, Old::TIMESTAMP_MILLIS, _) => timed(instant, &TimeUnit::MILLIS),
        (_, Old::TIMESTAMP_MICROS, _) => timed(instant, &TimeUnit::MICROS),
        (_, Old::UINT_8 | Old::UINT_16, _) => unsigned(16),
        (_, Old::UINT_32, _) => unsigned(32),
        (_, Old::UINT_64, _) => unsigned(64),
        (_, Old::INT_8 | Old::INT_16, _) => plain(Type::signed(16)),
        (_, Old::INT_32, _) | (None, Old::NONE, Physical::INT32) => plain(Type::signed(32)),
        (_, Old::INT_64, _) | (None, Old::NONE, Physical::INT64) => plain(Type::INT64),
        (None, Old::NONE, Physical::INT96) => plain(wall),
        (None, Old::NONE, Physical::BOOLEAN) => plain(Type::Bool),
        (None, Old::NONE, Physical::FLOAT) => plain(Type::Float { single: true }),
        (None, Old::NONE, Physical::DOUBLE) => plain(Type::DOUBLE),
        (None, Old::NONE, _) => plain(Type::BYTES),
        (Some(other), ..) => return Err(unsupported(format!("{other:?}"))),
        (None, other, _) => return Err(unsupported(other.to_string())),
    })
}

pub(super) fn field(column: &Column) -> Result<Field> {
    let repetition = if column.nullable { Repetition::OPTIONAL } else { Repetition::REQUIRED };
    let of = |physical, logical| {
        Field::primitive_type_builder(&column.name, physical).with_repetition(repetition).with_logical_type(logical)
    };
    let builder = match &column.ty {
        Type::Bool => of(Physical::BOOLEAN, None),
        ty if *ty == Type::signed(16) => of(Physical::INT32, Some(LogicalType::integer(16, true))),
        ty if *ty == Type::signed(32) => of(Physical::INT32, None),
        Type::Int { .. } => of(Physical::INT64, None),
        Type::Decimal { digits: Some(digits) } => {
            let [precision, scale] = [digits.precision(), digits.scale].map(u32::cast_signed);
            let logical = Some(LogicalType::decimal(scale, precision));
            let stored = match precision {
                ..=9 => of(Physical::INT32, logical),
                10..=18 => of(Physical::INT64, logical),
                _ => of(Physical::FIXED_LEN_BYTE_ARRAY, logical).with_length(decimal_bytes(digits.precision()).into()),
            };
            stored.with_precision(precision).with_scale(scale)
        }
        Type::Float { single } => of(if *single { Physical::FLOAT } else { Physical::DOUBLE }, None),
        Type::Bytes { .. } => of(Physical::BYTE_ARRAY, None),
        Type::Json => of(Physical::BYTE_ARRAY, Some(LogicalType::Json)),
        Type::Uuid => of(Physical::FIXED_LEN_BYTE_ARRAY, Some(LogicalType::Uuid)).with_length(16),
        Type::Date => of(Physical::INT32, Some(LogicalType::Date)),
        Type::Time { .. } => of(Physical::INT64, Some(LogicalType::time(false, TimeUnit::MICROS))),
        Type::Timestamp { .. } => of(Physical::INT64, Some(LogicalType::timestamp(false, TimeUnit::MICROS))),
        Type::Instant { .. } => of(Physical::INT64, Some(LogicalType::timestamp(true, TimeUnit::MICROS))),
        _ => of(Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    Ok(builder.build()?)
}

/// The widths that Arrow's two wide decimals have.
pub(super) fn decimal_bytes(precision: u32) -> u8 {
    if precision <= 38 { 16 } else { 32 }
}
