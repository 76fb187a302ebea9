//! How a source table's rows become a target table's.

use serde::{Deserialize, Serialize};
use transship_eval::{Conformer, Conversion, Flawed};
use transship_model::file::{Action, Fault, Migration, Subject};
use transship_model::{Batch, Column, Table, value};
use transship_sql::{Dialect, KeyRange, Query};

use crate::source::Origin;
use crate::{Error, Result};

/// How many values of a column one rule has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub column: String,
    #[serde(rename = "rule")]
    pub fault: Fault,
    pub action: Action,
    pub count: u64,
}

impl Tally {
    pub(crate) fn add_to(self, tallies: &mut Vec<Self>) {
        match tallies
            .iter_mut()
            .find(|tally| (&tally.column, tally.fault, &tally.action) == (&self.column, self.fault, &self.action))
        {
            Some(tally) => tally.count += self.count,
            None => tallies.push(self),
        }
    }
}

pub(crate) struct Mapping<'a> {
    pub origin: &'a Origin,
    pub source: &'a Table,
    /// The source's column for each of the target's.
    pub read: Vec<usize>,
    pub source_key: Vec<usize>,
    /// Target columns whose NOT NULL can be lifted for a rule.
    relaxable: Vec<bool>,
    conformer: Conformer,
}

/// A batch after its rules.
pub(crate) struct Passed {
    /// Without the quarantined rows.
    pub kept: Batch,
    pub quarantined: Option<Batch>,
    /// Which of the batch's rows were kept, unless all were.
    kept_rows: Option<Vec<usize>>,
    /// By row. For a quarantined row, only the flaw that put it there.
    pub flawed: Vec<Flawed>,
}

impl Passed {
    pub fn refused(&self) -> impl Iterator<Item = &Flawed> {
        self.flawed.iter().filter(|flawed| flawed.action.is_none())
    }

    /// Where one of the batch's rows is among those kept.
    pub fn place_of(&self, row: usize) -> Option<usize> {
        self.kept_rows.as_ref().map_or(Some(row), |rows| rows.binary_search(&row).ok())
    }
}

impl<'a> Mapping<'a> {
    /// `may_alter` says whether the target table is this migration's own.
    pub fn new(
        migration: &Migration,
        origin: &'a Origin,
        source: &'a Table,
        read: Vec<usize>,
        target: &Table,
        to: &dyn Dialect,
        may_alter: bool,
    ) -> Result<Self> {
        let fixed: Vec<_> = target.key().into_iter().map(|at| target.columns[at].name.as_str()).collect();
        let can_relax = |column: &Column| {
            may_alter
                && !fixed.contains(&column.name.as_str())
                && column.sequence.is_none()
                && column.generated.is_none()
        };
        let convert = |(at, column): (&usize, &Column)| {
            let rule = migration.rule(Subject { source: &origin.name, table: &source.name }, &source.columns[*at]);
            let nullable = column.nullable || rule.may_give_null() && can_relax(column);
            let mut capacity = to.capacity(column);
            // From a source that cannot store it, invalid UTF-8 only marks a value that could not be read.
            capacity.invalid_utf8 &= origin.database.dialect.capacity(&source.columns[*at]).invalid_utf8;
            Conversion {
                from: source.columns[*at].ty.clone(),
                capacity,
                to: Column { nullable, ..column.clone() },
                rule,
            }
        };
        let conformer =
            Conformer::new(read.iter().zip(&target.columns).map(convert).collect()).map_err(|bad| Error::BadRule {
                column: format!("{}.{}", source.name, source.columns[read[bad.column]].name),
                key: bad.fault.key(),
                reason: bad.reason,
            })?;
        Ok(Self {
            origin,
            source,
            read,
            source_key: source.key(),
            relaxable: target.columns.iter().map(can_relax).collect(),
            conformer,
        })
    }

    pub fn conversions(&self) -> &[Conversion] {
        self.conformer.conversions()
    }

    pub fn source_column(&self, column: usize) -> &Column {
        &self.source.columns[self.read[column]]
    }

    pub fn query(&self, range: KeyRange) -> Query {
        self.origin.database.dialect.select(self.source, &self.read, range)
    }

    pub fn pass(&self, batch: &Batch) -> Passed {
        let conformed = self.conformer.apply(batch);
        let is_quarantined = |flawed: &Flawed| flawed.action == Some(Action::Quarantine);
        let mut flawed = conformed.flawed;
        flawed.sort_by_key(|flawed| (flawed.row, !is_quarantined(flawed)));
        flawed.dedup_by(|later, first| later.row == first.row && is_quarantined(first));
        let gone: Vec<_> = flawed.iter().filter(|flawed| is_quarantined(flawed)).map(|flawed| flawed.row).collect();
        let kept_rows: Option<Vec<_>> =
            (!gone.is_empty()).then(|| (0..batch.rows()).filter(|row| gone.binary_search(row).is_err()).collect());
        Passed {
            kept: kept_rows.as_ref().map_or_else(|| conformed.batch.clone(), |rows| conformed.batch.take(rows)),
            quarantined: (!gone.is_empty()).then(|| conformed.batch.take(&gone)),
            kept_rows,
            flawed,
        }
    }

    /// A source row's key, as people read it. Without one, its first few values stand in.
    pub fn key_of(&self, batch: &Batch, row: usize) -> String {
        let key: Option<Vec<_>> =
            self.source_key.iter().map(|at| self.read.iter().position(|read| read == at)).collect();
        let columns = key.filter(|key| !key.is_empty()).unwrap_or_else(|| (0..self.read.len().min(3)).collect());
        let part = |at: usize| {
            let column = self.source_column(at);
            let text: String = value::display(batch.columns[at].get(row), &column.ty).chars().take(200).collect();
            format!("{} = {text}", column.name)
        };
        format!("({})", columns.into_iter().map(part).collect::<Vec<_>>().join(", "))
    }

    /// The column as a rule in the file names it.
    pub fn rule_name(&self, column: usize) -> String {
        format!("{}.{}", self.source.name, self.source_column(column).name)
    }

    pub fn may_be_null(&self, column: usize) -> bool {
        self.conversions()[column].to.nullable || self.relaxable[column]
    }

    pub fn refusal(&self, batch: &Batch, flawed: &Flawed) -> Error {
        Error::Refused {
            column: self.rule_name(flawed.column),
            key: self.key_of(batch, flawed.row),
            reason: flawed.flaw.reason,
            declared: self.conversions()[flawed.column].to.declared.chars().take(60).collect(),
            fault: flawed.flaw.fault,
            may_be_null: self.may_be_null(flawed.column),
        }
    }
}
