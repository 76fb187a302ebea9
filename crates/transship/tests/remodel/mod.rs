//! `[[table]]`: re-modelling and consolidating, and proving the result.

mod examples;
mod joins;
mod keys;
mod masking;
mod mistakes;
mod rows;

use serde_json::Value;

use crate::support::{Database, Workspace};

/// The sources are called `a`, `b` and so on.
fn workspace(sources: &[&Database], target: &Database, tables: &str) -> Workspace {
    let source = |(name, source): (char, &&Database)| format!("sources.{name}.url = {:?}\n", source.url());
    let sources: String = ('a'..).zip(sources).map(source).collect();
    let workspace = Workspace::empty();
    workspace.write("transship.toml", &format!("version = 1\ntarget.url = {:?}\n{sources}{tables}\n", target.url()));
    workspace
}

fn edit(workspace: &Workspace, old: &str, new: &str) {
    let file = workspace.read("transship.toml");
    assert!(file.contains(old), "{old}");
    workspace.write("transship.toml", &file.replace(old, new));
}

/// Read, written, filtered, deduplicated and quarantined.
fn counts(table: &Value) -> [u64; 5] {
    ["read", "rows", "filtered", "deduplicated", "quarantined"].map(|field| table[field].as_u64().unwrap())
}

/// The columns and checks of a reconciled table that have this status.
fn checks(table: &Value, status: &str) -> Vec<String> {
    let chosen = table["checks"].as_array().unwrap().iter().filter(|check| check["status"] == status);
    chosen.map(|it| format!("{} {}", it["check"].as_str().unwrap(), it["column"].as_str().unwrap_or("-"))).collect()
}
