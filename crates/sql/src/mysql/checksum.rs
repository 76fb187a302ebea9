//! Sessions are in UTC and utf8mb4, so a cast to CHAR gives UTF-8 whatever the column's character set.

use transship_model::Type;

use super::MySql;
use crate::checksum::{FRACTIONAL, escaped, without_zeros};
use crate::{Checksum, Form};

/// More than any digest.
const OUTWEIGHS: u128 = 10_u128.pow(38);
const MANTISSA: u64 = 1 << 52;

impl Checksum for MySql {
    fn spell(&self, value: &str, ty: &Type, form: Form) -> String {
        let value = format!("({value})");
        let (text, double) = (self.own_text(&value, ty), self.as_double(&value));
        match (form, ty) {
            (Form::Bytes, Type::Bytes { .. } | Type::Geometry) => self.to_text(&format!("SHA2({value}, 256)")),
            (Form::Bytes, _) => self.to_text(&format!("SHA2({text}, 256)")),
            (Form::Float, Type::Float { .. }) => bits(&double),
            // A number that no float prints as has been rounded, and must not pass.
            (Form::Float, Type::Bool | Type::Int { .. } | Type::Decimal { .. }) => {
                format!("IF(CAST({double} AS DECIMAL(65, 30)) = {value}, {}, CONCAT('~', {text}))", bits(&double))
            }
            (Form::Number, Type::Text { .. } | Type::Enum { .. }) => {
                format!("IF({text} REGEXP '{FRACTIONAL}', {}, {text})", without_zeros(&text))
            }
            (Form::Timestamp | Form::Instant, Type::Date) => format!("CONCAT({text}, ' 00:00:00')"),
            (Form::Uuid, _) => format!("LOWER({text})"),
            (Form::Trimmed, _) => format!("RTRIM({text})"),
            _ => text,
        }
    }

    /// A text longer than `max_allowed_packet` turns into NULL, which must not be taken for the column's.
    fn field(&self, value: &str, ty: &Type, form: Form) -> String {
        format!("IF(({value}) IS NULL, '^N', {})", escaped(self.spell(value, ty, form), ty))
    }

    fn join(&self, fields: &[String]) -> String {
        format!("CONCAT({})", fields.join(", '^,', "))
    }

    /// Without the cast, sums would be of doubles.
    fn hash(&self, message: &str) -> String {
        format!("CAST(CONV(LEFT(SHA2({message}, 256), 15), 16, 10) AS SIGNED)")
    }

    fn digest(&self, cell: &str) -> String {
        format!("SUM(COALESCE({cell}, -{OUTWEIGHS}))")
    }

    fn to_text(&self, value: &str) -> String {
        format!("CAST({value} AS CHAR)")
    }

    fn as_double(&self, value: &str) -> String {
        format!("(({value}) + 0e0)")
    }

    fn seconds(&self, value: &str, ty: &Type) -> Option<String> {
        ty.is_dated().then(|| format!("(TO_SECONDS({value}) - TO_SECONDS('1970-01-01'))"))
    }
}

impl MySql {
    fn own_text(&self, value: &str, ty: &Type) -> String {
        let shortest = |text: String| format!("IF(LOCATE('.', {text}), {}, {text})", without_zeros(&text));
        match ty {
            // The addition drops ZEROFILL's zeros.
            Type::Bool | Type::Int { .. } => self.to_text(&format!("{value} + 0")),
            Type::Decimal { .. } => shortest(self.to_text(&format!("{value} + 0"))),
            Type::Float { .. } => self.to_text(&self.as_double(value)),
            Type::Time { .. } | Type::Timestamp { .. } | Type::Instant { .. } => shortest(self.to_text(value)),
            Type::Bytes { .. } | Type::Geometry => self.to_text(&format!("CONCAT('\\\\x', LOWER(HEX({value})))")),
            _ => self.to_text(value),
        }
    }
}

/// No function gives a double's bits. The logarithm may be one too high, which `LEAST` makes up for.
fn bits(double: &str) -> String {
    let exponent = format!("CAST(LEAST(1023, GREATEST(-1021, ROUND(LOG2(ABS({double}))))) AS SIGNED)");
    let scaled = format!("(ABS({double}) / POW(2, {exponent}))");
    let mantissa = format!("CAST(LEAST({scaled}, 2 * {scaled} - 1) * {MANTISSA} AS SIGNED)");
    format!("IF({double} = 0, '0', CAST(SIGN({double}) * (({exponent} + 1022) * {MANTISSA} + {mantissa}) AS CHAR))")
}
