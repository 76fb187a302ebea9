//! Which file is which table.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use transship_model::{Files, Format, TableName};

use super::options::{self, Options};
use super::problem::{Problem, Result};

#[derive(Default)]
pub(super) struct Listing {
    pub tables: Vec<(TableName, PathBuf)>,
    /// What is in the folder and is not read.
    pub others: Vec<String>,
}

pub(super) fn working_file(files: &Files) -> PathBuf {
    files.path.join(format!(".transship-{}.db", files.format.extension()))
}

pub(super) fn file_of(files: &Files, table: &TableName) -> PathBuf {
    files.path.join(format!("{}.{}", table.name, files.format.extension()))
}

pub(super) fn check_target(files: &Files) -> Result<()> {
    options::check_names(files, if files.format == Format::Csv { &["separator"] } else { &[] })?;
    Options::parse(files)?;
    let is_file = files.path.is_file() || !files.path.exists() && has_extension(&files.path, files.format);
    if is_file { Err(Problem::NotAFolder) } else { Ok(()) }
}

fn has_extension(path: &Path, format: Format) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case(format.extension()) || format == Format::Csv && extension.eq_ignore_ascii_case("tsv")
}

pub(super) fn list(files: &Files) -> Result<Listing> {
    let table = |path: PathBuf| (TableName::new(path.file_stem().unwrap_or_default().to_string_lossy()), path);
    if !fs::metadata(&files.path)?.is_dir() {
        return Ok(Listing { tables: vec![table(files.path.clone())], others: Vec::new() });
    }
    let mut entries = fs::read_dir(&files.path)?.collect::<std::io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let (mut listing, mut taken) = (Listing::default(), HashSet::new());
    for entry in entries {
        let (name, path) = (entry.file_name().display().to_string(), entry.path());
        // Hidden files, and the locks that a spreadsheet keeps beside an open one.
        if name.starts_with('.') || name.starts_with("~$") {
            continue;
        }
        if path.is_dir() || !has_extension(&path, files.format) {
            listing.others.push(format!("{} {name}", if path.is_dir() { "folder" } else { "file" }));
            continue;
        }
        let (table, path) = table(path);
        if !taken.insert(table.name.to_ascii_lowercase()) {
            return Err(Problem::SameTable(table.name));
        }
        listing.tables.push((table, path));
    }
    Ok(listing)
}
