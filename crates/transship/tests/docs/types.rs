//! The table in docs/types.md, tried on real servers.

use super::{page, table};
use crate::support::{Database, Engine, Workspace};

/// In the order of the table's last three columns.
const TARGETS: [Engine; 3] = [Engine::Postgres, Engine::MySql, Engine::Sqlite];

#[test]
fn each_type_becomes_what_the_table_says() {
    let text = page("docs/types.md");
    let (all, mut wrong) = (table(&text, "| Source | Type | Sample | PostgreSQL | MySQL | SQLite |"), Vec::new());
    assert!(all.iter().all(|row| ["PostgreSQL", "MySQL", "MariaDB", "SQLite"].contains(&row[0])));
    for from in Engine::ALL {
        let source = Database::empty(from);
        let products: &[&str] = match from {
            Engine::Postgres => &["PostgreSQL"],
            Engine::MySql if source.sql("select version()").contains("MariaDB") => &["MySQL", "MariaDB"],
            Engine::MySql => &["MySQL"],
            Engine::Sqlite => &["SQLite"],
        };
        let rows: Vec<_> = all.iter().filter(|row| products.contains(&row[0])).collect();
        let columns: Vec<_> = rows.iter().enumerate().map(|(at, row)| format!("c{at} {}", row[1])).collect();
        let samples: Vec<_> = rows.iter().map(|row| if row[2].is_empty() { "null" } else { row[2] }).collect();
        if from == Engine::Postgres {
            source.sql("create type mood as enum ('a', 'b')");
        }
        source.sql(&format!("create table t ({}); insert into t values ({})", columns.join(", "), samples.join(", ")));

        for (column, to) in (3..).zip(TARGETS) {
            let target = Database::empty(to);
            let workspace = Workspace::new(&source, &target);
            let planned = &workspace.json(0, "plan")["tables"][0];
            for (at, row) in rows.iter().enumerate() {
                let declared = planned["columns"][at]["type"].as_str().unwrap();
                let creates_enum =
                    |sql: &serde_json::Value| sql.as_str().unwrap().contains(&format!("{declared} AS ENUM"));
                let is_right = match row[column] {
                    "same" => from == to && planned["columns"][at]["source_type"] == declared,
                    "a new enum type" => planned["ddl"].as_array().unwrap().iter().any(creates_enum),
                    documented => documented == declared,
                };
                if !is_right {
                    wrong.push(format!("{} {} {} becomes {declared} in {to:?}", row[0], row[1], row[2]));
                }
            }
            workspace.copy();
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
