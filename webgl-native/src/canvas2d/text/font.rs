//! CSS's `font` shorthand.

use std::fmt;

/// As in Chromium.
const MAX_SIZE: f32 = 10_000.0;
/// Relative sizes count from the default font of a canvas that is in no page, and `rem` from a page's.
const UNITS: &[(&str, f32)] = &[
    ("px", 1.0),
    ("pt", 4.0 / 3.0),
    ("pc", 16.0),
    ("in", 96.0),
    ("cm", 96.0 / 2.54),
    ("mm", 9.6 / 2.54),
    ("rem", 16.0),
    ("em", 10.0),
    ("%", 0.1),
];
const NAMED_SIZES: &[(&str, f32)] = &[
    ("xx-small", 9.0),
    ("x-small", 10.0),
    ("small", 13.0),
    ("medium", 16.0),
    ("large", 18.0),
    ("x-large", 24.0),
    ("xx-large", 32.0),
    ("xxx-large", 48.0),
    ("larger", 12.0),
    ("smaller", 10.0 / 1.2),
];

#[derive(Debug, PartialEq)]
pub struct Font {
    pub is_italic: bool,
    pub weight: u16,
    pub size: f32,
    /// With no quotes, the preferred one first.
    pub families: Vec<String>,
}

impl Default for Font {
    fn default() -> Self {
        Self {
            is_italic: false,
            weight: 400,
            size: 10.0,
            families: vec!["sans-serif".into()],
        }
    }
}

fn size(word: &str) -> Option<f32> {
    let named = NAMED_SIZES.iter().find(|row| row.0 == word);
    let length = |&(unit, pixels): &(&str, f32)| {
        Some(word.strip_suffix(unit)?.parse::<f32>().ok()? * pixels)
    };
    let size = named
        .map(|row| row.1)
        .or_else(|| UNITS.iter().find_map(length));
    (size.or((word == "0").then_some(0.0))).filter(|size| (0.0..f32::INFINITY).contains(size))
}

/// The first word, which ends at a space, a slash or a quote, and what follows it.
fn split_word(css: &str) -> (&str, &str) {
    let css = css.trim_start();
    let end = css.find(|it: char| it.is_whitespace() || "/\"'".contains(it));
    css.split_at(end.unwrap_or(css.len()))
}

fn is_identifier(word: &str) -> bool {
    let is_allowed = |it: char| it.is_alphanumeric() || "-_".contains(it) || !it.is_ascii();
    !word.is_empty()
        && !word.starts_with(|it: char| it.is_ascii_digit())
        && word.chars().all(is_allowed)
}

fn families(mut css: &str) -> Option<Vec<String>> {
    let mut families = Vec::new();
    loop {
        css = css.trim_start();
        if let Some(quote) = css.chars().next().filter(|it| "\"'".contains(*it)) {
            let name;
            (name, css) = css[1..].split_once(quote).unwrap_or((&css[1..], ""));
            families.push(name.to_owned());
        } else {
            let name;
            (name, css) = css.split_at(css.find(',').unwrap_or(css.len()));
            let words: Vec<_> = name.split_whitespace().collect();
            (!words.is_empty() && words.iter().all(|word| is_identifier(word))).then_some(())?;
            families.push(words.join(" "));
        }
        if css.trim().is_empty() {
            return Some(families);
        }
        css = css.trim_start().strip_prefix(',')?;
    }
}

impl Font {
    /// The font, or what is wrong with `css`.
    pub fn parse(mut css: &str) -> Result<Self, &'static str> {
        let mut font = Self::default();
        font.size = loop {
            let word;
            (word, css) = split_word(css);
            let word = word.to_ascii_lowercase();
            match (word.as_str(), word.parse(), size(&word)) {
                (_, _, Some(size)) => break size.min(MAX_SIZE),
                ("italic" | "oblique", ..) => font.is_italic = true,
                ("bold" | "bolder", ..) => font.weight = 700,
                ("lighter", ..) => font.weight = 100,
                (_, Ok(weight @ 1..=1000), _) => font.weight = weight,
                ("normal" | "small-caps", ..) => {}
                _ if word.ends_with("condensed") || word.ends_with("expanded") => {}
                _ => return Err("has no size with a unit before its family"),
            }
        };
        // A canvas has no use for the line's height.
        if let Some(rest) = css.trim_start().strip_prefix('/') {
            css = split_word(rest).1;
        }
        font.families = families(css).ok_or("does not end in a family, or a list of them")?;
        Ok(font)
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_italic {
            f.write_str("italic ")?;
        }
        match self.weight {
            400 => {}
            700 => f.write_str("bold ")?,
            weight => write!(f, "{weight} ")?,
        }
        let name = |name: &String| match (is_identifier(name), name.contains('"')) {
            (true, _) => name.clone(),
            (false, true) => format!("'{name}'"),
            (false, false) => format!("\"{name}\""),
        };
        let families: Vec<_> = self.families.iter().map(name).collect();
        write!(f, "{}px {}", self.size, families.join(", "))
    }
}
