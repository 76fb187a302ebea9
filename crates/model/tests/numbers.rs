use proptest::prelude::*;
use transship_model::value::decimal::{Decimal, normalise};
use transship_model::{Capacity, Type, Value, value};

use crate::{respelled, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_exponent_moves_the_point(number in any::<f64>().prop_filter("not zero", |number| number.is_normal())) {
        prop_assert_eq!(normalise(&format!("{number:e}")).unwrap(), number.to_string().into_bytes());
    }

    #[test]
    fn zeros_around_a_number_mean_nothing(number: i64, before in 0..4_usize, after in 0..4_usize) {
        let sign = if number < 0 { "-" } else { "" };
        let text = format!("{sign}{}{}.{}", "0".repeat(before), number.unsigned_abs(), "0".repeat(after));
        let decimal = Decimal::parse(text.as_bytes()).unwrap();
        prop_assert_eq!((decimal.to_i64(), decimal.width()), (Some(number), number.to_string().len()));
    }

    #[test]
    fn floats_read_back_bit_for_bit(bits: u64) {
        let text = value::display(Value::Float(f64::from_bits(bits)), &Type::DOUBLE);
        let is_same = |number: f64| number.to_bits() == bits || number.is_nan() && f64::from_bits(bits).is_nan();
        prop_assert!(matches!(value::parse(text.as_bytes(), &Type::DOUBLE, &mut Vec::new()), Some(Value::Float(it)) if is_same(it)));
    }
}

#[test]
fn reading_is_exact_or_fails() {
    let cases = [
        ("-9223372036854775808", Type::INT64, Some("-9223372036854775808")),
        ("9223372036854775808", Type::INT64, None),
        ("1.5e1", Type::INT64, Some("15")),
        ("1.5", Type::INT64, None),
        (" 1", Type::INT64, None),
        ("", Type::INT64, None),
        ("-.", Type::decimal(5, 2), None),
        ("1e999999999", Type::decimal(5, 2), None),
        ("9007199254740993", Type::DOUBLE, None),
        ("1e400", Type::DOUBLE, None),
        ("1e-400", Type::DOUBLE, None),
        ("16777217", Type::Float { single: true }, None),
    ];
    for (text, ty, expected) in cases {
        assert_eq!(respelled(text, &ty).as_deref(), expected, "{text} as {ty:?}");
    }
}

#[test]
fn a_decimal_column_neither_rounds_nor_overflows() {
    let holds = |text: &str| Capacity::FULL.check(Value::Text(text.as_bytes()), &Type::decimal(5, 2)).is_ok();
    assert_eq!(["-999.99", "0999.990", "1000", "0.001"].map(holds), [true, true, false, false]);
}
