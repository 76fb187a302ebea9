use proptest::prelude::*;
use transship_model::value::calendar::{Civil, DAY, UNIX_EPOCH, is_zero_date};
use transship_model::value::interval::Interval;
use transship_model::{Type, Value, value};

use crate::{respelled, seeded};

const TIMESTAMP: Type = Type::Timestamp { precision: 6 };
const INSTANT: Type = Type::Instant { precision: 6 };
const TIME: Type = Type::Time { precision: 6 };
/// PostgreSQL's, which has the widest range.
const FIRST_DAY: i64 = -2_451_545;

fn survives(number: i64, ty: &Type) -> bool {
    let text = value::display(Value::Int(number), ty);
    value::parse(text.as_bytes(), ty, &mut Vec::new()) == Some(Value::Int(number))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn dates_read_back(day in prop_oneof![FIRST_DAY..3_000_000, FIRST_DAY..2_145_031_949]) {
        prop_assert!(survives(day, &Type::Date));
    }

    #[test]
    fn timestamps_read_back(micros in prop_oneof![FIRST_DAY * DAY..0, 0..106_751_983 * DAY]) {
        prop_assert!(survives(micros, &TIMESTAMP) && survives(micros, &INSTANT));
    }

    #[test]
    fn any_date_that_mysql_can_write_keeps_its_digits(year in 0..=9999_i64, month in 0..=12_i64, day in 0..=31_i64) {
        let (date, text) = (Civil { year, month, day }, format!("{year:04}-{month:02}-{day:02}"));
        prop_assert_eq!(&value::display(Value::Int(date.count(1)), &Type::Date), &text);
        prop_assert_eq!(value::display(Value::Int(date.count(DAY) + DAY - 1), &TIMESTAMP), format!("{text} 23:59:59.999999"));
        prop_assert!(survives(date.count(1), &Type::Date));
    }

    #[test]
    fn intervals_read_back(months: i32, days: i32, micros in prop_oneof![any::<i64>(), Just(i64::MIN), -9..9_i64]) {
        let (interval, mut text) = (Interval { months, days, micros }, Vec::new());
        interval.write(&mut text);
        prop_assert_eq!(Interval::parse(std::str::from_utf8(&text).unwrap()), Some(interval));
    }
}

#[test]
fn days_follow_each_other_through_four_centuries() {
    let dates = (1800..2200)
        .flat_map(|year| (1..=12).flat_map(move |month| (1..=31).map(move |day| Civil { year, month, day })));
    let days: Vec<_> = dates.map(|date| date.count(1)).filter(|day| !is_zero_date(*day)).collect();
    assert_eq!(days.len(), 146_097);
    assert!(days.windows(2).all(|pair| pair[1] == pair[0] + 1));
    assert_eq!(UNIX_EPOCH, -946_684_800_000_000);
}

#[test]
fn reading_is_exact_or_fails() {
    let cases = [
        ("2020-01-02T03:04:05.250Z", TIMESTAMP, Some("2020-01-02 03:04:05.25")),
        ("2020-01-01 00:30+01", INSTANT, Some("2019-12-31 23:30:00+00:00")),
        ("2020-01-01 00:30+01", TIMESTAMP, None),
        ("2020-01-02 03:04:05.1234567", TIMESTAMP, None),
        ("2020-01-02 24:00:00", TIMESTAMP, None),
        ("2020-01-02 00:00:00", Type::Date, Some("2020-01-02")),
        ("2020-01-02 00:00:01", Type::Date, None),
        ("0001-02-29 BC", Type::Date, Some("0001-02-29 BC")),
        ("-infinity", Type::Date, Some("-infinity")),
        ("2020-1-2", Type::Date, None),
        ("2020-13-01", Type::Date, None),
        ("9999999-01-01", TIMESTAMP, None),
        ("-00:00:00.5", TIME, Some("-00:00:00.5")),
        ("10:60", TIME, None),
        ("9999999999:00", TIME, None),
    ];
    for (text, ty, expected) in cases {
        assert_eq!(respelled(text, &ty).as_deref(), expected, "{text} as {ty:?}");
    }
}
