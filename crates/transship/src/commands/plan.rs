use serde::Serialize;
use transship_engine::{self as engine, Estimate, Finding, Plan, PlannedTable};

use super::Result;
use crate::Exit;
use crate::arguments::Global;
use crate::output::{self, Notes, counted, duration, say, size};

/// Of a sample value, in a table that must stay readable.
const CELL_CHARS: usize = 28;

#[derive(Serialize)]
struct Document<'a> {
    tables: &'a [PlannedTable],
    estimate: &'a Estimate,
    findings: &'a [Finding],
    #[serde(flatten)]
    notes: Notes<'a>,
}

pub fn plan(global: &Global, check: bool) -> Result<Exit> {
    let Plan { tables, notes, estimate, findings } = global.work(|job, _| engine::plan(job, check))?;
    let (notes, is_refused) = (Notes::new(&notes), findings.iter().any(|finding| finding.action.is_none()));
    if global.json {
        output::json(&Document { tables: &tables, estimate: &estimate, findings: &findings, notes });
    } else {
        tables.iter().for_each(print_table);
        say!(
            "About {} to copy in {}, with {} of memory and {} of receipts.",
            counted(estimate.rows, "row"),
            duration(estimate.seconds),
            size(estimate.memory_bytes),
            size(estimate.receipt_bytes)
        );
        notes.print();
        print_findings(&findings, check);
        match (is_refused, check) {
            (false, true) => say!("\nEvery value fits. Nothing was written. Next: transship run"),
            (_, false) => say!(
                "\nNothing was written. `transship plan --check` reads every row for values that would stop the run."
            ),
            (true, true) => {}
        }
    }
    Ok(if is_refused && check { Exit::Failed } else { Exit::Done })
}

fn print_table(table: &PlannedTable) {
    let from = if table.source == table.table { String::new() } else { format!(" from {}", table.source) };
    let key = if table.key.is_empty() { "no key".into() } else { format!("key ({})", table.key.join(", ")) };
    say!(
        "{}: {}{from}, about {} in {}, {key}",
        table.table,
        table.action,
        counted(table.estimated_rows, "row"),
        counted(table.chunks, "chunk")
    );
    let short = |text: &str| match text.char_indices().nth(CELL_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    };
    let headings = ["column", "source type", "target type", "sample rows", "", ""];
    let rows = table.columns.iter().enumerate().map(|(at, column)| {
        let declared = format!("{}{}", short(&column.declared), if column.nullable { "" } else { " NOT NULL" });
        let samples = table.samples.iter().map(|row| row[at].as_deref().map_or("NULL".into(), short));
        [column.name.clone(), short(&column.source_type), declared].into_iter().chain(samples).collect()
    });
    say!("");
    output::table(2, &headings[..(3 + table.samples.len()).min(headings.len())], rows);
    say!("");
    table.ddl.iter().for_each(|statement| say!("  {};", statement.replace('\n', "\n  ")));
    say!("");
}

fn print_findings(findings: &[Finding], is_complete: bool) {
    let describe = |finding: &Finding| {
        let at_least = if is_complete { "" } else { "at least " };
        format!(
            "{}: {at_least}{}, the first in the row {}, where it {}",
            finding.column,
            counted(finding.count, "value"),
            finding.first_key,
            finding.reason
        )
    };
    let settled = findings.iter().filter_map(|finding| {
        Some(format!("{}; {} = {}", describe(finding), finding.fault.key(), finding.action.as_ref()?))
    });
    output::list("Values that a rule will change", settled);
    let refused: Vec<_> = findings.iter().filter(|finding| finding.action.is_none()).collect();
    output::list("Values that would stop the run", refused.iter().copied().map(describe));
    if !refused.is_empty() {
        say!("\nAdd these to the migration file:");
    }
    let mut sorted = refused;
    sorted.sort_by_key(|finding| &finding.column);
    // TOML allows a column's heading only once.
    for same_column in sorted.chunk_by(|a, b| a.column == b.column) {
        let lines = same_column.iter().filter_map(|finding| finding.lines_to_add.as_ref()).enumerate();
        say!("");
        lines.flat_map(|(at, lines)| lines.lines().skip(at.min(1))).for_each(|line| say!("{line}"));
    }
}
