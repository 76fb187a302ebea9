//! Constraints and expressions, from SHOW CREATE TABLE.
//!
//! `information_schema` hides constraints from an account that may only SELECT, and garbles quotes in expressions.

use transship_model::{
    Check, Engine, ForeignKey, Generated, Index, IndexKind, IndexPart, Referential, Table, TableName, Type,
};
use transship_sql::tokens::{self, Token, bracketed, comma_separated, is_keyword, outermost};

pub(super) fn read(statement: &str, table: &mut Table) -> Option<()> {
    let all = tokens::split(statement, Engine::MySql)?;
    for line in comma_separated(bracketed(&all)?.0) {
        let words: Vec<_> = outermost(line).map(|(_, token)| token).collect();
        let has = |keyword| words.iter().any(|word| is_keyword(word, keyword));
        match words.first()? {
            Token::Word(word) if word.quote_style.is_some() => column(line, table)?,
            _ if has("FOREIGN") => table.foreign_keys.push(foreign_key(line, tokens::name(words.get(1)?)?)?),
            _ if has("CHECK") && has("ENFORCED") => table.others.push(format!("unenforced check {}", words.get(1)?)),
            _ if has("CHECK") => table.checks.push(Check::new(tokens::name(words.get(1)?)?, group(line)?)),
            _ if has("KEY") => {
                let kinds = [("PRIMARY", IndexKind::Primary), ("UNIQUE", IndexKind::Constraint)];
                table.indexes.push(Index {
                    name: after(line, "KEY")
                        .filter(|_| !has("PRIMARY"))
                        .and_then(|rest| names(rest).next())
                        .unwrap_or_default(),
                    kind: kinds.into_iter().find(|(word, _)| has(word)).map(|(_, kind)| kind).unwrap_or_default(),
                    parts: comma_separated(bracketed(line)?.0).into_iter().map(index_part).collect::<Option<_>>()?,
                    method: ["fulltext", "spatial", "vector"].into_iter().find(|method| has(method)).map(String::from),
                    ..Index::default()
                });
            }
            _ => {}
        }
    }
    Some(())
}

fn after<'a>(line: &'a [Token], keyword: &str) -> Option<&'a [Token]> {
    outermost(line).find(|(_, token)| is_keyword(token, keyword)).map(|(at, _)| &line[at + 1..])
}

fn group(line: &[Token]) -> Option<String> {
    bracketed(line).map(|(inside, _)| tokens::join(inside))
}

fn names(line: &[Token]) -> impl Iterator<Item = String> {
    line.iter().filter_map(tokens::name)
}

/// The tokens up to whatever may follow an expression in a column's definition.
fn expression(rest: &[Token]) -> String {
    let ends = ["ON", "COMMENT", "CHECK", "INVISIBLE", "WITHOUT", "STORAGE", "COLUMN_FORMAT", "NOT"];
    let end = outermost(rest).find(|(_, token)| ends.iter().any(|end| is_keyword(token, end)));
    tokens::join(&rest[..end.map_or(rest.len(), |(at, _)| at)])
}

fn column(line: &[Token], table: &mut Table) -> Option<()> {
    let at = table.position(&names(line).next()?)?;
    let column = &mut table.columns[at];
    column.default = after(line, "DEFAULT").map(expression).filter(|default| default != "NULL");
    // It names its sequence with the source's database, so a copy would go on drawing from the source.
    if let Some(default) = column.default.take_if(|default| default.contains("nextval(`")) {
        table.others.push(format!("default {default} of {}", column.name));
    }
    let attributes = ["SRID", "INVISIBLE"].into_iter().filter(|word| after(line, word).is_some());
    table.others.extend(attributes.map(|word| format!("{word} of {}", column.name)));
    column.on_update = after(line, "UPDATE").map(expression);
    column.generated = after(line, "AS")
        .and_then(group)
        .map(|expression| Generated { expression, stored: after(line, "STORED").is_some() });
    match after(line, "CHECK").and_then(group) {
        // MariaDB's JSON type is this check on a LONGTEXT.
        Some(check)
            if check == format!("json_valid(`{}`)", column.name.replace('`', "``"))
                && column.declared == "longtext" =>
        {
            (column.ty, column.declared, column.collation) = (Type::Json, "json".into(), None);
        }
        Some(expression) => table.checks.push(Check::new(format!("{}_check", column.name), expression)),
        None => {}
    }
    Some(())
}

fn index_part(part: &[Token]) -> Option<IndexPart> {
    let descending = after(part, "DESC").is_some();
    Some(match tokens::name(outermost(part).next()?.1) {
        Some(column) => IndexPart {
            prefix: group(part).and_then(|length| length.parse().ok()),
            descending,
            ..IndexPart::on(column)
        },
        None => IndexPart { is_expression: true, descending, ..IndexPart::on(group(part)?) },
    })
}

fn foreign_key(line: &[Token], name: String) -> Option<ForeignKey> {
    let (columns, rest) = bracketed(line)?;
    let rest = after(rest, "REFERENCES")?;
    let (parent_columns, actions) = bracketed(rest)?;
    let mut parent: Vec<_> = names(&rest[..rest.iter().position(|token| *token == Token::LParen)?]).collect();
    let action =
        |event| after(actions, event).map(|words| Referential::from_sql(&expression(words))).unwrap_or_default();
    Some(ForeignKey {
        name,
        columns: names(columns).collect(),
        // A parent in another database gets that as its schema, so it matches no table here.
        parent: TableName { name: parent.pop()?, schema: parent.pop() },
        parent_columns: names(parent_columns).collect(),
        on_delete: action("DELETE"),
        on_update: action("UPDATE"),
        ..ForeignKey::default()
    })
}
