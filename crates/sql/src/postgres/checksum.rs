//! Sessions are in UTC and print dates in ISO order, so most values' own text is already in its form.

use transship_model::Type;

use super::Postgres;
use crate::checksum::{FRACTIONAL, escaped, without_zeros};
use crate::{Checksum, Form};

impl Checksum for Postgres {
    fn spell(&self, value: &str, ty: &Type, form: Form) -> String {
        let value = format!("({value})");
        let text = own_text(&value, ty);
        match (form, ty) {
            (Form::Bytes, Type::Bytes { .. }) => format!("encode(sha256({value}), 'hex')"),
            (Form::Bytes, _) => format!("encode(sha256(convert_to({text}, 'UTF8')), 'hex')"),
            (Form::Float, Type::Float { .. }) => bits(&format!("{value}::float8")),
            // A number that no float prints as has been rounded, and must not pass.
            (Form::Float, Type::Bool | Type::Int { .. } | Type::Decimal { .. }) => format!(
                "CASE WHEN ({text})::float8::text::numeric = ({text})::numeric THEN {} ELSE '~' || {text} END",
                bits(&format!("({text})::float8"))
            ),
            (Form::Number, Type::Text { .. } | Type::Enum { .. }) => {
                format!("CASE WHEN {text} ~ '{FRACTIONAL}' THEN {} ELSE {text} END", without_zeros(&text))
            }
            (Form::Timestamp | Form::Instant, Type::Date) => format!("{value}::timestamp::text"),
            (Form::Uuid, Type::Text { .. }) => format!("lower({text})"),
            (Form::Trimmed, _) => format!("rtrim({text}, ' ')"),
            _ => text,
        }
    }

    fn field(&self, value: &str, ty: &Type, form: Form) -> String {
        format!("coalesce({}, '^N')", escaped(self.spell(value, ty, form), ty))
    }

    fn join(&self, fields: &[String]) -> String {
        format!("concat_ws('^,', {})", fields.join(", "))
    }

    fn hash(&self, message: &str) -> String {
        format!("('x' || encode(substr(sha256(convert_to({message}, 'UTF8')), 1, 8), 'hex'))::bit(60)::bigint")
    }

    fn seconds(&self, value: &str, ty: &Type) -> Option<String> {
        ty.is_dated().then(|| format!("floor(extract(epoch FROM {value}))"))
    }
}

fn own_text(value: &str, ty: &Type) -> String {
    match ty {
        Type::Bool => format!("{value}::int::text"),
        Type::Decimal { .. } => format!("trim_scale({value}::numeric)::text"),
        Type::Float { .. } => format!("{value}::float8::text"),
        Type::Instant { .. } => format!("{value}::timestamp::text"),
        Type::Interval => {
            let part = |count: String, unit| format!("coalesce(nullif(({count})::bigint, 0) || ' {unit} ', '')");
            let months = part(format!("extract(year FROM {value}) * 12 + extract(month FROM {value})"), "months");
            let days = part(format!("extract(day FROM {value})"), "days");
            format!("({months} || {days} || ({value} - date_trunc('day', {value}))::text)")
        }
        // Under a column's own collation, different texts may count as one.
        _ => format!("({value}::text COLLATE \"C\")"),
    }
}

fn bits(double: &str) -> String {
    let magnitude = format!("('x' || encode(float8send(abs({double})), 'hex'))::bit(64)::bigint");
    format!("CASE WHEN {double} = 'NaN' THEN 'NaN' ELSE (sign({double})::int * {magnitude})::text END")
}
