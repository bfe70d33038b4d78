//! Going on after an error, so that one compile reports every mistake, and each only once.
//!
//! The rest of a statement that fails is skipped. The names that it would have declared are
//! remembered, and a later statement that fails after naming one of them is not reported.

use std::ops::Range;

use super::Parser;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::limits;
use crate::glsl::preprocess::{Kind, Token};

/// What the parser was reading when it met an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Construct {
    Declaration,
    Statement,
    /// The value after the `=` in a declaration.
    Initializer,
    /// A keyword and the brackets after it, which hold so many `;`.
    Header {
        semicolons: u32,
    },
}

impl Parser<'_> {
    /// Reports the fault of the construct at `start`, and moves past that.
    ///
    /// Gives the fault back if the parse cannot go on.
    pub(super) fn recover(
        &mut self,
        construct: Construct,
        start: usize,
        fault: Fault,
    ) -> Result<()> {
        if fault.is_final() {
            return Err(fault);
        }
        let stop = self.position.min(self.tokens.len() - 1);
        let end = self.end_of(construct, start, stop);
        let is_next = fault.is_at(self.tokens[stop].offset);
        if !self.follows_from_earlier(start..stop, &fault) {
            if self.tokens[stop].kind == Kind::End {
                return Err(fault.into_final());
            }
            self.report(fault)?;
        }
        self.failures += 1;
        if self.failures > limits::FAILURES {
            let message = "compilation stops, as too much depends on the errors above";
            return Err(self.peek().fault(message).into_final());
        }
        self.doubt_declared(construct, start..end);
        if construct != Construct::Declaration {
            self.report_undeclared(stop.max(start) + usize::from(is_next)..end)?;
        }
        self.position = end;
        Ok(())
    }

    pub(super) fn report(&mut self, fault: Fault) -> Result<()> {
        self.checker.report.error(fault);
        match self.checker.report.error_count() < limits::ERRORS {
            true => Ok(()),
            false => {
                let message = format!(
                    "compilation stops at the limit of {} errors",
                    limits::ERRORS
                );
                Err(self.peek().fault(message).into_final())
            }
        }
    }

    /// Whether the tokens that were read, or the next if the fault is in that, hold a doubtful name.
    fn follows_from_earlier(&self, read: Range<usize>, fault: &Fault) -> bool {
        let next = Some(&self.tokens[read.end]).filter(|next| fault.is_at(next.offset));
        let mut tokens = self.tokens[read].iter().chain(next);
        tokens.any(|token| self.doubts.contains(token.text))
    }

    /// The position after a construct, which was read up to `stop`.
    fn end_of(&self, construct: Construct, start: usize, stop: usize) -> usize {
        let (mut braces, mut brackets, mut semicolons) = (0_u32, 0_u32, 0);
        let mut has_struct = false;
        for (at, token) in self.tokens.iter().enumerate().skip(start) {
            has_struct |= braces == 0
                && (token.text == "struct"
                    || (self.is_es300()
                        && matches!(token.text, "uniform" | "in" | "out")
                        && brackets == 0));
            match (token.text, construct) {
                _ if token.kind == Kind::End => return at,
                ("{" | "}", Construct::Header { .. }) => return at,
                ("{", _) => braces += 1,
                // At global scope it closes nothing, and must be passed.
                ("}", _) if braces == 0 => {
                    return at
                        + usize::from(
                            self.checker.scopes.is_global() && construct != Construct::Initializer,
                        );
                }
                ("}", _) => {
                    braces -= 1;
                    let goes_on = has_struct || matches!(self.tokens[at + 1].text, ";" | ",");
                    if braces == 0 && !goes_on {
                        return at + 1;
                    }
                }
                _ if braces > 0 => {}
                ("(" | "[", _) => brackets += 1,
                (")", Construct::Header { .. }) if brackets <= 1 => return at + 1,
                (")" | "]", _) => brackets = brackets.saturating_sub(1),
                (";", Construct::Header { semicolons: most }) if semicolons < most => {
                    semicolons += 1
                }
                (";", Construct::Header { .. } | Construct::Initializer) => return at,
                (";", _) => return at + 1,
                (",", Construct::Initializer) if brackets == 0 => return at,
                // A type may stand on a line of its own.
                (_, Construct::Declaration) if at == start + 1 => {}
                _ if brackets == 0 && at > start && at >= stop && self.lacks_semicolon(at) => {
                    return at;
                }
                _ => {}
            }
        }
        self.tokens.len() - 1
    }

    /// Whether a statement seems to start at `at`, after one with no `;`.
    pub(super) fn lacks_semicolon(&self, at: usize) -> bool {
        let (last, next) = (&self.tokens[at - 1], &self.tokens[at]);
        let line = |token: &Token| self.source.location(token.offset).line;
        next.text == "}"
            || (next.kind == Kind::Word
                && (last.kind != Kind::Punctuation
                    || matches!(last.text, ")" | "]" | "}" | "++" | "--"))
                && line(last) != line(next))
    }

    fn doubt_declared(&mut self, construct: Construct, range: Range<usize>) {
        // The members of a block may be names in the scope around it.
        let opens_block = |it: &[Token]| it[0].text == "uniform" && it[2].text == "{";
        let is_block = self.is_es300() && self.tokens[range.clone()].windows(3).any(opens_block);
        let outermost = i32::from(is_block || matches!(construct, Construct::Header { .. }));
        let (mut depth, mut declares) = (0, false);
        for pair in self.tokens[range].windows(2) {
            let (last, name) = (&pair[0], &pair[1]);
            depth += i32::from(matches!(last.text, "(" | "[" | "{"));
            depth -= i32::from(matches!(last.text, ")" | "]" | "}"));
            let follows_type = match last.text {
                "return" | "else" => false,
                "]" | "}" => true,
                "," => declares,
                _ => last.kind == Kind::Word,
            };
            if depth <= outermost && follows_type && self.is_name(name) {
                declares = true;
                self.doubts.add(name.text);
            }
        }
    }

    /// Reports the one kind of mistake that shows in skipped code without parsing it.
    fn report_undeclared(&mut self, range: Range<usize>) -> Result<()> {
        let tokens = self.tokens;
        for at in range.take_while(|&at| tokens[at].text != "{") {
            let (last, name, next) = (&tokens[at - 1], &tokens[at], &tokens[at + 1]);
            let is_operand = last.kind == Kind::Punctuation
                && !matches!(last.text, "." | "#")
                && next.kind != Kind::Word;
            if is_operand
                && self.is_name(name)
                && !self.doubts.contains(name.text)
                && !self.checker.is_declared(name.text)
            {
                self.report(self.checker.undeclared(name))?;
            }
        }
        Ok(())
    }
}
