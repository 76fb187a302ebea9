//! Seeded random values of each type, extremes first, there and back on every route.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use transship_model::value::decimal;

use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

const ROWS: usize = 80;

/// How a value is given to a client and read from one. Each has one spelling, whichever engine holds it.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Flag,
    Number,
    /// The bits of a double, in hex.
    Float,
    /// UTF-8, in hex.
    Text,
    /// In hex.
    Bytes,
    /// A date or a time, without trailing zeros in its fraction.
    Clock,
}

impl Kind {
    fn literal(self, engine: Engine, value: &str) -> String {
        match (self, engine) {
            _ if value == "NULL" => value.into(),
            (Self::Float, Sqlite) => format!("ieee754_from_blob(x'{value}')"),
            (Self::Float, _) => format!("'{:e}'", f64::from_bits(u64::from_str_radix(value, 16).unwrap())),
            (Self::Text, Postgres) => format!("convert_from('\\x{value}', 'UTF8')"),
            (Self::Text, MySql) => format!("convert(x'{value}' using utf8mb4)"),
            (Self::Text, Sqlite) => format!("cast(x'{value}' as text)"),
            (Self::Bytes, Postgres) => format!("'\\x{value}'"),
            (Self::Bytes, _) => format!("x'{value}'"),
            (Self::Flag | Self::Number, MySql) => value.into(),
            _ => format!("'{value}'"),
        }
    }

    fn reading(self, engine: Engine, column: &str) -> String {
        match (self, engine) {
            (Self::Flag, Postgres) => format!("{column}::int"),
            (Self::Number, Postgres) => format!("{column}::numeric"),
            (Self::Flag, MySql) => format!("{column} + 0"),
            (Self::Float, Postgres) => format!("{column}::float8"),
            (Self::Float, MySql) => format!("cast({column} as double)"),
            (Self::Float, Sqlite) => format!("iif({column} is null, null, hex(ieee754_to_blob({column})))"),
            (Self::Text, Postgres) => format!("encode(convert_to({column}::text, 'UTF8'), 'hex')"),
            (Self::Text, MySql) => format!("hex(convert({column} using utf8mb4))"),
            (Self::Bytes, Postgres) => format!("encode({column}, 'hex')"),
            (Self::Bytes, MySql) => format!("hex({column})"),
            (Self::Text | Self::Bytes, Sqlite) => format!("iif({column} is null, null, hex({column}))"),
            _ => column.into(),
        }
    }

    fn spelling(self, engine: Engine, printed: &str) -> String {
        match self {
            _ if printed == "NULL" => printed.into(),
            Self::Number => String::from_utf8(decimal::normalise(printed).unwrap()).unwrap(),
            Self::Float if engine != Sqlite => bits(printed.parse().unwrap()),
            Self::Clock => match printed.strip_suffix("+00").unwrap_or(printed) {
                clock if clock.contains('.') => clock.trim_end_matches('0').trim_end_matches('.').into(),
                clock => clock.into(),
            },
            _ => printed.to_lowercase(),
        }
    }
}

struct Sample {
    declared: &'static str,
    kind: Kind,
    values: Vec<String>,
}

struct Samples {
    runner: TestRunner,
    all: Vec<Sample>,
}

impl Samples {
    fn add(&mut self, declared: &'static str, kind: Kind, extremes: &[&str], random: impl Strategy<Value = String>) {
        let random = std::iter::repeat_with(|| random.new_tree(&mut self.runner).unwrap().current());
        let values = ["NULL"].iter().chain(extremes).map(|value| value.to_string()).chain(random).take(ROWS);
        self.all.push(Sample { declared, kind, values: values.collect() });
    }

    fn integers(&mut self, declared: &'static str, min: i128, max: i128) {
        let extremes = [min, max, 0].map(|number| number.to_string());
        let random = (min..=max).prop_map(|number| number.to_string());
        self.add(declared, Kind::Number, &extremes.each_ref().map(String::as_str), random);
    }

    fn decimals(&mut self, declared: &'static str, whole: usize, scale: usize) {
        let highest = format!("0{}.{}0", "9".repeat(whole), "9".repeat(scale));
        let least = format!("0.{}", "0".repeat(scale.saturating_sub(1)) + if scale > 0 { "1" } else { "0" });
        let digits = |most| prop::collection::vec(prop::char::range('0', '9'), 0..=most).prop_map(String::from_iter);
        let random = (any::<bool>(), digits(whole), digits(scale))
            .prop_map(|(minus, whole, fraction)| format!("{}0{whole}.{fraction}0", if minus { "-" } else { "" }));
        self.add(declared, Kind::Number, &[&highest, &format!("-{highest}"), &least, "0"], random);
        for value in &mut self.all.last_mut().unwrap().values {
            *value = Kind::Number.spelling(Postgres, value);
        }
    }

    fn doubles(&mut self, declared: &'static str) {
        let extremes = [f64::MAX, f64::MIN, f64::MIN_POSITIVE, f64::from_bits(1), 0.1 + 0.2, 0.0, 1e15].map(bits);
        let random = any::<u64>().prop_map(f64::from_bits).prop_filter("finite", |number| number.is_normal());
        self.add(declared, Kind::Float, &extremes.each_ref().map(String::as_str), random.prop_map(bits));
    }

    fn singles(&mut self, declared: &'static str) {
        let widen = |number: f32| bits(number.into());
        let extremes = [f32::MAX, f32::MIN, f32::MIN_POSITIVE, f32::from_bits(1), 0.1, 16_777_216.0].map(widen);
        let random = any::<u32>().prop_map(f32::from_bits).prop_filter("finite", |number| number.is_normal());
        self.add(declared, Kind::Float, &extremes.each_ref().map(String::as_str), random.prop_map(widen));
    }

    /// From the alphabet, or with none from all of Unicode.
    fn texts(&mut self, declared: &'static str, alphabet: &str) {
        let traps = ["", " ", "\\N", "NULL", "\\.", "a\tb\r\n", "'\"\\", "007", "1e3", "x ", "\u{1a}"].map(hex::encode);
        let letter = match alphabet {
            "" => any::<char>().prop_filter("not NUL", |letter| *letter != '\0').boxed(),
            _ => prop::sample::select(Vec::from_iter(alphabet.chars())).boxed(),
        };
        let random = prop::collection::vec(letter, 0..=20).prop_map(|letters| hex::encode(String::from_iter(letters)));
        self.add(declared, Kind::Text, &traps.each_ref().map(String::as_str), random);
    }

    fn bytes(&mut self, declared: &'static str) {
        let random = prop::collection::vec(any::<u8>(), 0..=40).prop_map(hex::encode);
        self.add(declared, Kind::Bytes, &["", "00", "5c4e", "ff0000", "5c", "3132"], random);
    }

    fn flags(&mut self, declared: &'static str) {
        self.add(declared, Kind::Flag, &["0", "1"], (0..=1_u8).prop_map(|flag| flag.to_string()));
    }

    fn calendar(&mut self, date: &'static str, time: &'static str, timestamp: &'static str) {
        self.add(date, Kind::Clock, &["0001-01-01", "9999-12-31", "1582-10-10", "2000-02-29"], days(1, 9999));
        self.add(time, Kind::Clock, &["00:00:00", "23:59:59.999999"], times(23));
        self.moments(timestamp, &["0001-01-01 00:00:00", "9999-12-31 23:59:59.999999"], 1, 9999);
    }

    fn moments(&mut self, declared: &'static str, extremes: &[&str], first: u32, last: u32) {
        let random = (days(first, last), times(23)).prop_map(|(day, time)| format!("{day} {time}"));
        self.add(declared, Kind::Clock, extremes, random);
    }
}

fn bits(number: f64) -> String {
    format!("{:016x}", number.to_bits())
}

fn days(first: u32, last: u32) -> impl Strategy<Value = String> {
    (first..=last, 1..=12, 1..=28).prop_map(|(year, month, day)| format!("{year:04}-{month:02}-{day:02}"))
}

fn times(hours: u32) -> impl Strategy<Value = String> {
    (0..=hours, 0..60, 0..60, 0..1_000_000).prop_map(|(hour, minute, second, micros)| {
        Kind::Clock.spelling(Postgres, &format!("{hour:02}:{minute:02}:{second:02}.{micros:06}"))
    })
}

fn samples(engine: Engine) -> Vec<Sample> {
    let mut of = Samples { runner: TestRunner::deterministic(), all: Vec::new() };
    of.flags("boolean");
    of.integers("smallint", i16::MIN.into(), i16::MAX.into());
    of.integers("integer", i32::MIN.into(), i32::MAX.into());
    of.integers("bigint", i64::MIN.into(), i64::MAX.into());
    of.decimals("decimal(15, 4)", 11, 4);
    of.decimals("decimal(18, 0)", 18, 0);
    of.doubles("double precision");
    of.texts("text", "");
    of.texts("varchar(20)", "");
    if engine != Sqlite {
        of.decimals("decimal(16, 1)", 15, 1);
        of.decimals("decimal(65, 30)", 35, 30);
        of.decimals("decimal(30, 30)", 0, 30);
    }
    match engine {
        Postgres => {
            of.decimals("numeric", 60, 5);
            of.decimals("numeric", 200, 200);
            of.decimals("numeric(100, 50)", 50, 50);
            of.decimals("money", 16, 2);
            of.singles("real");
            of.bytes("bytea");
            of.calendar("date", "time", "timestamp");
            of.moments("timestamptz", &["0001-01-01 00:00:00", "9999-12-31 23:59:59.999999"], 1, 9999);
        }
        MySql => {
            of.flags("bit(1)");
            of.integers("tinyint(1)", -128, 127);
            of.integers("tinyint unsigned", 0, 255);
            of.integers("smallint unsigned", 0, u16::MAX.into());
            of.integers("mediumint", -(1 << 23), (1 << 23) - 1);
            of.integers("int(10) zerofill", 0, u32::MAX.into());
            of.integers("bigint unsigned", 0, u64::MAX.into());
            of.integers("year", 1901, 2155);
            of.singles("float");
            of.texts("varchar(20) charset latin1", "aé€ÿ\u{81}\\");
            of.texts("tinytext charset cp1251", "aЖя№\\");
            of.texts("varchar(20) charset gbk", "a中文乗\\");
            of.texts("varchar(20) charset utf8mb3", "aé中\u{ffff}");
            of.texts("text charset utf16", "");
            of.bytes("blob");
            of.bytes("varbinary(40)");
            of.calendar("date", "time(6)", "datetime(6)");
            of.add("time(6)", Kind::Clock, &["-838:59:59", "838:59:59", "-00:00:00.000001", "24:00:00"], times(837));
            of.moments("timestamp(6) null", &["1970-01-01 00:00:01", "2038-01-19 03:14:07.999999"], 1971, 2037);
        }
        Sqlite => {
            of.bytes("blob");
            of.bytes("");
            of.texts("", "");
            of.doubles("");
            of.calendar("date", "time", "datetime");
        }
    }
    of.all
}

/// A database with a column for each of its engine's types.
pub struct Specimen {
    pub database: Database,
    samples: Vec<Sample>,
}

impl Specimen {
    pub fn of(engine: Engine) -> Self {
        let samples = samples(engine);
        let columns: String = samples.iter().enumerate().map(|(at, it)| format!(", c{at} {}", it.declared)).collect();
        let row = |row: usize| {
            let values = samples.iter().map(|sample| format!(", {}", sample.kind.literal(engine, &sample.values[row])));
            format!("({row}{})", values.collect::<String>())
        };
        let rows = (0..ROWS).map(row).collect::<Vec<_>>().join(",\n");
        let script = format!("create table t (id integer primary key{columns}); insert into t values {rows}");
        Self { database: Database::with(engine, &script), samples }
    }

    #[track_caller]
    pub fn assert_held_by(&self, database: &Database) {
        let engine = database.engine;
        let readings = self.samples.iter().enumerate().map(|(at, it)| it.kind.reading(engine, &format!("c{at}")));
        let rows = database.sql(&format!("select {} from t order by id", readings.collect::<Vec<_>>().join(", ")));
        assert_eq!(rows.lines().count(), ROWS);
        for (row, line) in rows.lines().enumerate() {
            assert_eq!(line.split('|').count(), self.samples.len());
            for (sample, printed) in self.samples.iter().zip(line.split('|')) {
                let (found, from) = (sample.kind.spelling(engine, printed), self.database.engine);
                assert_eq!(found, sample.values[row], "{from:?}'s {} in {engine:?}, row {row}", sample.declared);
            }
        }
    }
}

fn there_and_back(from: Engine) {
    let specimen = Specimen::of(from);
    specimen.assert_held_by(&specimen.database);
    for to in Engine::ALL {
        let (there, back) = (Database::empty(to), Database::empty(from));
        Workspace::new(&specimen.database, &there).copy_and_reconcile();
        specimen.assert_held_by(&there);
        Workspace::new(&there, &back).copy_and_reconcile();
        specimen.assert_held_by(&back);
    }
}

#[test]
fn from_postgres() {
    there_and_back(Postgres);
}

#[test]
fn from_mysql() {
    there_and_back(MySql);
}

#[test]
fn from_sqlite() {
    there_and_back(Sqlite);
}
