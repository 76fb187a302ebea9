use super::{counts, edit, workspace};
use crate::support::{Database, Engine};

const PEOPLE: &str = "
    create table people (code varchar(8), name varchar(20), score decimal(6, 2));
    insert into people values ('a', 'old', -10), ('a ', 'new', -9.5), ('a', 'never', null), ('b', 'twin', 1), ('b', 'twin', 1),
        ('B', 'capital', 10), ('B', 'less', 9.99)";
const ONE_EACH: &str = "[[table]]
    name = 'best'
    from = 'people'
    key = ['code']
    columns = { code = 'trim(code)', name = 'name' }
";

#[test]
fn the_stated_winner_is_kept_on_every_engine() {
    for engine in Engine::ALL {
        let (source, target) = (Database::with(engine, PEOPLE), Database::empty(Engine::Sqlite));
        let workspace = workspace(&[&source], &target, ONE_EACH);
        workspace.expect(1, "run").says(&["two rows would have the key (code = B)", "winner ="]);
        assert_eq!(target.sql("select count(*) from sqlite_master"), "0");
        workspace.add("winner = 'length(name) > 0'");
        workspace.expect(1, "run").says(&["(code = B)", "does not decide"]);
        edit(&workspace, "length(name) > 0", "score desc");
        assert_eq!(counts(&workspace.json(0, "run")["tables"][0]), [7, 3, 0, 4, 0]);
        assert_eq!(target.sql("select * from best order by 1"), "B|capital\na|new\nb|twin");
        ["verify", "verify --source", "reconcile"].iter().for_each(|command| drop(workspace.expect(0, command)));
    }
}

#[test]
fn twelve_sources_on_three_engines_feed_one_table() {
    let shop = |at: usize| {
        let script = format!(
            "create table sales (id integer primary key, cents integer); insert into sales values ({at}1, 150), ({at}2, -1)"
        );
        Database::with(Engine::ALL[at % 3], &script)
    };
    let (sources, target): (Vec<_>, _) = ((1..=12).map(shop).collect(), Database::empty(Engine::Postgres));
    let entry = |name| {
        format!(
            "[[table]]\nname = 'sales'\nfrom = '{name}.sales'\nkey = ['id']\ncolumns = {{ id = 'id', total = 'cents * 0.01' }}\n"
        )
    };
    let workspace = workspace(&Vec::from_iter(&sources), &target, &String::from_iter(('a'..='l').map(entry)));
    sources[11].sql("insert into sales values (11, 0)");
    workspace.expect(1, "run").says(&["(id = 11)", "a.sales (id = 11)", "l.sales (id = 11)"]);
    sources[11].sql("delete from sales where id = 11");
    workspace.copy();
    assert_eq!(target.sql("select count(*), sum(total) from sales"), "24|17.88");
    workspace.expect(0, "reconcile");
    sources[4].sql("update sales set cents = 151 where id = 51");
    assert_eq!(workspace.json(3, "verify --source")["tables"][0]["changed"], serde_json::json!([["51"]]));
    workspace.expect(3, "reconcile");
    workspace.expect(0, "repair --source --yes");
    workspace.expect(0, "reconcile");
}

#[test]
fn a_child_computes_its_parents_surrogate_key_from_another_type() {
    let source = Database::with(
        Engine::Postgres,
        "create table p (no numeric(6, 2) primary key); insert into p values (7);
         create table c (id int primary key, parent int); insert into c values (1, 7), (2, null)",
    );
    let target = Database::empty(Engine::Postgres);
    let file =
        "[[table]]\nname = 'c'\nfrom = 'c'\nkey = ['id']\ncolumns = { id = 'id', parent = 'surrogate_key(parent)' }
        references = [{ columns = ['parent'], table = 'p', to = ['id'] }]
        [[table]]\nname = 'p'\nfrom = 'p'\nkey = ['no']\ncolumns = { no = 'no', id = 'surrogate_key(no)' }";
    workspace(&[&source], &target, file).copy();
    let expected = "select ('x' || left(encode(sha256('1:7'), 'hex'), 16))::bit(64)::bigint & 9223372036854775807";
    assert_eq!(target.sql("select parent from c order by id"), format!("{}\nNULL", target.sql(expected)));
    assert_eq!(target.sql("select convalidated from pg_constraint where contype = 'f'"), "t");
}

#[test]
fn winners_that_change_during_a_load_are_never_mixed() {
    let script = format!(
        "create table t (id integer primary key, code integer, turn integer);
         insert into t select n, case n when 49000 then 1 else n end, case n when 45000 then 0 else n end from {}; analyze t",
        Database::numbers(50_000)
    );
    let (source, target) = (Database::with(Engine::Postgres, &script), Database::empty(Engine::Postgres));
    let file = "[[table]]\nname = 't'\nfrom = 't'\nkey = ['code']\nwinner = 'turn desc'\ncolumns = { code = 'code', part = '0 / turn' }";
    let workspace = workspace(&[&source], &target, file);
    workspace.expect(1, "run --streams 1").says(&["division by zero"]);
    source.sql("update t set turn = 99999 where id in (1, 45000)");
    workspace.expect(1, "run").says(&["compete for a key have changed"]);
    workspace.expect(0, "reset --yes");

    edit(&workspace, "'0 / turn'", "\"custom('random()')\"");
    workspace.expect(1, "run").says(&["not the same when they were loaded"]);
    workspace.expect(1, "run");
}

#[test]
fn a_float_does_not_round_the_decimals_that_share_its_column() {
    let script = "create table t (exact numeric(20, 4), near float8); insert into t values (1234567890123456.7891, null), (null, 0.1)";
    let (source, target) = (Database::with(Engine::Postgres, script), Database::empty(Engine::Postgres));
    workspace(&[&source], &target, "[[table]]\nname = 't'\nfrom = 't'\ncolumns.it = 'coalesce(exact, near)'").copy();
    assert_eq!(target.sql("select it from t order by 1"), "0.1\n1234567890123456.7891");
}
