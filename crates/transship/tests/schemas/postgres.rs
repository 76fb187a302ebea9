//! What only a PostgreSQL source has.

use super::{assert_all_carried, assert_rejects, assert_says, copied};
use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

#[test]
fn schemas_are_kept_or_folded_into_the_names_that_clash() {
    let source = Database::with(
        Postgres,
        "create schema north; create schema south;
        create table north.items (id serial primary key); insert into north.items default values;
        create table south.items (id serial primary key, twin int references north.items);
        insert into south.items values (7, 1); create table south.only_here (a int)",
    );
    let (target, said) = copied(&source, Postgres);
    assert_all_carried(&said);
    let indexes = "select schemaname, indexname from pg_indexes where tablename = 'items' order by 1";
    assert_eq!(target.sql(indexes), source.sql(indexes));
    assert_rejects(&target, &["insert into south.items values (8, 2)"]);
    for to in [MySql, Sqlite] {
        let (target, said) = copied(&source, to);
        assert_says(&said, &["south.items is named south_items"]);
        assert_eq!(
            target.sql("select * from south_items; select * from north_items; select * from only_here"),
            "7|1\n1"
        );
        assert_rejects(&target, &["insert into south_items values (8, 2)"]);
    }
}

#[test]
fn partitions_and_children_give_each_row_once() {
    let source = Database::with(
        Postgres,
        "create table kinds (id int primary key); insert into kinds values (1);
        create table logs (id serial, day date, kind int references kinds check (kind < 5), primary key (id, day),
            unique nulls not distinct (day, kind)) partition by range (day);
        create table old partition of logs for values from (minvalue) to ('2020-01-01') partition by hash (day);
        create table old_all partition of old for values with (modulus 1, remainder 0);
        create table rest partition of logs default;
        create index on logs (kind);
        insert into logs (day, kind) values ('2019-01-01', 1), ('2021-01-01', null);
        create table ships (id serial primary key, check (id > 0), constraint low check (id < 9) no inherit);
        create table tugs (power int) inherits (ships);
        insert into ships values (1); insert into tugs values (10, 5)",
    );
    let (target, said) = copied(&source, Postgres);
    assert_all_carried(&said);
    let placed = "select tableoid::regclass::text, id from logs union all select tableoid::regclass::text, id from ships order by 1";
    assert_eq!(target.sql(placed), source.sql(placed));
    assert_rejects(&target, &["insert into logs (day) values ('2021-01-01')", "update logs set kind = 2"]);
    for to in [MySql, Sqlite] {
        let (target, said) = copied(&source, to);
        assert_says(&said, &["partitioning on logs", "inheritance from ships", "NULLS NOT DISTINCT"]);
        assert_eq!(target.sql("select count(*) from logs; select * from ships; select * from tugs"), "2\n1\n10|5");
    }
}

#[test]
fn domains_and_enums_go_on_rejecting_what_they_did() {
    let source = Database::with(
        Postgres,
        "create schema kinds; create type kinds.mood as enum ('up', 'Up', 'it''s ', '🙂');
        create type side as enum ('port', 'starboard');
        create domain positive as numeric(5, 2) not null check (value > 0);
        create domain share as positive default 50 check (value <= 100);
        create table t (id int primary key, part share, rest share, mood kinds.mood default '🙂', side side, sides side[]);
        insert into t values (1, 0.5, 100, 'it''s ', 'port', '{starboard,port}')",
    );
    for to in Engine::ALL {
        let (target, said) = copied(&source, to);
        assert_all_carried(&said);
        target.sql("insert into t (id) values (2)");
        assert_eq!(
            target.sql("select id, mood, side, sides from t where part in (0.5, 50) order by id"),
            "1|it's |port|{starboard,port}\n2|🙂|NULL|NULL"
        );
        let changes = ["part = 0", "rest = 101", "part = null", "mood = 'UP'", "side = 'aft'"];
        assert_rejects(&target, &changes.map(|change| format!("update t set {change}")).each_ref().map(String::as_str));
    }
}

#[test]
fn extensions_come_along_for_the_types_defaults_and_indexes_that_need_them() {
    let source = Database::with(
        Postgres,
        r#"create extension citext; create extension pg_trgm; create extension btree_gist; create extension "uuid-ossp";
        create extension hstore;
        create table t (id uuid default uuid_generate_v4(), names citext[], note text, room int, exclude using gist (room with =));
        create index on t using gin (note gin_trgm_ops)"#,
    );
    let (target, said) = copied(&source, Postgres);
    assert_all_carried(&said);
    assert_eq!(
        target.sql("select extname from pg_extension order by 1"),
        "btree_gist\ncitext\npg_trgm\nplpgsql\nuuid-ossp"
    );
}

#[test]
fn a_shared_sequence_stays_shared_or_is_listed() {
    let source = Database::with(
        Postgres,
        "create sequence tickets start 100 increment 10;
        create table a (id bigint primary key default nextval('tickets'), n int); create table b (like a including all);
        insert into a (n) values (1); insert into b (n) values (1)",
    );
    let ids = "insert into a (n) values (2); insert into b (n) values (2); select max(a.id), max(b.id) from a, b";
    assert_eq!(copied(&source, Postgres).0.sql(ids), "120|130");
    for to in [MySql, Sqlite] {
        let (target, said) = copied(&source, to);
        assert_says(&said, &["sequence public.tickets", "step of 10"]);
        assert_eq!(target.sql(ids), "120|120");
    }
}

#[test]
fn a_table_that_row_level_security_would_filter_is_refused() {
    let source = Database::with(
        Postgres,
        "create table notes (id int primary key); insert into notes values (1), (2);
        alter table notes enable row level security; create policy first_only on notes using (id = 1)",
    );
    let reader = format!("{}_reader", source.name);
    source.sql(&format!("create role {reader} login password 'secret' in role pg_read_all_data"));
    let target = Database::empty(Sqlite);
    let url = source.url().replace("//postgres@", &format!("//{reader}:secret@"));
    Workspace::with_urls(&url, &target.url()).expect(1, "run").says(&["notes", "row-level security"]);
    source.sql(&format!("drop role {reader}"));
    assert!(target.try_sql("select * from notes").is_err());

    let (target, said) = copied(&source, Postgres);
    assert_says(&said, &["policy first_only", "row-level security on notes"]);
    assert_eq!(target.sql("select count(*) from notes"), "2");
}
