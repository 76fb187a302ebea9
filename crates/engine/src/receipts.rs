//! Finding the receipts that belong to a target.

use std::collections::BTreeMap;

use transship_receipt::Evidence;

use crate::target::{self, State};
use crate::{Error, Job, Result};

/// The target's receipts, by its address. No database is asked.
pub fn receipts(job: &Job) -> Result<Vec<Evidence>> {
    require(job, find(job, None)?)
}

pub(crate) fn require(job: &Job, found: Vec<Evidence>) -> Result<Vec<Evidence>> {
    match found.is_empty() {
        true => Err(Error::NoReceipts {
            folder: job.store.folder().display().to_string(),
            target: target::place(job)?.address,
        }),
        false => Ok(found),
    }
}

/// The checkpoints name their loads, which also finds the receipts of a target that has moved or been restored.
pub(crate) fn find(job: &Job, state: Option<&State>) -> Result<Vec<Evidence>> {
    let address = target::place(job)?.address;
    let mut latest = BTreeMap::new();
    for receipt in job.store.receipts()? {
        let load = state.and_then(|state| state.progress.get(&receipt.table.name)).map(|progress| &progress.load.id);
        if load.map_or(receipt.target == address, |load| *load == receipt.load) {
            latest.insert(receipt.table.name.clone(), receipt);
        }
    }
    Ok(latest.into_values().map(|receipt| job.store.evidence(receipt)).collect())
}
