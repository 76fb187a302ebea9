mod checksum;
mod ddl;
mod expression;
mod publish;
mod room;
mod syntax;
mod types;

use std::collections::BTreeSet;

/// MySQL or MariaDB, with what differs from server to server.
#[derive(Clone, Debug, Default)]
pub struct MySql {
    pub is_mariadb: bool,
    pub folds_table_names: bool,
    pub collations: BTreeSet<String>,
}

impl MySql {
    /// The collation under which only identical texts are equal: not even a trailing space is ignored.
    fn exact_collation(&self) -> &'static str {
        if self.is_mariadb { "utf8mb4_nopad_bin" } else { "utf8mb4_0900_bin" }
    }
}
