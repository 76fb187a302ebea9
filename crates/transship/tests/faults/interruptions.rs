//! Processes, connections and servers that really end in the middle of a run.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::time::Duration;

use tempfile::TempDir;
use transship_engine::{Event, Job};

use super::{Rig, TALLY, parcels, roots};
use crate::support::{Database, Engine, Output, Workspace};

/// A run under nohup, on one stream, held back by the rate limit. It is killed when this is dropped.
struct SlowRun(Child);

impl SlowRun {
    fn start(workspace: &Workspace, rows_per_second: u32) -> Self {
        let limit = format!("max_rows_per_second = {rows_per_second}\n[target]");
        workspace.write("slow.toml", &workspace.read("transship.toml").replace("[target]", &limit));
        let mut command = Command::new("nohup");
        command.args([env!("CARGO_BIN_EXE_transship"), "run", "-f", "slow.toml", "--streams", "1"]);
        command.current_dir(workspace.path("")).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut run = Self(command.spawn().unwrap());
        assert!(BufReader::new(run.0.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap() == "copying"));
        run
    }

    fn signal(&self, name: &str) {
        Output::of(0, Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]));
    }
}

impl Drop for SlowRun {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_killed_run_resumes_on_other_streams_and_says_that_its_snapshot_is_newer() {
    let source = parcels(Engine::Postgres, 100_000);
    let clean = Workspace::new(&source, &Database::empty(Engine::Sqlite)).roots("run");
    for to in Engine::ALL {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        let run = SlowRun::start(&workspace, 10_000);
        while workspace.json(0, "status")["tables"][0]["chunks_done"] == 0 {
            std::thread::sleep(Duration::from_millis(100));
        }
        drop(run);
        assert_eq!(workspace.json(0, "status")["tables"][0]["stage"], "loading");
        workspace.expect(4, "verify").says(&["its load is not finished"]);

        workspace.expect(0, "run --streams 3").says(&["newer snapshot", "verify --source", &clean[0]]);
        assert_eq!(target.sql(TALLY), source.sql(TALLY), "{to:?}");
        assert_eq!(workspace.json(0, "receipt")["tables"][0]["mixed_snapshots"], true);
        workspace.expect(0, "verify");
    }
}

#[test]
fn a_run_outlasts_a_hangup_keeps_a_second_out_and_says_how_to_resume_at_ctrl_c() {
    let source = parcels(Engine::Postgres, 1000);
    for to in Engine::ALL {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        let mut run = SlowRun::start(&workspace, 1);
        run.signal("HUP");
        workspace.expect(1, "run").says(&["another run is working on this target", "transship status"]);

        run.signal("INT");
        let mut said = String::new();
        run.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        assert!(said.contains("Run the same command again to resume"), "{said}");
        assert_eq!(run.0.wait().unwrap().code(), Some(1));
        workspace.copy();
        assert_eq!(target.sql(TALLY), source.sql(TALLY), "{to:?}");
    }
}

/// Ends every other session on the database.
fn kill_sessions(database: &Database) {
    if database.engine == Engine::Postgres {
        database.sql(
            "select pg_terminate_backend(pid, 60000) from pg_stat_activity
            where datname = current_database() and pid <> pg_backend_pid()",
        );
    } else {
        let others = "select id from information_schema.processlist where db = database() and id <> connection_id()";
        database.sql(others).lines().for_each(|id| drop(database.try_sql(&format!("kill {id}"))));
    }
}

#[test]
fn connections_that_a_server_kills_are_made_again() {
    for (from, to) in [(Engine::Postgres, Engine::MySql), (Engine::MySql, Engine::Postgres)] {
        let source = parcels(from, 45_000);
        for kills_source in [false, true] {
            let target = Database::empty(to);
            let (workspace, killed, retried) = (Workspace::new(&source, &target), Once::new(), Once::new());
            let observer = &|event: Event| match event {
                Event::Advance { .. } => {
                    killed.call_once(|| kill_sessions(if kills_source { &source } else { &target }))
                }
                Event::Retry { .. } => retried.call_once(|| {}),
                _ => {}
            };
            let summary = Rig { observer, streams: 2, ..Rig::new(&workspace) }.run().unwrap();
            assert!(retried.is_completed());
            assert!(kills_source || !summary.mixed_snapshots, "the snapshot of {from:?} was given up");
            assert_eq!(target.sql(TALLY), source.sql(TALLY), "{from:?} to {to:?}");
            workspace.expect(0, "verify");
        }
    }
}

/// A pair of servers that no other test uses.
struct Servers(TempDir);

impl Servers {
    fn script(&self, action: &str) -> Command {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/servers"));
        command.arg(action).arg(self.0.path()).env("TLS", "off");
        command
    }

    fn port(&self, server: &str) -> String {
        std::fs::read_to_string(self.0.path().join(format!("{server}.port"))).unwrap().trim().into()
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        let _ = self.script("stop").status();
    }
}

#[test]
fn a_run_outlasts_a_restart_of_its_servers() {
    let servers = Servers(TempDir::new().unwrap());
    Output::of(0, &mut servers.script("start"));
    // Without LOAD DATA, as MySQL is by default, the rows go by INSERTs until the restart.
    let mut client = Command::new("mariadb");
    client.args(["--no-defaults", "-uroot", "-h127.0.0.1", "-P", &servers.port("mysql"), "-e"]);
    client.arg("create database if not exists new; set global local_infile = 0");
    let postgres = format!("postgres://postgres@127.0.0.1:{}/postgres", servers.port("postgres"));
    let mysql = format!("mysql://root@127.0.0.1:{}/new", servers.port("mysql"));

    let (source, copy) = (parcels(Engine::Sqlite, 45_000), Database::empty(Engine::Sqlite));
    let clean = Workspace::new(&source, &copy).roots("run");
    for (from, to) in [(&source.url(), &postgres), (&postgres, &mysql)] {
        let (workspace, stopped, started) = (Workspace::with_urls(from, to), Once::new(), Once::new());
        Output::of(0, &mut client);
        let observer = &|event: Event| match event {
            Event::Advance { .. } => stopped.call_once(|| drop(Output::of(0, &mut servers.script("stop")))),
            // Not at the first retry, so that one finds the servers gone.
            Event::Retry { after, .. } if after > Job::BACKOFF => {
                started.call_once(|| drop(Output::of(0, &mut servers.script("start"))))
            }
            _ => {}
        };
        let summary = Rig { observer, streams: 2, backoff: Job::BACKOFF, ..Rig::new(&workspace) }.run().unwrap();
        assert_eq!(roots(&summary), clean);
        workspace.expect(0, "verify");
    }
}
