use serde_json::json;
use transship_engine::{self as engine, Stage, Status};

use super::Result;
use crate::Exit;
use crate::arguments::Global;
use crate::output::{self, number, say};

pub fn status(global: &Global) -> Result<Exit> {
    let tables = global.work(|job, _| engine::status(job))?;
    let row = |status: &Status| {
        let stage = match status.stage {
            Stage::Loading => "loading",
            Stage::Finishing => "indexes and constraints",
            Stage::Done => "done",
        };
        vec![
            status.table.clone(),
            number(status.rows),
            format!("{} of {}", status.chunks_done, status.chunks),
            stage.into(),
        ]
    };
    if global.json {
        output::json(&json!({ "tables": tables }));
    } else if tables.is_empty() {
        say!("No run has loaded anything into this target.");
    } else {
        output::table(0, &["table", ">rows", ">chunks", "stage"], tables.iter().map(row));
        if tables.iter().any(|status| status.stage != Stage::Done) {
            say!("\nIf no run is going on, `transship run` resumes.");
        }
    }
    Ok(Exit::Done)
}
