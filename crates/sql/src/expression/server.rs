//! What engines with exact decimals and regular expressions have in common.

use transship_model::expression::{DateFormat, Expr, Function, QUOTIENT_PLACES};
use transship_model::{Digits, Type, Value};

use super::{Expressions, Rendered, given, only_if, pattern, portable};

pub trait Server: Expressions + Sized {
    /// What a decimal of no stated size holds.
    const WIDEST: Digits;

    /// The engine's own cast, of a value that is known to fit.
    fn cast(&self, sql: &str, ty: &Type) -> String;

    /// Whether the whole text matches.
    fn matches(&self, sql: &str, pattern: &str) -> String;

    /// Cut to a whole number, or NULL if `bottom` is zero.
    fn quotient(&self, top: &str, bottom: &str) -> String;

    /// Its shortest digits, or NULL if no decimal holds them.
    fn float_to_decimal(&self, sql: &str) -> String;

    /// Of text that is known to be a date in the format.
    fn read_date(&self, sql: &str, format: &DateFormat) -> String;

    fn shared_step(&self, function: &Function, arguments: &[String], expr: &Expr) -> Rendered {
        let ty = &expr.ty;
        Ok(match (function, arguments) {
            (Function::Add, [a, b]) => format!("{a} + {b}"),
            (Function::Subtract, [a, b]) => format!("{a} - {b}"),
            (Function::Multiply, [a, b]) => format!("{a} * {b}"),
            // An engine's own quotient is already rounded. One that is cut a place further on rounds as the true one.
            (Function::Divide(Some(places)), [a, b]) => {
                let cut = self.quotient(&format!("({a} * {})", power(places + 1)), b);
                format!("round({cut} * {}, {places})", fraction(places + 1))
            }
            (Function::Divide(None), [a, b]) => {
                let top = format!("({a} * {})", power(QUOTIENT_PLACES));
                let value = format!("{} * {}", self.quotient(&top, b), fraction(QUOTIENT_PLACES));
                only_if(&format!("abs(mod({top}, nullif({b}, 0))) = 0"), &value)
            }
            (Function::Round(places), [it]) => format!("round({it}, {places})"),
            (Function::Abs, [it]) => format!("abs({it})"),
            (Function::Cast, [it]) if ty.is_number() && *given(expr) != Type::Bool => self.number(it, expr),
            (Function::Like(pattern), [it]) => {
                let pattern = self.constant(Value::Text(pattern.replace('!', "!!").as_bytes()), &Type::TEXT);
                format!("{it} LIKE {pattern} ESCAPE '!'")
            }
            (Function::Length, [it]) => format!("char_length({it})"),
            (Function::Substring, [it, bounds @ ..]) => {
                let bound = |(sql, least): (&String, u8)| self.cast(&only_if(&format!("{sql} >= {least}"), sql), &INT);
                format!("substr({it}, {})", crate::list(bounds.iter().zip([1, 0]).map(bound)))
            }
            (Function::ParseDate(format), [it]) => {
                self.cast(&self.read_date(&only_if(&self.matches(it, &pattern::date(format)), it), format), ty)
            }
            _ => return portable(self, function, arguments, expr),
        })
    }

    /// Each guard is inside its cast, since PostgreSQL computes a constant even in a branch that is not taken.
    fn number(&self, sql: &str, expr: &Expr) -> String {
        let fitted = |sql: &str, Digits { whole, scale }| {
            only_if(&format!("abs({sql}) < {} AND {sql} = round({sql}, {scale})", power(whole)), sql)
        };
        let checked = match (given(expr), &expr.ty) {
            _ if !expr.may_fail() => sql.into(),
            (Type::Int { .. }, Type::Int { min, max }) => only_if(&format!("{sql} BETWEEN {min} AND {max}"), sql),
            (_, Type::Int { min, max }) => {
                only_if(&format!("{sql} BETWEEN {min} AND {max} AND {sql} = round({sql})"), sql)
            }
            (Type::Float { .. }, Type::Decimal { digits }) => {
                digits.iter().fold(self.float_to_decimal(sql), |sql, digits| fitted(&sql, *digits))
            }
            (Type::Text { .. }, Type::Decimal { digits }) => {
                only_if(&self.matches(sql, &pattern::decimal(digits.unwrap_or(Self::WIDEST))), sql)
            }
            (Type::Int { .. }, Type::Decimal { digits: Some(digits) }) => {
                fitted(&self.cast(sql, &Type::decimal(19, 0)), *digits)
            }
            (_, Type::Decimal { digits: Some(digits) }) => fitted(sql, *digits),
            _ => sql.into(),
        };
        self.cast(&checked, &expr.ty)
    }
}

pub const INT: Type = Type::signed(32);

/// Written out, since MySQL takes a number with an exponent for a float.
fn power(zeros: u32) -> String {
    format!("1{}", "0".repeat(zeros as usize))
}

fn fraction(places: u32) -> String {
    format!("0.{:0>1$}", 1, places as usize)
}
