//! A recursive-descent parser. It knows the grammar, and leaves every other rule to the checker.

mod declarations;
mod expressions;
mod statements;
mod words;

use super::check::Checker;
use super::diagnostics::{Fault, Result};
use super::limits;
use super::preprocess::{Kind, Token};
use super::tree::Module;

/// `tokens` ends with [`Kind::End`].
pub fn parse<'a>(tokens: &'a [Token<'a>], checker: Checker<'a>) -> Result<Module> {
    let mut parser = Parser {
        tokens,
        position: 0,
        depth: 0,
        loops: 0,
        checker,
    };
    while parser.peek().kind != Kind::End {
        parser.global_declaration()?;
    }
    Ok(parser.checker.module)
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    position: usize,
    depth: u32,
    /// How many loops enclose this point.
    loops: u32,
    checker: Checker<'a>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a Token<'a> {
        self.peek_ahead(0)
    }

    fn peek_ahead(&self, distance: usize) -> &'a Token<'a> {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> &'a Token<'a> {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        let mut fault = self.unexpected(&format!("`{text}`"));
        let next = self.peek();
        if text == ";" && (next.kind != Kind::Punctuation || next.text == "}") {
            // The error is found at the next token, which is usually on a later line.
            let previous = self.tokens[self.position.saturating_sub(1)].text;
            fault = fault.with_fix(format!("add `;` after the `{previous}` before this"));
        }
        Err(fault)
    }

    /// The error for the next token, where the grammar asks for `wanted`.
    fn unexpected(&self, wanted: &str) -> Fault {
        let token = self.peek();
        if let Some(fault) = words::reserved(token) {
            return fault;
        }
        match token.kind {
            Kind::End => token.fault(format!("the source ends where {wanted} should follow")),
            _ => token.fault(format!("syntax error: expected {wanted}")),
        }
    }

    /// Enters a construct that can nest. Errors end the parse, so only success has to `ascend`.
    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(self.peek().fault(format!(
                "statements and brackets nest past the limit of {} levels",
                limits::NESTING
            )));
        }
        Ok(())
    }

    fn ascend(&mut self) {
        self.depth -= 1;
    }

    fn at_identifier(&self) -> bool {
        self.peek().kind == Kind::Word && !words::is_keyword(self.peek().text)
    }

    fn identifier(&mut self) -> Result<&'a Token<'a>> {
        match self.at_identifier() {
            true => Ok(self.advance()),
            false => Err(self.unexpected("a name")),
        }
    }

    /// An identifier that is being declared.
    fn new_name(&mut self) -> Result<&'a Token<'a>> {
        let name = self.identifier()?;
        words::check_declarable(name).map(|()| name)
    }
}
