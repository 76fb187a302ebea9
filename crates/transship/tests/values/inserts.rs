//! A MySQL target that does not allow LOAD DATA LOCAL.
//!
//! The setting is global and other tests share the server, so a relay makes it look switched off to one client.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use super::random::Specimen;
use super::unusual::{MYSQL_ODDITIES, MYSQL_READING};
use crate::support::{Database, Engine, Workspace};

/// The database's URL through the relay, which also garbles any LOAD DATA that is tried all the same.
fn without_local_infile(database: &Database) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(format!("127.0.0.1:{}", Engine::MySql.port())).unwrap();
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                thread::spawn(move || relay(from, to));
            }
        }
    });
    format!("mysql://root@127.0.0.1:{port}/{}?ssl-mode=disabled", database.name)
}

fn relay(mut from: TcpStream, mut to: TcpStream) -> std::io::Result<()> {
    to.set_nodelay(true)?;
    let mut header = [0; 4];
    while from.read_exact(&mut header).is_ok() {
        let mut payload = vec![0; u32::from_le_bytes([header[0], header[1], header[2], 0]) as usize];
        from.read_exact(&mut payload)?;
        for (asked, instead) in [("\x03SELECT @@local_infile", "\x03SELECT 0"), ("\x03LOAD DATA", "\x03FORBIDDEN")] {
            if payload.starts_with(asked.as_bytes()) {
                payload[..asked.len()].copy_from_slice(format!("{instead:0$}", asked.len()).as_bytes());
            }
        }
        to.write_all(&[&header[..], &payload].concat())?;
    }
    to.shutdown(Shutdown::Both)
}

fn inserted(source: &Database) -> Database {
    let target = Database::empty(Engine::MySql);
    Workspace::with_urls(&source.url(), &without_local_infile(&target)).copy();
    target
}

#[test]
fn random_values_arrive() {
    for from in Engine::ALL {
        let specimen = Specimen::of(from);
        specimen.assert_held_by(&inserted(&specimen.database));
    }
}

#[test]
fn mysqls_own_types_arrive() {
    let source = Database::with(Engine::MySql, MYSQL_ODDITIES);
    assert_eq!(inserted(&source).sql(MYSQL_READING), source.sql(MYSQL_READING));
}
