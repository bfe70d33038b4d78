//! A recursive-descent parser. It knows the grammar, and leaves every other rule to the checker.

mod control;
mod declarations;
mod doubts;
mod expressions;
mod functions;
mod parser;
mod qualifiers;
mod recovery;
mod statements;
mod words;

use super::check::Checker;
use super::diagnostics::Result;
use super::preprocess::{Kind, Token};
use super::source::Source;
use super::tree::Module;
use doubts::Doubts;
use parser::Parser;
use recovery::Construct;

/// `tokens` ends with [`Kind::End`]. The errors that the parse survives go in the checker's report.
pub fn parse<'a>(
    source: &'a Source<'a>,
    tokens: &'a [Token<'a>],
    checker: Checker<'a>,
) -> Result<Module> {
    let mut parser = Parser {
        tokens,
        position: 0,
        depth: 0,
        loops: 0,
        switches: 0,
        checker,
        source,
        failures: 0,
        doubts: Doubts::default(),
    };
    let count = |text| tokens.iter().filter(|token| token.text == text).count();
    let mut braces_match = None;
    while parser.peek().kind != Kind::End {
        let start = parser.position;
        if let Err(fault) = parser.global_declaration() {
            // After a stray `}`, each statement would be an error.
            if !*braces_match.get_or_insert_with(|| count("{") == count("}")) {
                return Err(fault);
            }
            parser.checker.scopes.leave_all();
            parser.depth = 0;
            parser.recover(Construct::Declaration, start, fault)?;
        }
    }
    Ok(parser.checker.module)
}
