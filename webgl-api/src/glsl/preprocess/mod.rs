//! The preprocessor: from source text to the tokens that the parser reads.

mod condition;
mod directives;
mod lexer;
mod macros;

use std::collections::HashMap;
use std::rc::Rc;

pub use lexer::{Kind, Token};

use super::diagnostics::{Fault, Result, Warnings};
use super::source::Source;
use super::{Environment, Extensions, limits};
use directives::Conditional;
use lexer::Lexer;
use macros::{Input, Macro};

/// What a shader's directives ask of the later passes. They hold for the whole shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Directives {
    pub extensions: Extensions,
    /// `#pragma STDGL invariant(all)`.
    pub invariant_all: bool,
}

/// The tokens of a shader, the last of which is [`Kind::End`].
pub fn preprocess<'a>(
    source: &'a Source<'a>,
    environment: &Environment,
    warnings: &mut Warnings,
) -> Result<(Vec<Token<'a>>, Directives)> {
    let mut preprocessor = Preprocessor {
        source,
        lexer: Lexer::new(source.text()),
        available: environment.extensions,
        warnings,
        macros: macros::predefined(environment),
        conditionals: Vec::new(),
        directives: Directives::default(),
        at_line_start: true,
        seen_directive: false,
        seen_code: false,
        tokens_spent: 0,
        bytes_spent: 0,
        argument_depth: 0,
    };
    let mut input = Input::source();
    let mut tokens = Vec::new();
    loop {
        let token = preprocessor.next_expanded(&mut input)?;
        tokens.push(token);
        match token.kind {
            Kind::End => return Ok((tokens, preprocessor.directives)),
            Kind::Foreign => return Err(foreign_character(token)),
            _ => {}
        }
    }
}

struct Preprocessor<'a, 'w> {
    source: &'a Source<'a>,
    lexer: Lexer<'a>,
    available: Extensions,
    warnings: &'w mut Warnings,
    macros: HashMap<&'a str, Rc<Macro<'a>>>,
    conditionals: Vec<Conditional<'a>>,
    directives: Directives,
    at_line_start: bool,
    seen_directive: bool,
    seen_code: bool,
    tokens_spent: usize,
    bytes_spent: usize,
    argument_depth: u32,
}

impl<'a> Preprocessor<'a, '_> {
    /// The next token of code, after obeying the directives that come before it.
    fn next_from_source(&mut self) -> Result<Token<'a>> {
        loop {
            let token = self.lexer.next()?;
            let starts_line = std::mem::replace(&mut self.at_line_start, token.ends_line());
            match token.kind {
                Kind::Newline => {}
                Kind::End => {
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
    fn spend(&mut self, token: &Token) -> Result<()> {
        self.tokens_spent += 1;
        self.bytes_spent += token.text.len();
        if token.text.len() > limits::TOKEN_LENGTH {
            Err(token.fault(format!(
                "this token has {} characters, and WebGL allows {}",
                token.text.len(),
                limits::TOKEN_LENGTH
            )))
        } else if self.tokens_spent > limits::TOKENS || self.bytes_spent > limits::TOKEN_BYTES {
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

fn foreign_character(token: Token) -> Fault {
    let character = token.text.chars().next().unwrap_or_default();
    let code = u32::from(character);
    let escaped = character.escape_default().to_string();
    let (name, fix) = match character {
        '\u{FEFF}' => (
            "a byte-order mark",
            Some("save the file as UTF-8 without a byte-order mark (BOM)".to_owned()),
        ),
        '\0' => (
            "a NUL character",
            Some("remove it: WebGL sources have no terminator".to_owned()),
        ),
        _ if character.is_whitespace() => (
            "this kind of space",
            Some("replace it with an ordinary space".to_owned()),
        ),
        // The full-width forms that Chinese and Japanese keyboards type mirror ASCII.
        '\u{FF01}'..='\u{FF5E}' => (
            "this full-width character",
            char::from_u32(code - 0xFEE0).map(|ascii| format!("replace it with `{ascii}`")),
        ),
        _ => ("this character", None),
    };
    let message = format!("{name} (U+{code:04X}) is allowed only in a comment");
    Fault::new(token.offset, &escaped, message).with_optional_fix(fix)
}
