//! Tables that are large, wide, or without a sound key.

use serde_json::json;

use super::Report;
use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

const RING: [(Engine, Engine); 3] = [(Postgres, MySql), (MySql, Sqlite), (Sqlite, Postgres)];

#[test]
fn a_large_table_is_narrowed_to_its_few_rows_or_to_fifty() {
    let script = format!(
        "create table t (id int primary key, few int, every int); insert into t select n, 0, 0 from {}",
        Database::numbers(110_000)
    );
    let (source, target) = (Database::with(Postgres, &format!("{script}; analyze t")), Database::with(MySql, &script));
    target.sql("analyze table t");
    assert_eq!(Report::of(0, &source, &target).0["tables"][0]["rows"], 110_000);
    target.sql(
        "update t set every = 1, few = id in (3, 99999); delete from t where id = 20000;
        insert into t values (-1, 0, 0)",
    );
    let report = Report::of(3, &source, &target);
    assert_eq!(report.check("t key_match")["keys"], json!([["-1"], ["20000"]]));
    assert_eq!(report.check("t key_match")["difference"], "1 row missing, 1 row extra");
    assert_eq!(report.check("t.few checksum")["keys"], json!([["3"], ["99999"]]));
    assert_eq!(report.check("t.every checksum")["keys"].as_array().unwrap().len(), 50);
    assert!(report.check("t.every checksum")["difference"].as_str().unwrap().starts_with("at least"));
}

#[test]
fn without_a_key_whole_rows_are_compared() {
    let script = "create table t (a int, b text); insert into t values (1, 'x'), (1, 'x'), (2, 'y'), (null, null)";
    for (from, to) in RING {
        let (source, target) = (Database::with(from, script), Database::with(to, script));
        assert!(Report::of(0, &source, &target).with("not_checked").is_empty());
        target.sql("delete from t where a > 0; insert into t values (1, 'x'), (1, 'y'), (2, 'x')");
        assert_eq!(Report::of(3, &source, &target).with("fail"), ["t checksum"]);
        target.sql("update t set b = '' where b is null");
        assert_eq!(Report::of(3, &source, &target).with("fail"), ["t checksum", "t.b checksum", "t.b null_count"]);
    }
}

#[test]
fn keys_may_be_null_or_repeated() {
    let rows = "insert into t values (null, 1), ('a', 2), ('A', 3)";
    let source = Database::with(Sqlite, &format!("create table t (k text primary key, v int); {rows}"));
    for to in Engine::ALL {
        let target = Database::with(to, &format!("create table t (k text, v int); {rows}"));
        Report::of(0, &source, &target);
        target.sql("update t set v = 0 where k is null; insert into t values ('a', 2), ('a', 2)");
        let report = Report::of(3, &source, &target);
        assert_eq!(report.blames("t key_match", "more than once")["keys"], json!([["a"]]));
        assert_eq!(report.check("t.v checksum")["keys"], json!([["NULL"]]));
    }
}

#[test]
fn a_thousand_columns() {
    let columns: String = (1..1000).map(|at| format!(", c{at} smallint default {at}")).collect();
    let script = format!("create table t (id int primary key {columns}); insert into t (id) values (1), (2)");
    for (from, to) in RING {
        let (source, target) = (Database::with(from, &script), Database::with(to, &script));
        Workspace::new(&source, &target).expect(0, "reconcile");
        target.sql("update t set c999 = 0 where id = 2");
        assert_eq!(Report::of(3, &source, &target).with("fail"), ["t.c999 checksum", "t.c999 sum", "t.c999 min"]);
    }
}

#[test]
fn text_cannot_move_between_columns_unseen() {
    let table = "create table t (id int primary key, a text, b text); create table empty_one (id int primary key);";
    for (from, to) in RING {
        let source = Database::with(from, &format!("{table} insert into t values (1, 'x^,y', 'z'), (2, null, '')"));
        let target = Database::with(to, &format!("{table} insert into t values (1, 'x', 'y^,z'), (2, '^N', '')"));
        assert_eq!(Report::of(3, &source, &target).check("t.a checksum")["keys"], json!([["1"], ["2"]]));
    }
}
