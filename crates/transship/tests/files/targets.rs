//! A folder as a target: tampering, repair, resuming, and the files that are not the migration's.

use std::fs;

use serde_json::json;

use super::{FORMATS, export};
use crate::support::{Database, Engine, Workspace};

const SHOP: &str = "create table t (id int primary key, price numeric(6, 2), dbl double precision, note text);
    insert into t values (1, 1.5, '-0', 'a'), (2, 2, 'NaN', ''), (3, 3, 3, null), (4, 4, 4, 'd'), (5, 5, 5, 'e');
    create table u (word text); insert into u values ('x')";

fn names(workspace: &Workspace) -> Vec<String> {
    workspace.files("out").iter().map(|path| path.file_name().unwrap().display().to_string()).collect()
}

#[test]
fn an_edited_csv_is_named_by_key_and_repaired() {
    let (_source, workspace) = export(Engine::Postgres, SHOP, "csv");
    workspace.copy();
    let written = workspace.read("out/t.csv");
    let edited =
        written.replace("1.50", "1.501").replace("\"\"", "").replace("3,3.00,3.0,\n", "").replace("4.0,", "x,");
    workspace.write("out/t.csv", &(edited + "9,9,9,z\n"));
    workspace.expect(0, "run");
    let report = &workspace.json(3, "verify")["tables"][0];
    let found = json!([report["changed"], report["missing"], report["extra"]]);
    assert_eq!(found, json!([[["1"], ["2"], ["4"]], [["3"]], [["9"]]]));
    workspace.write("out/u.csv", "word\ny\n");
    workspace.expect(0, "repair --yes");
    assert_eq!([workspace.read("out/t.csv"), workspace.read("out/u.csv")], [&written, "word\nx\n"]);

    for added in ["5,5.00,5.0,e\n", ",,,\n", "05,5,5,e\n"] {
        workspace.write("out/t.csv", &format!("{written}{added}"));
        workspace.expect(3, "verify");
        workspace.expect(0, "repair --yes");
        assert_eq!(workspace.read("out/t.csv"), written);
    }
    workspace.write("out/t.csv", &written.replace('\n', "\r\n").replace(',', ";"));
    workspace.expect(0, "verify");
}

#[test]
fn a_replaced_parquet_file_is_named_by_key_and_repaired() {
    let (_source, workspace) = export(Engine::Postgres, SHOP, "parquet");
    let edits = "update t set note = 'z' where id = 1; update t set id = 9 where id = 3";
    let (_other, forgery) = export(Engine::Postgres, &format!("{SHOP}; {edits}"), "parquet");
    workspace.copy();
    forgery.copy();
    fs::copy(forgery.path("out/t.parquet"), workspace.path("out/t.parquet")).unwrap();
    let report = &workspace.json(3, "verify")["tables"][0];
    assert_eq!(json!([report["changed"], report["missing"], report["extra"]]), json!([[["1"]], [["3"]], [["9"]]]));
    workspace.expect(0, "repair --yes");
    workspace.expect(0, "verify");
}

#[test]
fn files_follow_the_source_come_back_and_go_with_a_reset() {
    for format in FORMATS {
        let (source, workspace) = export(Engine::Postgres, SHOP, format);
        workspace.expect(0, "plan");
        assert!(!workspace.path("out").exists());
        workspace.copy();
        source.sql("update t set price = 0 where id = 2; delete from t where id = 3");
        workspace.expect(0, "repair --source --yes");
        workspace.expect(0, "verify");

        fs::remove_file(workspace.path(&format!("out/t.{format}"))).unwrap();
        workspace.expect(3, "verify");
        workspace.copy();

        workspace.write("out/mine.txt", "");
        workspace.expect(0, "reset t --yes");
        assert_eq!(names(&workspace), [format!(".transship-{format}.db"), "mine.txt".into(), format!("u.{format}")]);
        workspace.expect(0, "reset --yes");
        assert_eq!(names(&workspace), ["mine.txt"]);
        workspace.copy();
    }
}

#[test]
fn a_stopped_run_shows_no_file_and_resumes() {
    let script = format!(
        "create table t (id int primary key, note text); insert into t select n, 'a' from {};
         update t set note = cast(x'ff' as text) where id = 44000",
        Database::numbers(45_000)
    );
    let (_source, workspace) = export(Engine::Sqlite, &script, "csv");
    workspace.expect(1, "run --streams 1").says(&["t.note", "id = 44000"]);
    assert_eq!(names(&workspace), [".transship-csv.db"]);
    assert_eq!(workspace.json(0, "status")["tables"][0]["rows"], 40_000);
    workspace.add("[columns.'t.note']\ninvalid_utf8 = 'null'").copy();
    assert_eq!(workspace.read("out/t.csv").lines().count(), 45_001);
}

#[test]
fn a_file_of_someone_elses_is_left_alone() {
    let (_source, workspace) = export(Engine::Postgres, SHOP, "csv");
    fs::create_dir(workspace.path("out")).unwrap();
    workspace.write("out/t.csv", "mine\n");
    workspace.expect(1, "run").says(&["t.csv", "did not write it"]);
    workspace.expect(0, "reset --yes");
    assert_eq!(workspace.read("out/t.csv"), "mine\n");
    workspace.expect(1, "run --from csv://out/t.csv --to csv://out").says(&["did not write it"]);
    workspace.expect(1, "run --from csv://out --to csv://out/").says(&["the same database"]);
    workspace.expect(1, "run --from csv://out --to csv://new.csv").says(&["a target is a folder"]);
}

#[test]
fn a_tables_name_cannot_lead_out_of_the_folder() {
    let (_source, workspace) = export(Engine::Sqlite, "create table \"../t\" (a int)", "csv");
    workspace.expect(1, "run").says(&["cannot be a file's name", "[rename.tables]"]);
}
