//! A shader's text, without what cannot change a draw.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::essentials::Essentials;
use super::tokens::starts_number;

pub struct Shader {
    source: String,
    tokens: Vec<Range<usize>>,
    hash: u64,
}

/// A token, in a form that is equal for `1.0` and `1.`.
#[derive(PartialEq, Hash)]
enum Meaning<'a> {
    Text(&'a str),
    Float(u32),
}

impl Shader {
    /// The vertex and fragment shaders of a program, which may capture some varyings.
    pub fn linked(sources: [&str; 2], captured: &[String]) -> [Self; 2] {
        let [vertex, fragment] = &sources.map(|it| it.replace("\r\n", "\n").replace('\r', "\n"));
        let fragment = Self::new(fragment, Essentials::of(fragment).into_tokens());
        let mut essentials = Essentials::of(vertex);
        essentials.drop_input_locations();
        essentials.drop_outputs_unless(|name| {
            let is_captured = captured.iter().any(|it| it.split('[').next() == Some(name));
            is_captured || fragment.words().any(|it| it == name)
        });
        [Self::new(vertex, essentials.into_tokens()), fragment]
    }

    fn new(source: &str, tokens: Vec<Range<usize>>) -> Self {
        let mut shader = Self {
            source: source.into(),
            tokens,
            hash: 0,
        };
        let mut hasher = DefaultHasher::new();
        shader.meanings().for_each(|it| it.hash(&mut hasher));
        shader.hash = hasher.finish();
        shader
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|it| &self.source[it.clone()])
    }

    fn meanings(&self) -> impl Iterator<Item = Meaning<'_>> {
        self.words().map(|text| {
            let is_float = starts_number(text.as_bytes()) && text.contains(['.', 'e', 'E']);
            match is_float.then(|| text.trim_end_matches(['f', 'F']).parse::<f32>()) {
                Some(Ok(value)) => Meaning::Float(value.to_bits()),
                _ => Meaning::Text(text),
            }
        })
    }

    /// The position of the first token that is not the same in both.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let same = || {
            self.meanings()
                .zip(other.meanings())
                .take_while(|(a, b)| a == b)
                .count()
        };
        (self.hash != other.hash).then(same)
    }

    /// The number of the line that has a token, and its text around there. `None` past the last.
    pub fn line_of(&self, token: usize) -> Option<(usize, &str)> {
        const REACH: usize = 120;
        let (source, at) = (&self.source, self.tokens.get(token)?.start);
        let start = source[..at].rfind('\n').map_or(0, |it| it + 1);
        let end = source[at..].find('\n').map_or(source.len(), |it| at + it);
        let start = source.ceil_char_boundary(start.max(at.saturating_sub(REACH)));
        let end = source.floor_char_boundary(end.min(at + REACH));
        Some((
            source[..at].matches('\n').count() + 1,
            source[start..end].trim(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAGMENT: &str = "varying vec2 used, unused; void main() { gl_FragColor = used.xyxy; }";

    fn agree(a: &str, b: &str) -> bool {
        let [a, b] = [a, b].map(|vertex| Shader::linked([vertex, FRAGMENT], &["kept".into()]));
        a[0].first_difference(&b[0]).is_none()
    }

    #[test]
    fn tidying_changes_nothing() {
        assert!(agree(
            "float a = 1.0; // one\r\n#define B 2\n",
            "float/**/a=1.;\n  #  define B 2"
        ));
        assert!(agree(
            "uniform mat4 idle, m[2]; attribute vec2 p, c; varying vec2 unused, used;
            void main() { unused = c; used = m[0] * p; }",
            "varying vec2 used; attribute vec2 p; uniform mat4 m[2]; void main() { used = m[0] * p; }"
        ));
        assert!(agree(
            "layout(location = 3) in vec2 p; void f() { p; }",
            "in vec2 p; void f() { p; }"
        ));
    }

    #[test]
    fn meaning_does() {
        for (a, b) in [
            ("float a = 1.0;", "float a = 1;"),
            ("// a\rint a;", "// a\rint b;"),
            ("int a = b - -c;", "int a = b--c;"),
            ("#define A 1\n+ 2;", "#define A 1 + 2;"),
            (
                "uniform lowp float a; void f() { a; }",
                "uniform highp float a; void f() { a; }",
            ),
            (
                "uniform float a[2]; void f() { a; }",
                "uniform float a[3]; void f() { a; }",
            ),
            ("void f(in float a);", "void f(out float a);"),
            (
                "varying vec2 used; void f() { used = a; }",
                "varying vec2 used; void f() { }",
            ),
            (
                "out float kept; void f() { kept = a; }",
                "out float kept; void f() { }",
            ),
            (
                "out float v; void f() { v = a; b = v; }",
                "out float v; void f() { v = c; b = v; }",
            ),
            (
                "out float v; void f() { v = a++; }",
                "out float v; void f() { }",
            ),
            (
                "#if A\nin vec2 p;\n#endif\nvoid f() { p; }",
                "#if A\n#endif\nin vec2 p; void f() { p; }",
            ),
        ] {
            assert!(!agree(a, b), "{a}");
        }
    }
}
