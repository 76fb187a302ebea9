//! One `[[table]]` entry, bound to its sources.

use sqlparser::ast::OrderBySort;

use super::from::{self, Catalogs, conjuncts};
use super::scope::Sources;
use super::{Computed, Part, Rank, RowCheck};
use crate::expression::{Binder, Bound, Expr, Family, Function, Mistake, Node, cast, parse, parse_with};
use crate::file::{ColumnRule, FileError, Migration, Placed, Response, Subject, TableEntry};
use crate::{Column, TableName, Type};

pub(super) fn bind(
    migration: &Migration,
    name: &TableName,
    entry: &TableEntry,
    catalogs: &Catalogs,
) -> Result<Part, FileError> {
    let mut sources = Sources { migration, relations: Vec::new(), inputs: Vec::new(), outputs: Vec::new() };
    let mut joins = from::bind(&entry.from.text, catalogs, &mut sources).map_err(migration.at(&entry.from))?;
    let (mut before_joins, mut after_joins) = (Vec::new(), Vec::new());
    for condition in
        entry.filter.as_ref().map(|sql| sources.condition(sql)).transpose()?.into_iter().flat_map(conjuncts)
    {
        // As early as it can be, so that a row that is not wanted is not taken to multiply another.
        let only = (0..=joins.len()).find(|relation| sources.is_over(&condition, |at| at == *relation));
        // One that can fail must not meet rows that would have been dropped before it.
        let (is_safe, is_next) =
            (condition.failure().is_none(), after_joins.is_empty() && joins.iter().all(|it| it.is_left));
        match only.map(|relation| relation.checked_sub(1).map(|at| &mut joins[at])) {
            Some(None) if is_safe || is_next => before_joins.push(condition),
            Some(Some(join)) if !join.is_left && is_safe => {
                join.filter = Expr::all(join.filter.take().into_iter().chain([condition]))
            }
            _ => after_joins.push(condition),
        }
    }
    let columns =
        entry.columns.iter().map(|(column, sql)| sources.computed(name, column, sql)).collect::<Result<Vec<_>, _>>()?;
    sources.outputs =
        entry.columns.iter().zip(&columns).map(|((name, _), it)| (name.clone(), it.value.clone())).collect();
    let order = entry.winner.as_ref().map(|sql| sources.order(&sql.text).map_err(migration.at(sql))).transpose()?;
    let written = [Some(&entry.from), entry.filter.as_ref(), entry.winner.as_ref()].into_iter();
    let mut terms: Vec<_> = (written.map(|sql| sql.map_or("", |sql| &sql.text).into()))
        .chain(entry.columns.iter().map(|(name, sql)| format!("{name} = {}", sql.text)))
        .chain(sources.inputs.iter().map(|input| input.column.declared.clone()))
        .collect();
    let mut checks = Vec::new();
    for rule in &entry.rules {
        checks.push(RowCheck {
            holds: sources.condition(&rule.check)?,
            on_fail: rule.on_fail,
            sql: rule.check.text.clone(),
        });
    }
    let on_error = entry.on_error.into();
    let keeps_rows = on_error == Response::Quarantine
        || checks.iter().any(|check| check.on_fail == Response::Quarantine)
        || columns.iter().any(|column| column.rule.may_quarantine());
    let first = &sources.relations[0].table;
    terms.extend(
        first.key().into_iter().map(|at| format!("{} {:?}", first.columns[at].name, first.columns[at].collation)),
    );
    let (width, key) = (first.columns.len(), first.key());
    let naming = if key.is_empty() { (0..width.min(3)).collect() } else { key };
    let naming = naming.into_iter().flat_map(|position| sources.read(0, position).inputs().next()).collect();
    // A quarantined row is kept whole.
    (0..width).filter(|_| keeps_rows).for_each(|position| drop(sources.read(0, position)));
    Ok(Part {
        relations: sources.relations,
        inputs: sources.inputs,
        naming,
        before_joins: in_turn(before_joins),
        joins,
        after_joins: in_turn(after_joins),
        order: order.unwrap_or_default(),
        columns,
        checks,
        on_error,
        terms,
    })
}

/// A row for which one condition is NULL is dropped, so the next is not to fail on it.
fn in_turn(conditions: Vec<Expr>) -> Option<Expr> {
    let guard = |so_far, next: &Expr| match next.failure() {
        Some(_) => Expr::test(Function::Coalesce, [so_far, Expr::truth(false)]),
        None => so_far,
    };
    conditions.into_iter().reduce(|so_far, next| Expr::test(Function::And, [guard(so_far, &next), next]))
}

impl Sources<'_> {
    fn condition(&mut self, sql: &Placed) -> Result<Expr, FileError> {
        let migration = self.migration;
        parse(&sql.text)
            .and_then(|tree| Binder::new(self, &migration.code_maps).condition(&tree))
            .map_err(migration.at(sql))
    }

    fn computed(&mut self, table: &TableName, name: &str, sql: &Placed) -> Result<Computed, FileError> {
        let migration = self.migration;
        let bound = parse(&sql.text).and_then(|tree| Binder::new(self, &migration.code_maps).bind(&tree));
        let value = bound.map_err(migration.at(sql))?;
        let mut rule = migration.rule(Subject::remodelled(table), &Column::new(name, value.ty.clone(), ""));
        // A column that is taken as it is brings its rules for refused values along.
        if let Node::Input(at) = value.node {
            let (input, relation) = (&self.inputs[at], &self.relations[self.inputs[at].relation]);
            let own = migration.rule(Subject { source: &relation.source, table: &relation.table.name }, &input.column);
            rule = rule.or(&ColumnRule { target_type: None, ..own });
        }
        Ok(Computed { value, rule, sql: sql.text.clone(), line: migration.line(sql) })
    }

    fn order(&mut self, sql: &str) -> Bound<Vec<Rank>> {
        let (terms, mut ranks) =
            (parse_with(sql, |it| it.parse_comma_separated(|it| it.parse_order_by_expr()))?, Vec::new());
        for term in terms {
            if term.options.nulls_first == Some(true) {
                return Err(Mistake::new("NULL always loses", "To let it win, put `x is null desc` first."));
            }
            let maps = &self.migration.code_maps;
            let value = Binder::new(self, maps).bind(&term.expr)?;
            let value = if value.family() == Family::Text { cast(value, &Type::TEXT)? } else { value };
            ranks.push(Rank { value, is_descending: term.options.sort == Some(OrderBySort::Desc) });
        }
        Ok(ranks)
    }
}
