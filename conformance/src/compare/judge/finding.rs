//! One difference, in words.

use std::fmt::Display;

use crate::compare::history::Cause;

pub const SIDES: [&str; 2] = ["page", "port"];

#[derive(Default)]
pub struct Finding {
    pub headline: String,
    pub notes: Vec<String>,
    /// What to look at on each side.
    pub causes: [Vec<Cause>; 2],
}

impl Finding {
    pub fn new(headline: String) -> Self {
        Self {
            headline,
            ..Self::default()
        }
    }

    pub fn blame(&mut self, causes: [impl IntoIterator<Item = Cause>; 2]) {
        for (all, more) in self.causes.iter_mut().zip(causes) {
            all.extend(more);
        }
    }
}

pub fn contrast(subject: impl Display, [page, port]: [impl Display; 2]) -> String {
    format!("{subject} is {page} in the page and {port} in the port")
}

/// A [`contrast`], if the two differ.
pub fn contrast_any<T: Display + PartialEq>(
    subject: impl Display,
    values: [T; 2],
) -> Option<String> {
    (values[0] != values[1]).then(|| contrast(subject, values))
}

/// One number by itself, and several as a list.
pub fn show_numbers(values: &[f64]) -> String {
    let show = |&value: &f64| match value.fract() == 0.0 && value.abs() < 1e10 {
        true => (value as i64).to_string(),
        false => format!("{:?}", value as f32),
    };
    match values {
        [one] => show(one),
        _ => format!("[{}]", Vec::from_iter(values.iter().map(show)).join(", ")),
    }
}
