use super::{checks, counts};
use crate::support::{Database, Engine, Output, Workspace};

#[test]
fn two_engines_consolidate_into_one_model_on_every_target() {
    let web = Database::with(Engine::Postgres, include_str!("../../../../examples/consolidate/web.sql"));
    let tills = Database::with(Engine::MySql, include_str!("../../../../examples/consolidate/tills.sql"));
    for target in Engine::ALL.map(Database::empty) {
        let workspace = Workspace::empty();
        workspace.write("transship.toml", include_str!("../../../../examples/consolidate/transship.toml"));
        let json = |code, words| -> serde_json::Value {
            let urls = [("WEB_URL", web.url()), ("TILLS_URL", tills.url()), ("TARGET_URL", target.url())];
            serde_json::from_str(&Output::of(code, workspace.command(words).arg("--json").envs(urls)).stdout).unwrap()
        };
        json(0, "plan --check");
        let run = json(0, "run");
        assert_eq!([counts(&run["tables"][0]), counts(&run["tables"][1])], [[4, 3, 0, 1, 0], [6, 4, 1, 0, 1]]);
        assert_eq!(
            target.sql("select * from customers order by 1"),
            "17|Test One|one@example.com|2024-05-01\n42|Test Two-Renamed|NULL|2024-02-03\n99|Test Three|NULL|2022-12-01"
        );
        assert_eq!(
            target.sql("select sold_on from sales where member_number = 17 and round(cast(total_eur as decimal(8, 2)) * 100) = 9308"),
            "2024-05-05"
        );
        json(0, "verify");
        json(0, "verify --source");
        // No one engine can say who won between two sources.
        let reconciled = json(4, "reconcile");
        assert_eq!(checks(&reconciled["tables"][0], "not_checked"), ["row_count -"]);
        assert_eq!(
            (&reconciled["tables"][1]["status"], &reconciled["tables"][1]["quarantined"]),
            (&"pass".into(), &1.into())
        );
        assert!(target.engine == Engine::Sqlite || target.try_sql("delete from customers").is_err());
    }
}
