use proptest::prelude::*;
use serde_json::Value;
use transship_model::value::json::{Traits, normalise};

use crate::seeded;

fn normal(text: &str) -> Option<(String, Traits)> {
    let mut out = Vec::new();
    normalise(text.as_bytes(), &mut out).map(|traits| (String::from_utf8(out).unwrap(), traits))
}

fn documents() -> impl Strategy<Value = Value> {
    let leaf =
        prop_oneof![Just(Value::Null), any::<i64>().prop_map(Value::from), any::<String>().prop_map(Value::from)];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map(any::<String>(), inner, 0..3).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_the_spacing_goes(document in documents()) {
        prop_assert_eq!(normal(&format!("{document:#}")).unwrap().0, document.to_string());
    }
}

#[test]
fn each_document_has_one_spelling() {
    let written = r#" {"b": [1.50, 1E2, -0.0, 1e-3], "\u0061": "\u00e9\/\ud83d\udc4d"} "#;
    assert_eq!(normal(written).unwrap().0, r#"{"a":"é/👍","b":[1.5,100,0,0.001]}"#);
}

#[test]
fn what_is_not_one_document_has_none() {
    let deep = "[".repeat(100_000);
    for text in [
        "",
        "[1,]",
        "[,1]",
        "[1 2]",
        "{1: 2}",
        r#"{"a":1,}"#,
        r#"{"a":1,"\u0061":2}"#,
        "01",
        "1.",
        "1 1",
        r#""\ud800""#,
        &deep,
    ] {
        assert_eq!(normal(text), None, "{text:.20}");
    }
}

#[test]
fn traits_tell_what_an_engine_might_change() {
    let traits = |text| normal(text).unwrap().1;
    assert_eq!(traits(r#"[[18446744073709551615, 0.5, "\\u0000"]]"#), Traits { depth: 2, ..Traits::default() });
    assert!(traits(r#"{"\u0000": 1}"#).has_nul);
    assert!(traits("0.9999999999999999").has_long_number && traits("18446744073709551616").has_long_number);
}
