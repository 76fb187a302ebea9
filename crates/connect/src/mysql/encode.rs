//! Arrow batches into a table: by LOAD DATA where the server allows it, else by INSERTs of many rows.
//!
//! LOAD DATA LOCAL turns every error into a warning and goes on, so here a warning is an error.

use transship_model::{Batch, Table, Type};
use transship_sql::{MySql, Syntax};

use super::protocol::{Client, QUERY};
use super::server_error;
use crate::net::first_cell;
use crate::{Error, Kind, Result, text_rows, written};

/// Well under the smallest `max_allowed_packet` that servers are given.
const PIECE: usize = 256 << 10;

#[derive(Default)]
pub(super) struct Loader {
    table: Table,
    columns: Vec<(usize, Type)>,
    is_streaming: bool,
    /// Rows sent that the server has not yet answered for.
    pending: u64,
    out: Vec<u8>,
}

impl Loader {
    pub fn begin(client: &mut Client, dialect: &MySql, table: &Table) -> Result<Self> {
        let columns: Vec<_> = written(table).into_iter().map(|at| (at, table.columns[at].ty.clone())).collect();
        let is_streaming = first_cell(client.query("SELECT @@local_infile")?) == "1";
        if is_streaming {
            let (mut fields, mut assignments) = (Vec::new(), Vec::new());
            for (at, _) in &columns {
                let (name, variable) = (dialect.quote(&table.columns[*at].name), format!("@v{at}"));
                let stored = MySql::store_column(&table.columns[*at], &variable);
                assignments.extend(stored.as_ref().map(|expression| format!("{name} = {expression}")));
                fields.push(if stored.is_some() { variable } else { name });
            }
            let (name, set) = (dialect.table(&table.name), if assignments.is_empty() { "" } else { "SET" });
            let sql = format!(
                "LOAD DATA LOCAL INFILE 'rows' INTO TABLE {name} CHARACTER SET binary ({}) {set} {}",
                fields.join(", "),
                assignments.join(", ")
            );
            client.command(QUERY, sql.as_bytes())?;
            client.receive()?.first().filter(|tag| **tag == 0xFB).ok_or_else(Error::protocol)?;
        }
        Ok(Self { table: table.clone(), columns, is_streaming, pending: 0, out: Vec::new() })
    }

    pub fn write(&mut self, client: &mut Client, dialect: &MySql, batch: &Batch) -> Result<()> {
        self.pending += batch.rows() as u64;
        if !self.is_streaming {
            client.command(QUERY, self.insert(dialect, batch).as_bytes())?;
            return self.confirm(client);
        }
        self.out.clear();
        self.out.shrink_to(8 * Batch::BYTES);
        text_rows::write(&mut self.out, batch, &self.columns, false);
        self.out.chunks(PIECE).try_for_each(|piece| client.send(piece))
    }

    pub fn end(&mut self, client: &mut Client) -> Result<()> {
        if self.is_streaming { client.send(&[]).and_then(|()| self.confirm(client)) } else { Ok(()) }
    }

    fn insert(&self, dialect: &MySql, batch: &Batch) -> String {
        let columns = || self.columns.iter().map(|(at, _)| (&self.table.columns[*at], &batch.columns[*at]));
        let row = |row| {
            let values = columns().map(|(column, values)| {
                let literal = dialect.literal(values.get(row), column);
                MySql::store_column(column, &literal).unwrap_or(literal)
            });
            format!("({})", values.collect::<Vec<_>>().join(","))
        };
        let names = dialect.names(&mut columns().map(|(column, _)| column.name.as_str()));
        let rows: Vec<_> = (0..batch.rows()).map(row).collect();
        format!("INSERT INTO {} ({names}) VALUES {}", dialect.table(&self.table.name), rows.join(","))
    }

    fn confirm(&mut self, client: &mut Client) -> Result<()> {
        /// About how the statement was logged, not about its rows.
        const UNSAFE_FOR_BINLOG: u16 = 1592;
        let (outcome, sent) = (client.outcome()?, std::mem::take(&mut self.pending));
        let warnings = if outcome.warnings > 0 { client.query("SHOW WARNINGS")? } else { Vec::new() };
        let as_error = |warning: &Vec<Option<String>>| match &warning[..] {
            [_, Some(code), Some(message)] => {
                (code.parse() != Ok(UNSAFE_FOR_BINLOG)).then(|| server_error(code.parse().unwrap_or(0), message))
            }
            _ => Some(Error::protocol()),
        };
        match warnings.iter().find_map(as_error) {
            Some(error) => Err(error),
            None if outcome.rows == sent && usize::from(outcome.warnings) <= warnings.len() => Ok(()),
            None => Err(Error::new(
                Kind::Rejected,
                format!("the server took {} of {sent} rows, with {} warnings", outcome.rows, outcome.warnings),
            )),
        }
    }
}
