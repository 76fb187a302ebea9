use super::{checks, counts, edit, workspace};
use crate::support::{Database, Engine, Workspace};

const LEDGER: &str = "
    create table ledger (id integer primary key, day varchar(10), cents integer, parts integer, state char(1), remark varchar(10));
    insert into ledger values (1, '20240229', 100, 4, 'A', 'fine'), (2, '20230229', 100, 1, 'A', 'no such'), (3, '20240101', 100, 0, 'A', 'zero'),
        (4, '20240101', -5, 1, 'A', 'owed'), (5, '20240101', 900000, 1, 'A', 'large'), (6, 'junk', 1, 1, 'X', 'gone'), (7, '20240101', 1, 1, 'Q', 'odd')";
const ENTRIES: &str = "code_maps.state.pairs = { A = 'open' }
    [[table]]
    name = 'entries'
    from = 'a.ledger'
    where = \"state <> 'X'\"
    key = ['id']
    on_error = 'quarantine'
    rules = [{ check = 'share >= 0', on_fail = 'quarantine' }, { check = 'cents < 100000', on_fail = 'warn' }]
    [table.columns]
    id = 'id'
    day = \"parse_date(day, 'YYYYMMDD')\"
    share = 'round(cents / 100 / parts, 2)'
    state = \"code_map('state', state)\"";

fn quarantined(workspace: &Workspace) -> Vec<serde_json::Value> {
    let text: String =
        workspace.files(".transship/quarantine").iter().map(|it| std::fs::read_to_string(it).unwrap()).collect();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn rows_are_quarantined_whole_and_come_over_once_mended() {
    for engine in Engine::ALL {
        let (source, target) = (Database::with(engine, LEDGER), Database::empty(Engine::Postgres));
        let workspace = workspace(&[&source], &target, ENTRIES);
        workspace.copy().says(&["the rule `cents < 100000` of entries is broken by 1 of the rows"]);
        assert_eq!(counts(&workspace.json(0, "run")["tables"][0]), [7, 2, 1, 0, 4]);
        assert_eq!(target.sql("select * from entries order by 1"), "1|2024-02-29|0.25|open\n5|2024-01-01|9000.00|open");
        let rows = quarantined(&workspace);
        assert_eq!(
            Vec::from_iter(rows.iter().map(|it| it["row"]["remark"].as_str().unwrap())),
            ["no such", "zero", "owed", "odd"]
        );
        assert_eq!(rows[1]["reason"], "in entries.share, there is a division by zero");
        let table = &workspace.json(3, "reconcile")["tables"][0];
        assert_eq!((&table["quarantined"], checks(table, "fail")), (&4.into(), vec!["code_map_coverage state".into()]));

        source.sql("update ledger set day = '20230228' where id = 2");
        edit(&workspace, "A = 'open'", "A = 'open', Q = 'queried'");
        workspace.expect(0, "repair --source --yes");
        assert_eq!(counts(&workspace.json(0, "run")["tables"][0]), [7, 4, 1, 0, 2]);
        assert_eq!(quarantined(&workspace).len(), 2);
        workspace.expect(0, "reconcile");
        source.sql("insert into ledger values (8, 'soon', 1, 1, 'A', 'new')");
        workspace.expect(0, "repair --source --yes");
        assert_eq!(quarantined(&workspace).len(), 3);
    }
}

#[test]
fn by_default_a_row_that_cannot_be_computed_stops_the_run_with_its_key() {
    let (source, target) = (Database::with(Engine::Postgres, LEDGER), Database::empty(Engine::Sqlite));
    for (expression, said) in [
        ("parse_date(day, 'YYYYMMDD')", ["ledger (id = 2), which has (day = 20230229)", "does not parse"]),
        ("cents / parts", ["(id = 3)", "division by zero"]),
        ("cents / 3", ["(id = 1)", "round"]),
        ("cents * 1e36", ["(id = 1)", "overflows"]),
        ("cast(cents as smallint)", ["(id = 5)", "does not fit"]),
        ("code_map('state', state)", ["(state = X)", "no pair"]),
    ] {
        let file =
            format!("code_maps.state.pairs.A = 1\n[[table]]\nname = 't'\nfrom = 'ledger'\ncolumns.it = {expression:?}");
        workspace(&[&source], &target, &file).expect(1, "run").says(&["cannot compute t.it"]).says(&said);
        assert_eq!(target.sql("select count(*) from t"), "0");
        workspace(&[&source], &target, &file).expect(3, "reconcile").says(&["row count: FAIL"]);
    }
    let file = "[[table]]\nname = 't'\nfrom = 'ledger'\ncolumns.it = 'cents'\nrules = [{ check = 'it > 0' }]";
    workspace(&[&source], &target, file).expect(1, "run").says(&["the rule `it > 0` of t is broken", "(id = 4)"]);
}

#[test]
fn plan_shows_rows_before_and_after_with_coverage_and_problems() {
    let (source, target) = (Database::with(Engine::MySql, LEDGER), Database::empty(Engine::Postgres));
    let workspace = workspace(&[&source], &target, ENTRIES);
    workspace.expect(0, "plan").says(&[
        "20240229",
        "2024-02-29",
        "state has a pair for 5 of 6 rows; it has none for 'Q'",
        "1 row would be quarantined",
    ]);
    edit(&workspace, "on_error = 'quarantine'", "");
    let plan = workspace.json(1, "plan --check");
    assert_eq!(plan["tables"][0]["entries"][0]["after"][0], serde_json::json!(["1", "2024-02-29", "0.25", "open"]));
    assert_eq!(plan["problems"].as_array().unwrap().iter().filter(|it| it["action"] == "stop").count(), 3);
}

#[test]
fn a_run_goes_on_after_a_pair_is_added_but_not_after_its_mapping_changes() {
    let numbers = Database::numbers(50_000);
    let script = format!(
        "create table t (id integer primary key, code text); insert into t select n, case n when 49000 then 'Z' else 'A' end from {numbers}; analyze t"
    );
    let (source, target) = (Database::with(Engine::Postgres, &script), Database::empty(Engine::Postgres));
    let entry = |id| {
        format!(
            "[[table]]\nname = 't'\nfrom = 't'\nkey = ['id']\ncolumns = {{ id = '{id}', state = \"code_map('m', code)\" }}\n"
        )
    };
    let workspace = workspace(
        &[&source],
        &target,
        &format!("code_maps.m.pairs = {{ A = 'a' }}\n{}{}", entry("id"), entry("0 - id")),
    );
    edit(&workspace, "A = 'a'", "A = 'a', Z = 'z'");
    let roots = workspace.roots("run");
    workspace.expect(0, "reset --yes");

    edit(&workspace, ", Z = 'z'", "");
    source.sql("update t set code = 'Y' where id = 49000");
    workspace.expect(1, "run --streams 1").says(&["no pair"]);
    assert_ne!(target.sql("select count(*) from t"), "0");
    for (old, new) in [
        ("A = 'a'", "A = 'b'"),
        ("0 - id", "0 - id - 1"),
        ("key = ['id']", "key = ['id']\nrules = [{ check = 'true' }]"),
    ] {
        edit(&workspace, old, new);
        workspace.expect(1, "run").says(&["was loaded before"]);
        edit(&workspace, new, old);
    }
    edit(&workspace, "A = 'a'", "A = 'a', Y = 'z'");
    assert_eq!(workspace.roots("run"), roots);
    edit(&workspace, "Y = 'z'", "Y = 'y'");
    workspace.expect(1, "run").says(&["a code map that it used has changed"]);
    workspace.expect(1, "repair --source --yes").says(&["its mapping has changed"]);
}

#[test]
fn mysqls_odd_dates_and_bytes_are_not_changed_in_passing() {
    let script = "set sql_mode = ''; create table t (id int primary key, day date, raw varbinary(4));
        insert into t values (1, '2024-01-31', 'a'), (2, '2024-02-00', x'61ff'), (3, '0000-00-00', null), (4, '2024-02-01', null)";
    let (source, target) = (Database::with(Engine::MySql, script), Database::empty(Engine::Sqlite));
    let file = "[[table]]\nname = 't'\nfrom = 't'\nwhere = \"day between '2024-01-01' and '2024-01-31' or day > '2024-01-31' and day < '2024-02-01'\"
        columns = { id = 'id', it = \"custom('{0}', raw)\" }";
    let workspace = workspace(&[&source], &target, file);
    workspace.expect(1, "run").says(&["(id = 2)", "not valid UTF-8"]);
    edit(&workspace, "'{0}'", "'hex({0})'");
    workspace.copy();
    assert_eq!(target.sql("select * from t order by 1"), "1|61\n2|61FF");
    workspace.expect(0, "reconcile");
}
