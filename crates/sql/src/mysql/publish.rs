use transship_model::{Table, TableName};

use super::MySql;
use crate::{Change, Ddl, Publish, Syntax, list};

impl Publish for MySql {
    fn create_staging(&self, table: &Table, staged: &TableName) -> String {
        let columns = self.names(&mut table.columns.iter().map(|column| column.name.as_str()));
        let nullable = table.columns.iter().filter(|column| column.generated.is_some());
        // A generated column is not written, so its copy must be free to stay empty.
        let overrides = list(nullable.map(|column| format!("{} {} NULL", self.quote(&column.name), column.declared)));
        let overrides = if overrides.is_empty() { overrides } else { format!(" ({overrides})") };
        let (staged, table) = (self.table(staged), self.table(&table.name));
        format!("CREATE TABLE {staged}{overrides} ENGINE = InnoDB AS SELECT {columns} FROM {table} LIMIT 0")
    }

    /// Takes over the prefixes that the table's own key has.
    fn index_staging(&self, table: &Table, key: &[usize], staged: &TableName) -> String {
        let names = || key.iter().map(|at| table.columns[*at].name.as_str());
        let own = table.indexes.iter().find(|index| index.is_unique() && index.columns().eq(names()));
        let parts = own.map_or_else(|| self.names(&mut names()), |index| self.index_parts(index));
        format!("CREATE UNIQUE INDEX staged_key ON {} ({parts})", self.table(staged))
    }

    /// Not ON DUPLICATE KEY UPDATE, which would overwrite a row that matches on any other unique index.
    fn update(&self, change: &Change) -> Option<String> {
        let assignments = list(change.overwritten().map(|column| format!("t.{0} = s.{0}", self.quote(&column.name))));
        let (table, staged, same_key) =
            (self.own_rows(change.table), self.table(change.staged?), self.same_key(change));
        (!assignments.is_empty()).then(|| format!("UPDATE {table} t JOIN {staged} s ON {same_key} SET {assignments}"))
    }
}
