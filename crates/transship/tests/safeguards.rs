//! Mistakes that must not cost a user rows, objects or a true verdict.

use crate::support::{Database, Engine, Workspace};

#[test]
fn a_rule_that_makes_two_keys_one_fails_the_run_and_proves_nothing() {
    let source = Database::with(
        Engine::MySql,
        "create table tags (code varchar(9) not null, unique (code)); insert into tags values ('ab'), ('a\\0b')",
    );
    let target = Database::empty(Engine::Postgres);
    let workspace = Workspace::new(&source, &target);
    workspace.add("[columns.\"tags.code\"]\nnul = \"strip\"").expect(1, "run").says(&["two rows of tags", "(ab)"]);
    assert!(!workspace.command("verify").output().unwrap().status.success());
}

#[test]
fn a_table_made_by_hand_after_a_failed_create_is_filled_and_never_dropped() {
    let source = Database::with(
        Engine::Sqlite,
        "create table notes (id integer primary key, body text); insert into notes values (1, 'a')",
    );
    for to in [Engine::Postgres, Engine::MySql] {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        workspace.add("[columns.\"notes.body\"]\ntype = \"no_such_type\"").expect(1, "run");
        target.sql("create table notes (id integer primary key, body text, mine integer default 7)");
        workspace.copy();
        assert_eq!(target.sql("select * from notes"), "1|a|7");
        workspace.expect(0, "reset --yes");
        assert_eq!(target.sql("select count(mine) from notes"), "0");
    }
}

#[test]
fn sequences_move_on_and_those_of_the_target_are_neither_rewound_nor_dropped() {
    let source = Database::with(
        Engine::Postgres,
        "create sequence shared; create sequence tickets; select setval('tickets', 70);
         create table notes (id integer primary key default nextval('shared')); insert into notes default values",
    );
    let target = Database::with(Engine::Postgres, "create sequence shared; select setval('shared', 1000)");
    let workspace = Workspace::new(&source, &target);
    workspace.copy();
    assert_eq!(target.sql("select nextval('shared'), nextval('tickets')"), "1001|71");
    workspace.expect(0, "reset --yes");
    assert_eq!(target.sql("select nextval('shared'), to_regclass('tickets')"), "1002|NULL");
    let elsewhere = Database::empty(Engine::Sqlite);
    Workspace::new(&source, &elsewhere).copy().says(&["sequence public.tickets"]);
}

#[test]
fn reset_leaves_the_tables_of_another_migration() {
    let target = Database::empty(Engine::Postgres);
    let sources = ["ours", "theirs"].map(|name| {
        Database::with(Engine::Sqlite, &format!("create table {name} (id int); insert into {name} values (1)"))
    });
    let [ours, theirs] = [&sources[0], &sources[1]].map(|source| Workspace::new(source, &target));
    ours.copy();
    theirs.expect(0, "run");
    ours.expect(0, "reset --yes");
    assert_eq!(target.sql("select to_regclass('ours'), count(*) from theirs"), "NULL|1");
}

#[test]
fn repair_does_not_delete_a_row_that_a_rule_would_quarantine() {
    let source = Database::with(
        Engine::Sqlite,
        "create table notes (id integer primary key, body text); insert into notes values (1, 'a')",
    );
    let target = Database::empty(Engine::Postgres);
    let workspace = Workspace::new(&source, &target);
    workspace.add("[columns.\"notes.body\"]\nnul = \"quarantine\"").copy();
    source.sql("update notes set body = cast(x'610062' as text)");
    workspace.expect(1, "repair --source --yes").says(&["quarantine", "(1)"]);
    assert_eq!(target.sql("select * from notes"), "1|a");
}

#[test]
fn a_source_table_without_a_receipt_is_not_checked() {
    let source = Database::with(Engine::Sqlite, "create table notes (id integer primary key)");
    let target = Database::empty(Engine::Sqlite);
    let workspace = Workspace::new(&source, &target);
    workspace.copy();
    source.sql("create table later (id integer primary key)");
    workspace.expect(4, "verify --source").says(&["later", "no receipt"]);
}

#[test]
fn an_existing_column_that_would_alter_values_is_refused_or_warned_of() {
    let source = Database::with(
        Engine::Postgres,
        "create table notes (id integer primary key, body text, built integer); insert into notes values (1, '€ž', 1999), (2, '港', 2001)",
    );
    let target = Database::with(
        Engine::MySql,
        "create table notes (id int primary key, body text character set latin1, built year)",
    );
    let workspace = Workspace::new(&source, &target);
    workspace.expect(1, "run").says(&["notes.body", "(id = 2)", "outside the set"]);
    workspace.add("[columns.\"notes.body\"]\nmisfit = \"null\"").copy().says(&["notes.built is year"]);
    assert_eq!(target.sql("select * from notes order by id"), "1|€ž|1999\n2|NULL|2001");
}
