//! The preprocessor: from source text to the tokens that the parser reads.

mod condition;
mod directives;
mod lexer;
mod macros;
mod preprocessor;
mod version;

pub use lexer::{Kind, Token};
pub use preprocessor::Directives;

use super::diagnostics::{Fault, Report, Result};
use super::environment::Version;
use super::source::Source;
use super::{Environment, Stage, limits};
use lexer::Lexer;
use macros::Input;
use preprocessor::Preprocessor;

/// The tokens of a shader, the last of which is [`Kind::End`].
pub fn preprocess<'a>(
    source: &'a Source<'a>,
    stage: Stage,
    environment: &Environment,
    report: &mut Report,
) -> Result<(Vec<Token<'a>>, Directives)> {
    let mut preprocessor = Preprocessor {
        source,
        lexer: Lexer::new(source.text()),
        stage,
        environment,
        report,
        macros: macros::predefined(environment, Version::Es100),
        macro_initials: macros::initial("GL_ES") | macros::initial("__LINE__"),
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
    let mut tokens = Vec::with_capacity((source.text().len() / 3).min(1 << 14));
    while tokens
        .last()
        .is_none_or(|last: &Token| last.kind != Kind::End)
    {
        let token = preprocessor.next_expanded(&mut input);
        tokens.push(token.map_err(|fault| first_foreign(&tokens).unwrap_or(fault))?);
    }
    // One error for each run of them. What they stand for is unknown, so parsing would mislead.
    let runs = tokens.chunk_by(|a, b| a.kind == b.kind).map(|run| run[0]);
    let foreign = runs.filter(|token| token.kind == Kind::Foreign);
    let mut faults: Vec<_> = foreign
        .take(limits::ERRORS)
        .map(foreign_character)
        .collect();
    let Some(last) = faults.pop() else {
        return Ok((tokens, preprocessor.directives));
    };
    faults
        .into_iter()
        .for_each(|fault| preprocessor.report.error(fault));
    Err(last)
}

/// Such a character may be why a later directive fails.
fn first_foreign(tokens: &[Token]) -> Option<Fault> {
    let token = tokens.iter().find(|token| token.kind == Kind::Foreign);
    token.copied().map(foreign_character)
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
