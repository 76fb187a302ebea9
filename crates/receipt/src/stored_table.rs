//! The part of a table that a receipt stores. It is spelled out here, so that the model can change and the format not.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use transship_model::{Column, Table, TableName, Type};

#[derive(Serialize, Deserialize)]
struct StoredTable {
    name: TableName,
    columns: Vec<StoredColumn>,
}

#[derive(Serialize, Deserialize)]
struct StoredColumn {
    name: String,
    #[serde(rename = "type")]
    ty: Type,
    declared: String,
    nullable: bool,
    collation: Option<String>,
}

pub(crate) fn serialize<S: Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
    let store = |Column { name, ty, declared, nullable, collation, .. }| StoredColumn {
        name,
        ty,
        declared,
        nullable,
        collation,
    };
    StoredTable { name: table.name.clone(), columns: table.columns.iter().cloned().map(store).collect() }
        .serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Table, D::Error> {
    let StoredTable { name, columns } = StoredTable::deserialize(deserializer)?;
    let restore = |StoredColumn { name, ty, declared, nullable, collation }| Column {
        nullable,
        collation,
        ..Column::new(name, ty, declared)
    };
    Ok(Table { name, columns: columns.into_iter().map(restore).collect(), ..Table::default() })
}
