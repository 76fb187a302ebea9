//! Awkward values, out to files and back.

use std::fs;

use super::{FORMATS, export};
use crate::support::{Database, Engine, Workspace};

const POSTGRES: &str = r#"
    create table t (id bigint primary key, flag boolean, small smallint, price numeric(10, 2), wide numeric(60, 20),
        mid numeric(18, 4), free numeric, single real, dbl double precision, note text, code varchar(9), raw bytea, day date,
        clock time, wall timestamp, moment timestamptz, uid uuid, doc jsonb, span interval);
    insert into t values
        (-9223372036854775808, true, -32768, -0.05, -1234567890123456789012345678901234567890.00000000000000000001,
            99999999999999.9999, 0.125, 0.1, '-0', E'a,"b";\r\nc\t|', '007', '\x00ff', '0044-03-15 BC', '23:59:59.999999',
            '9999-12-31 23:59:59.999999', '1969-12-31 23:00:00.5-02', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '123', '1 mon 2 days'),
        (9223372036854775807, false, 1, 10.5, 1, -1, 1.000, 'NaN', 'NaN', '', '12', '', '2024-02-29', '00:00', '0001-01-01',
            '2024-01-01', null, '{"a": [1, "é"]}', '-3 hours'),
        (1, null, null, 7, null, null, null, 'Infinity', 5e-324, ' 😀 ', 'NULL', null, null, null, null, null, null, null, null);
    insert into t (id) values (2);
    create table bag (word text); insert into bag values (null), (''), ('a'), ('a'), (' '), (null);
    create table nothing (a int, b text)"#;

const MYSQL: &str = r"
    create table t (id bigint unsigned primary key, flag tinyint(1), price decimal(65, 30), dbl double, note text,
        raw varbinary(9), day date, wall datetime(6), size enum('s', 'm'));
    insert into t values (18446744073709551615, 1, 0.000000000000000000000000000001, 1.7976931348623157e308, 'a\0b', x'00', '1000-01-01',
        '2024-01-01 00:00:00.000001', 's'), (0, 0, -5, 0.1, '', '', null, null, null), (10, null, null, null, null, null, null, null, 'm')";

const SQLITE: &str = "
    create table t (id integer primary key, price numeric(10, 2), dbl real, note text, raw blob, day date);
    insert into t values (1, 10.5, 0.1, '007', x'00ff', '2024-02-29'), (2, 3, 1e300, '', x'', null), (3, null, null, null, null, null)";

#[test]
fn every_engine_gets_its_values_back() {
    let postgres =
        "select * from t order by id; select quote_nullable(word) from bag order by 1; select * from nothing";
    let mysql = "select id, flag, price, dbl, hex(note), hex(raw), day, wall, size from t order by id";
    let sqlite = "select id, quote(price), quote(dbl), quote(note), quote(raw), day from t order by id";
    let cases =
        [(Engine::Postgres, POSTGRES, postgres), (Engine::MySql, MYSQL, mysql), (Engine::Sqlite, SQLITE, sqlite)];
    for ((engine, script, query), format) in cases.into_iter().flat_map(|case| FORMATS.map(|format| (case, format))) {
        let ((source, workspace), target) = (export(engine, script, format), Database::empty(engine));
        let roots = workspace.roots("run");
        workspace.expect(0, "verify");
        workspace.expect(0, "verify --source");
        let back = format!("--from {format}://out --to {}", target.url());
        assert_eq!(workspace.roots(&format!("run {back}")), roots, "{engine:?} {format}");
        workspace.expect(0, &format!("verify {back}"));
        workspace.expect(0, &format!("verify --source {back}"));
        assert_eq!(target.sql(query), source.sql(query), "{engine:?} {format}");

        fs::remove_file(workspace.path(&format!("out/.transship-{format}.db"))).unwrap();
        workspace.expect(0, "verify");
    }
}

#[test]
fn csv_is_written_plainly() {
    let script = r#"create table t (id int primary key, flag boolean, price numeric(6, 2), note text, day date);
        insert into t values (3, null, null, null, null), (1, true, 10.5, '', '2024-03-01'), (2, false, 3, 'a "b"', null),
            (4, null, null, '12', null), (5, null, null, '=1+1', null)"#;
    let (_source, workspace) = export(Engine::Postgres, script, "csv");
    workspace.copy().says(&["t.note has text that begins with ="]);
    let rows = "1,true,10.50,\"\",2024-03-01\n2,false,3.00,\"a \"\"b\"\"\",\n3,,,,\n4,,,\"12\",\n5,,,=1+1,\n";
    assert_eq!(workspace.read("out/t.csv"), format!("id,flag,price,note,day\n{rows}"));
}

#[test]
fn parquet_carries_its_own_types() {
    let ((_source, workspace), target) =
        (export(Engine::Postgres, POSTGRES, "parquet"), Database::empty(Engine::Postgres));
    workspace.copy();
    workspace.expect(0, &format!("run --from parquet://out/t.parquet --to {}", target.url()));
    let types = "select string_agg(format_type(atttypid, atttypmod), ', ' order by attnum) from pg_attribute
        where attrelid = 't'::regclass and attnum > 0";
    assert_eq!(
        target.sql(types).replace(" without time zone", ""),
        "bigint, boolean, smallint, numeric(10,2), numeric(60,20), numeric(18,4), numeric(4,3), real, double precision, text, \
         text, bytea, date, time, timestamp, timestamp with time zone, uuid, jsonb, text"
    );
}

#[test]
fn what_parquet_cannot_hold_is_refused() {
    let script =
        "set sql_mode = ''; create table t (id int primary key, day date); insert into t values (7, '0000-00-00')";
    let (_source, workspace) = export(Engine::MySql, script, "parquet");
    workspace.expect(1, "run").says(&["t.day", "id = 7", "zero_date"]);
    export(Engine::MySql, script, "csv").1.copy();
}

#[test]
fn parquet_from_another_writer_is_read_exactly_or_refused_by_name() {
    let folder = format!("parquet://{}/tests/files/parquet", env!("CARGO_MANIFEST_DIR"));
    let (target, workspace) = (Database::empty(Engine::Postgres), Workspace::empty());
    let run = |code, file| workspace.expect(code, &format!("run --from {folder}/{file}.parquet --to {}", target.url()));
    run(0, "flat");
    assert_eq!(
        target.sql("select * from flat"),
        "18446744073709551615|4294967295|-0.05|2024-03-01 00:00:00.000001|1969-12-31 23:59:59.999+00|01:00:00.5|a|NULL\n\
         NULL|NULL|NULL|NULL|NULL|NULL||NULL"
    );
    run(0, "int96");
    assert_eq!(target.sql("select * from int96"), "9999-12-31 23:59:59.999999");
    run(1, "nested").says(&["nested.parquet", "the column tags is a list"]);
    run(1, "nanoseconds").says(&["the value of at in row 2 has nanoseconds"]);
    workspace.write("cut.parquet", "PAR1");
    workspace.expect(1, "plan --from parquet://cut.parquet --to sqlite://new.db").says(&["a whole Parquet file"]);
}

#[test]
fn a_long_file_is_cut_into_chunks_even_by_a_wide_key() {
    let numbers = Database::numbers(110_000);
    let script = format!("create table t (id numeric(30, 0) primary key); insert into t select n * 2 from {numbers}");
    let (_source, workspace) = export(Engine::Postgres, &script, "csv");
    let roots = workspace.roots("run");
    assert_eq!(workspace.roots("run --from csv://out --to parquet://lake"), roots);
}
