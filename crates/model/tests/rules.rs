use transship_model::file::{Action, ColumnRule, Migration, Names, Subject, toml_string};
use transship_model::{Column, TableName, Type};

fn rule(rules: &str, schema: Option<&str>, declared: &str) -> ColumnRule {
    let migration = Migration::parse(&format!("version = 1\n[target]\nurl = \"sqlite://new.db\"\n{rules}")).unwrap();
    let table = TableName { schema: schema.map(String::from), name: "ships".into() };
    migration.rule(Subject { source: "old", table: &table }, &Column::new("name", Type::TEXT, declared))
}

#[test]
fn snake_case_splits_words_and_then_changes_nothing() {
    let cases = [
        ("OrderID", "order_id"),
        ("HTTPServer2Log", "http_server2_log"),
        ("CUST_NO", "cust_no"),
        ("Unit Price ($)", "unit_price"),
        (" a - B ", "a_b"),
        ("_ÅrTal", "_år_tal"),
        ("%", "%"),
    ];
    for (name, snake) in cases {
        assert_eq!([name, snake].map(|name| Names::Snake.fold(name)), [snake; 2]);
    }
}

#[test]
fn a_pattern_names_a_column_with_or_without_its_source_and_schema() {
    let applies =
        |pattern, schema| rule(&format!("[columns.\"{pattern}\"]\nomit = true"), schema, "text").omit.is_some();
    for pattern in ["ships.name", "old.ships.name", "public.ships.name", "*.name", "s?ips.*", "old.*", "*"] {
        assert!(applies(pattern, None), "{pattern}");
    }
    for pattern in ["Ships.name", "name", "p*", "o*.name", "new.ships.name", "ships.nam"] {
        assert!(!applies(pattern, None), "{pattern}");
    }
    let in_schema = ["port.ships.name", "old.port.*", "*.name", "ships.name", "public.*"];
    assert_eq!(in_schema.map(|pattern| applies(pattern, Some("port"))), [true, true, true, false, false]);
}

#[test]
fn a_type_is_named_with_or_without_its_size() {
    let applies =
        |pattern, declared| rule(&format!("[types.\"{pattern}\"]\nomit = true"), None, declared).omit.is_some();
    assert!(applies("DATETIME", "datetime(6)") && applies("int unsigned", "int(10) unsigned"));
    assert!(applies("tinyint(1)", "tinyint(1)") && applies("*text", "LONGTEXT"));
    assert!(
        !applies("tinyint(1)", "tinyint(4)") && !applies("date", "datetime") && !applies("numeric", "numeric(5,2)[]")
    );
}

#[test]
fn the_most_specific_rule_wins_key_by_key() {
    let rules = r#"
        [types]
        text = { nul = "strip", nan = "null", misfit = "null" }
        [columns]
        "*" = { nul = "null", nan = "quarantine" }
        "ships.name" = { nul = { value = 0 } }"#;
    let ColumnRule { nul, nan, misfit, .. } = rule(rules, None, "text");
    assert_eq!([nul, nan, misfit], [Action::Value("0".into()), Action::Quarantine, Action::Null].map(Some));
}

#[test]
fn a_suggested_line_reads_back_whatever_the_name() {
    let text: String = ('\0'..='\u{a0}').chain(['\u{2028}', '👍']).collect();
    let lines = format!("[columns.\"*\"]\nnul = {{ value = {} }}", toml_string(&text));
    assert_eq!(rule(&lines, None, "text").nul, Some(Action::Value(text)));
}
