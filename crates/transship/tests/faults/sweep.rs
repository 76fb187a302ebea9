//! Fails the first call, then the second, and so on, and compares each outcome with a clean run's.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use transship_engine::Summary;

use super::faulty::{Fault, Faulty, Fuse};
use super::{Rig, roots};
use crate::support::{Database, Engine, Workspace};

/// `visits` has no key, so nothing but the checkpoints keeps its rows from being doubled.
const SOURCE: &str = "
    create table ports (id integer not null primary key, name varchar(9) unique, hub integer references ports (id));
    create table visits (page varchar(9) check (page <> ''));
    insert into ports values (1, 'Bergen', 2), (2, 'Cork', null);
    insert into visits values ('home'), ('home')";

struct Scenario {
    /// What the target holds before the run.
    before: &'static str,
    file: &'static str,
    rows: &'static str,
}

const CREATED: Scenario = Scenario { before: "", file: "", rows: "1|Bergen|2\n2|Cork|NULL\nhome\nhome\n" };
const STAGED: Scenario = Scenario {
    before: "create table ports (id integer not null primary key, name varchar(9), hub integer);
        create table visits (page varchar(9));
        insert into ports values (1, 'old', null), (3, 'own', null); insert into visits values ('old');",
    file: "include = ['ports']\nexisting = 'upsert'\n[[copy]]\nsource = 'old'\ninclude = ['visits']\nexisting = 'replace'",
    rows: "1|Bergen|2\n2|Cork|NULL\n3|own|NULL\nhome\nhome\n",
};
const APPENDED: Scenario = Scenario {
    before: "create table ports (id integer, name text, hub integer);
        create table visits (page varchar(9)); insert into visits values ('old');",
    file: "include = ['visits']\nexisting = 'append'",
    rows: "home\nhome\nold\n",
};

struct Bench<'a> {
    scenario: &'a Scenario,
    target: Database,
    workspace: Workspace,
    _source: Database,
}

impl<'a> Bench<'a> {
    fn new(engine: Engine, scenario: &'a Scenario) -> Self {
        let (source, target) = (Database::with(Engine::Sqlite, SOURCE), Database::with(engine, scenario.before));
        let plain = if engine == Engine::Sqlite { "" } else { "?sslmode=disable" };
        let workspace = Workspace::with_urls(&source.url(), &(target.url() + plain));
        workspace.add(scenario.file);
        Self { scenario, target, workspace, _source: source }
    }

    /// The rows, every table and constraint, the notes and the roots. The target is then put back as it was.
    fn outcome(&self, summary: &Summary) -> String {
        let (schema, clear) = match self.target.engine {
            Engine::Postgres => (
                "select relname from pg_class where relnamespace::regnamespace::text in ('public', '_transship') order by 1;
                select pg_get_constraintdef(oid) from pg_constraint where connamespace = 'public'::regnamespace order by 1",
                "drop schema _transship cascade",
            ),
            Engine::MySql => {
                ("show tables; show create table ports; show create table visits", "drop table _transship_checkpoints")
            }
            Engine::Sqlite => ("select name, sql from sqlite_schema order by 1", "drop table _transship_checkpoints"),
        };
        let found = self.target.sql(&format!(
            "select * from ports order by 1; select * from visits order by 1; {schema};
            {clear}; drop table ports; drop table visits; {}",
            self.scenario.before
        ));
        assert!(found.starts_with(self.scenario.rows), "{found}");
        std::fs::remove_dir_all(self.workspace.path(".transship")).unwrap();
        format!("{found}\n{:?}\n{:?}", summary.notes, roots(summary))
    }

    /// `trial` fails the call that the fuse fires on, and gives the summary of the run that finishes.
    fn sweep(&self, name: &str, trial: impl Fn(Arc<Fuse>) -> transship_engine::Result<Summary>) {
        let clean = self.outcome(&Rig::new(&self.workspace).run().unwrap());
        for at in 1.. {
            let fuse = Fuse::new(at);
            let summary = trial(fuse.clone()).unwrap_or_else(|error| panic!("{name} at call {at}: {error}"));
            assert_eq!(self.outcome(&summary), clean, "{name} at call {at}");
            if !fuse.has_fired() {
                return assert!(at > 3, "{name} never fired");
            }
        }
    }

    fn sweep_target(&self, fault: Fault) {
        self.sweep(&format!("{fault:?}"), |fuse| {
            let connector = Faulty { fault, fuse, snapshots: 0.into() };
            let first = Rig { connector: &connector, ..Rig::new(&self.workspace) }.run();
            assert_eq!(connector.snapshots.load(Relaxed), 1, "the snapshot was given up");
            if fault.is_transient() || !connector.fuse.has_fired() {
                return first;
            }
            assert!(first.is_err(), "{fault:?} went unnoticed");
            Rig::new(&self.workspace).run()
        });
    }

    fn sweep_store(&self) {
        self.sweep("the store", |fuse| {
            let (rig, guard) = (Rig::new(&self.workspace), fuse.clone());
            let full = move || if guard.fires() { Err(std::io::ErrorKind::StorageFull.into()) } else { Ok(()) };
            let first = Rig { store: rig.store.clone().guarded(Arc::new(full)), ..rig }.run();
            assert_eq!(first.is_err(), fuse.has_fired());
            let summary = Rig::new(&self.workspace).run();
            self.workspace.expect(0, "verify");
            summary
        });
    }
}

fn sweep(engine: Engine, scenario: &Scenario) {
    let bench = Bench::new(engine, scenario);
    for fault in [Fault::Dropped, Fault::LostReply, Fault::DiskFull, Fault::Crash] {
        bench.sweep_target(fault);
    }
    bench.sweep_store();
}

#[test]
fn created_tables_in_postgres() {
    sweep(Engine::Postgres, &CREATED);
}

#[test]
fn created_tables_in_mysql() {
    sweep(Engine::MySql, &CREATED);
}

#[test]
fn created_tables_in_sqlite() {
    sweep(Engine::Sqlite, &CREATED);
}

#[test]
fn upsert_and_replace_in_postgres() {
    sweep(Engine::Postgres, &STAGED);
}

#[test]
fn upsert_and_replace_in_mysql() {
    sweep(Engine::MySql, &STAGED);
}

#[test]
fn upsert_and_replace_in_sqlite() {
    sweep(Engine::Sqlite, &STAGED);
}

#[test]
fn a_commit_that_lands_during_the_retry_is_not_repeated() {
    for engine in [Engine::Postgres, Engine::MySql] {
        Bench::new(engine, &CREATED).sweep_target(Fault::LateCommit);
    }
}

#[test]
fn an_append_whose_commit_is_not_heard_of_is_not_doubled() {
    for engine in Engine::ALL {
        let bench = Bench::new(engine, &APPENDED);
        bench.sweep_target(Fault::LostReply);
        bench.sweep_target(Fault::Crash);
    }
}
