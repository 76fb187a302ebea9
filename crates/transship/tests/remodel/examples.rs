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

#[test]
fn legacy_systems_fill_the_schemas_of_their_successors() {
    let migrate = |source: &str, target: &str, file: &str| {
        let (source, target) = (Database::with(Engine::Sqlite, source), Database::with(Engine::Postgres, target));
        let workspace = Workspace::empty();
        workspace.write("transship.toml", file);
        for words in ["plan", "run", "verify", "reconcile"] {
            Output::of(0, workspace.command(words).envs([("SOURCE_URL", source.url()), ("TARGET_URL", target.url())]));
        }
        target
    };

    let property = migrate(
        include_str!("../../../../examples/property/source.sql"),
        include_str!("../../../../examples/property/target.sql"),
        include_str!("../../../../examples/property/transship.toml"),
    );
    for (query, expected) in [
        ("given_name, email, lives_abroad from landlords where id = 2", "Owen|o.gill@example.com|t"),
        ("street_address, postcode, floor_area_m2 from units where id = 101", "79 Quay Street|ZZ7 4AL|46.5"),
        ("kind, energy_rating, furnished from units where id = 101", "studio|B|f"),
        ("family_name, date_of_birth from tenants where id = 502", "O'Dea|1989-08-06"),
        ("starts_on, rent_period, deposit_amount from leases where id = 2003", "2022-06-09|monthly|980.77"),
        ("paid_on, amount_pence from rent_payments where receipt_number in (9001, 9004)", "2022-03-19|202500"),
        ("trade, priority, final_cost from repairs where id = 701", "Plumbing|routine|143.50"),
    ] {
        assert_eq!(property.sql(&format!("select {query}")), expected);
    }

    let freight = migrate(
        include_str!("../../../../examples/freight/source.sql"),
        include_str!("../../../../examples/freight/target.sql"),
        include_str!("../../../../examples/freight/transship.toml"),
    );
    for (query, expected) in [
        ("name, manager_last_name from depots where code = 'FWA'", "FORT WAYNE TERM|DIETZ"),
        ("full_name, hired_on from drivers where driver_number = 1010", "AL ABBOTT|2004-07-14"),
        ("gross_weight_kg, odometer_km from vehicles where fleet_number = 'U201'", "36287|370819"),
        ("weight_kg, distance_km, price from consignments where tracking_number = 480100", "18472.5|441.0|616.50"),
        ("customer_reference, status from consignments where tracking_number = 480109", "PO-85266|delivered"),
        ("arrived_at from stops where tracking_number = 480100 and stop_number = 1", "2023-09-10 09:46:00"),
        ("volume_liters, total_cost from fuel_purchases where receipt_number = 70001", "83.88|81.43"),
    ] {
        assert_eq!(freight.sql(&format!("select {query}")), expected);
    }
}
