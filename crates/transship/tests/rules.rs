//! The file's rules: what becomes of refused values, chosen types, and new names.

use serde_json::json;

use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

/// A column `v` whose row 2 the target cannot hold.
struct Trouble {
    key: &'static str,
    route: (Engine, Engine),
    declared: &'static str,
    good: &'static str,
    bad: &'static str,
    stripped: Option<&'static str>,
}

const fn trouble(key: &'static str, route: (Engine, Engine), [declared, good, bad]: [&'static str; 3]) -> Trouble {
    Trouble { key, route, declared, good, bad, stripped: None }
}

const TROUBLES: [Trouble; 6] = [
    trouble("zero_date", (MySql, Postgres), ["date", "2020-01-02", "'2020-00-00'"]),
    Trouble { stripped: Some("ab"), ..trouble("nul", (MySql, Postgres), ["text", "fine", r"'a\0b'"]) },
    Trouble {
        stripped: Some("ab"),
        ..trouble("invalid_utf8", (Sqlite, MySql), ["text", "fine", "cast(x'61ff62' as text)"])
    },
    trouble("nan", (Postgres, Sqlite), ["real", "1.5", "'NaN'"]),
    trouble("nan", (Postgres, MySql), ["double precision", "1.5", "'Infinity'"]),
    trouble("misfit", (Postgres, MySql), ["date", "2020-01-02", "'0044-03-15 BC'"]),
];

#[test]
fn each_fault_is_refused_and_then_settled_by_each_action() {
    for Trouble { key, route: (from, to), declared, good, bad, stripped } in TROUBLES {
        let mode = if from == MySql { "set sql_mode = '';" } else { "" };
        let script = format!(
            "{mode} create table t (id integer primary key, v {declared} not null); insert into t values (1, '{good}'), (2, {bad})"
        );
        let source = Database::with(from, &script);
        let mut actions = vec![
            ("\"null\"".into(), "\n2|NULL".into()),
            (format!("{{ value = \"{good}\" }}"), format!("\n2|{good}")),
            ("\"quarantine\"".into(), String::new()),
        ];
        actions.extend(stripped.map(|rest| ("\"strip\"".to_string(), format!("\n2|{rest}"))));
        let headings = ["[columns.\"t.v\"]".into(), format!("[types.\"{declared}\"]")];
        for ((action, second_row), heading) in actions.into_iter().zip(headings.iter().cycle()) {
            let target = Database::empty(to);
            let workspace = Workspace::new(&source, &target);
            workspace.expect(1, "run").says(&["t.v", "id = 2", "[columns.\"t.v\"]", &format!("{key} = ")]);
            workspace
                .add(&format!("{heading}\n{key} = {action}"))
                .copy()
                .says(&[&format!("t.v: 1 value by {key} = {action}")]);
            assert_eq!(target.sql("select * from t order by id"), format!("1|{good}{second_row}"), "{key} = {action}");
            let takes_null = target.try_sql("insert into t values (3, null)").is_ok();
            assert_eq!(takes_null, action == "\"null\"", "{key} = {action}");
        }
    }
}

#[test]
fn a_quarantined_row_is_kept_whole_in_a_file() {
    let source = Database::with(
        MySql,
        r"create table t (id int primary key, a text, b text); insert into t values (7, '\0', 'beside')",
    );
    let target = Database::empty(Postgres);
    let workspace = Workspace::new(&source, &target);
    let table = &workspace.add("[columns.\"*\"]\nnul = \"quarantine\"").json(0, "run")["tables"][0];
    assert_eq!(json!([table["rows"], table["quarantined"]]), json!([0, 1]));
    let mut files = std::fs::read_dir(workspace.path(table["quarantine"].as_str().unwrap())).unwrap();
    assert!(std::fs::read_to_string(files.next().unwrap().unwrap().path()).unwrap().contains("beside"));
}

#[test]
fn a_new_rule_resumes_and_a_used_rule_cannot_change() {
    let script = format!(
        "create table t (id integer primary key, x float8 not null);
        insert into t select n, case when n > 44990 then 'NaN' else 0.5::float8 end from {}; analyze",
        Database::numbers(45_000)
    );
    let source = Database::with(Postgres, &script);
    for to in [MySql, Sqlite] {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        workspace.expect(1, "run --streams 1");
        target.sql("update t set x = 7 where id = 1");
        let without_rule = workspace.read("transship.toml");
        workspace.add("[columns.\"t.x\"]\nnan = \"null\"").expect(0, "run").says(&["10 values by nan"]);
        assert_eq!(target.sql("select count(*), count(x), count(case when x = 7 then 1 end) from t"), "45000|44990|1");
        assert_eq!(workspace.json(3, "verify")["tables"][0]["changed"], json!([["1"]]));

        workspace.write("transship.toml", &without_rule);
        workspace.add("[columns.\"t.x\"]\nnan = { value = 0 }").expect(1, "run").says(&["nan = \"null\"", "reset"]);
    }
}

#[test]
fn a_rule_that_changes_nothing_leaves_not_null_in_place() {
    let source = Database::with(
        Sqlite,
        "create table t (id integer primary key, a text not null default 'x'); insert into t values (1, 'a')",
    );
    for to in Engine::ALL {
        let target = Database::empty(to);
        Workspace::new(&source, &target).add("[columns.\"t.*\"]\nmisfit = \"null\"").copy();
        assert!(target.try_sql("insert into t values (2, null)").is_err(), "{to:?}");
        assert_eq!(target.sql("insert into t (id) values (3); select a from t where id = 3"), "x");
    }
}

#[test]
fn plan_check_finds_every_refusal_and_its_lines_work() {
    let source = Database::with(
        MySql,
        r#"set sql_mode = '';
        create table a (day date primary key, e enum('x'), `odd "name".*` text);
        insert into a values ('0000-00-00', 'x', ''), ('2020-01-01', 'y', ''), ('2020-01-02', 'x', '\0');
        create table b (id int primary key, at datetime not null, t text charset ascii);
        insert into b values (1, 0, '\0'), (2, 0, _ascii x'61ff00')"#,
    );
    let target = Database::empty(Postgres);
    let workspace = Workspace::new(&source, &target);
    let said = workspace.expect(1, "plan --check").stdout;
    let lines = said.split_once("Add these to the migration file:").unwrap().1;
    assert_eq!(lines.matches("[columns.").count(), 5, "{said}");
    workspace.add(lines).expect(0, "plan --check");
    workspace.copy();
    assert_eq!(target.sql("select count(*) from a; select count(*), count(at) from b"), "1\n2|0");
}

#[test]
fn a_chosen_type_takes_only_what_it_holds_exactly() {
    let script = "create table t (id integer primary key, code varchar(9), price decimal(8, 3), name varchar(9));
        insert into t values (1, '12', 1.25, 'abc'), (2, '007', 1.255, 'abcd')";
    for (from, to) in Engine::routes() {
        let (source, target) = (Database::with(from, script), Database::empty(to));
        let workspace = Workspace::new(&source, &target);
        workspace.add("[columns]\n\"t.code\".type = \"integer\"\n\"t.price\".type = \"decimal(5, 2)\"\n\"t.name\".type = \"varchar(3)\"");
        workspace.expect(1, "run").says(&["id = 2"]);
        workspace.add("\"t.*\".misfit = \"null\"").copy();
        assert_eq!(target.sql("select * from t order by id"), "1|12|1.25|abc\n2|NULL|NULL|NULL", "{from:?} to {to:?}");
    }
}

#[test]
fn a_rule_that_cannot_work_is_refused_before_anything_is_written() {
    let source = Database::with(Sqlite, "create table t (id integer primary key, day date)");
    let rules = [
        ("[columns.\"t.dya\"]\nomit = true", "t.day"),
        ("[types.datetime]\nzero_date = \"null\"", "matches nothing"),
        ("[rename.tables]\nT = \"u\"", "Did you mean \"t\""),
        ("[columns.\"t.day\"]\nzero_date = { value = \"soon\" }", "zero_date rule for t.day"),
        ("[columns.\"t.day\"]\nzero_date = \"strip\"", "strip"),
        ("[columns.\"t.*\"]\nomit = true", "no columns"),
    ];
    let target = Database::empty(Postgres);
    for (rule, phrase) in rules {
        Workspace::new(&source, &target).add(rule).expect(1, "run").says(&[phrase]);
    }
    assert!(target.try_sql("select * from t").is_err());
}

#[test]
fn new_names_reach_keys_and_checks_and_omitted_columns_take_theirs_along() {
    let script = r#"create table "ShipOwner" ("OwnerID" integer primary key, "Secret" integer, check ("Secret" > 0));
        create table "HTTPLog" ("ownerId" integer, "Size" integer, "Secret" integer unique, check ("Size" > 0),
            foreign key ("ownerId") references "ShipOwner" ("OwnerID"));
        create table "Scratch" (a integer);
        insert into "ShipOwner" values (1, 2); insert into "HTTPLog" values (1, 3, 4)"#;
    let rules = "names = \"snake\"\nexclude = [\"Scr*\"]\n[rename]\ntables.ShipOwner = \"Owners\"\n\
        columns.\"HTTPLog.Size\" = \"bytes\"\n[columns.\"*.Secret\"]\nomit = true";
    for (from, to) in Engine::routes() {
        let spell = |engine, sql: &str| if engine == MySql { sql.replace('"', "`") } else { sql.into() };
        let (source, target) = (Database::with(from, &spell(from, script)), Database::empty(to));
        Workspace::new(&source, &target).add(rules).copy().says(&["column Secret on HTTPLog", "check"]);
        assert_eq!(
            target.sql(&spell(to, "select * from \"Owners\" join http_log using (owner_id) where bytes = 3")),
            "1|3"
        );
        let enforce = if to == Sqlite { "pragma foreign_keys = on;" } else { "" };
        for statement in
            ["insert into http_log values (1, 0)", "insert into http_log values (9, 1)", "select * from scratch"]
        {
            assert!(target.try_sql(&format!("{enforce} {statement}")).is_err(), "{from:?} to {to:?}: {statement}");
        }
    }
}

#[test]
fn schemas_are_renamed_folded_or_left_out() {
    let source = Database::with(
        Postgres,
        r#"create schema "Sales"; create schema old; create schema junk;
        create table "Sales"."Big Orders" ("ID" serial primary key); create table old.t (a int); create table junk.t (a int)"#,
    );
    let target = Database::empty(Postgres);
    Workspace::new(&source, &target)
        .add("names = \"lower\"\nexclude = [\"junk.*\"]\n[rename.schemas]\nold = \"public\"")
        .copy();
    let tables = "select schemaname, tablename from pg_tables where schemaname !~ '^(pg_|_|information)' order by 1";
    assert_eq!(target.sql(tables), "public|t\nsales|big orders");
    assert_eq!(target.sql("insert into sales.\"big orders\" default values returning id"), "1");
}
