//! The state of the preprocessor, and how it reads the source.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use super::lexer::{Kind, Lexer, Token};
use crate::glsl::diagnostics::{Report, Result};
use crate::glsl::environment::Version;
use crate::glsl::source::Source;
use crate::glsl::{Environment, Extensions, Stage, limits};

/// What a shader's directives ask of the later passes. They hold for the whole shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Directives {
    pub(in crate::glsl) version: Version,
    pub extensions: Extensions,
    /// `#pragma STDGL invariant(all)`.
    pub invariant_all: bool,
}

#[derive(Default)]
pub struct Macro<'a> {
    /// The position of each parameter, if the macro takes arguments.
    pub(super) parameters: Option<HashMap<&'a str, usize>>,
    pub(super) body: Vec<Token<'a>>,
    pub(super) predefined: bool,
    pub(super) expanding: Cell<bool>,
}

/// An `#if` whose `#endif` is still to come.
pub struct Conditional<'a> {
    pub start: Token<'a>,
    pub(super) state: State,
    pub(super) seen_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// No group has been taken yet.
    Seeking,
    Taking,
    /// An earlier group was taken.
    Done,
    /// The whole conditional lies in a skipped group.
    Ignored,
}

pub struct Preprocessor<'a, 'w> {
    pub(super) source: &'a Source<'a>,
    pub(super) lexer: Lexer<'a>,
    pub(super) stage: Stage,
    pub(super) environment: &'w Environment,
    pub(super) report: &'w mut Report,
    pub(super) macros: HashMap<&'a str, Rc<Macro<'a>>>,
    /// A bit for the first letter of each name that has been a macro. It spares most words a search.
    pub(super) macro_initials: u128,
    pub(super) conditionals: Vec<Conditional<'a>>,
    pub(super) directives: Directives,
    pub(super) at_line_start: bool,
    pub(super) seen_directive: bool,
    pub(super) seen_code: bool,
    pub(super) tokens_spent: usize,
    pub(super) bytes_spent: usize,
    pub(super) argument_depth: u32,
}

impl<'a> Preprocessor<'a, '_> {
    /// The next token of code, after obeying the directives that come before it.
    pub(super) fn next_from_source(&mut self) -> Result<Token<'a>> {
        loop {
            let token = self.lexer.next()?;
            let starts_line = std::mem::replace(&mut self.at_line_start, token.ends_line());
            match token.kind {
                Kind::Newline => {}
                Kind::End if self.is_skipping() && self.lexer.pass_nul() => {
                    self.at_line_start = false
                }
                Kind::End => {
                    if self.lexer.rest().bytes().any(|byte| byte > b' ') {
                        let message = "a NUL character ends the source, and the rest is ignored";
                        self.report.warn(token.fault(message));
                    }
                    return match self.conditionals.last() {
                        Some(open) => Err(open.start.fault("there is no #endif for this")),
                        None => Ok(token),
                    };
                }
                _ if starts_line && token.text == "#" => {
                    self.directive()?;
                    self.seen_directive = true;
                    self.at_line_start = true;
                }
                _ if self.is_skipping() => {}
                _ => {
                    self.seen_code = true;
                    self.spend(&token)?;
                    return Ok(token);
                }
            }
        }
    }

    /// Counts a token that was read or copied against the limits.
    #[inline]
    pub(super) fn spend(&mut self, token: &Token) -> Result<()> {
        self.tokens_spent += 1;
        self.bytes_spent += token.text.len();
        let is_ordinary = token.text.len() <= limits::TOKEN_LENGTH && !self.is_overspent();
        if is_ordinary {
            Ok(())
        } else {
            self.check_limits(token)
        }
    }

    fn is_overspent(&self) -> bool {
        self.tokens_spent > limits::TOKENS || self.bytes_spent > limits::TOKEN_BYTES
    }

    #[cold]
    fn check_limits(&self, token: &Token) -> Result<()> {
        let longest = match self.environment.webgl2 {
            true => limits::WEBGL2_TOKEN_LENGTH,
            false => limits::TOKEN_LENGTH,
        };
        if token.text.len() > longest {
            Err(token.fault(format!(
                "this token has {} characters, and WebGL allows {longest}",
                token.text.len()
            )))
        } else if self.is_overspent() {
            Err(token.fault(format!(
                "with its macros expanded, the shader passes the limit of {} tokens or {} bytes",
                limits::TOKENS,
                limits::TOKEN_BYTES
            )))
        } else {
            Ok(())
        }
    }
}
