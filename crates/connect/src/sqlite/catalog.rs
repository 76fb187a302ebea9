//! SQLite's pragmas, read into the model.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{Connection, OptionalExtension, Row};
use transship_model::{
    Catalog, Column, ForeignKey, Index, IndexKind, IndexPart, Referential, Sequence, Table, TableName, Type,
};
use transship_sql::{Sqlite, Syntax, Types};

use super::definition;
use crate::{Error, Kind, Result};

/// Each object's name, and the statement that made it.
type Statements = HashMap<String, String>;

pub(super) fn harvest(database: &Connection) -> Result<Catalog> {
    let objects = "SELECT type, name, tbl_name, coalesce(sql, '') FROM sqlite_schema ORDER BY name";
    let objects: Vec<(String, String, String, String)> = rows(database, objects, [], |row| row.try_into())?;
    let kinds = "SELECT name, type FROM pragma_table_list WHERE schema = 'main'";
    let kinds: HashMap<String, String> = rows(database, kinds, [], |row| row.try_into())?.into_iter().collect();
    let statements = objects
        .iter()
        .filter(|object| object.0 != "trigger")
        .map(|(_, name, _, sql)| (name.clone(), sql.clone()))
        .collect();
    let mut catalog = Catalog { names: objects.iter().map(|object| object.1.clone()).collect(), ..Catalog::default() };
    let mut tables = BTreeMap::new();
    for (_, name, _, _) in objects.iter().filter(|(kind, name, ..)| kind != "trigger" && !name.starts_with("sqlite_")) {
        match kinds.get(name).map(String::as_str) {
            Some("table") => drop(tables.insert(name.to_ascii_lowercase(), table(database, name, &statements)?)),
            Some("view") => catalog.others.push(format!("view {name}")),
            Some("virtual") => catalog.others.push(format!("virtual table {name}, with its rows")),
            _ => {}
        }
    }
    for (_, name, table, _) in objects.iter().filter(|object| object.0 == "trigger") {
        tables.entry(table.to_ascii_lowercase()).and_modify(|table| table.others.push(format!("trigger {name}")));
    }
    catalog.tables = tables.values().cloned().collect();
    catalog.tables.iter_mut().flat_map(|table| &mut table.foreign_keys).for_each(|key| resolve(key, &tables));
    Ok(catalog)
}

fn rows<T>(
    database: &Connection,
    sql: &str,
    parameters: impl rusqlite::Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(database.prepare(sql)?.query_map(parameters, read)?.collect::<rusqlite::Result<_>>()?)
}

fn table(database: &Connection, name: &str, statements: &Statements) -> Result<Table> {
    let mut table = Table { name: TableName::new(name), ..Table::default() };
    match describe(database, &mut table, statements) {
        // The table may be one that is not being copied.
        Err(refusal) if refusal.kind == Kind::Rejected => table.unreadable = Some(refusal.message),
        other => other?,
    }
    Ok(table)
}

fn describe(database: &Connection, table: &mut Table, statements: &Statements) -> Result<()> {
    let name = table.name.name.clone();
    let columns = r#"SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_xinfo(?) ORDER BY cid"#;
    let columns: Vec<(String, String, bool, Option<String>, u32)> =
        rows(database, columns, [&name], |row| row.try_into())?;
    for (name, declared, is_required, default, _) in &columns {
        let column = Column::new(name, Sqlite.parse_type(declared), declared);
        table.columns.push(Column {
            nullable: !is_required,
            default: default.as_deref().and_then(definition::default),
            ..column
        });
    }
    table.indexes = indexes(database, &name, statements)?;
    table.foreign_keys = foreign_keys(database, &name)?;
    let statement = statements.get(&name).map_or("", String::as_str);
    let is_counted = definition::read(statement, table).ok_or_else(unparsable)?;

    let quoted = Sqlite.table(&table.name);
    // SQLite lets a primary key hold NULLs. One that holds none can identify rows.
    for (column, _) in table.columns.iter_mut().zip(&columns).filter(|(column, listed)| column.nullable && listed.4 > 0)
    {
        column.nullable = database
            .prepare(&format!("SELECT 1 FROM {quoted} WHERE {} IS NULL", Sqlite.quote(&column.name)))?
            .exists([])?;
    }
    // A primary key with no index of its own is the rowid.
    if let (None, Some(at)) = (table.primary_key(), columns.iter().position(|column| column.4 > 0)) {
        let column = &mut table.columns[at];
        let ask = |sql: String| {
            database.query_row(&sql, [], |row| row.get::<_, Option<i64>>(0)).optional().map(Option::flatten)
        };
        let highest = ask(format!("SELECT max({}) FROM {quoted}", Sqlite.quote(&column.name)))?;
        let counted = is_counted
            .then(|| ask(format!("SELECT seq FROM sqlite_sequence WHERE name = {}", Sqlite.string(&name))))
            .transpose()?;
        let next = highest.max(counted.flatten()).unwrap_or(0).saturating_add(1);
        let options = (!is_counted).then(|| Sqlite::PLAIN_ROWID.into());
        (column.ty, column.nullable, column.sequence) =
            (Type::INT64, false, Some(Sequence { options, ..Sequence::starting_at(next) }));
        table.indexes.insert(
            0,
            Index { kind: IndexKind::Primary, parts: vec![IndexPart::on(&column.name)], ..Index::default() },
        );
    }
    table.estimated_rows =
        database.query_row(&format!("SELECT count(*) FROM {quoted}"), [], |row| row.get::<_, i64>(0))?.unsigned_abs();
    Ok(())
}

fn unparsable() -> Error {
    Error::new(Kind::Rejected, "its definition cannot be parsed")
}

fn indexes(database: &Connection, table: &str, statements: &Statements) -> Result<Vec<Index>> {
    let index = |(name, is_unique, origin): (String, bool, String)| {
        let parts =
            r#"SELECT name, "desc", nullif(coll, 'BINARY') FROM pragma_index_xinfo(?) WHERE key ORDER BY seqno"#;
        let parts = rows(database, parts, [&name], |row| {
            let (column, descending, collation): (Option<String>, _, _) = row.try_into()?;
            Ok(IndexPart {
                is_expression: column.is_none(),
                descending,
                collation,
                ..IndexPart::on(column.unwrap_or_default())
            })
        })?;
        let kind = match origin.as_str() {
            "pk" => IndexKind::Primary,
            "u" => IndexKind::Constraint,
            _ if is_unique => IndexKind::Unique,
            _ => IndexKind::Plain,
        };
        let mut index = Index { kind, parts, ..Index::default() };
        if origin == "c" {
            definition::read_index(statements.get(&name).map_or("", String::as_str), &mut index)
                .ok_or_else(unparsable)?;
            index.name = name;
        }
        Ok(index)
    };
    let list = r#"SELECT name, "unique", origin FROM pragma_index_list(?) ORDER BY name"#;
    rows(database, list, [table], |row| row.try_into())?.into_iter().map(index).collect()
}

fn foreign_keys(database: &Connection, table: &str) -> Result<Vec<ForeignKey>> {
    let list = r#"SELECT seq, "table", "from", "to", on_delete, on_update FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq"#;
    type Part = (u32, String, String, Option<String>, String, String);
    let parts: Vec<Part> = rows(database, list, [table], |row| row.try_into())?;
    let key = |parts: &[Part]| ForeignKey {
        columns: parts.iter().map(|part| part.2.clone()).collect(),
        parent: TableName::new(&parts[0].1),
        parent_columns: parts.iter().filter_map(|part| part.3.clone()).collect(),
        on_delete: Referential::from_sql(&parts[0].4),
        on_update: Referential::from_sql(&parts[0].5),
        ..ForeignKey::default()
    };
    Ok(parts.chunk_by(|_, next| next.0 > 0).map(key).collect())
}

/// A key may spell its parent in any case, and may leave out the parent's columns to mean its primary key.
fn resolve(key: &mut ForeignKey, tables: &BTreeMap<String, Table>) {
    let Some(parent) = tables.get(&key.parent.name.to_ascii_lowercase()) else { return };
    key.parent = parent.name.clone();
    if key.parent_columns.is_empty() {
        key.parent_columns = parent.primary_key().into_iter().flat_map(Index::columns).map(String::from).collect();
    }
    for name in &mut key.parent_columns {
        let spelled = parent.columns.iter().find(|column| column.name.eq_ignore_ascii_case(name));
        spelled.inspect(|column| name.clone_from(&column.name));
    }
}
