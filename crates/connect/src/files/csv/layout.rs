//! Which separator a file has, and which of its lines is the header.

use std::path::Path;

use super::records::{Record, Records};
use super::spelling::looks_typed;
use crate::files::options::{Header, Options};
use crate::files::problem::{Problem, Result};

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";
const MOST_TITLES: usize = 5;
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

pub(super) struct Layout {
    pub separator: u8,
    /// The first row, where there is no header.
    pub header: Record,
    /// The first line of what is passed over above the header.
    pub title: Option<u64>,
    /// The title may as well be the header of a file with one column.
    is_doubtful: bool,
    /// The first rows all have as many fields as the header has names.
    is_regular: bool,
}

pub(super) fn find(path: &Path, options: &Options) -> Result<Layout> {
    let (stated, first_line) = stated_separator(path, options)?;
    let candidates = options.separator.or(stated).map_or(SEPARATORS.to_vec(), |separator| vec![separator]);
    let mut tried: Vec<_> = candidates.iter().map(|it| Layout::with(path, options, *it, first_line)).collect();
    // Best first: a file is taken to have one column only if no separator divides it.
    let rank = |layout: &Result<Layout>| match layout {
        Ok(it) if it.header.filled() > 1 && it.is_regular => (0, it.is_doubtful, it.header.line),
        Ok(it) if it.header.filled() > 1 && !it.is_doubtful => (1, false, it.header.line),
        Ok(it) => (2, it.is_doubtful, 0),
        Err(_) => (3, false, 0),
    };
    tried.sort_by_key(rank);
    if let [best @ Ok(one), next @ Ok(other), ..] = &tried[..]
        && rank(best) == rank(next)
        && rank(best).0 < 2
    {
        return Err(Problem::Separator(name(one.separator), name(other.separator)));
    }
    // One column is read with the comma, so that a row with more fields is refused and not swallowed whole.
    if rank(&tried[0]).0 >= 2 {
        tried = vec![Layout::with(path, options, candidates[0], first_line)];
    }
    let layout = tried.swap_remove(0)?;
    let Layout { header, title, .. } = &layout;
    match title {
        Some(title) if layout.is_doubtful => Err(Problem::Title(*title, header.line)),
        // UTF-16 without its mark.
        _ if header.fields().any(|field| field.text.contains('\0')) => Err(Problem::Encoding(header.line)),
        _ if options.header.is_none() && looks_typed(header.field(0).text) => Err(Problem::Headless(header.line)),
        _ => Ok(layout),
    }
}

fn name(separator: u8) -> String {
    if separator == b'\t' { "tab".into() } else { char::from(separator).into() }
}

/// What a first line such as `sep=;` says, and the first line after it.
fn stated_separator(path: &Path, options: &Options) -> Result<(Option<u8>, u64)> {
    let mut first = Record::default();
    let is_read = Records::open(path, options.encoding, b'\0')?.read(&mut first).is_ok();
    let stated = match first.field(0).text.to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, padding @ ..] if is_read && padding.iter().all(|it| it == separator) => {
            Some(*separator).filter(|separator| SEPARATORS.contains(separator))
        }
        _ => None,
    };
    Ok((stated, 1 + u64::from(stated.is_some())))
}

impl Layout {
    fn with(path: &Path, options: &Options, separator: u8, first_line: u64) -> Result<Self> {
        let first_line = if let Some(Header::Line(line)) = options.header { line.max(first_line) } else { first_line };
        let (sample, is_clean) = sample(Records::open(path, options.encoding, separator)?, first_line)?;
        let is_title = |row: &&Record| options.header.is_none() && row.filled() == 1 && !row.field(0).is_blank();
        let at = Some(sample.iter().take_while(is_title).count()).filter(|at| *at < sample.len()).unwrap_or(0);
        let (titles, [header, rows @ ..]) = sample.split_at(at) else { return Err(Problem::Empty) };
        let is_typed = |row: &Record| row.fields().any(|field| looks_typed(field.text));
        // A spreadsheet pads a title to the table's width, and people leave a line under one.
        let is_set_off =
            |title: &Record| title.width() > 1 || header.line > title.line + 1 || rows.iter().any(is_typed);
        let is_odd = titles.len() > MOST_TITLES || rows.is_empty() || is_typed(header);
        let is_doubtful = titles.last().is_some_and(|title| is_odd || !is_set_off(title));
        let is_as_wide = |row: &Record| row.width() >= header.filled() && row.filled() <= header.width();
        let is_regular = is_clean && rows.iter().all(is_as_wide);
        let title = titles.first().map(|title| title.line);
        Ok(Self { separator, header: header.clone(), title, is_doubtful, is_regular })
    }
}

/// The first rows that hold anything, and whether they were read without a fault.
fn sample(mut records: Records, first_line: u64) -> Result<(Vec<Record>, bool)> {
    let (mut sample, mut record, mut bytes) = (Vec::new(), Record::default(), 0);
    while sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        match records.read(&mut record) {
            Ok(true) if record.line < first_line || record.filled() == 0 => {}
            Ok(true) => {
                bytes += record.bytes();
                sample.push(record.clone());
            }
            Ok(false) => break,
            // Only a stray quote can be the separator's fault.
            Err(Problem::AfterQuote(_) | Problem::OpenQuote(_)) if !sample.is_empty() => return Ok((sample, false)),
            Err(problem) => return Err(problem),
        }
    }
    Ok((sample, true))
}
