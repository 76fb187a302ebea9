//! Names for indexes, constraints and types that clash with nothing.

use std::collections::{HashMap, HashSet};

use transship_model::TableName;

/// The shortest of the engines' limits.
const MAX_BYTES: usize = 63;

#[derive(Default)]
pub(super) struct Names {
    /// In every schema.
    reserved: HashSet<String>,
    claimed: HashSet<(Option<String>, String)>,
    /// Where each name's numbering has got to, so that a thousand clashes do not take a million tries.
    last_number: HashMap<TableName, usize>,
}

impl Names {
    pub fn new<'a>(reserved: impl Iterator<Item = &'a str>) -> Self {
        Self { reserved: reserved.map(str::to_lowercase).collect(), ..Self::default() }
    }

    /// `wanted` if it is free in the table's schema, else with the table's name before it, else with a number after that.
    pub fn claim(&mut self, wanted: &str, TableName { schema, name: table }: &TableName) -> String {
        let mut take = |name: &str| {
            let name = name.to_lowercase();
            !self.reserved.contains(&name) && self.claimed.insert((schema.clone(), name))
        };
        if wanted.len() <= MAX_BYTES && take(wanted) {
            return wanted.into();
        }
        let qualified = if wanted.starts_with(table) { wanted.into() } else { format!("{table}_{wanted}") };
        let cut = |room| qualified[..qualified.floor_char_boundary(room)].trim_end();
        let number =
            self.last_number.entry(TableName { schema: schema.clone(), name: cut(MAX_BYTES).into() }).or_default();
        loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("_{number}") };
            let name = format!("{}{suffix}", cut(MAX_BYTES - suffix.len()));
            if take(&name) {
                return name;
            }
        }
    }
}
