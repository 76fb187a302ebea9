//! Text into rows of fields.
//!
//! The `csv` crate does not say which fields were quoted, passes over blank lines and mends stray quotes without a
//! word. Each of those would change a value here.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::files::problem::{Problem, Result};

const MOST_BYTES: usize = 64 << 20;
const MOST_FIELDS: usize = 1 << 16;

pub(super) struct Records {
    input: BufReader<DecodeReaderBytes<BufReader<File>, Vec<u8>>>,
    separator: u8,
    is_transcoded: bool,
    line: u64,
}

#[derive(Clone, Default)]
pub(super) struct Record {
    /// Where it begins.
    pub line: u64,
    text: String,
    fields: Vec<(Range<usize>, bool)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    pub is_quoted: bool,
}

impl Field<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn is_null(&self) -> bool {
        self.text.is_empty() && !self.is_quoted
    }
}

impl Record {
    pub fn width(&self) -> usize {
        self.fields.len()
    }

    /// NULL past the row's end.
    pub fn field(&self, at: usize) -> Field<'_> {
        let field = |(range, is_quoted): &(Range<usize>, bool)| {
            Some(Field { text: self.text.get(range.clone())?, is_quoted: *is_quoted })
        };
        self.fields.get(at).and_then(field).unwrap_or_default()
    }

    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        (0..self.width()).map(|at| self.field(at))
    }

    pub fn filled(&self) -> usize {
        self.fields().filter(|field| !field.is_blank()).count()
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.fields.len()
    }
}

impl Records {
    pub fn open(path: &Path, encoding: Option<&'static Encoding>, separator: u8) -> Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        let encoding = Encoding::for_bom(file.fill_buf()?).map(|(marked, _)| marked).or(encoding);
        let encoding = encoding.filter(|encoding| *encoding != UTF_8);
        let text = DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(file);
        Ok(Self { input: BufReader::new(text), separator, is_transcoded: encoding.is_some(), line: 1 })
    }

    /// False at the end of the file.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        let (mut bytes, line) = (std::mem::take(&mut record.text).into_bytes(), self.line);
        bytes.clear();
        record.fields.clear();
        record.line = line;
        if self.peek()?.is_none() {
            return Ok(false);
        }
        loop {
            let (start, is_quoted) = (bytes.len(), self.skip(b'"')?);
            let end = match is_quoted {
                true => self.read_quoted(&mut bytes)?,
                false => self.read_until(&mut bytes, self.separator, line)?,
            };
            record.fields.push((start..bytes.len(), is_quoted));
            // Keeps two fields' stray bytes from passing for one character.
            bytes.push(b',');
            match end {
                _ if record.fields.len() > MOST_FIELDS => return Err(Problem::Width(record.fields.len())),
                Some(byte) if byte == self.separator => {}
                Some(b'\r') if self.skip(b'\n')? => break,
                Some(b'\r' | b'\n') | None => break,
                Some(_) => return Err(Problem::AfterQuote(self.line)),
            }
        }
        self.line += 1;
        // A decoder puts U+FFFD in place of what it cannot read.
        let is_whole = |text: &String| !(self.is_transcoded && text.contains(char::REPLACEMENT_CHARACTER));
        record.text = String::from_utf8(bytes).ok().filter(is_whole).ok_or(Problem::Encoding(line))?;
        Ok(true)
    }

    /// Takes the byte after the closing quote too, and returns it.
    fn read_quoted(&mut self, bytes: &mut Vec<u8>) -> Result<Option<u8>> {
        let line = self.line;
        loop {
            let byte = self.read_until(bytes, b'"', line)?.ok_or(Problem::OpenQuote(line))?;
            let next = self.peek()?;
            if byte == b'"' {
                self.input.consume(next.map_or(0, |_| 1));
                if next != Some(b'"') {
                    return Ok(next);
                }
            }
            self.line += u64::from(byte == b'\n' || byte == b'\r' && next != Some(b'\n'));
            bytes.push(byte);
        }
    }

    /// Takes the `stop` or line break too, and returns it.
    fn read_until(&mut self, bytes: &mut Vec<u8>, stop: u8, line: u64) -> Result<Option<u8>> {
        loop {
            let buffer = self.input.fill_buf()?;
            let at = memchr::memchr3(stop, b'\r', b'\n', buffer).unwrap_or(buffer.len());
            let (end, is_over) = (buffer.get(at).copied(), buffer.is_empty());
            bytes.extend_from_slice(&buffer[..at]);
            self.input.consume(at + end.map_or(0, |_| 1));
            if bytes.len() > MOST_BYTES {
                return Err(Problem::LongRow(line));
            }
            if end.is_some() || is_over {
                return Ok(end);
            }
        }
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn skip(&mut self, byte: u8) -> Result<bool> {
        let is_next = self.peek()? == Some(byte);
        self.input.consume(is_next.into());
        Ok(is_next)
    }
}
