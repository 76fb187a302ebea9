//! Types and values that only one engine has.

use crate::support::Engine::{MySql, Postgres, Sqlite};
use crate::support::{Database, Engine, Workspace};

#[track_caller]
fn copied(source: &Database, to: Engine) -> Database {
    let target = Database::empty(to);
    Workspace::new(source, &target).copy_and_reconcile();
    target
}

pub const MYSQL_ODDITIES: &str = r#"set sql_mode = '';
    create table t (
        id int primary key, bits bit(64), born year, tags set('a', 'b c', '4'), price decimal(25, 2) zerofill,
        size enum('2', '1', '', 'it''s, \\(x)'), shape geometry, code binary(3), rough double(10, 2), doc json,
        note tinytext charset latin1);
    insert into t values
        (1, 18446744073709551615, 0, '4,a', 1.5, '1', st_geomfromtext('point(1 2)'), 'a', 1.14, '[1]', repeat('é', 255)),
        (2, 0, 2155, '', 0, '', st_geomfromtext('point(1 2)', 3857), '', -0.01, 'null', ''),
        (3, 256, 1901, 'b c', null, 4, null, null, null, null, null)"#;
pub const MYSQL_READING: &str = "select hex(bits), born, tags, price, size, size + 0, hex(shape), hex(code),
    cast(rough as double), doc, hex(note) from t order by id";

#[test]
fn mysqls_own_types_arrive_everywhere() {
    let source = Database::with(MySql, MYSQL_ODDITIES);
    assert_eq!(copied(&source, MySql).sql(MYSQL_READING), source.sql(MYSQL_READING));
    for (to, shape) in [(Postgres, "upper(encode(shape, 'hex'))"), (Sqlite, "nullif(hex(shape), '')")] {
        assert_eq!(
            copied(&source, to)
                .sql(&format!("select bits, born, tags, price, size, length(note), {shape} from t order by id")),
            "18446744073709551615|0|a,4|1.50|1|255|0101000000000000000000F03F0000000000000040\n\
             0|2155||0.00||0|0101000020110F0000000000000000F03F0000000000000040\n\
             256|1901|b c|NULL|it's, \\(x)|NULL|NULL",
            "{to:?}"
        );
    }
}

#[test]
fn emoji_in_labels_and_defaults_are_not_question_marks() {
    let source = Database::with(
        MySql,
        "create table t (id int primary key, mood enum('🙂', '🙁', '🤔', '😴', 'why?') default '🤔',
            sign varchar(9) default 'ok 👍', food set('🍎', '🍐')) collate utf8mb4_bin;
        create table empty_one (id int, sign varchar(9) not null default '👍', code varbinary(2) default x'ff00');
        insert into t values (1, '🙂', '', '🍐'), (2, '🙁', '', '🍎,🍐'), (3, 'why?', '', '')",
    );
    let is_mariadb = source.sql("select @@version").contains("MariaDB");
    for to in Engine::ALL {
        let target = Database::empty(to);
        let said = Workspace::new(&source, &target).copy();
        target.sql("insert into t (id) values (4)");
        assert_eq!(
            target.sql("select * from t order by id"),
            "1|🙂||🍐\n2|🙁||🍎,🍐\n3|why?||\n4|🤔|ok 👍|NULL",
            "{to:?}"
        );
        let code = if to == Postgres { "upper(encode(code, 'hex'))" } else { "hex(code)" };
        assert_eq!(
            target.sql(&format!("insert into empty_one (id) values (1); select sign, {code} from empty_one")),
            "👍|FF00"
        );
        // MySQL has no way to tell a label that nothing uses.
        if is_mariadb {
            target.sql("insert into t (id, mood) values (5, '😴')");
        } else {
            said.says(&["label 4 of mood"]);
        }
    }
}

#[test]
fn the_blank_enum_error_value_is_refused_even_beside_a_blank_label() {
    for labels in ["'a'", "'a', ''"] {
        let script = format!(
            "set sql_mode = ''; create table t (id int primary key, e enum({labels})); insert into t values (7, 'z')"
        );
        let source = Database::with(MySql, &script);
        for to in Engine::ALL {
            let target = Database::empty(to);
            Workspace::new(&source, &target).expect(1, "run").says(&["t.e", "id = 7", "blank error value", "misfit ="]);
        }
        let target = Database::empty(Sqlite);
        let as_text = i32::from(labels.ends_with("''"));
        Workspace::new(&source, &target).add("[columns.\"t.e\"]\ntype = \"text\"").expect(as_text, "run");
    }
}

#[test]
fn a_byte_that_its_character_set_lacks_is_refused_and_stripped_alone() {
    let script =
        "set sql_mode = ''; create table t (a text charset cp1251); insert into t values (_cp1251 x'c6983fff')";
    let source = Database::with(MySql, script);
    for to in Engine::ALL {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        workspace.expect(1, "run").says(&["t.a", "invalid_utf8 ="]);
        workspace.add("[columns.\"t.a\"]\ninvalid_utf8 = \"strip\"").copy();
        assert_eq!(target.sql("select a from t"), "Ж?я", "{to:?}");
    }
}

#[test]
fn json_numbers_keep_every_digit() {
    let doubles = "[0.9999999999999999, 123456789.12345679, 1.7976931348623157e308, 2.2250738585072014e-308]";
    let built = doubles.replace(['[', ']'], "").replace("9,", "9e0,");
    let source = Database::with(
        MySql,
        &format!("create table t (id int primary key, doc json); insert into t values (1, json_array({built}))"),
    );
    let numbers = |database: &Database| -> Vec<f64> {
        database
            .sql("select doc from t")
            .trim_matches(['[', ']'])
            .split(',')
            .map(|it| it.trim().parse().unwrap())
            .collect()
    };
    for to in Engine::ALL {
        assert_eq!(numbers(&copied(&source, to)), numbers(&source), "{to:?}");
    }
}

#[test]
fn documents_that_a_json_type_would_change_stay_as_they_are() {
    let documents = [r#"{"a": 1, "a": 2}"#, r#"["\u0000"]"#, "[123456789012345678901234567890.5]", "{broken"];
    let columns: Vec<_> = (0..documents.len()).map(|at| format!("c{at} json")).collect();
    let script =
        format!("create table t ({}); insert into t values ('{}')", columns.join(", "), documents.join("', '"));
    let source = Database::with(Sqlite, &script);
    for to in Engine::ALL {
        assert_eq!(copied(&source, to).sql("select * from t"), documents.join("|"), "{to:?}");
    }
}

#[test]
fn postgresqls_own_types_arrive_as_it_prints_them() {
    let source = Database::with(
        Postgres,
        r#"create type pair as (a int, b text);
        create table t (id int primary key, a int[], b text[], c inet, d bit varying, e int4range, f pair, g timetz,
            h point, i xml, j json, k uuid, l "char", m oid, n tsvector, o float8[], p bytea[], q numeric(3, -2));
        insert into t values (1, '[0:1][1:1]={{1},{NULL}}', '{"a,b","\\",NULL,"NULL",""}', '10.0.0.1', '0010', 'empty',
            (null, null), '24:00+14', '(0.1,1e300)', '<a> </a>', '{"b": 1,  "b": 2}', gen_random_uuid(), 'x', 4294967295,
            'a:1 b', '{0.30000000000000004,NaN}', '{"\\x00"}', 12300);
        insert into t (id) values (2)"#,
    );
    for to in Engine::ALL {
        let all = "select * from t order by id";
        assert_eq!(copied(&source, to).sql(all), source.sql(all), "{to:?}");
    }
}

#[test]
fn postgresqls_extremes_arrive_or_are_refused() {
    let values = [
        ("date", "4714-11-24 BC"),
        ("date", "5874897-12-31"),
        ("date", "0001-12-31 BC"),
        ("date", "infinity"),
        ("timestamp", "-infinity"),
        ("timestamp", "294276-12-31 23:59:59.999999"),
        ("timestamp", "4714-11-24 00:00:00 BC"),
        ("numeric", "NaN"),
        ("numeric", "-Infinity"),
    ];
    let columns: Vec<_> = values.iter().enumerate().map(|(at, (ty, _))| format!("c{at} {ty}")).collect();
    let row = values.map(|(_, value)| value);
    let script = format!("create table t ({}); insert into t values ('{}')", columns.join(", "), row.join("', '"));
    let source = Database::with(Postgres, &script);
    for to in [Postgres, Sqlite] {
        assert_eq!(copied(&source, to).sql("select * from t"), row.join("|"), "{to:?}");
    }
    let target = Database::empty(MySql);
    let said = Workspace::new(&source, &target).expect(1, "plan --check");
    for at in 0..values.len() {
        said.says(&[&format!("[columns.\"t.c{at}\"]")]);
    }
}

#[test]
fn intervals_and_money_keep_their_parts() {
    let source = Database::with(
        Postgres,
        "create table t (id int primary key, span interval, cash money, tag inet);
        insert into t values (1, '-1 month 2 days -00:00:00.000001', '-92233720368547758.08', null),
            (2, '178956970 years 7 months 2147483647 days 2562047788 hours', '92233720368547758.07', null)",
    );
    let all = "select span, cash from t order by id";
    assert_eq!(copied(&source, Postgres).sql(all), source.sql(all));
    for to in [MySql, Sqlite] {
        assert_eq!(
            copied(&source, to).sql(all),
            "-1 months 2 days -00:00:00.000001|-92233720368547758.08\n\
             2147483647 months 2147483647 days 2562047788:00:00|92233720368547758.07"
        );
    }
}

#[test]
fn minus_zero_is_kept_or_counted() {
    let source = Database::with(Postgres, "create table t (x float8); insert into t values ('-0')");
    assert_eq!(copied(&source, Postgres).sql("select x from t"), "-0");
    for to in [MySql, Sqlite] {
        let target = Database::empty(to);
        let workspace = Workspace::new(&source, &target);
        let is_counted = workspace.copy().text.contains("1 value from -0 to 0");
        assert_eq!(target.sql("select atan2(x, -1) > 0 from t") == "1", is_counted, "{to:?}");
    }
}

#[test]
fn sqlites_mixed_storage_classes_lose_no_digit() {
    let source = Database::with(
        Sqlite,
        "create table t (id integer primary key, a integer, b numeric, c, d datetime, e boolean, f varchar(2), g date);
        insert into t values (1, 1, 9007199254740993, 1, '2020-01-01 10:00:00+02:00', 2, 'long', 20200101),
            (2, 'n/a', 0.5, x'41', '2020-01-01', 1, 3, '2020-02-30'), (3, 2.5, null, 'z', null, null, null, '')",
    );
    let exact = "select quote(a), quote(b), quote(c), quote(d), quote(e), quote(f), quote(g) from t order by id";
    assert_eq!(copied(&source, Sqlite).sql(exact), source.sql(exact));
    for (to, c) in [(Postgres, "encode(c, 'escape')"), (MySql, "c")] {
        let target = Database::empty(to);
        Workspace::new(&source, &target).copy().says(&["t.a holds", "t.c holds"]);
        assert_eq!(
            target.sql(&format!("select a, cast(b as decimal(20, 1)), {c}, d, e, f, g from t order by id")),
            "1|9007199254740993.0|1|2020-01-01 10:00:00+02:00|2|long|20200101\n\
             n/a|0.5|A|2020-01-01|1|3|2020-02-30\n2.5|NULL|z|NULL|NULL|NULL|",
        );
    }
}

#[test]
fn a_mysql_float_with_fixed_places_does_not_round() {
    let source = Database::with(Postgres, "create table t (x float8); insert into t values (0.125)");
    let target = Database::with(MySql, "create table t (x double(10, 2))");
    Workspace::new(&source, &target).expect(1, "run").says(&["t.x", "after the point"]);
}
