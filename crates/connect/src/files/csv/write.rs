//! Rows as UTF-8 CSV, with every value exact.

use std::collections::BTreeSet;
use std::io::Write;

use transship_model::{Table, Type, Value, value};

use super::layout::SEPARATORS;
use super::spelling::looks_typed;
use crate::files::deliver::Encoder;
use crate::files::options::Options;
use crate::files::problem::Result;

pub(in crate::files) struct Writer<'a, W> {
    out: W,
    table: &'a Table,
    separator: u8,
    line: Vec<u8>,
    /// The columns with text that a spreadsheet would run.
    formulas: BTreeSet<usize>,
}

impl<'a, W: Write> Writer<'a, W> {
    pub fn new(out: W, table: &'a Table, options: &Options) -> Result<Self> {
        let separator = options.separator.unwrap_or(b',');
        let mut writer = Self { out, table, separator, line: Vec::new(), formulas: BTreeSet::new() };
        for column in &table.columns {
            write_text(&mut writer.line, column.name.as_bytes(), false);
            writer.line.push(separator);
        }
        writer.end_row().map(|()| writer)
    }
}

impl<W: Write> Encoder for Writer<'_, W> {
    fn push(&mut self, column: usize, value: Value) -> Option<()> {
        let line = &mut self.line;
        match (value, &self.table.columns[column].ty) {
            (Value::Int(flag), Type::Bool) => line.extend_from_slice(if flag == 0 { b"false" } else { b"true" }),
            #[expect(clippy::cast_possible_truncation, reason = "the column holds only what a single float does")]
            (Value::Float(number), Type::Float { single: true }) if number.is_finite() => {
                write!(line, "{:?}", number as f32).ok()?;
            }
            (Value::Blob(bytes), _) => write!(line, "\\x{}", hex::encode(bytes)).ok()?,
            (Value::Text(text), ty) if !ty.is_number() => {
                self.formulas.extend(text.starts_with(b"=").then_some(column));
                // Quotes tell the next reader that the text "12" is no number.
                write_text(line, text, text.len() <= 64 && std::str::from_utf8(text).is_ok_and(looks_typed));
            }
            (_, ty) => value::write(line, value, ty),
        }
        line.push(self.separator);
        Some(())
    }

    fn end_row(&mut self) -> Result<()> {
        self.line.pop();
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>> {
        self.out.flush()?;
        let warn = |at: &usize| {
            let (table, column) = (&self.table.name, &self.table.columns[*at].name);
            format!("{table}.{column} has text that begins with =, which a spreadsheet would run as a formula")
        };
        Ok(self.formulas.iter().map(warn).collect())
    }
}

fn write_text(line: &mut Vec<u8>, text: &[u8], always_quoted: bool) {
    let is_edge = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    let is_padded = std::str::from_utf8(text).is_ok_and(|text| text.starts_with(is_edge) || text.ends_with(is_edge));
    let is_special = |byte: &u8| SEPARATORS.contains(byte) || b"\"\r\n".contains(byte);
    if !(always_quoted || text.is_empty() || is_padded || text.iter().any(is_special)) {
        return line.extend_from_slice(text);
    }
    line.push(b'"');
    for byte in text {
        line.extend(std::iter::repeat_n(*byte, if *byte == b'"' { 2 } else { 1 }));
    }
    line.push(b'"');
}
