//! `information_schema`, read into the model.

mod characters;

use std::collections::BTreeMap;

use transship_model::{Catalog, Column, Sequence, Table, TableName, Type};
use transship_sql::{MySql, Syntax, Types};

use super::definition;
use super::protocol::Client;
use crate::{Error, Kind, Result};

const TABLES: &str = "
    SELECT t.table_name, t.table_type, t.engine, e.transactions, t.table_rows, t.data_length, t.auto_increment,
        t.table_comment, t.create_options
    FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
    WHERE t.table_schema = DATABASE()";
const COLUMNS: &str = "
    SELECT table_name, column_name, column_type, is_nullable, collation_name, extra, column_comment
    FROM information_schema.columns WHERE table_schema = DATABASE() ORDER BY ordinal_position";
const TRIGGERS: &str =
    "SELECT event_object_table, trigger_name FROM information_schema.triggers WHERE trigger_schema = DATABASE()";
const ROUTINES: &str = "
    SELECT LOWER(routine_type), routine_name FROM information_schema.routines WHERE routine_schema = DATABASE()
    UNION ALL SELECT 'event', event_name FROM information_schema.events WHERE event_schema = DATABASE()";

pub(super) fn harvest(client: &mut Client, dialect: &MySql) -> Result<Catalog> {
    let mut catalog = Catalog::default();
    let mut tables = BTreeMap::new();
    for [name, kind, engine, transactions, count, bytes, next, comment, options] in rows(client, TABLES)? {
        catalog.names.push(name.clone());
        if !matches!(kind.as_str(), "BASE TABLE" | "SYSTEM VERSIONED") {
            catalog.others.push(format!("{} {name}", kind.to_lowercase()));
            continue;
        }
        let lost = [(options.contains("partitioned"), "partitioning"), (kind != "BASE TABLE", "history of rows")];
        let table = Table {
            name: TableName::new(&name),
            comment: filled(comment),
            others: lost.iter().filter(|(has, _)| *has).map(|(_, what)| what.to_string()).collect(),
            untransactional: (transactions != "YES").then_some(engine),
            estimated_rows: count.parse().unwrap_or(0),
            estimated_bytes: bytes.parse().unwrap_or(0),
            ..Table::default()
        };
        tables.insert(name, (table, next.parse::<u64>().map_or(1, |next| next.try_into().unwrap_or(i64::MAX))));
    }
    for [table, name, declared, nullable, collation, extra, comment] in rows(client, COLUMNS)? {
        let Some((table, next)) = tables.get_mut(&table) else { continue };
        let ty = match dialect.parse_type(&declared) {
            // The limit counts the bytes of the column's own character set, and text travels as UTF-8.
            Type::Text { bytes: Some(_), .. } if !collation.starts_with("utf8") => Type::TEXT,
            ty => ty,
        };
        table.columns.push(Column {
            nullable: nullable == "YES",
            collation: filled(collation),
            sequence: extra.contains("auto_increment").then(|| Sequence::starting_at(*next)),
            comment: filled(comment),
            ..Column::new(name, ty, declared)
        });
    }
    for [table, name] in rows(client, TRIGGERS)? {
        tables.entry(table).and_modify(|(table, _)| table.others.push(format!("trigger {name}")));
    }
    catalog.others.extend(rows(client, ROUTINES)?.into_iter().map(|[kind, name]| format!("{kind} {name}")));
    catalog.others.sort();
    for (mut table, _) in tables.into_values() {
        match complete(client, dialect, &mut table) {
            // The table may be one that is not being copied.
            Err(refusal) if matches!(refusal.kind, Kind::Privilege | Kind::Rejected) => {
                table.unreadable = Some(refusal.message)
            }
            other => other?,
        }
        catalog.names.extend(
            table.checks.iter().map(|check| &check.name).chain(table.foreign_keys.iter().map(|key| &key.name)).cloned(),
        );
        catalog.tables.push(table);
    }
    Ok(catalog)
}

/// NULL reads as the empty text.
fn rows<const N: usize>(client: &mut Client, sql: &str) -> Result<Vec<[String; N]>> {
    let texts = |row: Vec<Option<String>>| row.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>();
    client.query(sql)?.into_iter().map(|row| texts(row).try_into().map_err(|_| Error::protocol())).collect()
}

fn filled(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

fn complete(client: &mut Client, dialect: &MySql, table: &mut Table) -> Result<()> {
    // Converted for the client, the four-byte characters in MySQL's expressions would become question marks.
    client.query("SET character_set_results = binary")?;
    let shown = rows(client, &format!("SHOW CREATE TABLE {}", dialect.table(&table.name)));
    client.query("SET character_set_results = utf8mb4")?;
    for [_, statement] in shown? {
        definition::read(&statement, table)
            .ok_or_else(|| Error::new(Kind::Rejected, "its definition cannot be parsed"))?;
    }
    characters::recover(client, dialect, table)
}
