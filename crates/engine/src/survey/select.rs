//! Which tables and columns the file asks for, and under what names.

use std::collections::{BTreeMap, HashMap};

use transship_model::file::{Copy, Migration, Subject};
use transship_model::{Note, Table, TableName, nearest};
use transship_sql::Dialect;

use crate::checkpoint::short_hash;
use crate::source::Origin;
use crate::target::{State, folded};
use crate::{Error, Result};

pub(crate) struct Selected<'a> {
    pub origin: &'a Origin,
    pub copy: &'a Copy,
    pub source: &'a Table,
    pub name: TableName,
    pub columns: Vec<SelectedColumn>,
    pub notes: Vec<Note>,
}

pub(crate) struct SelectedColumn {
    pub position: usize,
    pub name: String,
    pub chosen_type: Option<String>,
}

impl Selected<'_> {
    fn subject(&self) -> Subject<'_> {
        subject(self.origin, self.source)
    }

    pub fn mapping_hash(&self) -> String {
        let describe = |column: &SelectedColumn| {
            let source = &self.source.columns[column.position];
            short_hash(&(&source.name, &source.declared, &column.name, &column.chosen_type))
        };
        let key: Vec<_> = self
            .source
            .key()
            .into_iter()
            .map(|at| &self.source.columns[at])
            .map(|column| (&column.name, &column.collation))
            .collect();
        let is_schema_only = self.copy.only == Some(transship_model::file::Only::Schema);
        short_hash(&(self.columns.iter().map(describe).collect::<Vec<_>>(), key, is_schema_only))
    }
}

fn subject<'a>(origin: &'a Origin, table: &'a Table) -> Subject<'a> {
    Subject { source: &origin.name, table: &table.name }
}

pub(crate) fn select<'a>(migration: &'a Migration, origins: &'a [Origin], state: &State) -> Result<Vec<Selected<'a>>> {
    let to = &*state.dialect;
    let mut selected = Vec::new();
    for origin in origins {
        if origin.identity == state.identity {
            return Err(Error::SourceIsTarget { name: origin.name.clone() });
        }
        for copy in migration.copies.iter().filter(|copy| copy.source == origin.name) {
            for table in tables(copy, origin)? {
                origin.guard(table)?;
                selected.push(name(migration, origin, copy, table, to)?);
            }
        }
    }
    if selected.is_empty() {
        return Err(Error::NothingToCopy);
    }
    check_rules_apply(migration, origins)?;
    flatten_schemas(&mut selected, to);
    check_table_names(&selected, to).map(|()| selected)
}

pub(crate) fn tables<'a>(copy: &Copy, origin: &'a Origin) -> Result<Vec<&'a Table>> {
    let all = &origin.catalog.tables;
    let names =
        |patterns: &[String], table| patterns.iter().any(|pattern| subject(origin, table).is_named_by(pattern, ""));
    for (section, patterns) in [("include", copy.include.as_deref().unwrap_or_default()), ("exclude", &copy.exclude)] {
        if let Some(pattern) =
            patterns.iter().find(|pattern| !all.iter().any(|table| names(std::slice::from_ref(pattern), table)))
        {
            return Err(no_match(section, pattern, all.iter().map(|table| table.name.to_string()).collect()));
        }
    }
    let is_included = |table| copy.include.as_ref().is_none_or(|patterns| names(patterns, table));
    Ok(all.iter().filter(|table| is_included(*table) && !names(&copy.exclude, table)).collect())
}

pub(crate) fn no_match(section: &'static str, pattern: &str, names: Vec<String>) -> Error {
    Error::NoMatch {
        section,
        pattern: pattern.into(),
        suggestion: nearest(pattern, names.iter().map(String::as_str)).map(String::from),
    }
}

fn renamed(names: &BTreeMap<String, String>, spellings: Vec<String>) -> Option<String> {
    spellings.iter().find_map(|spelling| names.get(spelling).cloned())
}

fn name<'a>(
    migration: &Migration,
    origin: &'a Origin,
    copy: &'a Copy,
    source: &'a Table,
    to: &dyn Dialect,
) -> Result<Selected<'a>> {
    let (subject, rename) = (subject(origin, source), &migration.rename);
    let schema = renamed(&rename.schemas, subject.schema_spellings())
        .or_else(|| source.name.schema.as_ref().map(|name| copy.names.fold(name)));
    let name = renamed(&rename.tables, subject.table_spellings()).unwrap_or_else(|| copy.names.fold(&source.name.name));
    let (mut columns, mut notes, mut taken) = (Vec::new(), Vec::new(), HashMap::new());
    for (position, column) in source.columns.iter().enumerate() {
        let rule = migration.rule(subject, column);
        if rule.omit == Some(true) {
            notes.push(Note::NotCarried(format!("column {} on {}: the file leaves it out", column.name, source.name)));
            continue;
        }
        let name = renamed(&rename.columns, subject.column_spellings(&column.name))
            .unwrap_or_else(|| copy.names.fold(&column.name));
        let clash = taken
            .insert(to.fold_name(&name, true), &column.name)
            .map(|other| format!("would be the same as that of {other}"));
        if let Some(problem) = to.name_problem(&name, true).map(String::from).or(clash) {
            return Err(Error::BadName {
                kind: "column",
                subject: format!("{}.{}", source.name, column.name),
                problem,
                product: to.product(),
            });
        }
        columns.push(SelectedColumn { position, name, chosen_type: rule.target_type });
    }
    if columns.is_empty() {
        return Err(Error::NoColumns { table: source.name.to_string() });
    }
    if let Some(engine) = &source.untransactional {
        notes.push(Note::Warning(format!(
            "{} is stored by {engine}, which takes no part in the snapshot: stop writes to it during the run",
            source.name
        )));
    }
    let name = TableName { schema: schema.filter(|schema| schema != "public"), name };
    Ok(Selected { origin, copy, source, name, columns, notes })
}

/// Where there are no schemas, a table keeps its own name unless another has it too.
fn flatten_schemas(selected: &mut [Selected], to: &dyn Dialect) {
    let mut counts: HashMap<_, usize> = HashMap::new();
    selected.iter().for_each(|table| *counts.entry(to.fold_name(&table.name.name, false)).or_default() += 1);
    for table in selected.iter_mut().filter(|_| !to.has_schemas()) {
        if let Some(schema) = table.name.schema.take().filter(|_| counts[&to.fold_name(&table.name.name, false)] > 1) {
            table.name.name = format!("{schema}_{}", table.name.name);
            table.notes.push(Note::Warning(format!(
                "{} is named {}, since {} has no schemas",
                table.source.name,
                table.name,
                to.product()
            )));
        }
    }
}

fn check_table_names(selected: &[Selected], to: &dyn Dialect) -> Result<()> {
    let mut taken = HashMap::new();
    for table in selected {
        let bad = |kind, subject, problem| Err(Error::BadName { kind, subject, problem, product: to.product() });
        if let Some(problem) = table.name.schema.as_ref().and_then(|schema| to.name_problem(schema, false)) {
            return bad("schema", table.subject().schema_spellings().swap_remove(1), problem.into());
        }
        if let Some(problem) =
            to.name_problem(&table.name.name, false).or(to.is_own_table(&table.name).then_some("is reserved"))
        {
            return bad("table", table.source.name.to_string(), problem.into());
        }
        if let Some(other) = taken.insert(folded(to, &table.name), table) {
            // With its source's name only if that is what tells the two apart.
            let which = usize::from(table.origin.name == other.origin.name);
            let spelling = |table: &Selected| table.subject().table_spellings().swap_remove(which);
            return bad("table", spelling(table), format!("would be the same as that of {}", spelling(other)));
        }
    }
    Ok(())
}

/// A rule that applies to nothing is most likely mistyped, and the user believes that it is in force.
fn check_rules_apply(migration: &Migration, origins: &[Origin]) -> Result<()> {
    let tables = || {
        origins.iter().flat_map(|origin| origin.catalog.tables.iter().map(move |table| (subject(origin, table), table)))
    };
    let columns = || tables().flat_map(|(subject, table)| table.columns.iter().map(move |column| (subject, column)));
    let column_names = || columns().map(|(subject, column)| format!("{}.{}", subject.table, column.name)).collect();
    let rename = &migration.rename;
    let spellings: [(_, _, &dyn Fn() -> Vec<String>); 3] = [
        ("[rename.schemas]", &rename.schemas, &|| {
            tables().flat_map(|(subject, _)| subject.schema_spellings()).collect()
        }),
        ("[rename.tables]", &rename.tables, &|| tables().flat_map(|(subject, _)| subject.table_spellings()).collect()),
        ("[rename.columns]", &rename.columns, &|| {
            columns().flat_map(|(subject, column)| subject.column_spellings(&column.name)).collect()
        }),
    ];
    for (section, names, spellings) in spellings.into_iter().filter(|(_, names, _)| !names.is_empty()) {
        let known: std::collections::BTreeSet<_> = spellings().into_iter().collect();
        if let Some(name) = names.keys().find(|name| !known.contains(*name)) {
            return Err(no_match(section, name, known.into_iter().collect()));
        }
    }
    let names_a_column =
        |pattern| columns().any(|(subject, column)| subject.is_named_by(pattern, &format!(".{}", column.name)));
    if let Some(pattern) = migration.columns.keys().find(|pattern| !names_a_column(pattern.as_str())) {
        return Err(no_match("[columns]", pattern, column_names()));
    }
    match migration.types.keys().find(|pattern| !columns().any(|(_, column)| Subject::has_type(pattern, column))) {
        Some(pattern) => {
            Err(no_match("[types]", pattern, columns().map(|(_, column)| column.declared.clone()).collect()))
        }
        None => Ok(()),
    }
}
