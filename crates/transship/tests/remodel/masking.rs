use super::{checks, edit, workspace};
use crate::support::{Database, Engine, Output, Workspace};

const MARKER: &str = "078-05";
const STAFF: &str = "
    create table staff (ssn varchar(11) primary key, badge varchar(11), grade integer);
    insert into staff values ('078-05-1120', '078-05-0001', 1), ('078-05-1121', '078-05-0001', 0)";

#[track_caller]
fn is_masked(workspace: &Workspace, code: i32, words: &str) {
    for words in [words.into(), format!("{words} --json")] {
        let text = workspace.expect(code, &words).text;
        assert!(!text.contains(MARKER), "{words}: {text}");
    }
}

#[test]
fn sensitivity_passes_through_expressions_into_every_message() {
    for engine in Engine::ALL {
        let (source, target) = (Database::with(Engine::Postgres, STAFF), Database::empty(engine));
        let file = "columns.'staff.badge'.sensitive = true
            [[table]]\nname = 'crew'\nfrom = 'staff'\nkey = ['tag']\ncolumns = { tag = 'upper(badge)', part = '10 / grade' }";
        let workspace = workspace(&[&source], &target, file);
        source.sql("update staff set grade = 1");
        is_masked(&workspace, 1, "run");
        source.sql("update staff set grade = 0, badge = ssn where ssn like '%1'");
        is_masked(&workspace, 1, "run");
        is_masked(&workspace, 1, "plan --check");
        edit(&workspace, "10 / grade", "grade");
        workspace.copy();
        target.sql("update crew set part = 9");
        ["verify", "reconcile"].iter().for_each(|command| is_masked(&workspace, 3, command));
        workspace.add("[columns.'crew.tag']\nsensitive = false");
        workspace.expect(3, "verify").says(&[MARKER]);
    }
}

#[test]
fn a_copy_masks_its_samples_and_what_the_target_says() {
    for engine in [Engine::Postgres, Engine::MySql] {
        let source = Database::with(Engine::Sqlite, STAFF);
        let target = Database::with(
            engine,
            "create table staff (ssn varchar(11) primary key, badge varchar(11) unique, grade integer)",
        );
        let workspace = Workspace::new(&source, &target);
        workspace.add("[columns.'staff.badge']\nsensitive = true");
        is_masked(&workspace, 0, "plan");
        is_masked(&workspace, 1, "run");
    }
}

#[test]
fn a_keyed_hash_takes_its_key_from_the_environment_and_keeps_it_there() {
    let source = Database::with(
        Engine::Sqlite,
        "create table t (id integer primary key, q text); insert into t values (1, 'what do ya want for nothing?')",
    );
    let target = Database::empty(Engine::Postgres);
    let file =
        "[[table]]\nname = 't'\nfrom = 't'\nkey = ['id']\ncolumns = { id = 'id', alias = \"hash(q, 'PEPPER')\" }";
    let workspace = workspace(&[&source], &target, file);
    let with_key = |code, words, key| Output::of(code, workspace.command(words).env("PEPPER", key));
    workspace.expect(1, "run").says(&["export PEPPER="]);
    with_key(0, "run", "Jefe");
    // RFC 4231, test case 2.
    assert_eq!(target.sql("select alias from t"), "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    with_key(1, "run", "another").says(&["was loaded before"]);
    let report: serde_json::Value = serde_json::from_str(&with_key(0, "reconcile --json", "Jefe").stdout).unwrap();
    assert!(checks(&report["tables"][0], "not_checked").contains(&"checksum alias".into()));
}

#[test]
fn a_pseudonymised_key_reaches_neither_the_checkpoints_nor_a_servers_message() {
    let script = format!(
        "create table staff (ssn text primary key, f7 text); insert into staff select '078-05' || n, '078-05' from {}; analyze staff",
        Database::numbers(45_000)
    );
    let (source, target) = (Database::with(Engine::Postgres, &script), Database::empty(Engine::Postgres));
    let file = "[[table]]\nname = 'crew'\nfrom = 'staff'\n[table.columns]\nphone = 'trim(f7)'\nsame = 'f7'\nsize = \"custom('ssn::int')\"";
    let workspace = workspace(&[&source], &target, file);
    ["plan", "run"].iter().for_each(|command| is_masked(&workspace, 1, command));
    edit(&workspace, "ssn::int", "length(ssn)");
    ["plan", "run"].iter().for_each(|command| is_masked(&workspace, 0, command));
    assert!(!target.sql("select record from _transship.checkpoints").contains("3037382d3035"));
}
