//! How each table is to be loaded, given what the target already has.

use std::collections::HashSet;

use transship_model::TableName;
use transship_model::file::{Existing, Only};

use super::{HasRows, Selected};
use crate::checkpoint::Method;
use crate::target::State;
use crate::{Error, Result};

/// `None` for a table that needs nothing.
pub(super) fn choose(selected: &[Selected], state: &State, has_rows: HasRows) -> Result<Vec<Option<Method>>> {
    let in_run: HashSet<_> =
        selected.iter().filter_map(|table| state.table(&table.name)).map(|table| &table.name).collect();
    let mut choose = |table: &Selected| {
        let name = || table.name.to_string();
        Ok(match (state.progress(&table.name), state.table(&table.name), table.copy.only) {
            (Some(progress), ..) => Some(progress.load.method),
            (_, None, Some(Only::Data)) => return Err(Error::NoTable { table: name() }),
            (_, None, _) => Some(Method::Create),
            (_, Some(_), Some(Only::Schema)) => None,
            (_, Some(existing), _) => {
                // Chunks arrive in no order, which a foreign key to a table being loaded would not stand.
                let is_linked = existing.foreign_keys.iter().any(|key| in_run.contains(&key.parent));
                match (table.copy.existing, has_rows(existing)?) {
                    (Existing::Refuse, true) => return Err(Error::NotEmpty { table: name() }),
                    (Existing::Refuse, false) if !is_linked => Some(Method::Fill),
                    (existing, _) => Some(Method::Stage(existing)),
                }
            }
        })
    };
    let methods = selected.iter().map(&mut choose).collect::<Result<Vec<_>>>()?;
    let is_pending = |table: &Selected| state.progress(&table.name).is_none_or(|progress| !progress.is_published);
    let replaced = selected
        .iter()
        .zip(&methods)
        .filter(|(table, method)| **method == Some(Method::Stage(Existing::Replace)) && is_pending(table));
    let replaced: HashSet<_> =
        replaced.filter_map(|(table, _)| state.table(&table.name)).map(|table| &table.name).collect();
    check_unreferenced(state, &replaced, &replaced, has_rows).map(|()| methods)
}

/// Fails if a table with rows refers to one that is about to be emptied, unless it is being cleared too.
pub(crate) fn check_unreferenced(
    state: &State,
    emptied: &HashSet<&TableName>,
    cleared: &HashSet<&TableName>,
    has_rows: HasRows,
) -> Result<()> {
    for child in state.catalog.tables.iter().filter(|table| !cleared.contains(&table.name)) {
        if let Some(key) = child.foreign_keys.iter().find(|key| emptied.contains(&key.parent))
            && has_rows(child)?
        {
            return Err(Error::Referenced { table: key.parent.to_string(), child: child.name.to_string() });
        }
    }
    Ok(())
}
