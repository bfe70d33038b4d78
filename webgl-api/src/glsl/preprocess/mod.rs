//! The preprocessor: from source text to the tokens that the parser reads.

mod condition;
mod directives;
mod lexer;
mod macros;
mod preprocessor;

pub use lexer::{Kind, Token};
pub use preprocessor::Directives;

use super::Environment;
use super::diagnostics::{Fault, Result, Warnings};
use super::source::Source;
use lexer::Lexer;
use macros::Input;
use preprocessor::Preprocessor;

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

fn foreign_character(token: Token) -> Fault {
    let character = token.text.chars().next().unwrap_or_default();
    let code = u32::from(character);
    let escaped = character.escape_default().to_string();
    let (name, fix) = match character {
        '\u{FEFF}' => (
            "a byte-order mark",
            Some("save the file as UTF-8 without a byte-order mark (BOM)".to_owned()),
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
