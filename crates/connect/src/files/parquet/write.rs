//! Rows as Parquet, a row group at a time.

use std::fs::File;
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use parquet::basic::{Compression, Type as Physical};
use parquet::data_type::{
    BoolType, ByteArray, ByteArrayType, DataType, DoubleType, FixedLenByteArray, FixedLenByteArrayType, FloatType,
    Int32Type, Int64Type,
};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type as Field;
use transship_model::value::calendar::{DAY, UNIX_EPOCH};
use transship_model::value::decimal::Decimal;
use transship_model::{Table, Type, Value};

use super::schema::{decimal_bytes, field};
use crate::files::deliver::Encoder;
use crate::files::problem::Result;

/// A row group is held in memory until it is about this large.
const GROUP_BYTES: usize = 16 << 20;

pub(in crate::files) struct Writer<'a> {
    file: SerializedFileWriter<&'a File>,
    table: &'a Table,
    /// Each column's values but its NULLs, and for each row 1 if it has a value.
    columns: Vec<(Cells, Vec<i16>)>,
    bytes: usize,
}

enum Cells {
    Bool(Vec<bool>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Bytes(Vec<ByteArray>),
    Fixed(Vec<FixedLenByteArray>),
}

impl<'a> Writer<'a> {
    pub fn new(file: &'a File, table: &'a Table) -> Result<Self> {
        let fields = table.columns.iter().map(|column| field(column).map(Arc::new)).collect::<Result<Vec<_>>>()?;
        let columns = fields.iter().map(|field| (Cells::new(field.get_physical_type()), Vec::new())).collect();
        let schema = Field::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        Ok(Self { file: SerializedFileWriter::new(file, schema.into(), properties.into())?, table, columns, bytes: 0 })
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (cells, levels) in &mut self.columns {
            if let Some(mut column) = group.next_column()? {
                cells.drain_into(&mut column, &std::mem::take(levels))?;
                column.close()?;
            }
        }
        self.bytes = 0;
        Ok(group.close().map(drop)?)
    }
}

impl Encoder for Writer<'_> {
    fn push(&mut self, column: usize, value: Value) -> Option<()> {
        let (cells, levels) = &mut self.columns[column];
        self.bytes += if let Value::Text(bytes) | Value::Blob(bytes) = value { bytes.len() + 48 } else { 10 };
        levels.push((value != Value::Null).into());
        if value == Value::Null { Some(()) } else { cells.push(value, &self.table.columns[column].ty) }
    }

    fn end_row(&mut self) -> Result<()> {
        if self.bytes >= GROUP_BYTES { self.write_group() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>> {
        if self.bytes > 0 {
            self.write_group()?;
        }
        Ok(self.file.close().map(|_| Vec::new())?)
    }
}

impl Cells {
    fn new(physical: Physical) -> Self {
        match physical {
            Physical::BOOLEAN => Self::Bool(Vec::new()),
            Physical::INT32 => Self::Int32(Vec::new()),
            Physical::INT64 | Physical::INT96 => Self::Int64(Vec::new()),
            Physical::FLOAT => Self::Float(Vec::new()),
            Physical::DOUBLE => Self::Double(Vec::new()),
            Physical::BYTE_ARRAY => Self::Bytes(Vec::new()),
            Physical::FIXED_LEN_BYTE_ARRAY => Self::Fixed(Vec::new()),
        }
    }

    fn push(&mut self, value: Value, ty: &Type) -> Option<()> {
        match (self, value, ty) {
            (Self::Bool(all), Value::Int(flag), _) => all.push(flag != 0),
            (Self::Int32(all), ..) => all.push(count(value, ty)?.try_into().ok()?),
            (Self::Int64(all), ..) => all.push(count(value, ty)?),
            #[expect(clippy::cast_possible_truncation, reason = "the column holds only what a single float does")]
            (Self::Float(all), Value::Float(number), _) => all.push(number as f32),
            (Self::Double(all), Value::Float(number), _) => all.push(number),
            (Self::Bytes(all), Value::Text(bytes) | Value::Blob(bytes), _) => all.push(bytes.to_vec().into()),
            (Self::Fixed(all), Value::Text(text), Type::Decimal { digits: Some(digits) }) => {
                let units: BigInt = units(text, digits.scale)?.parse().ok()?;
                let (bytes, sign) = (units.to_signed_bytes_be(), if units.sign() == Sign::Minus { 0xFF } else { 0 });
                let padding = usize::from(decimal_bytes(digits.precision())).checked_sub(bytes.len())?;
                all.push([vec![sign; padding], bytes].concat().into());
            }
            (Self::Fixed(all), Value::Text(text), Type::Uuid) => {
                let digits: Vec<_> = text.iter().copied().filter(|byte| *byte != b'-').collect();
                all.push(hex::decode(digits).ok().filter(|bytes| bytes.len() == 16)?.into());
            }
            _ => return None,
        }
        Some(())
    }

    fn drain_into(&mut self, column: &mut SerializedColumnWriter, levels: &[i16]) -> Result<()> {
        fn drain<T: DataType>(all: &mut Vec<T::T>, column: &mut SerializedColumnWriter, levels: &[i16]) -> Result<()> {
            Ok(column.typed::<T>().write_batch(&std::mem::take(all), Some(levels), None).map(drop)?)
        }
        match self {
            Self::Bool(all) => drain::<BoolType>(all, column, levels),
            Self::Int32(all) => drain::<Int32Type>(all, column, levels),
            Self::Int64(all) => drain::<Int64Type>(all, column, levels),
            Self::Float(all) => drain::<FloatType>(all, column, levels),
            Self::Double(all) => drain::<DoubleType>(all, column, levels),
            Self::Bytes(all) => drain::<ByteArrayType>(all, column, levels),
            Self::Fixed(all) => drain::<FixedLenByteArrayType>(all, column, levels),
        }
    }
}

/// The value in Parquet's units, which count from 1970.
fn count(value: Value, ty: &Type) -> Option<i64> {
    match (value, ty) {
        (Value::Text(text), Type::Decimal { digits: Some(digits) }) => units(text, digits.scale)?.parse().ok(),
        (Value::Int(days), Type::Date) => days.checked_sub(UNIX_EPOCH / DAY),
        (Value::Int(micros), _) if ty.is_dated() => micros.checked_sub(UNIX_EPOCH),
        (Value::Int(number), _) => Some(number),
        _ => None,
    }
}

/// A decimal as a whole number of its last place.
fn units(text: &[u8], scale: u32) -> Option<String> {
    let number = Decimal::parse(text)?;
    let zeros = vec![b'0'; (scale as usize).checked_sub(number.fraction.len())?];
    String::from_utf8(
        [if number.negative { b"-0".as_slice() } else { b"0" }, number.whole, number.fraction, &zeros].concat(),
    )
    .ok()
}
