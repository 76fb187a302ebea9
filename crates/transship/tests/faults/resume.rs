//! What a later run makes of an earlier one's checkpoints and receipts.

use std::fs;
use std::path::PathBuf;

use super::{TALLY, parcels};
use crate::support::{Database, Engine, Workspace};

fn segments(workspace: &Workspace) -> Vec<PathBuf> {
    let files = workspace.files(".transship").into_iter();
    files.filter(|path| path.extension().is_some_and(|extension| extension == "segment")).collect()
}

#[test]
fn lost_and_damaged_receipts_are_rebuilt_from_the_source() {
    let (source, target) = (parcels(Engine::Postgres, 45_000), Database::empty(Engine::Sqlite));
    let workspace = Workspace::new(&source, &target);
    let roots = workspace.roots("run");
    let receipt = segments(&workspace)[0].with_file_name("receipt.json");
    let harms: [&dyn Fn() -> std::io::Result<()>; 4] = [
        &|| fs::remove_file(&segments(&workspace)[0]),
        &|| fs::write(&segments(&workspace)[1], "damaged"),
        &|| fs::write(&receipt, "damaged"),
        &|| fs::remove_dir_all(workspace.path(".transship")),
    ];
    for harm in harms {
        harm().unwrap();
        workspace.expect(1, "verify").says(&["transship run"]);
        assert_eq!(workspace.roots("run"), roots);
    }
    assert_eq!(workspace.json(0, "receipt")["tables"][0]["mixed_snapshots"], false);
    workspace.expect(0, "verify");
}

#[test]
fn a_rebuilt_receipt_never_takes_the_targets_word_and_says_when_the_source_has_moved_on() {
    let (source, target) = (parcels(Engine::Sqlite, 10), Database::empty(Engine::Postgres));
    let workspace = Workspace::new(&source, &target);
    workspace.copy();
    target.sql("update parcels set weight = 0 where id = 3");
    source.sql("update parcels set weight = 0 where id = 4");
    fs::remove_dir_all(workspace.path(".transship")).unwrap();
    workspace.expect(0, "run").says(&["have since changed at the source"]);
    assert_eq!(workspace.json(3, "verify")["tables"][0]["changed"], serde_json::json!([["3"], ["4"]]));
}

#[test]
fn a_run_without_receipts_cannot_be_verified_until_a_later_run_makes_them() {
    let (source, target) = (parcels(Engine::Sqlite, 10), Database::empty(Engine::MySql));
    let workspace = Workspace::new(&source, &target);
    workspace.expect(0, "run --no-integrity").says(&["no receipt"]);
    assert!(!workspace.path(".transship").exists());
    assert_eq!(target.sql(TALLY), source.sql(TALLY));
    workspace.expect(4, "verify").says(&["not checked", "transship run"]);
    workspace.copy().says(&["copied without a receipt"]);
}

#[test]
fn a_changed_mapping_or_another_source_is_refused_until_reset() {
    let (source, other) = (parcels(Engine::Sqlite, 10), parcels(Engine::Sqlite, 20));
    for to in Engine::ALL {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        workspace.copy();
        let file = workspace.read("transship.toml");
        workspace.add("[rename.columns]\n'parcels.weight' = 'mass'");
        workspace.expect(1, "run").says(&["have changed", "transship reset"]);
        workspace.write("transship.toml", &file.replace(&source.url(), &other.url()));
        workspace.expect(1, "run").says(&["from another source", "transship reset"]);
        assert_eq!(target.sql(TALLY), source.sql(TALLY));

        workspace.expect(0, "reset parcels --yes");
        workspace.copy();
        assert_eq!(target.sql(TALLY), other.sql(TALLY));
    }
}

#[test]
fn a_table_that_was_emptied_or_dropped_is_not_reported_as_copied() {
    let source = parcels(Engine::Sqlite, 10);
    for to in Engine::ALL {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        for (harm, said) in [("delete from parcels", "has been emptied"), ("drop table parcels", "no longer has it")] {
            workspace.copy();
            target.sql(harm);
            workspace.expect(1, "run").says(&[said, "transship reset"]);
            workspace.expect(0, "reset parcels --yes");
        }
    }
}

#[test]
fn autovacuum_is_paused_until_the_run_that_finishes_the_table() {
    let source =
        Database::with(Engine::MySql, "create table t (id int primary key, v text); insert into t values (1, x'00')");
    let target = Database::empty(Engine::Postgres);
    let (workspace, options) =
        (Workspace::new(&source, &target), "select reloptions from pg_class where relname = 't'");
    workspace.expect(1, "run");
    assert_eq!(target.sql(options), "{autovacuum_enabled=false}");
    source.sql("update t set v = 'mended'");
    workspace.roots("run");
    assert_eq!(target.sql(&format!("{options} and reloptions is not null")), "");
}
