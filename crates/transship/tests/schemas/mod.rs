//! What is around the values: keys, constraints, defaults and names. Each is carried, or listed by name.

mod constraints;
mod defaults;
mod names;
mod postgres;

use crate::support::{Database, Engine, Workspace};

/// The target, and what the run said.
#[track_caller]
fn copied(source: &Database, to: Engine) -> (Database, String) {
    let target = Database::empty(to);
    let said = Workspace::new(source, &target).copy().text;
    (target, said)
}

#[track_caller]
fn assert_says(said: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(said.contains(phrase), "{phrase:?} is not in:\n{said}");
    }
}

#[track_caller]
fn assert_all_carried(said: &str) {
    assert!(!said.contains("Not carried"), "{said}");
}

/// The statement, with foreign keys in force.
fn enforced(database: &Database, statement: &str) -> Result<String, String> {
    let setting = if database.engine == Engine::Sqlite { "pragma foreign_keys = on;" } else { "" };
    database.try_sql(&format!("{setting} {statement}"))
}

#[track_caller]
fn assert_rejects(database: &Database, statements: &[&str]) {
    for statement in statements {
        let message = enforced(database, statement).expect_err(statement).to_lowercase();
        let reasons = ["constraint", "duplicate", "null", "truncated", "enum"];
        assert!(reasons.iter().any(|reason| message.contains(reason)), "{statement}: {message}");
    }
}
