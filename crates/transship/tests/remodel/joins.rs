use super::{checks, counts, edit, workspace};
use crate::support::{Database, Engine};

const PORTS: &str = "
    create table ports (id integer primary key, code varchar(5), name varchar(20), kind char(1));
    insert into ports values (1, 'got', 'Göteborg', 'S'), (2, 'GOT', 'Gotha', 'L'), (3, 'rtm', 'Rotterdam', 'S'), (4, null, 'Nowhere', 'S');";
const CALLS: &str = "
    create table calls (id integer primary key, port varchar(5));
    insert into calls values (1, 'got'), (2, 'GOT'), (3, 'rtm '), (4, null);";
const STOPS: &str = "[[table]]
    name = 'stops'
    from = 'a.calls c left join a.ports p on p.code = c.port'
    key = ['id']
    columns = { id = 'c.id', place = 'p.name' }";
const ROWS: &str = "1|Göteborg\n2|Gotha\n3|NULL\n4|NULL";

#[test]
fn text_joins_exactly_and_null_matches_nothing_on_every_route() {
    for (from, to) in Engine::routes() {
        let (source, target) = (Database::with(from, &format!("{PORTS}{CALLS}")), Database::empty(to));
        let workspace = workspace(&[&source], &target, STOPS);
        workspace.copy();
        assert_eq!(target.sql("select * from stops order by 1"), ROWS);
        workspace.expect(0, "reconcile");
        target.sql("update stops set place = 'Gotha' where id = 1");
        assert_eq!(checks(&workspace.json(3, "reconcile")["tables"][0], "fail"), ["checksum place"]);
        workspace.expect(0, "repair --yes");
        assert_eq!(target.sql("select * from stops order by 1"), ROWS);
    }
}

#[test]
fn a_join_across_sources_loads_and_its_columns_are_not_reconciled() {
    for (one, other) in [(Engine::Postgres, Engine::MySql), (Engine::MySql, Engine::Sqlite)] {
        let (calls, ports, target) =
            (Database::with(one, CALLS), Database::with(other, PORTS), Database::empty(Engine::Postgres));
        let workspace = workspace(&[&calls, &ports], &target, &STOPS.replace("a.ports", "b.ports"));
        workspace.copy();
        assert_eq!(target.sql("select * from stops order by 1"), ROWS);
        let table = &workspace.json(0, "reconcile")["tables"][0];
        assert!(
            checks(table, "not_checked").contains(&"checksum place".into())
                && checks(table, "pass").contains(&"key_match -".into())
        );
    }
}

#[test]
fn a_join_that_multiplies_names_the_key_until_a_condition_narrows_it() {
    let (source, target) =
        (Database::with(Engine::Postgres, &format!("{PORTS}{CALLS}")), Database::empty(Engine::Sqlite));
    let workspace = workspace(
        &[&source],
        &target,
        &STOPS.replace("left join a.ports p on p.code = c.port", "join a.ports p on lower(p.code) = lower(c.port)"),
    );
    workspace.expect(1, "run").says(&["would multiply rows", "c.id = 1", "c.port = got"]);
    workspace.add("where = \"p.kind = 'S'\"");
    assert_eq!(counts(&workspace.json(0, "run")["tables"][0]), [4, 2, 2, 0, 0]);
    assert_eq!(target.sql("select * from stops order by 1"), "1|Göteborg\n2|Göteborg");
    workspace.expect(0, "reconcile");
}

#[test]
fn a_rate_is_the_latest_of_its_currency_and_a_missing_one_is_an_error() {
    for engine in Engine::ALL {
        let source = Database::with(
            engine,
            "create table rates (ccy char(3), day date, rate decimal(8, 4));
             insert into rates values ('USD', '2024-01-05', 0.5), ('USD', '2024-01-08', 2), ('GBP', '2024-01-06', 3);
             create table sales (id integer primary key, ccy char(3), day date, sum decimal(8, 2));
             insert into sales values (1, 'USD', '2024-01-07', 10.01), (2, 'USD', '2024-01-08', -1.25), (3, 'GBP', '2024-01-05', 1), (4, 'JPY', '2024-01-05', null)",
        );
        let target = Database::empty(Engine::Postgres);
        let file = "[[table]]\nname = 'euros'\nkey = ['id']\non_error = 'stop'
            from = 'sales s asof join rates r match_condition (s.day >= r.day) on r.ccy = s.ccy'
            columns = { id = 's.id', amount = 'currency(s.sum, r.rate)' }";
        let workspace = workspace(&[&source], &target, file);
        workspace.expect(1, "run").says(&["s.id = 3", "no rate"]);
        edit(&workspace, "'stop'", "'quarantine'");
        workspace.copy();
        assert_eq!(target.sql("select * from euros order by 1"), "1|5.01\n2|-2.50\n4|NULL");
        assert_eq!(workspace.json(0, "reconcile")["tables"][0]["quarantined"], 1);
    }
}

#[test]
fn custom_sql_runs_in_the_source() {
    for engine in Engine::ALL {
        let (source, target) = (Database::with(engine, &format!("{PORTS}{CALLS}")), Database::empty(Engine::Postgres));
        let workspace = workspace(
            &[&source],
            &target,
            &STOPS.replace("'p.name'", "\"cast(custom('({0} + 7) % 3', p.id) as integer)\""),
        );
        workspace.copy();
        assert_eq!(target.sql("select * from stops order by 1"), "1|2\n2|0\n3|NULL\n4|NULL");
        workspace.expect(0, "reconcile");
    }
}

#[test]
fn existing_tables_are_filled_parents_first() {
    let source = Database::with(Engine::Sqlite, &format!("{PORTS}{CALLS}"));
    let target = Database::with(
        Engine::Postgres,
        "create table places (id int primary key); create table stops (id int primary key, place int references places);
         create table notes (id int primary key, stop int references stops)",
    );
    let table = |name, from, columns| {
        format!("[[table]]\nname = '{name}'\nfrom = '{from}'\ncolumns = {{ id = 'id'{columns} }}\n")
    };
    let file = [
        table("notes", "calls", ", stop = 'id'"),
        table("stops", "calls", ", place = '5 - id'"),
        table("places", "ports", ""),
    ];
    let workspace = workspace(&[&source], &target, &file.concat());
    assert!(!workspace.copy().text.contains("publishing"));
    assert_eq!(target.sql("select count(*) from notes"), "4");
}

#[test]
fn a_condition_that_can_fail_meets_only_the_rows_that_are_left() {
    let (source, target) =
        (Database::with(Engine::Sqlite, &format!("{PORTS}{CALLS}")), Database::empty(Engine::Sqlite));
    let workspace = workspace(&[&source], &target, STOPS);
    workspace.add("where = \"p.kind = 'L' and 1 / (c.id - 1) > 0\"").copy();
    assert_eq!(target.sql("select * from stops"), "2|Gotha");
}

#[test]
fn a_joined_table_may_not_come_from_another_source_later() {
    let [calls, ports, other] = [CALLS, PORTS, PORTS].map(|script| Database::with(Engine::Sqlite, script));
    let target = Database::empty(Engine::Sqlite);
    let workspace = workspace(&[&calls, &ports], &target, &STOPS.replace("a.ports", "b.ports"));
    workspace.copy();
    edit(&workspace, &ports.url(), &other.url());
    workspace.expect(1, "run").says(&["from another source"]);
}
