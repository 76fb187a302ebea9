//! CSV as people save and type it.

use std::fs;

use crate::support::{Database, Engine, Output, Workspace};

const CLEAN: &str =
    "id,zip,name,amount,day,paid\n1,00501,Émile,1234.50,2024-03-31,true\n2,10001,\"\",-0.25,2024-02-01,false\n3,,,,,\n";

/// Copies `t.csv` to a folder, where it comes out in its clean form.
fn run(code: i32, bytes: &[u8], options: &str) -> (Workspace, Output) {
    let workspace = Workspace::with_urls(&format!("csv://t.csv?{options}"), "csv://out");
    fs::write(workspace.path("t.csv"), bytes).unwrap();
    let output = workspace.expect(code, "run");
    (workspace, output)
}

#[track_caller]
fn read(text: impl AsRef<[u8]>, options: &str) -> String {
    run(0, text.as_ref(), options).0.read("out/t.csv")
}

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, options: &str, phrases: &[&str]) {
    run(1, text.as_ref(), options).1.says(phrases);
}

fn dated(first: &str, second: &str) -> String {
    CLEAN.replace("2024-03-31", first).replace("2024-02-01", second)
}

#[test]
fn every_engine_gets_typed_columns() {
    for engine in Engine::ALL {
        let target = Database::empty(engine);
        let workspace = Workspace::with_urls("csv://t.csv?key=t.id", &target.url());
        workspace.write("t.csv", CLEAN);
        workspace.copy();
        let query = "select id + 1, zip from t where amount > 999 and paid and day > '2024-03-01';
            select id from t where name = ''; select id from t where name is null";
        assert_eq!(target.sql(query), "2|00501\n2\n3");
        assert!(target.try_sql("insert into t (id) values (1)").is_err());
    }
}

#[test]
fn variants_give_the_clean_files_result() {
    let (clean, semicolons) = (read(CLEAN, ""), CLEAN.replace(',', ";"));
    assert_eq!(clean, CLEAN.replace("10001", "\"10001\""));
    let variants = [
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace('\n', "\n\n,,,,,\n"),
        CLEAN.replace("true", "TRUE").replace("false", "False"),
        CLEAN.replace("1234.50", "\"1,234.5\""),
        CLEAN.replace("-0.25", "−0.25"),
        CLEAN.trim_end().into(),
        format!("\u{feff}{CLEAN}"),
        format!("sep=;\r\n{semicolons}"),
        format!("Orders\n{CLEAN}"),
        format!("Orders, all;;;;;\n;;;;;\n{semicolons}"),
        semicolons.replace('.', ","),
        semicolons.replace('.', ",").replace("1234", "1.234"),
        dated("31/03/2024", "01/02/2024"),
        dated("3/31/2024", "2/1/2024"),
        dated("31.3.2024", "1.2.2024"),
        dated("31-MAR-2024", "\"February 1, 2024\""),
    ];
    for variant in variants {
        assert_eq!(read(&variant, ""), clean, "{variant}");
    }
    let wide = format!("\u{feff}{CLEAN}");
    assert_eq!(read(Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)), ""), clean);
    assert_eq!(read(Vec::from_iter(wide.encode_utf16().flat_map(u16::to_be_bytes)), ""), clean);
    assert_eq!(read(wide, "encoding=windows-1252"), clean);
}

#[test]
fn what_is_ambiguous_is_asked_for() {
    let cases: [(&[u8], _, _, _); 8] = [
        (b"a\n01/02/2024\n", "t.a on line 2", "dates=dmy", "a\n2024-02-01\n"),
        (b"a\n1/2/2024 2:30 PM\n", "t.a on line 2", "dates=mdy", "a\n2024-01-02 14:30:00\n"),
        (b"a;b\n1;1.234\n", "t.b on line 2", "decimal=point", "a,b\n1,1.234\n"),
        (b"a,b\n1,\"1,2\"\n", "t.b on line 2", "text=t.b", "a,b\n1,\"1,2\"\n"),
        (b"a,b;c\nx,y;z\n", "separated by", "separator=;", "\"a,b\",c\n\"x,y\",z\n"),
        (b"a\ncaf\xe9\n", "line 2", "encoding=windows-1252", "a\ncafé\n"),
        (b"1,x\n2,y\n", "line 1", "header=none", "column_1,column_2\n1,x\n2,y\n"),
        (b"Names\nlast,first\nDoe,Jane\n", "line 1", "header=2", "last,first\nDoe,Jane\n"),
    ];
    for (text, place, option, result) in cases {
        refuses(text, "", &[place, &format!("?{option}")]);
        assert_eq!(read(text, option), result);
    }
}

#[test]
fn what_only_looks_typed_stays_as_written() {
    let columns = [
        "007\n12",
        "+4420\n+331",
        "12E3\n1E5",
        "31/01/2024\n01/31/2024",
        "30/02/2024",
        "555 123 456",
        "\"12\"",
        "1\n\"\"",
    ];
    for values in columns {
        assert_eq!(read(format!("a\n{values}\n"), "").replace('"', ""), format!("a\n{values}\n").replace('"', ""));
    }
    run(0, b"a\n1\nNA\n", "").1.says(&["t.a is read as text", "line 3"]);
    assert_eq!(read("a,b\n1,x\nNA,y\n", "null=NA"), "a,b\n1,x\n,y\n");
    run(0, b"a\n31/01/49\n", "").1.says(&["?years=1950"]);
    assert_eq!(read("a\n31/01/49\n31/01/50\n", "years=1950"), "a\n2049-01-31\n1950-01-31\n");
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    refuses("a,b\n\"x\ny\",2\n3\n", "", &["t.csv", "line 4 has 1 fields"]);
    refuses("a,b,c\n1,x,\n2,Doe, Jane,\n", "", &["line 3 has 4 fields"]);
    refuses("a,b,A\n1,2,3\n", "", &["line 1 has two columns named A"]);
    refuses("a,,c\n1,2,3\n", "", &["column 2 has a value on line 2 but no name"]);
    refuses("a,b\n1,\"x\n2,y\n", "", &["a quote on line 2 is never closed"]);
    refuses("a,b\n1,\"x\"y\n", "", &["line 2 has text after a closing quote"]);
    refuses(b"\xff\xfea\0\n\0\0\xd8\n\0", "", &["line 2 is not text"]);
    refuses("", "", &["no header"]);
    refuses("a\n1\n1\n", "key=t.a", &["line 3 has the key of an earlier row"]);
    refuses(CLEAN, "key=t.nope", &["?key=t.nope names no column"]);
    refuses(CLEAN, "key=id", &["?key=table.column"]);
    refuses(CLEAN, "date=dmy", &["?date is not an option", "dates"]);
}

#[test]
fn a_folder_is_a_table_a_file_and_a_bad_one_can_be_left_out() {
    let target = Database::empty(Engine::Sqlite);
    let workspace = Workspace::with_urls("csv://.", &target.url());
    for (name, text) in [("a.CSV", "x\n1\n"), ("b.tsv", "x\ty\n2\t3\n"), ("bad.csv", "x,x\n"), ("~$a.csv", "")] {
        workspace.write(name, text);
    }
    workspace.expect(1, "run").says(&["bad.csv"]);
    workspace.add("exclude = ['bad']").copy();
    assert_eq!(target.sql("select * from a, b"), "1|2|3");
    workspace.write("a.CSV", "x\n2\n");
    workspace.expect(3, "verify --source");
}

#[test]
fn rows_of_nulls_are_kept_on_request() {
    assert_eq!(read("a,b\nx,y\n,\n", ""), "a,b\nx,y\n");
    assert_eq!(read("a,b\nx,y\n,\n", "empty=keep").lines().count(), 3);
}

#[test]
fn an_option_that_the_values_or_an_earlier_run_contradict_is_not_passed_over() {
    let text = b"day;sum\n31/03/2024;10,50\n01/02/2024;1.234,50\n";
    run(0, text, "dates=mdy&decimal=point").1.says(&["t.day is read as text", "t.sum is read as text"]);
    let (workspace, _) = run(0, b"day\n01/02/2024\n", "dates=mdy");
    workspace.write("transship.toml", &workspace.read("transship.toml").replace("mdy", "dmy"));
    workspace.expect(1, "run").says(&["?dates=mdy", "transship reset"]);
}
