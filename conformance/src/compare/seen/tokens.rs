//! Splits GLSL into tokens, leaving out comments and white space.

use std::ops::Range;

pub fn starts_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

/// The line break that ends a directive is a token, unless nothing follows it.
pub fn tokens(source: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut at, mut is_in_directive) = (Vec::new(), 0, false);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let (length, counts) = match rest.as_bytes() {
            [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), false),
            [b'/', b'*', ..] => (rest[2..].find("*/").map_or(rest.len(), |it| it + 4), false),
            [b'\\', b'\n', ..] => (2, false),
            [b'\n', ..] => (1, std::mem::take(&mut is_in_directive)),
            _ if first.is_whitespace() || first == '\u{FEFF}' => (first.len_utf8(), false),
            bytes if starts_number(bytes) => (word_length(bytes, true), true),
            bytes if first.is_ascii_alphabetic() || first == '_' => {
                (word_length(bytes, false), true)
            }
            [b'+', b'+', ..] | [b'-', b'-', ..] => (2, true),
            _ => (first.len_utf8(), true),
        };
        is_in_directive |= first == '#';
        tokens.extend(counts.then_some(at..at + length));
        at += length;
    }
    tokens.pop_if(|last| &source[last.clone()] == "\n");
    tokens
}

fn word_length(text: &[u8], is_number: bool) -> usize {
    let goes_on = |at: &usize| match text[*at] {
        b'.' => is_number,
        b'+' | b'-' => is_number && matches!(text[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    1 + (1..text.len()).take_while(goes_on).count()
}
