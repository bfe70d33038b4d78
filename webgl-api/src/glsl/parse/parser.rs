//! The parser's place in the tokens.

use super::doubts::Doubts;
use super::words;
use crate::glsl::check::Checker;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::limits;
use crate::glsl::preprocess::{Kind, Token};
use crate::glsl::source::Source;

pub struct Parser<'a> {
    pub(super) tokens: &'a [Token<'a>],
    pub(super) position: usize,
    pub(super) depth: u32,
    /// How many loops enclose this point.
    pub(super) loops: u32,
    pub(super) switches: u32,
    pub(super) checker: Checker<'a>,
    pub(super) source: &'a Source<'a>,
    /// How many constructs have failed, whether or not that was reported.
    pub(super) failures: usize,
    pub(super) doubts: Doubts<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn peek(&self) -> &'a Token<'a> {
        self.peek_ahead(0)
    }

    pub(super) fn peek_ahead(&self, distance: usize) -> &'a Token<'a> {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub(super) fn advance(&mut self) -> &'a Token<'a> {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        let mut fault = self.unexpected(&format!("`{text}`"));
        let next = self.peek();
        if text == ";" && (next.kind != Kind::Punctuation || next.text == "}") {
            // The error is found at the next token, which is usually on a later line.
            let previous = self.tokens[self.position.saturating_sub(1)].text;
            fault = fault.with_fix(format!("add `;` after the `{previous}` before this"));
            if self.lacks_semicolon(self.position) {
                return self.report(fault);
            }
        }
        Err(fault)
    }

    /// The error for the next token, where the grammar asks for `wanted`.
    pub(super) fn unexpected(&self, wanted: &str) -> Fault {
        let token = self.peek();
        if let Some(fault) = words::reserved(token, &self.checker) {
            return fault;
        }
        match token.kind {
            Kind::End => token.fault(format!("the source ends where {wanted} should follow")),
            _ => token.fault(format!("syntax error: expected {wanted}")),
        }
    }

    /// Enters a construct that can nest. Only success has to `ascend`: recovery sets the depth back.
    pub(super) fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(self
                .peek()
                .fault(format!(
                    "statements and brackets nest past the limit of {} levels",
                    limits::NESTING
                ))
                .into_final());
        }
        Ok(())
    }

    pub(super) fn ascend(&mut self) {
        self.depth -= 1;
    }

    pub(super) fn at_identifier(&self) -> bool {
        self.is_name(self.peek())
    }

    pub(super) fn is_name(&self, token: &Token) -> bool {
        token.kind == Kind::Word && !words::is_keyword(token.text, self.checker.module.version())
    }

    pub(super) fn is_es300(&self) -> bool {
        self.checker.module.is_es300()
    }

    pub(super) fn identifier(&mut self) -> Result<&'a Token<'a>> {
        match self.at_identifier() {
            true => Ok(self.advance()),
            false => Err(self.unexpected("a name")),
        }
    }

    /// An identifier that is being declared.
    pub(super) fn new_name(&mut self) -> Result<&'a Token<'a>> {
        let name = self.identifier()?;
        words::check_declarable(name).map(|()| name)
    }
}
