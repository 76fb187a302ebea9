use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};
use transship_connect::{Connector, Drivers};
use transship_model::Location;

use super::{Result, dispatch};
use crate::Exit;
use crate::arguments::{Arguments, Global};
use crate::error::Error;
use crate::output::say;

const TAMPERING: &str = "UPDATE shipments SET freight = freight + 0.01 WHERE id = 4242";
const RESCALING: &str = "UPDATE bookings SET freight_eur = round(freight_eur * 100)";
const REMODEL: &str = "remodel.toml";

pub fn demo(global: &Global) -> Result<Exit> {
    if global.json {
        Arguments::command()
            .error(clap::error::ErrorKind::ArgumentConflict, "the demo is for reading, and has no JSON")
            .exit();
    }
    let folder = enter_new_folder()?;
    say!("Making a small database, {}.", folder.join("old.db").display());
    execute("old.db", include_str!("demo.sql"))?;
    let copied = [
        command("init --from sqlite://old.db --to sqlite://new.db")?,
        command("plan")?,
        command("run")?,
        command("verify")?,
    ];
    say!("\nNow someone changes one row of the copy by one cent:\n\n  {TAMPERING}");
    execute("new.db", TAMPERING)?;
    let caught = command("verify")?;

    say!("\nNext, the same data goes into a new model, as {REMODEL} says:\n\n{}", include_str!("demo.toml"));
    std::fs::write(REMODEL, include_str!("demo.toml"))
        .map_err(|cause| Error::Unwritable { path: REMODEL.into(), cause })?;
    let remodel = |words| command(&format!("{words} -f {REMODEL}"));
    let remodelled = [remodel("plan")?, remodel("run")?, remodel("reconcile")?];
    say!("\nNow someone takes its euros for cents:\n\n  {RESCALING}");
    execute("model.db", RESCALING)?;
    let explained = remodel("reconcile")?;
    say!("\nThat is the whole story. Everything is in {}: go there, and try `transship repair`.", folder.display());
    let is_as_told =
        copied == [Exit::Done; 4] && remodelled == [Exit::Done; 3] && [caught, explained] == [Exit::Differences; 2];
    Ok(if is_as_told { Exit::Done } else { Exit::Failed })
}

fn enter_new_folder() -> Result<PathBuf> {
    let names = (1..).map(|number| {
        PathBuf::from(if number == 1 { "transship-demo".into() } else { format!("transship-demo-{number}") })
    });
    let path = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
    let entered = std::fs::create_dir(&path).and_then(|()| std::env::set_current_dir(&path));
    entered.map(|()| path.clone()).map_err(|cause| Error::Unwritable { path, cause })
}

fn execute(file: &str, sql: &str) -> Result<()> {
    Ok(Drivers.target(&Location::Sqlite(Path::new(file).into()))?.execute(sql)?)
}

fn command(words: &str) -> Result<Exit> {
    say!("\n$ transship {words}\n");
    dispatch(&Arguments::parse_from(["transship"].into_iter().chain(words.split(' '))))
}
