//! The rows of a joined table, by the values that they are joined on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rusqlite::Connection;
use transship_model::{Builder, Type, Value, Values};

use super::spill::{self, Spilled};

/// The join's equal values, and the one that an asof join orders by, as sortable bytes.
#[derive(Default)]
pub(super) struct Probe {
    pub key: Vec<u8>,
    pub moment: Vec<u8>,
}

pub(super) struct Lookup {
    database: Mutex<Connection>,
    /// What to build each column as.
    types: Mutex<Vec<Type>>,
    /// The bytes of its largest row.
    pub widest: AtomicUsize,
}

impl Lookup {
    pub fn new(types: Vec<Type>) -> Spilled<Self> {
        Ok(Self {
            database: Mutex::new(spill::open("CREATE TABLE found (key, moment, row)")?),
            types: Mutex::new(types),
            widest: AtomicUsize::new(0),
        })
    }

    /// `probe` fills in a row's values, or says that it can match nothing.
    pub fn add(
        &self,
        columns: &[Values],
        rows: usize,
        mut probe: impl FnMut(usize, &mut Probe) -> bool,
    ) -> Spilled<()> {
        for (ty, _) in self.types.lock().iter_mut().zip(columns).filter(|(_, it)| matches!(it, Values::Any(_))) {
            *ty = Type::Any;
        }
        let (database, mut values, mut packed) = (self.database.lock(), Probe::default(), Vec::new());
        let mut insert = database.prepare("INSERT INTO found VALUES (?, ?, ?)")?;
        for row in 0..rows {
            if probe(row, &mut values) {
                packed.clear();
                columns.iter().for_each(|column| pack(column.get(row), &mut packed));
                self.widest.fetch_max(packed.len(), Relaxed);
                insert.execute((&values.key, &values.moment, &packed))?;
            }
        }
        Ok(())
    }

    /// After the rows, since sorting once is quicker than keeping them in order.
    pub fn index(&self) -> Spilled<()> {
        Ok(self.database.lock().execute_batch("CREATE INDEX by_key ON found (key, moment)")?)
    }

    /// The joined columns for each row, NULL where nothing matches, and whether none, one or two rows did.
    pub fn find(
        &self,
        rows: usize,
        mut probe: impl FnMut(usize, &mut Probe) -> bool,
    ) -> Spilled<(Vec<Values>, Vec<u8>)> {
        let mut builders: Vec<_> = self.types.lock().iter().map(Builder::new).collect();
        let (database, mut values, mut counts) = (self.database.lock(), Probe::default(), vec![0; rows]);
        let mut select =
            database.prepare("SELECT moment, row FROM found WHERE key = ? AND moment <= ? ORDER BY moment DESC")?;
        for (row, count) in counts.iter_mut().enumerate() {
            if probe(row, &mut values) {
                let mut found = select.query((&values.key, &values.moment))?;
                if let Some(latest) = found.next()? {
                    let mut packed = spill::bytes(latest, 1)?;
                    builders.iter_mut().for_each(|builder| builder.push(unpack(&mut packed).unwrap_or(Value::Null)));
                    spill::bytes(latest, 0)?.clone_into(&mut values.moment);
                    *count = 1 + u8::from(
                        found.next()?.map(|next| spill::bytes(next, 0)).transpose()? == Some(&values.moment),
                    );
                }
            }
            builders.iter_mut().filter(|_| *count == 0).for_each(|builder| builder.push(Value::Null));
        }
        Ok((builders.iter_mut().map(Builder::finish).collect(), counts))
    }
}

/// A byte for its kind, eight for its number or length, and any bytes. SQLite's own columns would lose NaN.
fn pack(value: Value, out: &mut Vec<u8>) {
    let (kind, number, bytes): (_, _, &[u8]) = match value {
        Value::Null => return out.push(b'n'),
        Value::Int(number) => (b'i', number.cast_unsigned(), &[]),
        Value::Float(number) => (b'f', number.to_bits(), &[]),
        Value::Text(text) => (b't', text.len() as u64, text),
        Value::Blob(blob) => (b'b', blob.len() as u64, blob),
    };
    out.push(kind);
    out.extend(number.to_le_bytes());
    out.extend_from_slice(bytes);
}

fn unpack<'a>(packed: &mut &'a [u8]) -> Option<Value<'a>> {
    let kind = *packed.split_off_first().filter(|kind| **kind != b'n')?;
    let number = u64::from_le_bytes(*packed.split_off(..8)?.first_chunk()?);
    Some(match kind {
        b'i' => Value::Int(number.cast_signed()),
        b'f' => Value::Float(f64::from_bits(number)),
        b't' => Value::Text(packed.split_off(..usize::try_from(number).ok()?)?),
        _ => Value::Blob(packed.split_off(..usize::try_from(number).ok()?)?),
    })
}
