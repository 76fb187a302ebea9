//! Which types go together, and the casts between them.

use super::{Bound, DateFormat, Expr, Function, Mistake, Node};
use crate::{Digits, Literal, Type, value};

/// Types whose values compare with each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Bool,
    Number,
    Text,
    Dated,
    Time,
    Bytes,
}

impl Family {
    pub fn of(ty: &Type) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Time { .. } => Self::Time,
            Type::Bytes { .. } | Type::Geometry => Self::Bytes,
            _ if ty.is_number() => Self::Number,
            _ if ty.is_dated() => Self::Dated,
            _ => Self::Text,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Dated => "a date",
            Self::Time => "a time",
            Self::Bytes => "bytes",
        }
    }
}

impl Expr {
    pub fn family(&self) -> Family {
        Family::of(&self.ty)
    }

    pub fn is_null(&self) -> bool {
        self.node == Node::Constant(Literal::Null)
    }

    pub(super) fn text(text: &str) -> Self {
        Self::constant(Literal::Text(text.into()), Type::varchar(text.chars().count().max(1) as u64))
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match &self.node {
            Node::Constant(Literal::Text(text)) if self.family() == Family::Text => std::str::from_utf8(text).ok(),
            _ => None,
        }
    }

    /// The expression, if it is of the family.
    pub(crate) fn expect(self, family: Family, user: &str) -> Bound {
        let advice = match family {
            Family::Bool => "Compare it with something, such as x = 'Y' or x <> 0.",
            Family::Text => "Convert it first, with cast(… as text).",
            _ => "Convert it first, with cast(… as decimal) or parse_date(…).",
        };
        match family {
            Family::Bool if self.is_null() => cast(self, &Type::Bool),
            Family::Number if self.is_null() => cast(self, &Type::INT64),
            _ if self.family() != family && !self.is_null() => {
                Err(Mistake::new(format!("{user} needs {}, not {}", family.noun(), self.family().noun()), advice))
            }
            Family::Text => cast(self, &Type::TEXT),
            _ => Ok(self),
        }
    }
}

/// A type that holds all the values. NULL and quoted text take the type of the rest.
pub(crate) fn common<'a>(all: impl Iterator<Item = &'a Expr> + Clone) -> Bound<Type> {
    let known = all.filter(|it| !it.is_null());
    let leader = known.clone().find(|it| it.as_text().is_none()).map(Expr::family);
    let takes_quoted = matches!(leader, Some(Family::Dated | Family::Time));
    let mut types = known.filter(|it| !(takes_quoted && it.as_text().is_some())).map(|it| it.ty.clone());
    let first = types.next().unwrap_or(Type::TEXT);
    types.try_fold(first, |a, b| match (Family::of(&a), Family::of(&b), [&a, &b]) {
        (.., [Type::Bool, Type::Int { .. }] | [Type::Int { .. }, Type::Bool]) => Ok(a.cover(&b)),
        (Family::Dated, Family::Dated, [Type::Instant { .. }, _] | [_, Type::Instant { .. }]) => {
            Ok(Type::Instant { precision: 6 })
        }
        (Family::Number, Family::Number, [Type::Decimal { .. }, Type::Int { .. }]) => Ok(a.cover(&decimal_for(&b))),
        (Family::Number, Family::Number, [Type::Int { .. }, Type::Decimal { .. }]) => Ok(b.cover(&decimal_for(&a))),
        (.., [Type::Int { .. }, Type::Int { .. }]) => Ok(a.cover(&b)),
        (Family::Number, Family::Number, _) if [&a, &b].iter().any(|ty| !is_kept_by_a_float(ty)) => {
            Ok(decimal_for(&a).cover(&decimal_for(&b)))
        }
        (one, other, _) if one == other => Ok(a.cover(&b)),
        (one, other, _) => Err(Mistake::new(
            format!("{} and {} do not go together", one.noun(), other.noun()),
            "Convert one with cast(… as …) or parse_date(…). Numbers take no quotes.",
        )),
    })
}

/// A double gives back any 15 digits.
fn is_kept_by_a_float(ty: &Type) -> bool {
    matches!(ty, Type::Float { .. })
        || matches!(decimal_for(ty), Type::Decimal { digits: Some(it) } if it.precision() <= 15)
}

pub(super) fn unify(all: Vec<Expr>) -> Bound<(Vec<Expr>, Type)> {
    let ty = common(all.iter())?;
    Ok((all.into_iter().map(|it| cast(it, &ty)).collect::<Bound<_>>()?, ty))
}

/// The expressions in one type, with every kind of text as plain text.
pub(super) fn comparable(all: Vec<Expr>) -> Bound<Vec<Expr>> {
    let ty = Some(common(all.iter())?).filter(|ty| Family::of(ty) != Family::Text).unwrap_or(Type::TEXT);
    all.into_iter().map(|it| cast(it, &ty)).collect()
}

/// The narrowest decimal for a number's type.
pub(super) fn decimal_for(ty: &Type) -> Type {
    match ty {
        Type::Int { min, max } => {
            let whole = min.unsigned_abs().max(max.unsigned_abs()).checked_ilog10().unwrap_or(0) + 1;
            Type::Decimal { digits: Some(Digits { whole, scale: 0 }) }
        }
        Type::Decimal { .. } => ty.clone(),
        _ => Type::Decimal { digits: None },
    }
}

/// Whether every value of one type is, as it stands, a value of the other.
fn is_within(from: &Type, to: &Type) -> bool {
    match (from, to) {
        (Type::Int { .. }, Type::Int { .. }) => from.cover(to) == *to,
        (Type::Text { .. }, Type::Text { .. }) => true,
        (Type::Decimal { .. }, Type::Decimal { .. }) | (Type::Float { .. }, Type::Float { .. }) => from == to,
        _ => {
            std::mem::discriminant(from) == std::mem::discriminant(to)
                || Family::of(from) == Family::Bytes && Family::of(to) == Family::Bytes
        }
    }
}

/// Goes by way of other types where [`Function::Cast`] has no direct step.
pub(crate) fn cast(expr: Expr, to: &Type) -> Bound {
    const ANY_DECIMAL: &Type = &Type::Decimal { digits: None };
    let step = |expr| Ok(Expr::call(Function::Cast, [expr], to.clone()));
    if expr.is_null() {
        return Ok(Expr::constant(Literal::Null, to.clone()));
    }
    if is_within(&expr.ty, to) {
        return Ok(expr);
    }
    if let Some(text) = expr.as_text().filter(|_| matches!(Family::of(to), Family::Dated | Family::Time)) {
        let value = value::parse(text.as_bytes(), to, &mut Vec::new()).map(Literal::from);
        let is_real = |value: &Literal| !matches!(value, Literal::Int(it) if value::calendar::is_zero_date(*it));
        let unreadable = || {
            Mistake::new(
                format!("'{text}' is not {}", Family::of(to).noun()),
                "Write it as '2024-12-31', '2024-12-31 23:59:00' or '23:59:00'.",
            )
        };
        return value.filter(is_real).map(|value| Expr::constant(value, to.clone())).ok_or_else(unreadable);
    }
    let trimmed = |expr| Ok(Expr::call(Function::Trim(true, true), [cast(expr, &Type::TEXT)?], Type::TEXT));
    match (&expr.ty, expr.family(), to) {
        (Type::Float { .. }, _, Type::Float { .. }) => Ok(expr),
        (Type::Float { .. }, _, Type::Text { .. } | Type::Int { .. }) => step(cast(expr, ANY_DECIMAL)?),
        (_, Family::Text | Family::Bool | Family::Number | Family::Dated, Type::Text { .. }) => step(expr),
        (_, Family::Number, _) if to.is_number() => step(expr),
        (_, Family::Dated, _) if to.is_dated() => step(expr),
        (Type::Bool, _, Type::Int { .. }) => step(expr),
        (Type::Bool, ..) if to.is_number() => step(cast(expr, &Type::signed(16))?),
        (_, Family::Text, Type::Decimal { .. }) => step(trimmed(expr)?),
        (_, Family::Text, _) if to.is_number() => step(cast(expr, ANY_DECIMAL)?),
        (_, Family::Text, _) if to.is_dated() => {
            let format = DateFormat::parse(if *to == Type::Date { "YYYY-MM-DD" } else { "YYYY-MM-DD HH24:MI:SS" })?;
            cast(format.applied_to(trimmed(expr)?), to)
        }
        (Type::Int { .. }, _, Type::Bool) | (_, Family::Text, Type::Bool) => {
            Ok(truth_of(Expr::call(Function::Lower, [trimmed(expr)?], Type::TEXT)))
        }
        (_, from, _) => Err(Mistake::new(
            format!("there is no cast from {} to {}", from.noun(), Family::of(to).noun()),
            "Have the source convert it, with custom('…', column).",
        )),
    }
}

fn truth_of(word: Expr) -> Expr {
    let among = |words: [&str; 5]| Expr::test(Function::In, [&[word.clone()][..], &words.map(Expr::text)].concat());
    let (yes, no) = (among(["1", "t", "true", "y", "yes"]), among(["0", "f", "false", "n", "no"]));
    let neither = Expr::constant(Literal::Null, Type::Bool);
    let truth = Expr::test(Function::Case, [yes, Expr::truth(true), no, Expr::truth(false), neither]);
    Expr::test(Function::Require("a value is neither true nor false"), [word, truth])
}
