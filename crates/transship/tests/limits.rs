//! A huge value, a wide table and many tables.

use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

/// Each engine is the source once and the target once.
const RING: [(Engine, Engine); 3] = [(Postgres, MySql), (MySql, Sqlite), (Sqlite, Postgres)];

#[test]
fn a_value_of_100_megabytes() {
    let mut database = Database::with(
        Postgres,
        r"create table t (id integer primary key, v text);
        insert into t values (1, repeat(E'0123456\\\t9', 10000000) || 'end'), (2, 'small')",
    );
    for (_, to) in RING {
        let target = Database::empty(to);
        Workspace::new(&database, &target).copy();
        assert_eq!(target.sql("select length(v), substr(v, 100000000) from t order by id"), "100000003|9end\n5|");
        database = target;
    }
}

#[test]
fn a_table_of_1000_columns() {
    let kinds = [("integer", "7"), ("varchar(255)", "'é'"), ("date", "'2020-01-02'"), ("decimal(5, 2)", "1.25")];
    let columns = || kinds.iter().cycle().take(999);
    let definitions: String = columns().enumerate().map(|(at, (ty, _))| format!(", c{at} {ty}")).collect();
    let values: String = columns().map(|(_, value)| format!(", {value}")).collect();
    for (from, to) in Engine::routes() {
        let definitions = if from == MySql { definitions.replace("(255)", "(5)") } else { definitions.clone() };
        let script = format!("create table t (id integer primary key{definitions}); insert into t values (1{values})");
        let script = if from == MySql { format!("set innodb_strict_mode = 0; {script}") } else { script };
        let (source, target) = (Database::with(from, &script), Database::empty(to));
        Workspace::new(&source, &target).copy();
        assert_eq!(target.sql("select * from t"), source.sql("select * from t"), "{from:?} to {to:?}");
    }
}

#[test]
fn wide_tables_of_types_that_mysql_stores_as_text() {
    let columns: Vec<_> = (0..600).map(|at| format!("c{at} {}", ["uuid", "interval"][at % 2])).collect();
    let script = format!("create table t ({}); insert into t (c599) values ('01:00')", columns.join(", "));
    let (source, target) = (Database::with(Postgres, &script), Database::empty(MySql));
    Workspace::new(&source, &target).copy();
    assert_eq!(target.sql("select c599 from t"), "01:00:00");
}

#[test]
fn a_long_chain_of_tables() {
    const TABLES: usize = 30;
    let table = |at: usize| {
        let parent = at.saturating_sub(1);
        format!(
            "create table t{at} (id integer primary key, up integer, foreign key (up) references t{parent} (id));
            insert into t{at} values ({at}, {parent});"
        )
    };
    for (from, to) in RING {
        let (source, target) = (Database::with(from, &(0..TABLES).map(table).collect::<String>()), Database::empty(to));
        let workspace = Workspace::new(&source, &target);
        assert_eq!(workspace.roots("run").len(), TABLES);
        workspace.expect(0, "verify");
        let all: String = (0..TABLES).map(|at| format!("select * from t{at};")).collect();
        assert_eq!(target.sql(&all), source.sql(&all));
    }
}
