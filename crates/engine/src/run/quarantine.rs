//! Rows that a rule kept out of the target: one JSON line each, whole, with the reason.

use std::io::Write;
use std::path::PathBuf;

use serde_json::{Map, Value as Json, json};
use transship_eval::Flawed;
use transship_model::{Batch, Type, Value, value};
use transship_receipt::{Draft, Error, Store};

use crate::Result;
use crate::mapping::Mapping;

const VERSION: u64 = 1;

pub(super) struct Quarantine<'a> {
    store: &'a Store,
    folder: PathBuf,
    path: PathBuf,
    draft: Option<Draft>,
}

impl<'a> Quarantine<'a> {
    pub fn new(store: &'a Store, load: &str, chunk: usize) -> Self {
        let folder = store.quarantine_folder(load);
        Self { store, path: folder.join(format!("chunk-{chunk}.jsonl")), folder, draft: None }
    }

    pub fn add(&mut self, mapping: &Mapping, batch: &Batch, flawed: &Flawed) -> Result<()> {
        let cell = |(at, values): (usize, &transship_model::Values)| {
            let column = mapping.source_column(at);
            (column.name.clone(), exact(values.get(flawed.row), &column.ty))
        };
        let line = json!({
            "version": VERSION,
            "table": mapping.source.name.to_string(),
            "column": mapping.source_column(flawed.column).name,
            "rule": flawed.flaw.fault,
            "reason": format!("the value {}", flawed.flaw.reason),
            "row": batch.columns.iter().enumerate().map(cell).collect::<Map<_, _>>(),
        });
        let draft = match &mut self.draft {
            Some(draft) => draft,
            empty => empty.insert(self.store.draft(&self.folder)?),
        };
        Ok(draft
            .write_all(format!("{line}\n").as_bytes())
            .map_err(|cause| Error::Write { path: self.path.clone(), cause })?)
    }

    pub fn keep(self) -> Result<()> {
        Ok(self.draft.map_or(Ok(()), |draft| self.store.keep(draft, &self.path))?)
    }
}

/// Text, which loses no digits, or `{"hex": …}` for what is not text.
fn exact(value: Value, ty: &Type) -> Json {
    let hex = |bytes| json!({ "hex": value::display(Value::Blob(bytes), ty)[2..] });
    match value {
        Value::Null => Json::Null,
        Value::Blob(bytes) => hex(bytes),
        Value::Text(bytes) if std::str::from_utf8(bytes).is_err() => hex(bytes),
        _ => value::display(value, ty).into(),
    }
}
