//! The text of a shader, and the way back from an offset in it to the user's line.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

/// A byte offset in [`Source::text`].
pub type Offset = u32;

/// A position as `__FILE__` and `__LINE__` give it.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub file: i32,
    pub line: i32,
}

pub struct Source<'a> {
    original: &'a str,
    spliced: Cow<'a, str>,
    /// For each line continuation: where it was, and how many bytes are gone up to and with it.
    splices: Vec<(Offset, u32)>,
    /// Offsets in `original`. Most shaders never need them.
    line_starts: OnceCell<Vec<usize>>,
    /// For each `#line`: the index of the line after it, and what it calls that line.
    renumberings: RefCell<Vec<(usize, Location)>>,
}

/// The length of the line ending that `bytes` starts with, or 0.
pub fn line_ending(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

impl<'a> Source<'a> {
    /// `original` must be short enough for an [`Offset`].
    pub fn new(original: &'a str) -> Self {
        let mut spliced = String::new();
        let mut splices = Vec::new();
        let mut copied = 0;
        for (backslash, _) in original.match_indices('\\') {
            let ending = line_ending(&original.as_bytes()[backslash + 1..]);
            if ending > 0 {
                spliced.push_str(&original[copied..backslash]);
                copied = backslash + 1 + ending;
                splices.push((spliced.len() as Offset, (copied - spliced.len()) as u32));
            }
        }
        Self {
            original,
            spliced: match copied {
                0 => Cow::Borrowed(original),
                _ => Cow::Owned(spliced + &original[copied..]),
            },
            splices,
            line_starts: OnceCell::new(),
            renumberings: RefCell::default(),
        }
    }

    /// The source with its continued lines joined.
    pub fn text(&self) -> &str {
        &self.spliced
    }

    pub fn location(&self, offset: Offset) -> Location {
        let index = self.line_index(offset);
        let renumberings = self.renumberings.borrow();
        let applied = renumberings.partition_point(|&(first, _)| first <= index);
        let unnumbered = (0, Location { file: 0, line: 1 });
        let &(first, location) = renumberings[..applied].last().unwrap_or(&unnumbered);
        Location {
            line: location.line.saturating_add((index - first) as i32),
            ..location
        }
    }

    /// Gives `location` to the line after the one that ends at `line_end`.
    pub fn renumber(&self, line_end: Offset, location: Location) {
        let next = self.line_index(line_end) + 1;
        self.renumberings.borrow_mut().push((next, location));
    }

    /// The user's line, as the parts before and from `offset`.
    pub fn line_around(&self, offset: Offset) -> (&'a str, &'a str) {
        let start = self.line_starts()[self.line_index(offset)];
        let (before, rest) = self.original.split_at(self.original_offset(offset));
        let end = rest.find(['\r', '\n']).unwrap_or(rest.len());
        (&before[start..], &rest[..end])
    }

    fn original_offset(&self, offset: Offset) -> usize {
        let passed = self.splices.partition_point(|&(at, _)| at <= offset);
        let removed = self.splices[..passed].last().map_or(0, |splice| splice.1);
        (offset + removed) as usize
    }

    fn line_index(&self, offset: Offset) -> usize {
        let offset = self.original_offset(offset);
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.original.as_bytes();
            let last_bytes = (0..bytes.len()).filter(|&at| line_ending(&bytes[at..]) == 1);
            std::iter::once(0)
                .chain(last_bytes.map(|at| at + 1))
                .collect()
        })
    }
}
