//! Finding what has changed on either side, and mending just that.

use serde_json::{Value, json};

use crate::support::{Database, Engine, Workspace};

const HARBOUR: &str = "
    create table ports (code varchar(5) not null primary key, name varchar(40) unique);
    create table calls (
        port varchar(5) not null, turn integer not null, fee decimal(8, 2), primary key (port, turn),
        foreign key (port) references ports (code)
    );
    create table visits (page varchar(10));
    insert into ports values ('SEGOT', 'Göteborg'), ('NLRTM', null), ('IEORK', 'Cork');
    insert into calls values ('SEGOT', 1, 10.25), ('SEGOT', 2, null), ('NLRTM', 1, -0.75), ('IEORK', 1, 1.25);
    insert into visits values ('home'), ('home'), ('map')";
const ROWS: &str = "select * from ports order by 1; select * from calls order by 1, 2; select * from visits order by 1";
/// The new port takes the unique name of the one that goes.
const CHANGES: &str = "
    delete from calls where port = 'IEORK'; delete from ports where code = 'IEORK';
    insert into ports values ('IECOB', 'Cork'); insert into calls values ('IECOB', 7, 2.75);
    update ports set name = 'Rotterdam' where code = 'NLRTM'; update calls set fee = 3.25 where turn = 2;
    delete from visits where page = 'map'; insert into visits values ('home')";

fn copied(from: Engine, to: Engine) -> (Database, Database, Workspace) {
    let (source, target) = (Database::with(from, HARBOUR), Database::empty(to));
    let workspace = Workspace::new(&source, &target);
    workspace.expect(0, "run");
    (source, target, workspace)
}

fn differences(table: &Value) -> Value {
    json!([table["missing"], table["changed"], table["extra"]])
}

#[test]
fn a_damaged_target_is_put_back_on_every_route() {
    for (from, to) in Engine::routes() {
        let (source, target, workspace) = copied(from, to);
        let roots = workspace.roots("run");
        workspace.expect(0, "repair").says(&["nothing to mend"]);
        target.sql(CHANGES);
        let damaged = target.sql(ROWS);
        workspace.expect(1, "repair").says(&["missing  (IEORK, 1)", "changed  (NLRTM)", "extra    (IECOB)", "--yes"]);
        assert_eq!(target.sql(ROWS), damaged);

        let repaired = &workspace.json(0, "repair --yes")["repaired"];
        assert_eq!(repaired[0], json!({"table": "calls", "written": 2, "deleted": 1}), "{from:?} to {to:?}");
        assert_eq!(target.sql(ROWS), source.sql(ROWS), "{from:?} to {to:?}");
        assert_eq!(workspace.roots("verify"), roots);
    }
}

#[test]
fn changes_at_the_source_are_listed_and_brought_over_on_every_route() {
    for (from, to) in Engine::routes() {
        let (source, target, workspace) = copied(from, to);
        workspace.expect(0, "verify --source").says(&["Nothing has changed"]);
        source.sql(CHANGES);
        let tables = &workspace.json(3, "verify --source")["tables"];
        assert_eq!(differences(&tables[0]), json!([[["IEORK", "1"]], [["SEGOT", "2"]], [["IECOB", "7"]]]));
        assert_eq!(differences(&tables[1]), json!([[["IEORK"]], [["NLRTM"]], [["IECOB"]]]));
        workspace.expect(0, "repair --yes").says(&["nothing to mend"]);

        workspace.expect(0, "repair --source --yes");
        assert_eq!(target.sql(ROWS), source.sql(ROWS), "{from:?} to {to:?}");
        let fresh = Workspace::new(&source, &Database::empty(to)).roots("run");
        for command in ["verify", "verify --source", "run"] {
            assert_eq!(workspace.roots(command), fresh, "{command}, {from:?} to {to:?}");
        }
    }
}

#[test]
fn a_row_that_the_source_has_lost_is_not_deleted_unless_the_source_is_followed() {
    let (source, target, workspace) = copied(Engine::Sqlite, Engine::Postgres);
    source.sql("delete from calls where turn = 2");
    target.sql("update calls set fee = 1 where turn = 2");
    workspace.expect(3, "repair --yes").says(&["left alone", "repair --source"]);
    assert_eq!(target.sql("select count(*) from calls"), "4");

    source.sql("delete from visits where page = 'map'");
    target.sql("insert into visits values ('stray')");
    workspace.expect(1, "repair --yes").says(&["visits", "no key", "repair --source"]);
    assert_eq!(target.sql("select count(*) from visits"), "4");
    workspace.expect(0, "repair --source --yes");
    assert_eq!(target.sql(ROWS), source.sql(ROWS));
}

#[test]
fn a_dropped_table_or_column_fails_verification_and_is_not_mended_in_part() {
    for to in Engine::ALL {
        let (_source, target, workspace) = copied(Engine::Sqlite, to);
        target.sql("drop table visits; alter table calls drop column fee");
        workspace.expect(3, "verify").says(&["the table is gone", "the column fee is gone"]);
        let tables = &workspace.json(3, "verify")["tables"];
        assert_eq!([0, 1, 2].map(|at| tables[at]["status"].clone()), ["fail", "pass", "fail"]);
        workspace.expect(1, "repair --yes").says(&["cannot be repaired", "transship reset"]);
        workspace.expect(0, "reset calls visits --yes");
        workspace.copy();
    }
}

#[test]
fn a_new_row_at_the_source_does_not_overwrite_one_that_an_append_found_there() {
    let ports = "create table ports (id integer not null primary key, name varchar(9));";
    for to in Engine::ALL {
        let source = Database::with(Engine::Sqlite, &format!("{ports} insert into ports values (1, 'Bergen')"));
        let target = Database::with(to, &format!("{ports} insert into ports values (2, 'own')"));
        let workspace = Workspace::new(&source, &target);
        workspace.add("existing = 'append'").copy();
        source.sql("insert into ports values (2, 'Cork'), (3, 'Oslo')");
        workspace.expect(1, "repair --source --yes").says(&["table ports", "one key"]);
        assert_eq!(target.sql("select * from ports order by 1"), "1|Bergen\n2|own");
        source.sql("delete from ports where id = 2");
        workspace.expect(0, "repair --source --yes");
        assert_eq!(target.sql("select * from ports order by 1"), "1|Bergen\n2|own\n3|Oslo");
    }
}

#[test]
fn deleting_a_row_does_not_reach_into_a_table_that_is_not_being_mended() {
    for to in Engine::ALL {
        let (_source, target, workspace) = copied(Engine::Postgres, to);
        let key = if to == Engine::MySql { "as select code as port from ports limit 0" } else { "" };
        let link = "foreign key (port) references ports (code) on delete cascade";
        let columns = if key.is_empty() { format!("port varchar(5), {link}") } else { link.into() };
        target.sql(&format!(
            "create table notes ({columns}) {key};
            insert into ports values ('NOBGO', 'Bergen'); insert into notes values ('NOBGO')"
        ));
        workspace.expect(1, "repair --yes").says(&["ports", "notes"]);
        assert_eq!(target.sql("select count(*) from notes join ports on code = port"), "1", "{to:?}");
        target.sql("update notes set port = 'SEGOT'");
        workspace.expect(0, "repair --yes");
        assert_eq!(target.sql("select * from notes"), "SEGOT");
    }
}

#[test]
fn upserted_parents_and_children_are_deleted_together() {
    for to in Engine::ALL {
        let (source, target) = (Database::with(Engine::Sqlite, HARBOUR), Database::with(to, HARBOUR));
        let workspace = Workspace::new(&source, &target);
        workspace.add("exclude = ['visits']\nexisting = 'upsert'").copy();
        source.sql(CHANGES);
        target.sql("insert into calls values ('IEORK', 9, null)");
        workspace.expect(1, "repair --source --yes").says(&["ports", "rows of calls"]);
        target.sql("delete from calls where turn = 9");
        workspace.expect(0, "repair --source --yes");
        assert_eq!(target.sql("select * from calls order by 1, 2"), source.sql("select * from calls order by 1, 2"));
    }
}

#[test]
fn the_next_id_is_past_the_rows_that_were_brought_over() {
    for (from, id) in [(Engine::Postgres, "serial"), (Engine::MySql, "integer auto_increment")] {
        for to in Engine::ALL {
            let script =
                format!("create table ports (id {id} primary key, name text); insert into ports (name) values ('a')");
            let (source, target) = (Database::with(from, &script), Database::empty(to));
            let workspace = Workspace::new(&source, &target);
            workspace.copy();
            source.sql("insert into ports (name) values ('b'), ('c'); delete from ports where name = 'c'");
            workspace.expect(0, "repair --source --yes");
            let next = "insert into ports (name) values ('d'); select id from ports where name = 'd'";
            assert_eq!(target.sql(next), "4", "{from:?} to {to:?}");
        }
    }
}

#[test]
fn another_database_may_give_back_only_the_rows_that_were_written() {
    let (_source, target, workspace) = copied(Engine::Sqlite, Engine::Postgres);
    let (other, rows) = (Database::with(Engine::Sqlite, &format!("{HARBOUR}; {CHANGES}")), target.sql(ROWS));
    let words = format!("repair --source --yes --from {} --to {}", other.url(), target.url());
    workspace.expect(1, &words).says(&["another source"]);
    assert_eq!(target.sql(ROWS), rows);
    target.sql("update calls set fee = 0 where port = 'NLRTM'");
    workspace.expect(0, &words.replace(" --source", ""));
    assert_eq!(target.sql(ROWS), rows);
}

#[test]
fn reset_drops_the_tables_that_a_killed_repair_left() {
    for (engine, prefix) in [(Engine::Postgres, "_transship."), (Engine::Sqlite, "_transship_")] {
        let (_source, target, workspace) = copied(Engine::Sqlite, engine);
        let receipt = workspace.files(".transship").into_iter().find(|path| path.ends_with("receipt.json")).unwrap();
        let load = receipt.parent().unwrap().file_name().unwrap().to_str().unwrap();
        let left = format!("{prefix}mend_{}", load.trim_start_matches("load-"));
        target.sql(&format!("create table {left} (page text)"));
        workspace.expect(0, "reset --yes");
        assert!(target.try_sql(&format!("select * from {left}")).is_err());
    }
}
