//! The catalogue spells four-byte characters and stray bytes as `?`, so labels and defaults with one are read as values.

use transship_model::{Column, Table, Type};
use transship_sql::{MySql, Syntax, Types};

use super::{Client, rows};
use crate::Result;

pub(super) fn recover(client: &mut Client, dialect: &MySql, table: &mut Table) -> Result<()> {
    let name = dialect.table(&table.name);
    for column in &mut table.columns {
        default(client, dialect, &name, column)?;
        if column.declared.contains('?') {
            table.others.extend(labels(client, dialect, &name, column)?);
        }
    }
    Ok(())
}

/// Returns a line for each label that stays in doubt.
fn labels(client: &mut Client, dialect: &MySql, table: &str, column: &mut Column) -> Result<Vec<String>> {
    let Some((kind, list)) = column.declared.split_once('(') else { return Ok(Vec::new()) };
    let Type::Enum { mut labels } = dialect.parse_type(&format!("enum({list}")) else { return Ok(Vec::new()) };
    let (name, is_set) = (dialect.quote(&column.name), kind == "set");
    let query = match dialect.is_mariadb {
        // The first row gives the column its type, and the later rows' numbers are stored as labels of that.
        true => format!(
            "SET STATEMENT max_recursive_iterations = 65536 FOR WITH RECURSIVE _transship (n, label) AS (
                SELECT 0, t.{name} FROM (SELECT 1) one LEFT JOIN {table} t ON FALSE
                UNION ALL SELECT n + 1, {} FROM _transship WHERE n < {}
            ) SELECT label + 0, label FROM _transship",
            if is_set { "1 << n" } else { "n + 1" },
            labels.len()
        ),
        false => format!(
            "SELECT DISTINCT CAST({name} AS UNSIGNED), CONCAT({name}) FROM {table}{}",
            match column.default {
                Some(_) => format!(" UNION SELECT CAST(DEFAULT({name}) AS UNSIGNED), DEFAULT({name}) FROM {table}"),
                None => String::new(),
            }
        ),
    };
    let mut seen = std::collections::HashMap::new();
    for [number, value] in rows(client, &query)? {
        let number: u64 = number.parse().unwrap_or(0);
        match is_set {
            true => seen.extend((0..64).filter(|bit| number >> bit & 1 == 1).zip(value.split(',').map(String::from))),
            false => seen.extend(number.checked_sub(1).map(|at| (at, value))),
        }
    }
    let mut doubts = Vec::new();
    for at in 0..labels.len() {
        match seen.remove(&(at as u64)) {
            Some(label) => labels[at] = label,
            None if labels[at].contains('?') => {
                doubts.push(format!("any emoji behind the ? in the unused label {} of {}", at + 1, column.name));
                if labels[..at].contains(&labels[at]) {
                    labels[at] += &(at + 1).to_string();
                }
            }
            None => {}
        }
    }
    column.declared =
        format!("{kind}({})", labels.iter().map(|label| dialect.string(label)).collect::<Vec<_>>().join(","));
    column.ty = dialect.parse_type(&column.declared);
    Ok(doubts)
}

fn default(client: &mut Client, dialect: &MySql, table: &str, column: &mut Column) -> Result<()> {
    let Some(written) = &column.default else { return Ok(()) };
    let (name, is_bytes) = (dialect.quote(&column.name), matches!(column.ty, Type::Bytes { .. }));
    let value = match written {
        _ if written.starts_with("X'") && !is_bytes => match &column.collation {
            Some(collation) => {
                format!("SELECT CONVERT({written} USING {})", collation.split('_').next().unwrap_or_default())
            }
            None => return Ok(()),
        },
        _ if dialect.is_mariadb && written.starts_with('\'') && written.contains(['?', '\u{fffd}']) => {
            let hex = if is_bytes { "HEX" } else { "" };
            // The count makes a row even where the table has none.
            format!(
                "SELECT {hex}(DEFAULT({name})) FROM (SELECT {name}, COUNT(*) _transship FROM {table} WHERE FALSE) t"
            )
        }
        _ => return Ok(()),
    };
    if let Some([value]) = rows(client, &value)?.pop().filter(|[value]| !value.is_empty()) {
        column.default = Some(if is_bytes { format!("x'{value}'") } else { dialect.string(&value) });
    }
    Ok(())
}
