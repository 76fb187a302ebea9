//! A file's named columns and the rows under them.

use std::ops::RangeInclusive;
use std::path::Path;

use super::layout::{self, Layout};
use super::records::{Field, Record, Records};
use crate::files::import::check_names;
use crate::files::options::{Header, Options};
use crate::files::problem::{Problem, Result};

pub(super) struct Sheet<'a> {
    path: &'a Path,
    options: &'a Options,
    /// A row of nothing but NULLs is a row, as it is in the files that Transship writes.
    keeps_empty_rows: bool,
    pub layout: Layout,
    /// Each column's place in a row, and its name.
    pub columns: Vec<(usize, String)>,
}

impl<'a> Sheet<'a> {
    pub fn open(path: &'a Path, options: &'a Options, keeps_empty_rows: bool) -> Result<Self> {
        let layout = layout::find(path, options)?;
        let name = |(at, field): (usize, Field)| match options.header {
            Some(Header::Absent) => Some((at, format!("column_{}", at + 1))),
            _ if field.is_blank() => None,
            _ => Some((at, if field.is_quoted { field.text } else { field.text.trim() }.into())),
        };
        let columns = layout.header.fields().enumerate().filter_map(name).collect();
        let sheet = Self { path, options, keeps_empty_rows, layout, columns };
        check_names(&sheet.names(), &format!("line {}", sheet.layout.header.line)).map(|()| sheet)
    }

    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|(_, name)| name.as_str()).collect()
    }

    /// A row's value in each column. `None` is NULL.
    pub fn values<'r>(&self, row: &'r Record) -> impl Iterator<Item = Option<Field<'r>>> {
        let is_value = |field: &Field| !field.is_null() && self.options.null.as_deref() != Some(field.text);
        self.columns.iter().map(move |(at, _)| Some(row.field(*at)).filter(is_value))
    }

    /// Returns how many empty rows were passed over.
    pub fn each_row(&self, mut each: impl FnMut(&Record) -> Result<()>) -> Result<u64> {
        let Layout { header, separator, .. } = &self.layout;
        let first_line = header.line + u64::from(self.options.header != Some(Header::Absent));
        let mut records = Records::open(self.path, self.options.encoding, *separator)?;
        let (mut row, mut widths, mut passed_over) = (Record::default(), None, 0);
        while records.read(&mut row)? {
            if row.line < first_line {
                continue;
            }
            let could_be_row = row.width() >= header.width();
            let is_empty = row.fields().all(|field| field.is_null()) || !could_be_row && row.filled() == 0;
            if is_empty && !(could_be_row && self.keeps_empty_rows) {
                passed_over += u64::from(could_be_row);
                continue;
            }
            self.check(&row, widths.get_or_insert_with(|| self.widths(&row)))?;
            each(&row)?;
        }
        Ok(passed_over)
    }

    /// Empty columns at the end may be left off. Rows may be wider than the header only if they all are, alike.
    fn widths(&self, first: &Record) -> RangeInclusive<usize> {
        match first.width() > self.layout.header.width() {
            true => first.width()..=first.width(),
            false => self.columns.last().map_or(0, |(at, _)| at + 1)..=self.layout.header.width(),
        }
    }

    fn check(&self, row: &Record, widths: &RangeInclusive<usize>) -> Result<()> {
        let (line, found, header, wanted) =
            (row.line, row.width(), self.layout.header.line, self.layout.header.width());
        let is_stray =
            |at: &usize| self.columns.binary_search_by_key(at, |(at, _)| *at).is_err() && !row.field(*at).is_blank();
        match (found > self.columns.len()).then(|| (0..found).find(is_stray)).flatten() {
            Some(at) if at < wanted => Err(Problem::Unnamed { column: at + 1, line, header }),
            None if widths.contains(&found) => Ok(()),
            _ => Err(Problem::Ragged { line, found, wanted, header }),
        }
    }
}
