//! What a URL's options say about its files.

use encoding_rs::Encoding;
use transship_model::{Files, Format};

use super::problem::{Problem, Result};

const CSV: &[&str] = &["separator", "header", "encoding", "dates", "years", "decimal", "null", "empty", "text", "key"];

/// `None` leaves it to what the file itself shows.
#[derive(Clone, Default)]
pub(super) struct Options {
    pub separator: Option<u8>,
    pub header: Option<Header>,
    pub encoding: Option<&'static Encoding>,
    pub dates: Option<Order>,
    /// The first of the hundred years that two digits can mean.
    pub years: Option<u32>,
    pub decimal: Option<char>,
    pub null: Option<String>,
    pub keeps_empty_rows: bool,
    pub texts: Vec<String>,
    pub keys: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Header {
    Line(u64),
    Absent,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Dmy,
    Mdy,
    Ymd,
}

impl Options {
    pub fn parse(files: &Files) -> Result<Self> {
        check_names(files, if files.format == Format::Csv { CSV } else { &["key"] })?;
        let mut options = Self::default();
        for (name, value) in &files.options {
            let bad = |wanted| Problem::BadOption { name: name.clone(), wanted };
            match (name.as_str(), value.to_ascii_lowercase().as_str()) {
                ("separator", "tab" | "\\t" | "\t") => options.separator = Some(b'\t'),
                ("separator", "," | ";" | "|") => options.separator = value.bytes().next(),
                ("separator", _) => return Err(bad("one of , ; | and tab")),
                ("header", "none") => options.header = Some(Header::Absent),
                ("header", line) => {
                    let line = line.parse().ok().filter(|line| *line > 0);
                    options.header = Some(Header::Line(line.ok_or_else(|| bad("a line's number, or none"))?));
                }
                ("encoding", label) => {
                    let known = Encoding::for_label_no_replacement(label.as_bytes());
                    options.encoding = Some(known.ok_or_else(|| bad("a name such as windows-1252 or shift_jis"))?);
                }
                ("dates", "dmy") => options.dates = Some(Order::Dmy),
                ("dates", "mdy") => options.dates = Some(Order::Mdy),
                ("dates", "ymd") => options.dates = Some(Order::Ymd),
                ("dates", _) => return Err(bad("dmy, mdy or ymd")),
                ("years", year) => {
                    let year = year.parse().ok().filter(|year| (1000..=9900).contains(year));
                    options.years = Some(year.ok_or_else(|| bad("the earliest year that two digits can mean"))?);
                }
                ("decimal", "point" | ".") => options.decimal = Some('.'),
                ("decimal", "comma" | ",") => options.decimal = Some(','),
                ("decimal", _) => return Err(bad("point or comma")),
                ("null", _) => options.null = Some(value.clone()),
                ("empty", "keep") => options.keeps_empty_rows = true,
                ("empty", _) => return Err(bad("keep")),
                ("text", _) => options.texts.push(value.clone()),
                _ => options.keys.push(value.clone()),
            }
        }
        Ok(options)
    }

    /// Whether they say how values are spelled, which then outranks what is remembered of the columns.
    pub fn respell(&self) -> bool {
        self.dates.is_some() || self.decimal.is_some() || self.years.is_some() || !self.texts.is_empty()
    }
}

pub(super) fn check_names(files: &Files, known: &[&str]) -> Result<()> {
    let unknown = files.options.iter().find(|(name, _)| !known.contains(&name.as_str()));
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    unknown.map_or(Ok(()), |(name, _)| Err(Problem::UnknownOption { name: name.clone(), known }))
}

/// What `table.a,b` lists, if it is about this table.
pub(super) fn listed<'a>(value: &'a str, table: &str) -> Option<&'a str> {
    value.strip_prefix(table)?.strip_prefix('.')
}

/// The positions of this table's columns that the values of the option `name` list.
pub(super) fn positions(name: &'static str, values: &[String], table: &str, columns: &[&str]) -> Result<Vec<usize>> {
    let mut found = Vec::new();
    for (value, list) in values.iter().filter_map(|value| Some((value, listed(value, table)?))) {
        for wanted in list.split(',').map(|wanted| listed(wanted, table).unwrap_or(wanted)) {
            let at = columns.iter().position(|column| column.eq_ignore_ascii_case(wanted));
            let at = at.ok_or_else(|| Problem::NoSuchColumn { name, value: value.clone() })?;
            found.extend((!found.contains(&at)).then_some(at));
        }
    }
    Ok(found)
}
