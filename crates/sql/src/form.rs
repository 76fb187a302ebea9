//! The form in which one column is spelled on every side of a comparison, whatever type each side gives it.

use transship_model::{Engine, Type};

use crate::Dialect;

/// A value that does not belong to the form keeps its own spelling, and so equals no value that does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// SHA-256, in lower-case hex.
    Bytes,
    /// The double's magnitude as IEEE bits, with its sign. Servers print one float in different ways.
    Float,
    /// `0` or `1`. Another number stays what it is.
    Flag,
    /// Plain digits, with no zeros after the fraction.
    Number,
    /// A timestamp, in UTC.
    Instant,
    /// `2024-03-01 12:00:00.5`
    Timestamp,
    Date,
    /// `[N months ][N days ]HH:MM:SS[.f]`
    Time,
    /// In lower case.
    Uuid,
    /// Text without trailing spaces.
    Trimmed,
    Text,
    /// SQLite's value with its storage class.
    Stored,
    /// As people read it in a key.
    Shown,
}

/// A column as one database has it.
pub type Typed<'a> = (&'a dyn Dialect, &'a Type);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub form: Form,
    /// Why equal values may be spelled differently. The same spelling still proves them equal.
    pub doubt: Option<&'static str>,
}

impl Form {
    /// Where the sides' types disagree, the first of their forms is used.
    pub const ALL: [Self; 13] = {
        use Form::*;
        [Bytes, Float, Flag, Number, Instant, Timestamp, Date, Time, Uuid, Trimmed, Text, Stored, Shown]
    };

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Float)
    }

    pub fn has_clock(self) -> bool {
        matches!(self, Self::Timestamp | Self::Instant)
    }

    pub fn readable(self) -> Self {
        if matches!(self, Self::Bytes | Self::Float | Self::Stored) { Self::Shown } else { self }
    }

    fn of(ty: &Type) -> Self {
        match ty {
            Type::Bytes { .. } | Type::Geometry => Self::Bytes,
            Type::Float { .. } => Self::Float,
            Type::Bool => Self::Flag,
            Type::Int { .. } | Type::Decimal { .. } => Self::Number,
            Type::Instant { .. } => Self::Instant,
            Type::Timestamp { .. } => Self::Timestamp,
            Type::Date => Self::Date,
            Type::Time { .. } | Type::Interval => Self::Time,
            Type::Uuid => Self::Uuid,
            Type::Text { .. } | Type::Enum { .. } | Type::Json | Type::Native | Type::Any => Self::Text,
        }
    }

    /// Whether a server's SQL can bring every value of the type into this form.
    fn takes(self, ty: &Type) -> bool {
        match (Self::of(ty), self) {
            (Self::Flag | Self::Number, Self::Float | Self::Flag) => true,
            (Self::Date | Self::Timestamp, Self::Timestamp | Self::Instant) => true,
            (Self::Text, Self::Bytes | Self::Number | Self::Uuid | Self::Trimmed) => true,
            (own, _) => own == self,
        }
    }
}

impl Comparison {
    pub fn between(expected: &[Typed], target: Typed) -> Self {
        let all = || expected.iter().chain([&target]);
        if all().all(|side| is_loose(side) && matches!(side.1, Type::Any | Type::Bytes { .. })) {
            return Self { form: Form::Stored, doubt: None };
        }
        // SQLite's declarations are only hints, so a server's type overrules them. Decimals have several spellings.
        let counts = |side: &&Typed| !is_loose(side) || is_loose(&target) || matches!(side.1, Type::Decimal { .. });
        let own = |(_, ty): &Typed| match ty {
            Type::Text { padded: true, .. } => Form::Trimmed,
            _ => Form::of(ty),
        };
        let forms = expected.iter().filter(counts).map(own).chain([Form::of(target.1)]);
        let form = forms.min_by_key(|form| *form as u8).unwrap_or(Form::Text);
        Self { form, doubt: doubt(form, &all().copied().collect::<Vec<_>>()) }
    }
}

fn is_loose((dialect, _): &Typed) -> bool {
    dialect.engine() == Engine::Sqlite
}

fn doubt(form: Form, sides: &[Typed]) -> Option<&'static str> {
    let has = |test: fn(&Type) -> bool| sides.iter().any(|(_, ty)| test(ty));
    // An interval has one text form where an engine lacks the type.
    let is_interval = form == Form::Time && has(|ty| *ty == Type::Interval);
    let fits = |side: &Typed| is_loose(side) || form.takes(side.1) || is_interval && Form::of(side.1) == Form::Text;
    if sides.windows(2).all(|pair| pair[0].0.product() == pair[1].0.product() && pair[0].1 == pair[1].1) {
        None
    } else if has(|ty| *ty == Type::Json) {
        Some("the two sides may spell the same JSON differently")
    } else if has(|ty| *ty == Type::Native) {
        Some("only its own engine knows this type, and the other side may spell it differently")
    } else if has(|ty| *ty == Type::Float { single: true }) && has(|ty| matches!(ty, Type::Decimal { .. })) {
        Some("a decimal and a single-precision float may stand for one number with different digits")
    } else {
        (!sides.iter().all(fits)).then_some("the two sides' types may spell the same value differently")
    }
}
