//! Splits the source into preprocessing tokens, and drops its comments.

use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::source::{Offset, line_ending};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    /// Anything that starts as a number does. The parser finds out whether it is one.
    Number,
    /// The value of `__LINE__`, `__FILE__` or `defined`, which is written nowhere in the source.
    Computed(i32),
    Punctuation,
    /// A character outside GLSL's set. It is an error only if it survives preprocessing.
    Foreign,
    Newline,
    /// Follows the expansion of the macro that the token's text names.
    EndOfMacro,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: Offset,
    /// Whether white space or a comment comes before it.
    pub spaced: bool,
    /// Names a macro, but came out of that same macro, and so is never expanded.
    pub frozen: bool,
}

impl<'a> Token<'a> {
    pub fn new(kind: Kind, text: &'a str, offset: Offset) -> Self {
        Self {
            kind,
            text,
            offset,
            spaced: false,
            frozen: false,
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.offset, self.text, message)
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::End)
    }

    /// The number without the `u` that makes it unsigned, if it has one.
    pub fn without_unsigned_suffix(&self) -> Option<Self> {
        let text = self.text.strip_suffix(['u', 'U'])?;
        (self.kind == Kind::Number).then_some(Self { text, ..*self })
    }

    /// The value of a decimal, octal or hexadecimal integer, or `u64::MAX` if it is larger.
    pub fn integer(&self) -> Option<u64> {
        let (digits, radix) = match self.text.as_bytes() {
            [b'0', b'x' | b'X', _, ..] => (&self.text[2..], 16),
            [b'0', ..] => (self.text, 8),
            _ => (self.text, 10),
        };
        let valid = self.kind == Kind::Number && digits.chars().all(|c| c.is_digit(radix));
        valid.then(|| u64::from_str_radix(digits, radix).unwrap_or(u64::MAX))
    }
}

pub struct Lexer<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        let previous_end = self.position;
        self.skip_blanks()?;
        let start = self.position;
        let rest = &self.text[start..];
        let bytes = rest.as_bytes();
        let (kind, length) = match bytes {
            // Browsers stop at the terminator of a C string.
            [] | [0, ..] => (Kind::End, 0),
            [b'\r' | b'\n', ..] => (Kind::Newline, line_ending(bytes)),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Word, run(bytes, is_word_byte)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(bytes)),
            _ => match punctuation_length(bytes) {
                0 => (Kind::Foreign, rest.ceil_char_boundary(1)),
                length => (Kind::Punctuation, length),
            },
        };
        self.position += length;
        let text = if kind == Kind::Newline {
            ""
        } else {
            &rest[..length]
        };
        Ok(Token {
            spaced: start > previous_end,
            ..Token::new(kind, text, start as Offset)
        })
    }

    /// What is left, which after [`Kind::End`] is nothing or starts with a NUL.
    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// Goes on past the NUL that ended the source, if one did.
    pub fn pass_nul(&mut self) -> bool {
        let found = self.rest().starts_with('\0');
        self.position += usize::from(found);
        found
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let rest = &self.text[self.position..];
            self.position += match rest.as_bytes() {
                [b' ' | b'\t' | 0x0B | 0x0C, ..] => 1,
                [b'/', b'/', ..] => run(rest.as_bytes(), |byte| !matches!(byte, b'\r' | b'\n')),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(length) => length + 4,
                    None => {
                        let offset = self.position as Offset;
                        return Err(Fault::new(offset, "/*", "this comment is never closed"));
                    }
                },
                _ => return Ok(()),
            };
        }
    }
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| belongs(byte)).count()
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn number_length(bytes: &[u8]) -> usize {
    let mut length = run(bytes, |byte| byte.is_ascii_digit() || byte == b'.');
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[length..] {
        length += 2;
    }
    length + run(&bytes[length..], |byte| is_word_byte(byte) || byte == b'.')
}

fn punctuation_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [first, b'=', ..] if b"+-*/%<>=!&|^".contains(first) => 2,
        [first, second, ..] if first == second && b"+-<>&|^".contains(first) => 2,
        [first, ..] if b"()[]{}.,;:?+-*/%<>=!&|^~#".contains(first) => 1,
        _ => 0,
    }
}
