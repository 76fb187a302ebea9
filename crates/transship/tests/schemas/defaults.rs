//! A new row gets the same values in the target as it would in the source.

use super::{assert_all_carried, assert_says, copied};
use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine};

/// Each column's definition, and a condition that its default meets on any engine.
fn columns(engine: Engine) -> Vec<(&'static str, &'static str)> {
    let mut columns = vec![
        ("varchar(20) default 'it''s (new)?'", "= 'it''s (new)?'"),
        ("varchar(20) not null default ''", "= ''"),
        ("varchar(20) default 'NULL'", "= 'NULL'"),
        ("varchar(20) default null", "is null"),
        ("text default ('now()')", "= 'now()'"),
        ("text default ('é''👍')", "= 'é''👍'"),
        ("integer default -7", "= -7"),
        ("integer default (2 + 3)", "= 5"),
        ("bigint default 9223372036854775807", "= 9223372036854775807"),
        ("decimal(6, 2) default -1.50", "= -1.5"),
        ("double precision default 1e-3", "= 0.001"),
        ("boolean default true", "= true"),
        ("boolean not null default false", "= false"),
        ("date default '2020-02-29'", "= '2020-02-29'"),
        ("time default '10:20:30'", "= '10:20:30'"),
        ("date default (current_date)", "> '2020-01-01'"),
        ("timestamp null default current_timestamp", "> '2020-01-01'"),
    ];
    columns.extend(match engine {
        Postgres => vec![
            ("timestamptz default '2020-01-01 02:00+02'", "= '2020-01-01 00:00:00'"),
            ("timestamp default (now() at time zone 'utc')", "> '2020-01-01'"),
            ("timestamp(3) default timezone('UTC', now())", "> '2020-01-01'"),
            ("interval default '90 minutes'", "= '01:30:00'"),
            ("interval default '1 year 1 day'", "= '12 months 1 days 00:00:00'"),
            ("text[] default array[]::text[]", "= '{}'"),
            ("integer[] default '{1,2}'", "= '{1,2}'"),
            ("jsonb not null default '{}'", "is not null"),
            ("bytea default 'ab'", "is not null"),
            ("uuid default gen_random_uuid()", "is not null"),
            ("timestamptz default now()", "> '2020-01-01'"),
            ("char(3) default 'ab'", "= 'ab'"),
        ],
        MySql => vec![
            ("bit(8) default b'101'", "= 5"),
            ("bit(1) default b'1'", "= true"),
            ("enum('a', 'b''c') not null default 'b''c'", "= 'b''c'"),
            ("set('a', 'b') default 'a,b'", "= 'a,b'"),
            ("time default '30:00:00'", "= '30:00:00'"),
            ("bigint unsigned unique default 18446744073709551615", "= '18446744073709551615'"),
            ("year default 2020", "= 2020"),
            ("int(5) zerofill default 12", "= 12"),
            ("json default (json_array())", "is not null"),
            ("datetime(3) default (utc_timestamp())", "> '2020-01-01'"),
            ("bigint default (unix_timestamp())", "> 1600000000"),
        ],
        Sqlite => vec![
            ("text default word", "= 'word'"),
            ("integer default +0x10", "= 16"),
            ("varchar(2) default 'longer'", "= 'longer'"),
            ("decimal(3, 1) default 1.25", "= 1.25"),
            ("text default 12", "= '12'"),
            ("text default (datetime('now'))", "> '2020-01-01'"),
            ("datetime default (datetime('now', 'localtime'))", "> '2020-01-01'"),
            ("datetime default (strftime('%Y-%m-%d %H:%M:%f', 'now'))", "> '2020-01-01'"),
            ("integer default (strftime('%s', 'now'))", "> 1600000000"),
        ],
    });
    columns
}

#[test]
fn defaults_fill_new_rows() {
    for from in Engine::ALL {
        let columns = columns(from);
        let list: String = columns.iter().enumerate().map(|(at, (sql, _))| format!(", c{at} {sql}")).collect();
        let source = Database::with(from, &format!("create table t (id integer{list})"));
        let tests =
            columns.iter().enumerate().map(|(at, (_, test))| format!("case when c{at} {test} then 1 else 0 end"));
        let query = format!("insert into t (id) values (1); select {} from t", tests.collect::<Vec<_>>().join(", "));
        for to in Engine::ALL {
            let (target, said) = copied(&source, to);
            assert_all_carried(&said);
            for (is_met, (sql, _)) in target.sql(&query).split('|').zip(&columns) {
                assert_eq!(is_met, "1", "{from:?} to {to:?}: {sql}");
            }
        }
    }
}

#[test]
fn a_default_that_the_target_cannot_give_is_listed() {
    let mysql =
        "set sql_mode = ''; create table t (a date default '0000-00-00', b timestamp null on update current_timestamp)";
    assert_says(&copied(&Database::with(MySql, mysql), Postgres).1, &["default '0000-00-00' of a", "ON UPDATE"]);
    let postgres =
        "create function pick() returns int language sql as 'select 4'; create table t (a int default pick())";
    for to in Engine::ALL {
        assert_says(&copied(&Database::with(Postgres, postgres), to).1, &["default", "of a on t"]);
    }
}

#[test]
fn numbering_goes_on_after_an_id_of_zero_and_in_an_empty_table() {
    for from in Engine::ALL {
        let (id, setup) = match from {
            Postgres => ("bigserial", "select setval('t_id_seq', 40)"),
            MySql => ("bigint unsigned auto_increment", "alter table t auto_increment = 41"),
            Sqlite => ("integer", "insert into t values (40, 3)"),
        };
        let mode = if from == MySql { "set sql_mode = 'NO_AUTO_VALUE_ON_ZERO';" } else { "" };
        let tables = ["t", "u"].map(|name| format!("create table {name} (id {id} primary key, a integer);")).concat();
        let source = Database::with(from, &format!("{mode} {tables} insert into t values (0, 1); {setup}"));
        for to in Engine::ALL {
            let ids = "insert into t (a) values (2); insert into u (a) values (2);
                select id from t where a < 3 union all select id from u order by 1";
            assert_eq!(copied(&source, to).0.sql(ids), "0\n1\n41", "{from:?} to {to:?}");
        }
    }
}
