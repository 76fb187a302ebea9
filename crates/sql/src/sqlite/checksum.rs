//! SQLite has neither SHA-256 nor exact decimals, so these are calls to functions that its connector registers.

use transship_model::Type;

use super::InSqlite;
use crate::{Checksum, Form};

impl<T: InSqlite> Checksum for T {
    fn spell(&self, value: &str, _ty: &Type, form: Form) -> String {
        format!("transship_spell({value}, {})", form as u8)
    }

    fn field(&self, value: &str, _ty: &Type, form: Form) -> String {
        format!("transship_field({value}, {})", form as u8)
    }

    fn join(&self, fields: &[String]) -> String {
        format!("transship_join({})", fields.join(", "))
    }

    fn hash(&self, message: &str) -> String {
        format!("transship_cell({message})")
    }

    fn digest(&self, cell: &str) -> String {
        format!("transship_total({cell})")
    }

    fn seconds(&self, value: &str, _ty: &Type) -> Option<String> {
        Some(format!("unixepoch({value})"))
    }

    fn characters(&self, text: &str) -> String {
        format!("length({text})")
    }

    fn totals(&self, value: &str, _ty: &Type) -> Option<[String; 3]> {
        Some(["total", "lowest", "highest"].map(|name| format!("transship_{name}({value})")))
    }
}
