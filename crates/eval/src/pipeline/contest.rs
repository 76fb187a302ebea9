//! Which row has each key, where several would.

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension};
use sha2::{Digest, Sha256};

use super::spill::{self, Spilled, bytes};

/// A row that wants a key.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub key: &'a [u8],
    /// The least wins.
    pub rank: &'a [u8],
    /// Of all its values. Two rows with the same need no winner between them.
    pub digest: &'a [u8],
    /// Where it is from, in words.
    pub origin: &'a str,
}

/// A key that the ranks do not settle, and two of the rows that have it.
pub struct Clash {
    pub key: Vec<u8>,
    pub origins: [String; 2],
}

/// What a contest came to.
#[derive(Default)]
pub struct Decision {
    pub losers: u64,
    /// Of who won each key that was contested.
    pub fingerprint: String,
}

pub struct Contest(Mutex<Connection>);

impl Contest {
    pub fn new() -> Spilled<Self> {
        let schema = "CREATE TABLE candidates (key, rank, digest, origin);
            CREATE TABLE winners (key PRIMARY KEY, rank, digest, origin) WITHOUT ROWID;
            CREATE TABLE claims (reading, key, PRIMARY KEY (reading, key)) WITHOUT ROWID";
        Ok(Self(Mutex::new(spill::open(schema)?)))
    }

    pub fn enter<'a>(&self, candidates: impl Iterator<Item = Candidate<'a>>) -> Spilled<()> {
        let database = self.0.lock();
        let mut insert = database.prepare("INSERT INTO candidates VALUES (?, ?, ?, ?)")?;
        for Candidate { key, rank, digest, origin } in candidates {
            insert.execute((key, rank, digest, origin.as_bytes()))?;
        }
        Ok(())
    }

    /// Picks the winners. Unless rows `may_repeat` a key, any two that do are a clash.
    pub fn decide(&self, may_repeat: bool) -> Spilled<Result<Decision, Clash>> {
        let database = self.0.lock();
        let mut sorted = database.prepare("SELECT * FROM candidates ORDER BY key, rank, digest, origin")?;
        let mut keep = database.prepare("INSERT OR IGNORE INTO winners VALUES (?, ?, ?, ?)")?;
        let (mut rows, mut best) = (sorted.query([])?, None::<[Vec<u8>; 4]>);
        let (mut losers, mut hash) = (0, Sha256::new());
        while let Some(row) = rows.next()? {
            let next = [bytes(row, 0)?, bytes(row, 1)?, bytes(row, 2)?, bytes(row, 3)?];
            match &best {
                Some([key, rank, digest, origin]) if key == next[0] => {
                    if !may_repeat || rank == next[1] && digest != next[2] {
                        let origins = [origin, next[3]].map(|it| String::from_utf8_lossy(it).into_owned());
                        return Ok(Err(Clash { key: key.clone(), origins }));
                    }
                    keep.execute((key, rank, digest, origin))?;
                    [key, rank, origin, next[3]].iter().for_each(|part| hash.update(part));
                    losers += 1;
                }
                _ => best.get_or_insert_default().iter_mut().zip(next).for_each(|(kept, it)| it.clone_into(kept)),
            }
        }
        Ok(Ok(Decision { losers, fingerprint: hex::encode(hash.finalize()) }))
    }

    /// Whether each row has lost. Of rows that are alike in every way, one wins in each `reading` of their table.
    pub fn losers<'a>(&self, reading: &str, candidates: impl Iterator<Item = Candidate<'a>>) -> Spilled<Vec<bool>> {
        let database = self.0.lock();
        let mut compare =
            database.prepare("SELECT (rank, digest, origin) = (?2, ?3, ?4) FROM winners WHERE key = ?1")?;
        let mut claim = database.prepare("INSERT OR IGNORE INTO claims VALUES (?, ?)")?;
        let has_lost = |Candidate { key, rank, digest, origin }| {
            Ok(match compare.query_row((key, rank, digest, origin.as_bytes()), |row| row.get(0)).optional()? {
                Some(true) => claim.execute((reading, key))? == 0,
                is_winner => is_winner.is_some(),
            })
        };
        candidates.map(has_lost).collect()
    }
}
