//! A column's type, from all of its values. It is text unless one spelling reads every one of them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use transship_model::value::decimal::Decimal;
use transship_model::{Digits, Type};

use super::records::Field;
use super::spelling::{Reading, Spelling};
use crate::files::options::Options;
use crate::files::problem::{Problem, Result};

/// A decimal gets room for this many digits at least, so that the next file's larger amounts fit too.
const USUAL_DIGITS: u32 = 15;

pub(super) struct Evidence<'a> {
    options: &'a Options,
    separator: char,
    /// The spellings that have read every value so far.
    candidates: Vec<Candidate>,
    /// The same, had the options ruled none out.
    unruled: Vec<Spelling>,
    values: u64,
    /// Every value is in quotes that it does not need, under a name that is not.
    is_marked_as_text: bool,
    /// The first line with a value whose spelling is not already its type's own.
    respelled_at: Option<u64>,
    /// The line that ruled out the last spelling, after others had borne it out.
    broken_at: Option<u64>,
}

struct Candidate {
    spelling: Spelling,
    /// Of all that it has read, to tell whether two spellings agree.
    hash: DefaultHasher,
    digits: Digits,
    is_wide: bool,
    has_mark: bool,
    grouping: Option<char>,
    has_short_year: bool,
    has_time: bool,
    has_zoned: bool,
    has_unzoned: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(options: &'a Options, separator: u8, name: Field) -> Self {
        Self {
            options,
            separator: separator.into(),
            candidates: Spelling::all(options).into_iter().map(Candidate::new).collect(),
            unruled: if options.respell() { Spelling::all(&Options::default()) } else { Vec::new() },
            values: 0,
            is_marked_as_text: !name.is_quoted,
            respelled_at: None,
            broken_at: None,
        }
    }

    pub fn observe(&mut self, field: Field, line: u64) {
        self.unruled.retain(|spelling| spelling.read(field.text, self.options.years).is_some());
        if self.candidates.is_empty() {
            return;
        }
        self.is_marked_as_text &= field.is_quoted && !field.text.contains(self.separator);
        self.candidates.retain_mut(|candidate| {
            let Some(reading) = candidate.spelling.read(field.text, self.options.years) else { return false };
            self.respelled_at = self.respelled_at.or((reading.text != field.text.trim()).then_some(line));
            candidate.observe(&reading);
            true
        });
        self.broken_at = (self.candidates.is_empty() && self.values > 0 && !self.is_marked_as_text).then_some(line);
        self.values += 1;
    }

    /// `None` for text. `column` is its full name.
    pub fn conclude(&self, column: &str, warnings: &mut Vec<String>) -> Result<Option<(Spelling, Type)>> {
        let mut stays_text = |why: &str| {
            warnings.push(format!("{column} is read as text: {why}"));
            Ok(None)
        };
        if self.candidates.is_empty() && !self.unruled.is_empty() && !self.is_marked_as_text {
            return stays_text("its values are not spelled as the URL's dates or decimal option says");
        }
        if let Some(line) = self.broken_at {
            return stays_text(&format!(
                "the value on line {line} is unlike those above it; if it stands for NULL, add ?null=TEXT to the URL"
            ));
        }
        let Some(best) = self.candidates.first().filter(|_| self.values > 0 && !self.is_marked_as_text) else {
            return Ok(None);
        };
        let is_rival = |other: &Candidate| {
            discriminant(&other.spelling) == discriminant(&best.spelling) && other.hash.finish() != best.hash.finish()
        };
        let (has_rival, is_told) = (self.candidates.iter().any(is_rival), self.options.decimal.is_some());
        let (name, line) = (column.into(), self.respelled_at.unwrap_or_default());
        match best.spelling {
            Spelling::Date(_) if best.has_short_year && self.options.years.is_none() => stays_text(
                "its years have two digits; add ?years=1950 to the URL to read them as dates from 1950 to 2049",
            ),
            Spelling::Date(_) if has_rival => Err(Problem::DateOrder { column: name, line }),
            Spelling::Date(_) if best.has_zoned && best.has_unzoned => stays_text("only some of its times have a zone"),
            // Where commas separate the fields, a point is the decimal mark.
            Spelling::Number('.') if self.separator == ',' && best.grouping.is_none() => Ok(Some(best.outcome())),
            Spelling::Number(mark) if has_rival || !is_told && best.has_mark && mark == self.separator => {
                Err(Problem::DecimalMark { column: name, line })
            }
            // It could as well be a telephone number or an address.
            Spelling::Number(_) if !best.has_mark && best.grouping.is_some_and(|by| !is_told || by.is_whitespace()) => {
                stays_text("its digits are in groups, and no decimal mark shows that they are numbers")
            }
            _ => Ok(Some(best.outcome())),
        }
    }
}

impl Candidate {
    fn new(spelling: Spelling) -> Self {
        let (hash, is_wide, has_mark, grouping, has_short_year, has_time, has_zoned, has_unzoned) = Default::default();
        let digits = Digits { whole: 1, scale: 0 };
        Self { spelling, hash, digits, is_wide, has_mark, grouping, has_short_year, has_time, has_zoned, has_unzoned }
    }

    fn observe(&mut self, reading: &Reading) {
        reading.text.hash(&mut self.hash);
        self.has_mark |= reading.has_mark;
        self.grouping = self.grouping.or(reading.grouping);
        self.has_short_year |= reading.has_short_year;
        self.has_time |= reading.text.contains(':');
        self.has_zoned |= reading.text.ends_with('Z');
        self.has_unzoned |= !reading.text.ends_with('Z');
        if let (Spelling::Number(_), Some(number)) = (self.spelling, Decimal::parse(reading.text.as_bytes())) {
            let scale = u32::try_from(number.written_scale).unwrap_or_default();
            self.digits = self.digits.cover(Digits { scale, ..number.digits() });
            self.is_wide |= number.to_i64().is_none();
        }
    }

    fn outcome(&self) -> (Spelling, Type) {
        let ty = match self.spelling {
            Spelling::Flag => Type::Bool,
            Spelling::Number(_) if !self.has_mark && !self.is_wide => Type::INT64,
            Spelling::Number(_) => Type::decimal(self.digits.precision().max(USUAL_DIGITS), self.digits.scale),
            Spelling::Float(_) => Type::DOUBLE,
            Spelling::Time => Type::Time { precision: 6 },
            Spelling::Date(_) if self.has_zoned => Type::Instant { precision: 6 },
            Spelling::Date(_) if self.has_time => Type::Timestamp { precision: 6 },
            Spelling::Date(_) => Type::Date,
        };
        (self.spelling, ty)
    }
}
