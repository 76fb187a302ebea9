//! docs/receipt-format.md: its test vectors, and a second program that follows it.

use std::process::Command;

use transship_model::{Batch, Builder, Column, Table, Type, Value, value};
use transship_receipt::Digester;

use super::{blocks, page, root, table};
use crate::support::{Database, Engine, Workspace};

const PAGE: &str = "docs/receipt-format.md";

#[test]
fn values_encode_as_the_vectors_say() {
    for row in table(&page(PAGE), "| Kind | Value | Bytes |") {
        let ty = match row[0] {
            "bool" => Type::Bool,
            "int" => Type::INT64,
            "decimal" => Type::Decimal { digits: None },
            "float" => Type::DOUBLE,
            "text" => Type::TEXT,
            "bytes" => Type::BYTES,
            "date" => Type::Date,
            "time" => Type::Time { precision: 6 },
            "timestamp" => Type::Timestamp { precision: 6 },
            "instant" => Type::Instant { precision: 6 },
            "interval" => Type::Interval,
            "json" => Type::Json,
            other => panic!("{other} is no kind"),
        };
        let (mut builder, mut scratch) = (Builder::new(&ty), Vec::new());
        builder.push(if row[1] == "NULL" {
            Value::Null
        } else {
            value::parse(row[1].as_bytes(), &ty, &mut scratch).unwrap()
        });
        // A key is its values' encodings, unhashed.
        let mut digester = Digester::new(&Table { columns: vec![Column::new("c", ty, "")], ..Table::default() }, &[0]);
        let key = digester.digest(&Batch::finish(&mut [builder])).iter().next().unwrap().key;
        assert_eq!(hex::encode(key), row[2].replace(' ', ""), "{row:?}");
    }
}

#[test]
fn the_worked_example_has_that_segment_and_that_root() {
    let text = page(PAGE);
    let (source, target) = (Database::with(Engine::Sqlite, blocks(&text, "sql")[0]), Database::empty(Engine::Sqlite));
    let workspace = Workspace::new(&source, &target);
    let example = blocks(&text, "text").into_iter().find(|block| block.starts_with("entry")).unwrap();
    let lines = |label| example.lines().filter_map(move |line| line.strip_prefix(label)).map(|it| it.replace(' ', ""));
    assert_eq!(workspace.roots("run"), lines("root").collect::<Vec<_>>());

    workspace.expect(0, "receipt --export file");
    let start = hex::encode("transship receipt 1\ntransship segment 1\n") + &lines("entry").collect::<String>();
    assert!(hex::encode(std::fs::read(workspace.path("file")).unwrap()).starts_with(&(start + &hex::encode("[{"))));
}

const FROM_POSTGRES: &str = r#"
    create type mood as enum ('calm', 'rough');
    create table mixed (
        port text, day date, b boolean, i bigint, n numeric, cents numeric(8, 2), cash money, r real, d double precision,
        c char(5), y bytea, u uuid, m mood, t time, ts timestamp, tz timestamptz, span interval, j jsonb, plain json,
        list integer[], net inet, primary key (day, port)
    );
    insert into mixed values
        ('Göteborg', '2024-02-29', true, -9223372036854775808, 123456789012345678901234567890.1200, 10.50, 12.34, 0.1,
         1e-300, 'ab', '\x00ff', 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 'calm', '24:00', '1969-12-31 23:59:59.999999',
         '2024-06-01 12:00+02', '1 year 2 months -3 days 04:05:06.5', '{"é": [1.50, 1e3, null], "b": "\n\u0001", "aa": {}}',
         '{"b": 1,  "a": 2}', '{1,NULL}', '10.0.0.1'),
        (repeat('long ', 500), '0044-03-15 BC', false, 0, 'NaN', 3.00, -1, '-Infinity', 'Infinity', '', '', null, null,
         '00:00:00.25', 'infinity', '-infinity', '-100:00:00', '-0.0', 'null', '{}', null);
    insert into mixed (port, day) values ('', 'infinity'), ('a', '12000-01-01');
    create table keyless (a integer, b text);
    insert into keyless select n % 7, repeat('x', n % 7 * 400) from generate_series(1, 30) n;
    create table empty (id integer primary key)"#;

const FROM_MYSQL: &str = r#"
    set sql_mode = 'ALLOW_INVALID_DATES';
    create table odd (id bigint unsigned primary key, d date, at datetime(6), t time, j json);
    insert into odd values
        (18446744073709551615, '0000-00-00', '2021-02-30 01:02:03.5', '-838:59:59', '{"b": 1.0, "a": [true, "\\u00e9"]}'),
        (1, '2020-00-15', '0000-00-00', '100:00:00', '[]')"#;

const FROM_SQLITE: &str = "
    create table loose (id integer primary key, anything, at datetime);
    insert into loose values (1, 1, '2024-01-01T00:00'), (2, 1.0, 5), (3, '1', null), (4, x'31', 'soon'), (5, null, 2.5)";

#[test]
fn a_program_that_follows_the_page_gets_the_same_roots() {
    for (from, script, to) in [
        (Engine::Postgres, FROM_POSTGRES, Engine::Postgres),
        (Engine::Postgres, FROM_POSTGRES, Engine::Sqlite),
        (Engine::MySql, FROM_MYSQL, Engine::Sqlite),
        (Engine::Sqlite, FROM_SQLITE, Engine::Sqlite),
    ] {
        let (source, target) = (Database::with(from, script), Database::empty(to));
        let workspace = Workspace::new(&source, &target);
        let roots = workspace.roots("run");
        workspace.expect(0, "receipt --export file");
        let mut python = Command::new("python3");
        python.arg(root().join("crates/transship/tests/docs/roots.py")).arg(workspace.path("file")).arg(target.url());
        let output = python.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let recomputed: Vec<_> = printed.lines().map(|line| &line[..64]).collect();
        assert_eq!(recomputed, roots, "{from:?} to {to:?}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
