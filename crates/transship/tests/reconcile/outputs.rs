//! What the four outputs say, and what they never do.

use std::process::Command;

use serde_json::json;

use super::Report;
use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Account, Database, Engine, Workspace};

const MARKER: &str = "7391739173";

fn every_output(workspace: &Workspace, code: i32) -> String {
    let printed =
        ["reconcile --html r.html --junit r.xml", "reconcile --json"].map(|it| workspace.expect(code, it).text);
    [printed.concat(), workspace.read("r.html"), workspace.read("r.xml")].concat()
}

#[test]
fn no_value_leaves_the_databases() {
    let script = format!(
        "create table t (id int primary key, note text, salary bigint); insert into t values (1, '{MARKER}', {MARKER});
        create table people (ssn bigint primary key, age int); insert into people values ({MARKER}, 1), (1{MARKER}, 1)"
    );
    for (from, to) in Engine::routes() {
        let (source, target) = (Database::with(from, &script), Database::with(to, &script));
        target.sql(&format!(
            "update t set note = 'x{MARKER}', salary = salary * 10; delete from people where ssn = {MARKER}"
        ));
        let workspace = Workspace::new(&source, &target);
        assert!(!every_output(&workspace, 3).contains(MARKER), "{from:?} to {to:?}");
        let report = Report(workspace.json(3, "reconcile"));
        assert_eq!(report.blames("people key_match", "sensitive")["keys"], json!([]));
        assert_eq!(report.check("t.salary checksum")["keys"], json!([["1"]]));
    }
}

#[test]
fn a_servers_message_is_withheld() {
    // PostgreSQL quotes the number that it cannot make a float of.
    let table = "create table t (id int primary key, n";
    let source = Database::with(Postgres, &format!("{table} numeric); insert into t values (1, {MARKER}e400)"));
    let target = Database::with(Sqlite, &format!("{table} real); insert into t values (1, 1)"));
    let workspace = Workspace::new(&source, &target);
    assert!(!every_output(&workspace, 4).contains(MARKER));
    let report = Report(workspace.json(4, "reconcile"));
    assert_eq!(report.with("pass"), ["t row_count"]);
    report.blames("t.n checksum", "the source could not compute it");
}

#[test]
fn an_account_needs_only_to_select() {
    let script = "create table a (id int primary key); create table b (id int primary key); insert into a values (1)";
    let (source, target) = (Database::with(MySql, script), Database::with(Postgres, script));
    let (reader, auditor) = (Account::new(&source, "secret"), Account::new(&target, "secret"));
    reader.grant(&format!("select on {}.*", source.name));
    auditor.grant("select on a");
    let report = Report(Workspace::with_urls(&reader.url(), &auditor.url()).json(4, "reconcile"));
    assert_eq!(report.with("not_checked"), ["b row_count"]);
    report.blames("b row_count", "the target's account may not read it");
}

#[test]
fn a_row_too_long_for_mysql_to_hash_does_not_pass() {
    let source = Database::empty(MySql);
    // Computed, so that nothing so large is stored. Forty of them overflow the limit.
    let long = format!("longtext as (repeat('x', {}))", source.sql("select @@max_allowed_packet div 39"));
    let table = |declared: &str| {
        let columns: String = (0..40).map(|at| format!(", c{at} {declared}")).collect();
        format!("create table t (id int primary key {columns}); insert into t (id) values (1)")
    };
    source.sql(&table(&long));
    let report = Report::of(4, &source, &Database::with(Sqlite, &table("text")));
    report.blames("t.c0 checksum", "too long");
}

#[test]
fn reports_are_well_formed_whatever_the_names() {
    let table = r#"create table "<b>&""" (k text primary key)"#;
    let source = Database::with(Sqlite, &format!(r#"{table}; insert into "<b>&""" values ('<script>' || char(27))"#));
    let target = Database::with(Sqlite, table);
    let workspace = Workspace::new(&source, &target);
    let said = workspace.expect(3, "reconcile --html r.html --junit r.xml");
    said.says(&["key match: FAIL (critical)", "keys: (<script>\\u{1b})", "Found differences in 1 table"]);
    let page = workspace.read("r.html");
    assert!(page.contains("Found differences") && page.contains("&#60;script&#62;") && !page.contains("<script"));
    let read = "import sys, xml.etree.ElementTree as x; r = x.parse(sys.argv[1]); \
        print(r.find('testsuite').get('name'), r.getroot().get('failures'), len(r.findall('.//failure')))";
    let parsed = Command::new("python3").args(["-c", read]).arg(workspace.path("r.xml")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&parsed.stdout), "<b>&\" 3 3\n");
}
