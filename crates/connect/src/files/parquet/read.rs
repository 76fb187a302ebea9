//! A Parquet file's rows, a few hundred at a time.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use num_bigint::BigInt;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use transship_model::value::calendar::{DAY, UNIX_EPOCH};
use transship_model::{Capacity, Column, Type, Value};

use super::schema::{Meaning, meaning};
use crate::files::import::{Import, check_names};
use crate::files::problem::{Place, Problem, Result};

const ROWS: usize = 256;
const JULIAN_DAY_OF_1970: i128 = 2_440_588;
const OUT_OF_RANGE: &str = "is out of range";

/// A physical value.
enum Cell {
    Null,
    Int(i128),
    Float(f64),
    Bytes(ByteArray),
}

pub(in crate::files) fn import(import: &Import) -> Result<()> {
    // The library panics at some kinds of damage.
    let damaged = |_| Err(ParquetError::General("the file is damaged".into()).into());
    catch_unwind(AssertUnwindSafe(|| read(import))).unwrap_or_else(damaged)
}

fn read(import: &Import) -> Result<()> {
    let file = SerializedFileReader::new(File::open(import.path)?)?;
    let fields = file.metadata().file_metadata().schema().get_fields();
    let names: Vec<_> = fields.iter().map(|field| field.name()).collect();
    check_names(&names, "the schema")?;
    let meanings = fields.iter().map(|field| meaning(field)).collect::<Result<Vec<_>>>()?;
    let ty = |(name, meaning): (&&str, &Meaning)| match import.known.and_then(|table| table.column(name)) {
        // These were written as strings for want of a type.
        Some(Column { ty: ty @ (Type::Interval | Type::Decimal { digits: None }), .. }) if meaning.ty == Type::TEXT => {
            ty.clone()
        }
        _ => meaning.ty.clone(),
    };
    let mut rows = import.create(&names, &Vec::from_iter(names.iter().zip(&meanings).map(ty)))?;
    let (mut number, mut scratch) = (0, Vec::new());
    for group in 0..file.num_row_groups() {
        let group = file.get_row_group(group)?;
        let mut readers = (0..names.len()).map(|at| Ok(group.get_column_reader(at)?)).collect::<Result<Vec<_>>>()?;
        let mut left = usize::try_from(group.metadata().num_rows()).map_err(ParquetError::from)?;
        while left > 0 {
            let count = left.min(ROWS);
            let columns = readers.iter_mut().zip(&meanings).map(|(it, meaning)| cells(it, count, meaning.is_unsigned));
            let columns = columns.collect::<Result<Vec<_>>>()?;
            for row in 0..count {
                number += 1;
                let place = Place::Row(number);
                for (at, (cells, meaning)) in columns.iter().zip(&meanings).enumerate() {
                    let misfit = |reason| Problem::Misfit { column: names[at].into(), place, reason };
                    rows.set(at, value(&cells[row], meaning, &mut scratch).map_err(misfit)?)?;
                }
                rows.add(place)?;
            }
            left -= count;
        }
    }
    Ok(())
}

fn cells(reader: &mut ColumnReader, count: usize, is_unsigned: bool) -> Result<Vec<Cell>> {
    let integer = |signed: i64, unsigned: u64| Cell::Int(if is_unsigned { unsigned.into() } else { signed.into() });
    match reader {
        ColumnReader::BoolColumnReader(it) => take(it, count, |flag| Cell::Int(flag.into())),
        ColumnReader::Int32ColumnReader(it) => take(it, count, |it| integer(it.into(), it.cast_unsigned().into())),
        ColumnReader::Int64ColumnReader(it) => take(it, count, |it| integer(it, it.cast_unsigned())),
        ColumnReader::Int96ColumnReader(it) => take(it, count, |moment| Cell::Int(nanoseconds(&moment))),
        ColumnReader::FloatColumnReader(it) => take(it, count, |number| Cell::Float(number.into())),
        ColumnReader::DoubleColumnReader(it) => take(it, count, Cell::Float),
        ColumnReader::ByteArrayColumnReader(it) => take(it, count, Cell::Bytes),
        ColumnReader::FixedLenByteArrayColumnReader(it) => take(it, count, |bytes| Cell::Bytes(bytes.into())),
    }
}

fn take<T: DataType>(reader: &mut ColumnReaderImpl<T>, count: usize, cell: impl Fn(T::T) -> Cell) -> Result<Vec<Cell>> {
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    reader.read_records(count, Some(&mut levels), None, &mut values)?;
    let mut values = values.into_iter().map(cell);
    // A column that cannot be NULL has no levels.
    let next = |row| if levels.get(row) == Some(&0) { Some(Cell::Null) } else { values.next() };
    let short = || ParquetError::EOF("a column has fewer values than the file has rows".into()).into();
    (0..count).map(next).collect::<Option<_>>().ok_or_else(short)
}

/// Since 1970. The library's own conversions wrap around.
fn nanoseconds(moment: &Int96) -> i128 {
    let word = |at: usize| moment.data().get(at).copied().unwrap_or_default();
    let days = i128::from(word(2).cast_signed()) - JULIAN_DAY_OF_1970;
    days * i128::from(DAY) * 1000 + (i128::from(word(1).cast_signed()) << 32 | i128::from(word(0)))
}

/// The error completes "the value …".
fn value<'a>(cell: &'a Cell, meaning: &Meaning, text: &'a mut Vec<u8>) -> std::result::Result<Value<'a>, &'static str> {
    let integer = |number: i128| i64::try_from(number).map(Value::Int).or(Err(OUT_OF_RANGE));
    let value = match (cell, &meaning.ty) {
        (Cell::Null, _) => Value::Null,
        (Cell::Float(number), _) => Value::Float(*number),
        (Cell::Int(units), Type::Decimal { digits: Some(digits) }) => decimal(&units.to_string(), digits.scale, text),
        (Cell::Bytes(units), Type::Decimal { digits: Some(digits) }) => {
            decimal(&BigInt::from_signed_bytes_be(units.data()).to_string(), digits.scale, text)
        }
        (Cell::Int(days), Type::Date) => integer(days + i128::from(UNIX_EPOCH / DAY))?,
        (Cell::Int(units), Type::Time { .. } | Type::Timestamp { .. } | Type::Instant { .. }) => {
            let (nanos, epoch) = (units * meaning.nanos, if meaning.ty.is_dated() { UNIX_EPOCH } else { 0 });
            if nanos % 1000 != 0 {
                return Err("has nanoseconds, and Transship keeps microseconds");
            }
            integer(nanos / 1000 + i128::from(epoch))?
        }
        (Cell::Int(number), _) => integer(*number)?,
        (Cell::Bytes(bytes), Type::Uuid) => {
            *text = hex::encode(bytes.data()).into_bytes();
            [20, 16, 12, 8].into_iter().for_each(|at| text.insert(at.min(text.len()), b'-'));
            Value::Text(text)
        }
        (Cell::Bytes(bytes), Type::Bytes { .. }) => Value::Blob(bytes.data()),
        (Cell::Bytes(bytes), _) => return Ok(Value::Text(bytes.data())),
    };
    // A count that lands where infinities and zero dates are kept is no such thing.
    let capacity = Capacity { zero_dates: false, infinity: !meaning.ty.is_dated(), ..Capacity::FULL };
    capacity.check(value, &meaning.ty).map(|()| value).or(Err(OUT_OF_RANGE))
}

fn decimal<'a>(units: &str, scale: u32, text: &'a mut Vec<u8>) -> Value<'a> {
    let (sign, digits) = units.split_at(units.starts_with('-').into());
    let scale = scale as usize;
    *text = [sign, &"0".repeat((scale + 1).saturating_sub(digits.len())), digits].concat().into_bytes();
    if scale > 0 {
        text.insert(text.len() - scale, b'.');
    }
    Value::Text(text)
}
