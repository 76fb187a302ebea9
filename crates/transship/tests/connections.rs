//! Real servers' front doors: TLS, passwords, sockets, variables and privileges.

use std::time::{Duration, Instant};

use crate::support::{Account, Database, Engine, Output, Workspace};

const SERVERS: [Engine; 2] = [Engine::Postgres, Engine::MySql];
const PORTS: &str =
    "create table ports (id integer primary key, name varchar(9)); insert into ports values (1, 'Bergen')";

fn servers_file(name: &str) -> String {
    format!("{}/{name}", std::env::var("SERVERS_DIR").expect("these tests need servers: run scripts/test"))
}

fn reader<'a>(database: &'a Database, password: &str) -> Account<'a> {
    let account = Account::new(database, password);
    account.grant("select on ports");
    account
}

/// Copies from the URL, with these variables set. A run that succeeds must have brought the row.
#[track_caller]
fn copy_with(code: i32, url: &str, variables: &[(&str, &str)]) -> Output {
    let target = Database::empty(Engine::Sqlite);
    let workspace = Workspace::with_urls(url, &target.url());
    let output = Output::of(code, workspace.command("run").envs(variables.iter().copied()));
    assert_eq!(target.try_sql("select * from ports").ok().as_deref(), (code == 0).then_some("1|Bergen"));
    output
}

#[track_caller]
fn copy(code: i32, url: &str) -> Output {
    copy_with(code, url, &[])
}

#[test]
fn tls_checks_the_authority_and_the_host_that_it_is_asked_to() {
    let (ours, other) = (servers_file("tls/ca.pem"), servers_file("tls/client.pem"));
    for (engine, [require, authority, host, file]) in SERVERS.into_iter().zip([
        ["sslmode=require", "sslmode=verify-ca", "sslmode=verify-full", "sslrootcert"],
        ["ssl-mode=REQUIRED", "ssl-mode=VERIFY_CA", "ssl-mode=VERIFY_IDENTITY", "ssl-ca"],
    ]) {
        let source = Database::with(engine, PORTS);
        let (by_number, by_name) = (source.url(), source.url().replace("127.0.0.1", "localhost"));
        copy(0, &format!("{by_number}?{require}"));
        copy(0, &format!("{by_number}?{authority}&{file}={ours}"));
        copy(0, &format!("{by_name}?{host}&{file}={ours}"));
        copy(1, &format!("{by_number}?{host}&{file}={ours}")).says(&["TLS failed", "not valid for name"]);
        copy(1, &format!("{by_name}?{authority}&{file}={other}")).says(&["TLS failed", "authority"]);
        copy(1, &format!("{by_name}?{require}&{file}={other}")).says(&["TLS failed"]);
        copy(1, &format!("{by_name}?{host}")).says(&["TLS failed"]);
        copy(1, &format!("{by_name}?{host}&{file}=absent.pem")).says(&["absent.pem"]);
        copy(1, &format!("{by_name}?sslmod=require")).says(&["did you mean ssl"]);
        copy(1, &format!("{by_name}?sslmode=requir")).says(&["TLS mode"]);
    }
}

#[test]
fn a_client_certificate_logs_in() {
    let (certificate, key) = (servers_file("tls/client.pem"), servers_file("tls/client.key"));
    let source = Database::with(Engine::Postgres, PORTS);
    source.sql("drop role if exists cert_client; create role cert_client login in role pg_read_all_data");
    let url = source.url().replace("postgres@", "cert_client@");
    copy(0, &format!("{url}?sslcert={certificate}&sslkey={key}"));
    copy(1, &url).says(&["certificate"]);

    let source = Database::with(Engine::MySql, PORTS);
    let account = reader(&source, "secret");
    source.sql(&format!("alter user {} require subject '/CN=cert_client'", account.grantee()));
    copy(0, &format!("{}?ssl-cert={certificate}&ssl-key={key}", account.url()));
    copy(1, &account.url()).says(&["Access denied"]);
}

#[test]
fn scram_is_bound_to_the_channel_on_request() {
    let source = Database::with(Engine::Postgres, PORTS);
    let account = reader(&source, "secret");
    copy(0, &format!("{}?channel_binding=require", account.url()));
    copy(1, &format!("{}?channel_binding=require&sslmode=disable", account.url())).says(&["needs TLS"]);
    copy(1, &format!("{}?channel_binding=require", source.url())).says(&["needs SCRAM"]);
    copy(1, &format!("{}?channel_binding=required", source.url())).says(&["channel_binding is not"]);
}

/// Each account is new, so MySQL's `caching_sha2_password` takes its full path first and its cached one after.
#[test]
fn the_servers_own_way_of_logging_in_works_with_and_without_tls() {
    for (engine, mode) in SERVERS.into_iter().flat_map(|engine| [(engine, "disable"), (engine, "require")]) {
        let source = Database::with(engine, PORTS);
        let account = reader(&source, "a password that is longer than the nonce");
        copy(1, &format!("{}?sslmode={mode}", account.url_with("wrong"))).says(&["user and password"]);
        copy(0, &format!("{}?sslmode={mode}", account.url()));
    }
}

#[test]
fn a_unix_socket_is_reached_in_each_usual_spelling() {
    for (engine, socket, option) in [(Engine::Postgres, "postgres", "host"), (Engine::MySql, "mysql.sock", "socket")] {
        let (source, socket) = (Database::with(engine, PORTS), servers_file(socket));
        let account = reader(&source, "secret");
        copy(0, &format!("{}?{option}={socket}", account.url().replace("127.0.0.1", "")));
        copy(0, &account.url().replace("127.0.0.1", &socket.replace('/', "%2F")));
    }
}

#[test]
fn a_password_may_have_any_character() {
    for engine in SERVERS {
        let source = Database::with(engine, PORTS);
        for password in ["p@ss:w/rd?#&= 'é\\%", "a/b?c=d", "100%41${x}"] {
            let account = reader(&source, password);
            let escaped: String = password.bytes().map(|byte| format!("%{byte:02X}")).collect();
            copy(0, &account.url_with(&escaped));
            copy_with(0, &account.url_with("${SECRET}"), &[("SECRET", password)]);
            copy_with(0, &(account.url_with("") + "?password=${SECRET}"), &[("SECRET", password)]);
            if !password.contains("%41") {
                copy(0, &account.url());
                copy_with(0, "${URL}", &[("URL", &account.url())]);
            }
        }
    }
}

#[test]
fn the_pg_variables_and_the_password_file_fill_in_what_the_url_leaves_out() {
    let (source, folder) = (Database::with(Engine::Postgres, PORTS), Workspace::empty());
    let (account, port) = (reader(&source, "se:cr\\et"), Engine::Postgres.port());
    let place = [("PGHOST", "127.0.0.1"), ("PGPORT", &port), ("PGUSER", &account.name), ("PGDATABASE", &source.name)];
    let copy = |code, more: &[(&str, &str)]| copy_with(code, "postgres://", &[&place, more].concat());
    let file = folder.path("passwords").display().to_string();
    copy(1, &[("PGPASSFILE", &file)]).says(&["wants a password"]);
    copy(0, &[("PGPASSWORD", "se:cr\\et")]);
    copy(1, &[("PGSSLMODE", "verify-full"), ("PGSSLROOTCERT", &servers_file("tls/ca.pem"))]).says(&["TLS failed"]);
    folder.write("passwords", &format!("*:*:*:other:wrong\n127.0.0.1:{port}:*:{}:se\\:cr\\\\et\n", account.name));
    copy(0, &[("PGPASSFILE", &file)]);
    copy(1, &[("PGHOST", &file), ("PGPORT", "five")]).says(&["PGPORT"]);
    copy_with(0, &source.url(), &[("PGHOST", &file), ("PGUSER", "other"), ("PGDATABASE", "other")]);
}

#[test]
fn the_rate_limit_holds_across_streams() {
    let table = |name| format!("create table {name} as select n from {};", Database::numbers(500));
    let (source, target) =
        (Database::with(Engine::Sqlite, &(table("a") + &table("b"))), Database::empty(Engine::Sqlite));
    let workspace = Workspace::new(&source, &target);
    let file = workspace.read("transship.toml").replace("[target]", "max_rows_per_second = 1000\n[target]");
    workspace.write("transship.toml", &file);
    for command in ["run --streams 2", "verify --source --streams 2"] {
        let started = Instant::now();
        workspace.expect(0, command);
        assert!(started.elapsed() >= Duration::from_secs(1));
    }
}

#[test]
fn the_least_privileges_are_enough_for_every_command() {
    for (from, to) in SERVERS.into_iter().flat_map(|from| SERVERS.map(|to| (from, to))) {
        let id = if from == Engine::Postgres { "serial" } else { "integer auto_increment" };
        let script = format!(
            "create table ports (id {id} primary key, name varchar(9) check (name <> ''), berth integer unique);
            create table calls (port integer, foreign key (port) references ports (id));
            insert into ports (name) values ('Bergen'), ('Cork'); insert into calls values (1)"
        );
        let (source, target) = (Database::with(from, &script), Database::empty(to));
        let (reader, writer, auditor) =
            (Account::new(&source, "secret"), Account::new(&target, "secret"), Account::new(&target, "secret"));
        match from {
            Engine::Postgres => {
                reader.grant("select on all tables in schema public").grant("select on all sequences in schema public")
            }
            _ => reader.grant(&format!("select, lock tables on {}.*", source.name)),
        };
        match to {
            Engine::Postgres => {
                writer.grant(&format!("create on database {}", target.name)).grant("create on schema public")
            }
            _ => writer.grant(&format!(
                "select, insert, update, delete, create, drop, alter, index, references on {}.*",
                target.name
            )),
        };
        let workspace = Workspace::with_urls(&reader.url(), &writer.url());
        workspace.expect(0, "plan --check");
        let run = workspace.json(0, "run");
        assert_eq!([&run["warnings"], &run["not_carried"]], [&serde_json::json!([]); 2], "{from:?} to {to:?}");
        target.sql("insert into ports (name) values ('stray'); update ports set name = 'Oslo' where id = 2");
        assert_eq!(target.sql("select max(id) from ports"), "3");
        workspace.expect(3, "verify");
        for command in ["repair --source --yes", "status", "receipt --export receipts"] {
            workspace.expect(0, command);
        }
        auditor.grant("select on ports").grant("select on calls");
        workspace.expect(0, &format!("verify --receipt receipts --to {}", auditor.url()));
        workspace.expect(0, "reset --yes");
        assert!(target.try_sql("select * from ports").is_err());
    }
}

#[test]
fn existing_tables_are_loaded_without_owning_them() {
    let (source, target) = (Database::with(Engine::Sqlite, PORTS), Database::empty(Engine::Postgres));
    target.sql("create table ports (id serial primary key, name text); insert into ports (name) values ('old')");
    let writer = Account::new(&target, "secret");
    writer.grant(&format!("create on database {}", target.name));
    writer.grant("select, insert, update, delete on ports").grant("update on all sequences in schema public");
    Workspace::with_urls(&source.url(), &writer.url()).add("existing = 'upsert'").copy();
    assert_eq!(target.sql("select * from ports"), "1|Bergen");
}

#[test]
fn tables_that_mysql_hides_from_the_account_are_not_left_out_in_silence() {
    let source = Database::with(Engine::MySql, &format!("{PORTS}; create table hidden (id integer)"));
    copy(0, &reader(&source, "secret").url()).says(&["only the tables that it was granted"]);
}
