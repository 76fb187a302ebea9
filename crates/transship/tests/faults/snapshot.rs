//! Every stream reads the source at one moment, by whatever means the account has.

use std::sync::Once;

use transship_engine::Event;

use super::Rig;
use crate::support::{Account, Database, Engine, Workspace};

const LEDGERS: &str = "
    create table debits (id integer primary key); create table credits (id integer primary key);
    insert into debits values (1); insert into credits values (1)";

/// Copies while the source gains rows, which must not arrive. Returns the run's notes.
fn copy_during_writes(source: &Database, url: &str) -> String {
    let target = Database::empty(Engine::Postgres);
    let (workspace, written) = (Workspace::with_urls(url, &target.url()), Once::new());
    let observer = &|event: Event| {
        if let Event::Stage("preparing tables") = event {
            written.call_once(|| drop(source.sql("insert into debits values (2); insert into credits values (2)")));
        }
    };
    let summary = Rig { observer, streams: 3, ..Rig::new(&workspace) }.run().unwrap();
    assert_eq!(source.sql("select count(*) from debits"), "2");
    assert_eq!(target.sql("select * from debits union all select * from credits"), "1\n1", "{:?}", source.engine);
    format!("{:?}", summary.notes)
}

#[test]
fn rows_written_during_a_run_do_not_arrive() {
    for from in Engine::ALL {
        let source = Database::with(from, LEDGERS);
        if from == Engine::Sqlite {
            source.sql("pragma journal_mode = wal");
        }
        assert_eq!(copy_during_writes(&source, &source.url()), "[]");
    }
}

#[test]
fn without_the_global_lock_tables_are_locked_and_without_that_one_connection_reads() {
    for (privileges, is_alone) in [("select, lock tables", false), ("select", true)] {
        let source = Database::with(Engine::MySql, LEDGERS);
        let account = Account::new(&source, "secret");
        account.grant(&format!("{privileges} on {}.*", source.name));
        let notes = copy_during_writes(&source, &account.url());
        assert_eq!(notes.contains("read on one connection"), is_alone, "{notes}");
    }
}

#[test]
fn a_table_outside_the_snapshot_is_warned_of() {
    let source = Database::with(Engine::MySql, "create table logs (id integer) engine = MyISAM");
    Workspace::new(&source, &Database::empty(Engine::Sqlite)).copy().says(&["Warnings", "logs", "MyISAM"]);
}
