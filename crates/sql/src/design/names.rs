//! Names for indexes, constraints and types that clash with nothing.

use std::collections::{HashMap, HashSet};

/// The shortest of the engines' limits.
const MAX_BYTES: usize = 63;

#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// Where each name's numbering has got to, so that a thousand clashes do not take a million tries.
    last_number: HashMap<String, usize>,
}

impl Names {
    pub fn new<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(str::to_lowercase).collect(), ..Self::default() }
    }

    /// `wanted` if it is free, else with the table's name before it, else with a number after that.
    pub fn claim(&mut self, wanted: &str, table: &str) -> String {
        let qualified = if wanted.starts_with(table) { wanted.into() } else { format!("{table}_{wanted}") };
        if wanted.len() <= MAX_BYTES && self.taken.insert(wanted.to_lowercase()) {
            return wanted.into();
        }
        let number = self.last_number.entry(qualified[..qualified.floor_char_boundary(MAX_BYTES)].into()).or_default();
        loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("_{number}") };
            let name =
                format!("{}{suffix}", qualified[..qualified.floor_char_boundary(MAX_BYTES - suffix.len())].trim_end());
            if self.taken.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
}
