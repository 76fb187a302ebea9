//! From the file's SQL to a syntax tree, within limits that keep every later recursion shallow.

use sqlparser::ast::Expr as Sql;
use sqlparser::dialect::GenericDialect;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, Tokenizer};

use super::{Bound, Mistake};

const MAX_TOKENS: usize = 10_000;
const MAX_NESTING: usize = 32;

pub(crate) fn parse(text: &str) -> Bound<Sql> {
    parse_with(text, |parser| parser.parse_expr())
}

pub(crate) fn parse_with<T>(text: &str, read: impl FnOnce(&mut Parser) -> Result<T, ParserError>) -> Bound<T> {
    let parsed = || {
        let tokens = Tokenizer::new(&GenericDialect, text).tokenize_with_location()?;
        if tokens.iter().filter(|it| !matches!(it.token, Token::Whitespace(_))).count() > MAX_TOKENS {
            return Err(ParserError::RecursionLimitExceeded);
        }
        let mut parser =
            Parser::new(&GenericDialect).with_recursion_limit(MAX_NESTING).with_tokens_with_locations(tokens);
        let tree = read(&mut parser)?;
        parser.expect_token(&Token::EOF).map(|_| tree)
    };
    parsed().map_err(|error| match error {
        ParserError::RecursionLimitExceeded => too_large(),
        ParserError::TokenizerError(message) | ParserError::ParserError(message) => Mistake::new(
            format!(
                "this is not SQL: {}",
                message.replace("EOF", "the end").replace(" at Line: 1, Column:", " at character")
            ),
            "Text goes in 'single quotes', and a name that is not a plain word in \"double quotes\".",
        ),
    })
}

pub(super) fn too_large() -> Mistake {
    Mistake::new(
        "the expression is too long or too deeply nested",
        "Use a code map or a join for a long list of cases, and `in` for a long chain of `or`.",
    )
}
