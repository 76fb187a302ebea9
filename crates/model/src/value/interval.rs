//! Spans of months, days and time, which do not convert into each other.

use super::{calendar, write_padded};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interval {
    pub months: i32,
    pub days: i32,
    pub micros: i64,
}

impl Interval {
    /// Appends `[N months ][N days ]HH:MM:SS[.ffffff]`, each part with its own sign. PostgreSQL reads this form.
    pub fn write(self, out: &mut Vec<u8>) {
        for (count, unit) in [(self.months, " months "), (self.days, " days ")] {
            if count != 0 {
                write_padded(out, count, 0);
                out.extend_from_slice(unit.as_bytes());
            }
        }
        calendar::write_time(out, self.micros);
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (months, text) = text.split_once(" months ").unwrap_or(("0", text));
        let (days, time) = text.split_once(" days ").unwrap_or(("0", text));
        Some(Self { months: months.parse().ok()?, days: days.parse().ok()?, micros: calendar::parse_time(time)? })
    }
}
