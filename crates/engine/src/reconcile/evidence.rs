//! Everything that the databases are asked about one table. Each question is put only if the last leaves it open.

use std::collections::BTreeMap;

use transship_model::{Literal, Type};
use transship_sql::{Form, Query};

use super::Checked;
use super::narrow::{Differences, Differing, narrow};
use super::pair::{EXPECTED, FOUND, Pair, Select, View, reason};
use super::subject::{Part, Subject};
use super::totals::{self, Figure, Totals, is_hashed_with_row};

const MEASURED_AT_ONCE: usize = 500;

pub(super) struct Evidence<'a> {
    pub subject: &'a Subject<'a>,
    pub pair: Pair<'a>,
    pub totals: [Totals; 2],
    pub differences: Checked<Differences>,
    /// Of some columns that differ, on each side: the sum of their seconds or lengths, and the greatest length.
    pub measures: BTreeMap<usize, [[Figure; 2]; 2]>,
}

impl<'a> Evidence<'a> {
    pub fn gather(subject: &'a Subject<'a>, mut pair: Pair<'a>) -> Checked<Self> {
        let totals = totals::gather(&pair, &subject.columns).or_else(|reason| {
            pair.give_up(&reason);
            totals::gather(&pair, &subject.columns)
        })?;
        let mut evidence =
            Self { subject, pair, totals, differences: Ok(Differences::default()), measures: BTreeMap::new() };
        if evidence.rows_differ() {
            let pair = &evidence.pair;
            let columns: Vec<_> = (0..subject.columns.len()).filter(|at| is_hashed_with_row(pair, *at)).collect();
            let rows = evidence.totals[EXPECTED].rows.max(evidence.totals[FOUND].rows);
            evidence.differences = narrow(pair, &columns, rows, !evidence.has_sensitive_key());
            // Measures only suggest causes, so the checks stand without them.
            evidence.measures = evidence.measure().unwrap_or_default();
        }
        Ok(evidence)
    }

    pub fn rows_differ(&self) -> bool {
        self.totals[EXPECTED].digest != self.totals[FOUND].digest
    }

    pub fn has_sensitive_key(&self) -> bool {
        self.pair.key.iter().any(|at| self.subject.columns[*at].class.is_sensitive)
    }

    pub fn has_same_rows(&self) -> bool {
        self.totals[EXPECTED].rows == self.totals[FOUND].rows && matches!(self.key(), Ok(None))
    }

    /// What differs among the keys, if anything.
    pub fn key(&self) -> Checked<Option<&Differing>> {
        let differing = self.differences.as_ref()?.keys.as_ref();
        match self.pair.key.iter().find_map(|at| self.pair.columns[*at].as_ref().ok()?.doubt) {
            Some(doubt) if differing.is_some() => Err(format!("the keys' texts differ, but {doubt}")),
            _ => Ok(differing),
        }
    }

    /// What differs in a column, if anything.
    pub fn column(&self, at: usize) -> Checked<Option<&Differing>> {
        let (comparison, key) = (self.pair.columns[at].as_ref()?, self.key()?);
        match comparison.doubt {
            _ if self.pair.key.contains(&at) => Ok(key),
            Some(doubt) if self.totals[EXPECTED].columns[at].digest != self.totals[FOUND].columns[at].digest => {
                Err(format!("the texts differ, but {doubt}"))
            }
            _ => Ok(self.differences.as_ref()?.columns.get(&at)),
        }
    }

    fn measure(&self) -> Checked<BTreeMap<usize, [[Figure; 2]; 2]>> {
        let is_measured = |at: &usize| {
            let form = self.pair.form(*at);
            let has_measure = form.has_clock() || matches!(form, Form::Text | Form::Trimmed);
            has_measure && self.has_same_rows() && !self.subject.columns[*at].class.is_sensitive
        };
        let columns: Vec<_> = self.differences.as_ref()?.columns.keys().copied().filter(is_measured).collect();
        let mut measures = BTreeMap::<_, [[Figure; 2]; 2]>::new();
        for group in columns.chunks(MEASURED_AT_ONCE) {
            let select = |view: &View| Select {
                items: group.iter().flat_map(|at| measure(view, *at, self.pair.form(*at))).collect(),
                ..Select::default()
            };
            self.pair.scan(select, |side, row| {
                for at in group {
                    let [sum, greatest] = &mut measures.entry(*at).or_default()[side];
                    sum.merge(row.next()?, std::ops::Add::add);
                    greatest.merge(row.next()?, Ord::max);
                }
                Some(())
            })?;
        }
        Ok(measures)
    }
}

fn measure(view: &View, column: usize, form: Form) -> [String; 2] {
    let (sql, ty) = view.value(column);
    if form.has_clock() {
        return [format!("sum({})", view.dialect.seconds(sql, ty).as_deref().unwrap_or("0")), "0".into()];
    }
    let length = view.dialect.characters(&view.spelled(column, form));
    [format!("sum({length})"), format!("max({length})")]
}

/// The sum of parts' counting queries.
pub(super) fn count<'a>(queries: impl Iterator<Item = (&'a Part<'a>, &'a String)>) -> Checked<u64> {
    let count = |(part, sql): (&Part, &String)| {
        let query = Query { sql: sql.clone(), types: vec![Type::INT64] };
        match part.relation.database.first_row(&query).map_err(reason)?.as_deref() {
            Some([Literal::Int(count)]) => Ok(count.unsigned_abs()),
            _ => Err("the source gave no count".into()),
        }
    };
    queries.map(count).sum()
}
