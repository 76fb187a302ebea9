//! `reconcile`, mostly on targets that the engines' own clients loaded.

mod causes;
mod outputs;
mod shapes;
mod types;

use serde_json::Value;

use crate::support::{Database, Workspace};

struct Report(Value);

impl Report {
    #[track_caller]
    fn of(code: i32, source: &Database, target: &Database) -> Self {
        Self(Workspace::new(source, target).json(code, "reconcile"))
    }

    /// Each check, under a name such as `t.price sum` or `t row_count`.
    fn checks(&self) -> impl Iterator<Item = (String, &Value)> {
        self.0["tables"].as_array().unwrap().iter().flat_map(|table| {
            table["checks"].as_array().unwrap().iter().map(|check| {
                let place: Vec<_> = [&table["table"], &check["column"]].into_iter().filter_map(Value::as_str).collect();
                (format!("{} {}", place.join("."), check["check"].as_str().unwrap()), check)
            })
        })
    }

    fn with(&self, status: &str) -> Vec<String> {
        self.checks().filter(|(_, check)| check["status"] == status).map(|(name, _)| name).collect()
    }

    #[track_caller]
    fn check(&self, name: &str) -> &Value {
        self.checks().find(|(found, _)| found == name).expect(name).1
    }

    #[track_caller]
    fn blames(&self, name: &str, cause: &str) -> &Value {
        let check = self.check(name);
        assert!(check["cause"].as_str().is_some_and(|it| it.contains(cause)), "{name} lacks {cause:?}: {check}");
        check
    }
}
