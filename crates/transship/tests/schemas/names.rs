//! Names stay names, and one that the target cannot have is refused.

use super::{assert_all_carried, assert_rejects, copied};
use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

fn quoted(engine: Engine, name: &str) -> String {
    let mark = if engine == MySql { "`" } else { "\"" };
    format!("{mark}{}{mark}", name.replace(mark, &mark.repeat(2)))
}

#[test]
fn odd_names_arrive_with_their_constraints() {
    let names = ["Order", "a b.c", "q\"'`q", r"back\\slash\n", "x); drop table t; --", "/* $1 ? %s é中"];
    for from in Engine::ALL {
        let create = |(at, name): (usize, &&str)| {
            let [own, other, index, check] = ["", " 2", " by", " ok"].map(|end| quoted(from, &format!("{name}{end}")));
            let id = ["serial", "integer auto_increment", "integer"][from as usize];
            let parent = quoted(from, names[at.saturating_sub(1)]);
            format!(
                "create table {own} ({own} {id} primary key, {other} integer, n integer,
                    foreign key (n) references {parent} ({parent}), constraint {check} check ({other} > 0));
                create unique index {index} on {own} ({other}); insert into {own} ({other}, n) values (5, 1);\n"
            )
        };
        let source = Database::with(from, &names.iter().enumerate().map(create).collect::<String>());
        for to in Engine::ALL {
            let (target, said) = copied(&source, to);
            assert_all_carried(&said);
            for name in names {
                let [own, other] = [name, &format!("{name} 2")].map(|name| quoted(to, name));
                let insert = |values| format!("insert into {own} ({other}, n) values ({values})");
                assert_eq!(target.sql(&format!("{}; select sum({own}) from {own}", insert("6, 1"))), "3");
                assert_rejects(&target, &[&insert("5, 1"), &insert("0, 1"), &insert("7, 9")]);
            }
        }
    }
}

#[test]
fn a_name_that_the_target_cannot_have_is_refused_with_a_line_that_works() {
    let long = format!("a \"{}", "é".repeat(62));
    let cases = [
        (Postgres, format!("create table {} (a int)", quoted(Sqlite, &long)), "select a from new_name"),
        (MySql, format!("create table t ({} int)", quoted(Sqlite, &long)), "select new_name from t"),
        (Postgres, "create table t (xmin int)".into(), "select new_name from t"),
        (MySql, "create table t (\"a \" int)".into(), "select new_name from t"),
    ];
    let clashes = [
        (Sqlite, "create table t (a int); create table \"T\" (a int)".into(), "select a from new_name"),
        (MySql, "create table t (a int, \"A\" int)".into(), "select new_name from t"),
    ];
    let cases = cases.map(|case| (Sqlite, case)).into_iter().chain(clashes.map(|case| (Postgres, case)));
    for (from, (to, script, query)) in cases {
        let (source, target) = (Database::with(from, &script), Database::empty(to));
        let workspace = Workspace::new(&source, &target);
        let said = workspace.expect(1, "run").text;
        workspace.add(&said[said.find("[rename.").unwrap()..]).copy();
        assert_eq!(target.sql(query), "");
    }
}

#[test]
fn a_foreign_key_is_not_lost_to_an_index_of_its_name() {
    let parent = "create table p (id int primary key); insert into p values (1);";
    let link = "constraint link foreign key (p) references p (id)";
    let scripts = [
        (MySql, format!("{parent} create table c (p int, a int, unique key link (p), {link})")),
        (Postgres, format!("{parent} create table c (p int, a int, {link}); create index link on c (a)")),
    ];
    for (from, script) in scripts {
        let source = Database::with(from, &script);
        for to in Engine::ALL {
            assert_rejects(&copied(&source, to).0, &["insert into c (p) values (2)"]);
        }
    }
}

#[test]
fn clashing_index_names_are_made_unique() {
    let long = "i".repeat(63);
    let table = |name| {
        format!("create table {name} (x int, y int, z int, unique a (x), unique {long}1 (y), unique {long}2 (z));")
    };
    let source = Database::with(MySql, &["a", "b"].map(table).concat());
    for to in Engine::ALL {
        let (target, said) = copied(&source, to);
        assert_all_carried(&said);
        for table in ["a", "b"] {
            let twice = ["x", "y", "z"].map(|column| format!("insert into {table} ({column}) values (1), (1)"));
            assert_rejects(&target, &twice.each_ref().map(String::as_str));
        }
    }
    let reserved = Database::with(Postgres, "create table t (a int); create index \"primary\" on t (a)");
    assert_all_carried(&copied(&reserved, MySql).1);
}
