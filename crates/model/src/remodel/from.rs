//! `from`: the tables, and how each is joined to those before it.

use std::collections::BTreeMap;

use sqlparser::ast::{self, JoinConstraint, JoinOperator, TableFactor};

use super::scope::{Sources, named};
use super::{Join, Relation};
use crate::expression::{Binder, Bound, Comparison, Expr, Family, Function, Mistake, Node, parse_with};
use crate::{Catalog, TableName};

const MAX_JOINS: usize = 32;
const USAGE: &str =
    "Write it as source.table a left join source.other b on b.id = a.id, with join, left join or asof join.";

pub(super) type Catalogs<'a> = BTreeMap<&'a str, &'a Catalog>;

pub(super) fn bind(text: &str, catalogs: &Catalogs, sources: &mut Sources) -> Bound<Vec<Join>> {
    let from = parse_with(text, |parser| parser.parse_table_and_joins())?;
    if from.joins.len() > MAX_JOINS {
        return Err(Mistake::new(
            format!("there are more than {MAX_JOINS} joins"),
            "Make a table of some of them first.",
        ));
    }
    add(&from.relation, catalogs, sources)?;
    from.joins
        .iter()
        .map(|join| add(&join.relation, catalogs, sources).and_then(|()| bind_join(join, sources)))
        .collect()
}

fn add(factor: &TableFactor, catalogs: &Catalogs, sources: &mut Sources) -> Bound<()> {
    let TableFactor::Table { name, alias, args: None, sample: None, .. } = factor else {
        return Err(Mistake::new(format!("{factor} is not a table"), USAGE));
    };
    let words: Vec<_> = name.0.iter().filter_map(|part| Some(part.as_ident()?.value.as_str())).collect();
    let (source, words) = match (&words[..], Vec::from_iter(catalogs.keys()).as_slice()) {
        ([first, rest @ ..], _) if !rest.is_empty() && catalogs.contains_key(first) => (*first, rest),
        ([_], [only]) => (**only, &words[..]),
        ([_], _) => return Err(Mistake::new(format!("{name} does not say which source it is in"), USAGE)),
        _ => return Err(Mistake::unknown("source", words.first().unwrap_or(&""), catalogs.keys().copied())),
    };
    let wanted = words.strip_prefix(&["public"]).filter(|rest| !rest.is_empty()).unwrap_or(words).join(".");
    let tables: Vec<_> = catalogs[source].tables.iter().map(|table| (table.name.to_string(), table)).collect();
    let [(_, table)] = named(&wanted, tables.iter(), |(name, _)| name)[..] else {
        return Err(Mistake::unknown(
            &format!("table in {source} called"),
            &wanted,
            tables.iter().map(|it| it.0.as_str()),
        ));
    };
    let TableName { name, .. } = &table.name;
    let alias = alias.as_ref().map_or(name, |alias| &alias.name.value).clone();
    if sources.relations.iter().any(|other| other.alias == alias) {
        return Err(Mistake::new(format!("two tables are called {alias}"), "Give each an alias of its own."));
    }
    sources.relations.push(Relation { source: source.into(), alias, table: (*table).clone() });
    Ok(())
}

/// The conditions that `and` joins.
pub(super) fn conjuncts(condition: Expr) -> Vec<Expr> {
    match condition.node {
        Node::Call(Function::And, both) => both.into_iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

fn bind_join(join: &ast::Join, sources: &mut Sources) -> Bound<Join> {
    let (is_left, on, as_of) = match &join.join_operator {
        JoinOperator::Join(on) | JoinOperator::Inner(on) => (false, on, None),
        JoinOperator::Left(on) | JoinOperator::LeftOuter(on) => (true, on, None),
        JoinOperator::AsOf { match_condition, constraint } => (true, constraint, Some(match_condition)),
        _ => {
            return Err(Mistake::new(
                format!("{} is not a kind of join that can be used", join.to_string().trim()),
                USAGE,
            ));
        }
    };
    let (this, maps) = (sources.relations.len() - 1, &sources.migration.code_maps);
    let alias = sources.relations[this].alias.clone();
    let conditions = match on {
        JoinConstraint::On(sql) => conjuncts(Binder::new(sources, maps).condition(sql)?),
        JoinConstraint::None if as_of.is_some() => Vec::new(),
        _ => return Err(Mistake::new(format!("the join of {alias} has no `on`"), USAGE)),
    };
    let as_of = as_of.map(|sql| Binder::new(sources, maps).condition(sql)).transpose()?;
    let (own, linking): (Vec<_>, Vec<_>) = conditions.into_iter().partition(|it| sources.is_over(it, |at| at == this));
    // The earlier tables' value and this one's, if they are compared in this way, or the other way round.
    let sides = |condition: &Expr, ways: [Comparison; 2]| {
        let Node::Call(Function::Compare(how), both) = &condition.node else { return None };
        let orders = [(ways[0], [&both[0], &both[1]]), (ways[1], [&both[1], &both[0]])];
        let fits = |[a, b]: &[&Expr; 2]| sources.is_over(a, |at| at < this) && sources.is_over(b, |at| at == this);
        orders.into_iter().find(|(way, sides)| way == how && fits(sides)).map(|(_, sides)| sides.map(Expr::clone))
    };
    let pairs: Vec<_> = linking.iter().map(|it| sides(it, [Comparison::Equal; 2])).collect::<Option<_>>().ok_or_else(|| {
        let advice = format!("Use equalities with earlier tables, and conditions on {alias} alone. For the latest row by a date, use asof join.");
        Mistake::new(format!("the join of {alias} has a condition that it cannot look rows up by"), advice)
    })?;
    if sources.inputs.iter().all(|input| input.relation != this) {
        return Err(Mistake::new(format!("the join of {alias} compares none of its columns"), USAGE));
    }
    let latest = |condition: Expr| {
        let advice = format!("Write it as match_condition (earlier.day >= {alias}.day).");
        let sides =
            sides(&condition, [Comparison::AtLeast, Comparison::AtMost]).filter(|it| it[0].family() != Family::Bytes);
        sides.ok_or_else(|| Mistake::new(format!("the asof join of {alias} does not look back"), advice))
    };
    Ok(Join { is_left, pairs, filter: Expr::all(own), as_of: as_of.map(latest).transpose()? })
}
