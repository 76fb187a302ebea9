//! Whether each pattern and name in the file's rules stands for something.

use transship_model::file::{Migration, Subject};
use transship_model::remodel::Remodel;

use super::no_match;
use super::select::subject;
use crate::Result;
use crate::source::Origin;

/// A rule that applies to nothing is most likely mistyped, and the user believes that it is in force.
pub(super) fn check_rules_apply(migration: &Migration, origins: &[Origin], remodels: &[Remodel]) -> Result<()> {
    let tables = || {
        origins
            .iter()
            .flat_map(|origin| origin.catalog.tables.iter().map(move |table| (subject(origin, table), table)))
            .chain(remodels.iter().map(|it| (Subject::remodelled(&it.table.name), &it.table)))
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
