use super::workspace;
use crate::support::{Database, Engine};

#[test]
fn a_mistake_is_found_before_any_row_moves_and_points_at_its_line() {
    let source = Database::with(
        Engine::Sqlite,
        "create table people (id integer primary key, name text, joined date); insert into people values (1, 'x', null)",
    );
    let target = Database::with(Engine::Postgres, "create table folk (id integer, since date)");
    let (nested, chain) = (format!("{}id{}", "(".repeat(5000), ")".repeat(5000)), vec!["id"; 4000].join("+"));
    let doubling = format!("{}name{}", "cast(cast(".repeat(7), " as boolean) as text)".repeat(7));
    for (from, column, expression, said) in [
        ("people", "id", "nmae", &["line 8", "no column nmae", "Did you mean name?"][..]),
        ("people", "id", "lenght(name)", &["line 8", "Did you mean length?"]),
        ("people p", "id", "q.id", &["line 8", "`from` called q"]),
        ("a.peeple", "id", "id", &["line 6", "Did you mean people?"]),
        ("people p join people q on q.id = p.id", "id", "id", &["more than one column", "p.id"]),
        ("people p join people q on q.id < p.id", "id", "p.id", &["line 6", "asof join"]),
        ("people p right join people q on q.id = p.id", "id", "p.id", &["line 6", "kind of join"]),
        ("people", "id", "name + 1", &["line 8", "needs a number, not text"]),
        ("people", "id", "coalesce(id, 'none')", &["do not go together"]),
        ("people", "id", "name", &["line 8", "folk.id is integer, and this is text"]),
        ("people", "sicne", "joined", &["line 8", "Did you mean since?"]),
        ("people", "since", "parse_date(name, 'DD/MM/YY')", &["century"]),
        ("people", "since", "coalesce(joined, '2023-02-29')", &["is not a date"]),
        ("people", "id", "code_map('stat', name)", &["no code map stat"]),
        ("people", "id", "unit(id, 'kg', 'km')", &["unit of mass"]),
        ("people", "id", "round(id, 1, 2)", &["round(number[, places])"]),
        ("people", "id", "abs(id) over ()", &["portable"]),
        ("people", "id", "length(custom('1); drop table people; select (1'))", &["not one expression"]),
        ("people", "id", "id +", &["line 8", "not SQL"]),
        ("people", "id", &nested, &["too deeply nested"]),
        ("people", "id", &chain, &["too deeply nested"]),
        ("people", "id", &doubling, &["too deeply nested"]),
    ] {
        let file = format!("[[table]]\nname = 'folk'\nfrom = {from:?}\n[table.columns]\n{column} = {expression:?}");
        workspace(&[&source], &target, &file).expect(1, "run").says(&["transship.toml: line"]).says(said);
    }
    assert_eq!(target.sql("select count(*) from pg_tables where schemaname in ('public', '_transship')"), "1");
}

#[test]
fn entries_for_one_table_must_agree() {
    let source = Database::with(Engine::Sqlite, "create table t (id integer primary key, name text)");
    let target = Database::empty(Engine::Sqlite);
    for (second, said) in [
        ("columns = { id = 'id' }", "differ in the column name"),
        ("columns = { name = 'name', id = 'name' }", "a number and text do not go together"),
        ("columns = { id = 'id', name = 'name' }\nkey = ['name']", "differ in their key"),
        ("columns = { id = 'id', name = 'name' }\nwinner = 'name'", "differ in having a winner"),
    ] {
        let entry = "[[table]]\nname = 'u'\nfrom = 't'\n";
        let file = format!("{entry}key = ['id']\ncolumns = {{ id = 'id', name = 'name' }}\n{entry}{second}");
        workspace(&[&source], &target, &file).expect(1, "plan").says(&[said]);
    }
}
