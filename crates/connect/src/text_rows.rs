//! The tab-separated form that both COPY and LOAD DATA read.

use transship_model::value::calendar::{self, DAY};
use transship_model::{Batch, Type, Value, value};

/// Appends the given columns of each row. With `hex_bytes`, blobs are written as PostgreSQL wants them.
pub(crate) fn write(out: &mut Vec<u8>, batch: &Batch, columns: &[(usize, Type)], hex_bytes: bool) {
    for row in 0..batch.rows() {
        for (at, (column, ty)) in columns.iter().enumerate() {
            if at > 0 {
                out.push(b'\t');
            }
            match (batch.columns[*column].get(row), ty) {
                (Value::Null, _) => out.extend_from_slice(b"\\N"),
                (Value::Blob(bytes), _) if hex_bytes => {
                    out.extend_from_slice(b"\\\\x");
                    bytes.chunks(4096).for_each(|part| out.extend_from_slice(hex::encode(part).as_bytes()));
                }
                (Value::Text(bytes) | Value::Blob(bytes), _) => escape(out, bytes),
                // Sessions are in UTC, and MariaDB takes no offset.
                (Value::Int(micros), Type::Instant { .. }) => calendar::write(out, micros, DAY, ""),
                (other, _) => value::write(out, other, ty),
            }
        }
        out.push(b'\n');
    }
}

fn escape(out: &mut Vec<u8>, mut bytes: &[u8]) {
    while let Some(at) = bytes.iter().position(|byte| matches!(byte, b'\\' | b'\t' | b'\n' | b'\r')) {
        let letter = match bytes[at] {
            b'\t' => b't',
            b'\n' => b'n',
            b'\r' => b'r',
            other => other,
        };
        out.extend_from_slice(&bytes[..at]);
        out.extend_from_slice(&[b'\\', letter]);
        bytes = &bytes[at + 1..];
    }
    out.extend_from_slice(bytes);
}
