//! One value in different types is equal, and its nearest neighbour is not.

use serde_json::json;

use super::Report;
use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

/// For each column: its types in PostgreSQL, MySQL and SQLite, each with a spelling of one value; then another value.
const COLUMNS: &[([&str; 3], &str)] = &[
    (["boolean = true", "tinyint(1) = 1", "boolean = 1"], "false"),
    (["numeric(9, 2) = 100", "int(5) zerofill = 100", "integer = 100"], "10"),
    (["numeric = -0.500", "decimal(9, 4) = -0.5", "numeric = -0.5"], "-0.5001"),
    (["numeric = 1e30", "text = '1000000000000000000000000000000.00'", "decimal = 1e30"], "'1'"),
    (["numeric(30, 2) = 1.5", "decimal(30, 1) = 1.5", "numeric = '1.50'"], "15"),
    (["float8 = 0.1", "decimal(30, 20) = 0.1", "real = 0.1"], "0.10000000000000002"),
    (["float8 = -1e23", "double = -1e23", "real = -1e23"], "-1.0000000000000001e23"),
    (["real = 16777216", "float = 16777216", "real = 16777216"], "16777218"),
    (["char(5) = 'é'", "varchar(5) charset latin1 = 'é'", "text = 'é'"], "'É'"),
    (["text = '日本^😀'", "text charset utf16 = '日本^😀'", "text = '日本^😀'"], "'日本^😀.'"),
    (["text = 'b'", "enum('a', 'b') = 'b'", "text = 'b'"], "'a'"),
    (["bytea = '\\x00ff'", "blob = x'00ff'", "blob = x'00ff'"], "''"),
    (["date = '0001-01-01'", "datetime = '0001-01-01'", "date = '0001-01-01'"], "'0001-01-02'"),
    (["interval = '10:00:00.5'", "time(6) = '10:00:00.5'", "time = '10:00:00.500'"], "'10:00:00.500001'"),
    (
        [
            "timestamptz = '2024-03-01 12:00+02'",
            "timestamp(6) null = '2024-03-01 10:00'",
            "datetime = '2024-03-01T10:00Z'",
        ],
        "'2024-03-01 10:00:00.000001'",
    ),
    (
        [
            "uuid = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'",
            "char(36) = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'",
            "text = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'",
        ],
        "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12'",
    ),
];

/// Row 1 has the values, row 2 has NULLs, and row 3 has the values or the others.
fn specimen(engine: Engine, is_changed: bool) -> Database {
    let (mut columns, mut values, mut third) = (String::new(), String::new(), String::new());
    for (at, (spellings, other)) in COLUMNS.iter().enumerate() {
        let (declared, value) = spellings[engine as usize].split_once(" = ").unwrap();
        columns += &format!(", c{at} {declared}");
        values += &format!(", {value}");
        third += &format!(", {}", if is_changed { other } else { value });
    }
    let rows = format!("insert into t values (1 {values}), (3 {third}); insert into t (id) values (2)");
    Database::with(engine, &format!("create table t (id int primary key {columns}); {rows}"))
}

#[test]
fn on_every_route() {
    for (from, to) in Engine::routes() {
        let source = specimen(from, false);
        assert_eq!(Report::of(0, &source, &specimen(to, false)).with("not_checked"), [""; 0], "{from:?} to {to:?}");
        let report = Report::of(3, &source, &specimen(to, true));
        for at in 0..COLUMNS.len() {
            assert_eq!(report.check(&format!("t.c{at} checksum"))["keys"], json!([["3"]]), "{from:?} to {to:?}: {at}");
        }
    }
}

#[test]
fn a_number_rounded_to_a_float_does_not_pass() {
    for (from, to) in Engine::routes() {
        let table = |declared| {
            format!("create table t (id int primary key, n {declared}); insert into t values (1, 9007199254740993)")
        };
        let report =
            Report::of(3, &Database::with(from, &table("bigint")), &Database::with(to, &table("double precision")));
        assert_eq!(report.check("t.n checksum")["status"], "fail");
    }
}

#[test]
fn what_may_only_be_respelled_is_not_checked() {
    let source = Database::with(
        Postgres,
        r#"create table t (id int primary key, doc jsonb, list int[], span interval, wide numeric(30, 2));
        insert into t values (1, '{"a": 1}', '{1,2}', '-14 months 3 days -30:00:00.25', 1.5)"#,
    );
    for to in [MySql, Sqlite] {
        let target = Database::empty(to);
        Workspace::new(&source, &target).copy();
        assert_eq!(Report::of(0, &source, &target).with("not_checked"), [""; 0]);
        target.sql(r#"update t set doc = '{"a":1.0}', list = '[1, 2]'"#);
        assert_eq!(Report::of(0, &source, &target).with("not_checked"), ["t.doc checksum", "t.list checksum"]);
    }
}

#[test]
fn keys_of_any_type_are_readable() {
    let source = Database::with(
        Postgres,
        "create table t (a bytea, b float8, c timestamp, d numeric(5, 2), primary key (a, b, c, d));
        insert into t values ('\\x00ff', 0.5, '2024-03-01 10:00', 1.5)",
    );
    for to in Engine::ALL {
        let (target, empty) = (Database::empty(to), Database::with(Sqlite, "create table t (a, b, c, d)"));
        Workspace::new(&source, &target).copy_and_reconcile();
        let keys = json!([["\\x00ff", "0.5", "2024-03-01 10:00:00", "1.5"]]);
        assert_eq!(Report::of(3, &target, &empty).check("t key_match")["keys"], keys, "{to:?}");
    }
}
