//! The real drivers, except that one call to the target fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use transship_connect::{Connector, Consumer, Drivers, Error, Identity, Kind, Result, Snapshot, Source, Target};
use transship_model::{Batch, Catalog, Location, Table};
use transship_sql::{Dialect, Query};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The connection ends before the call arrives.
    Dropped,
    /// The call is carried out, and the connection ends before its reply.
    LostReply,
    /// The connection ends at a COMMIT, which the server carries out while the run is trying again.
    LateCommit,
    /// The call is refused, and the connection goes on.
    DiskFull,
    /// The call is carried out, and the run gets no further.
    Crash,
}

impl Fault {
    pub fn is_transient(self) -> bool {
        !matches!(self, Self::DiskFull | Self::Crash)
    }
}

/// Counts calls, and fires on one of them.
pub struct Fuse {
    at: usize,
    calls: AtomicUsize,
}

impl Fuse {
    pub fn new(at: usize) -> Arc<Self> {
        Arc::new(Self { at, calls: AtomicUsize::new(0) })
    }

    pub fn fires(&self) -> bool {
        self.calls.fetch_add(1, Relaxed) + 1 == self.at
    }

    pub fn has_fired(&self) -> bool {
        self.calls.load(Relaxed) >= self.at
    }
}

pub struct Faulty {
    pub fault: Fault,
    pub fuse: Arc<Fuse>,
    pub snapshots: AtomicUsize,
}

impl Connector for Faulty {
    fn snapshot(&self, location: &Location, streams: usize) -> Result<Snapshot> {
        self.snapshots.fetch_add(1, Relaxed);
        Drivers.snapshot(location, streams)
    }

    fn reader(&self, location: &Location) -> Result<Box<dyn Source>> {
        Drivers.reader(location)
    }

    fn target(&self, location: &Location) -> Result<Box<dyn Target>> {
        let real = Drivers.target(location)?;
        Ok(Box::new(Connection {
            dialect: real.dialect(),
            max_writers: real.max_writers(),
            has_transactional_ddl: real.has_transactional_ddl(),
            real: Some(real),
            fault: self.fault,
            fuse: self.fuse.clone(),
            in_transaction: false,
        }))
    }
}

#[derive(PartialEq, PartialOrd)]
enum Effect {
    None,
    Writes,
    Commits,
}

struct Connection {
    real: Option<Box<dyn Target>>,
    dialect: Arc<dyn Dialect>,
    max_writers: usize,
    has_transactional_ddl: bool,
    fault: Fault,
    fuse: Arc<Fuse>,
    in_transaction: bool,
}

impl Connection {
    fn real(&mut self) -> Result<&mut dyn Target> {
        Ok(&mut **self.real.as_mut().ok_or_else(|| Error::new(Kind::Disconnected, "the test dropped it"))?)
    }

    fn call<T>(&mut self, effect: Effect, call: impl FnOnce(&mut dyn Target) -> Result<T>) -> Result<T> {
        let is_after = matches!(self.fault, Fault::LostReply | Fault::Crash);
        // Other calls cannot fail in this way, or would end just as they do when they are dropped.
        let least = match self.fault {
            Fault::Dropped => Effect::None,
            Fault::DiskFull => Effect::Writes,
            Fault::LostReply | Fault::Crash => Effect::Commits,
            Fault::LateCommit => return call(self.real()?),
        };
        if self.real.is_none() || effect < least || !self.fuse.fires() {
            return call(self.real()?);
        }
        if is_after {
            call(self.real()?)?;
        }
        if self.fault != Fault::DiskFull {
            self.real = None;
        }
        Err(Error::new(if self.fault.is_transient() { Kind::Disconnected } else { Kind::Full }, "the test's fault"))
    }
}

impl Source for Connection {
    fn dialect(&self) -> Arc<dyn Dialect> {
        self.dialect.clone()
    }

    fn identity(&mut self) -> Result<Identity> {
        self.call(Effect::None, |real| real.identity())
    }

    fn catalog(&mut self) -> Result<Catalog> {
        self.call(Effect::None, |real| real.catalog())
    }

    fn guard(&mut self, table: &Table) -> Result<()> {
        self.call(Effect::None, |real| real.guard(table))
    }

    fn read(&mut self, query: &Query, each: Consumer) -> Result<()> {
        self.call(Effect::None, |real| real.read(query, each))
    }
}

impl Target for Connection {
    /// Never fails, since nothing is retried until the target has once been reached.
    fn lock(&mut self) -> Result<bool> {
        self.real()?.lock()
    }

    fn max_writers(&self) -> usize {
        self.max_writers
    }

    fn has_transactional_ddl(&self) -> bool {
        self.has_transactional_ddl
    }

    fn execute(&mut self, sql: &str) -> Result<()> {
        if self.fault == Fault::LateCommit && sql == "COMMIT" && self.fuse.fires() {
            let mut real = self.real.take().unwrap();
            // The outcome must be the same whenever it lands.
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(300));
                real.execute("COMMIT")
            });
        }
        let is_ddl = ["CREATE", "ALTER", "DROP", "ANALYZE"].iter().any(|word| sql.starts_with(word));
        let ends = ["COMMIT", "ROLLBACK"].contains(&sql) || is_ddl && !self.has_transactional_ddl;
        self.in_transaction = sql == "BEGIN" || self.in_transaction && !ends;
        let effect = match sql {
            "BEGIN" => Effect::None,
            _ if self.in_transaction => Effect::Writes,
            _ => Effect::Commits,
        };
        self.call(effect, |real| real.execute(sql))
    }

    fn begin_rows(&mut self, table: &Table) -> Result<()> {
        self.call(Effect::None, |real| real.begin_rows(table))
    }

    fn write_rows(&mut self, batch: &Batch) -> Result<()> {
        self.call(Effect::Writes, |real| real.write_rows(batch))
    }

    /// A real server leaves its bulk path even as it refuses the rows.
    fn end_rows(&mut self) -> Result<()> {
        let ended = self.real()?.end_rows();
        self.call(Effect::Writes, |_| ended)
    }
}
