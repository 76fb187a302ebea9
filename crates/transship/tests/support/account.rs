//! Throwaway accounts, with no privileges but those that a test grants.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Database, Engine};

pub struct Account<'a> {
    pub name: String,
    password: String,
    database: &'a Database,
}

impl<'a> Account<'a> {
    pub fn new(database: &'a Database, password: &str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("user_{}_{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let text = password.replace('\'', "''");
        database.sql(&match database.engine {
            Engine::Postgres => format!("create role {name} login password '{text}'"),
            _ => format!("create user {name}@localhost identified by '{}'", text.replace('\\', "\\\\")),
        });
        Self { name, password: password.into(), database }
    }

    /// The account as the server's statements name it.
    pub fn grantee(&self) -> String {
        if self.database.engine == Engine::Postgres { self.name.clone() } else { format!("{}@localhost", self.name) }
    }

    pub fn grant(&self, what: &str) -> &Self {
        self.database.sql(&format!("grant {what} to {}", self.grantee()));
        self
    }

    pub fn url(&self) -> String {
        self.url_with(&self.password)
    }

    /// With this text where the password goes.
    pub fn url_with(&self, password: &str) -> String {
        let url = self.database.url();
        let (scheme, address) = (url.split_once(':').unwrap().0, url.split_once('@').unwrap().1);
        format!("{scheme}://{}:{password}@{address}", self.name)
    }
}

impl Drop for Account<'_> {
    fn drop(&mut self) {
        let _ = self.database.try_sql(&match self.database.engine {
            Engine::Postgres => format!("drop owned by {0} cascade; drop role {0}", self.name),
            _ => format!("drop user {}", self.grantee()),
        });
    }
}
