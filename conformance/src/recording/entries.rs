//! A recording, decoded.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use webgl_native::recording::{self as format, Unreadable};

use super::arguments::Decoder;
use super::calls::Call;
use super::objects::Numbering;
use super::stack;
use crate::engine::tape::Tape;

/// One call, with where it was made.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What was called.
    pub call: Call,
    /// On which context, counting from 0 in the order of their making.
    pub context: usize,
    /// The file and line that made it, in words for a message.
    pub place: Arc<str>,
}

/// The GL calls of a page or a program that change something or draw.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    entries: Vec<Entry>,
    /// How many entries there were at the end of each frame.
    frame_ends: Vec<usize>,
}

impl Recording {
    /// Decodes the contents of the file that `WEBGL_RECORD` named.
    pub fn from_file(contents: &[u8]) -> Result<Self> {
        let mut places: HashMap<_, Arc<str>> = HashMap::new();
        Self::decode(format::without_header(contents)?, |entry, _| {
            let place = places.entry((entry.file, entry.line));
            (place.or_insert_with(|| format!("{}:{}", entry.file, entry.line).into())).clone()
        })
    }

    pub(crate) fn of_page(tape: &Tape, page_url: &str) -> Result<Self> {
        let mut places: HashMap<_, Arc<str>> = HashMap::new();
        Self::decode(&tape.bytes, |_, end| {
            let index = tape.stacks.partition_point(|it| it.0 < end);
            let stack = tape.stacks.get(index).map_or("", |it| &it.1);
            let place = places.entry(stack.as_ptr());
            (place.or_insert_with(|| stack::describe(stack, page_url).into())).clone()
        })
    }

    /// `place_of` is also given the offset at which the call ends.
    fn decode<'a>(
        bytes: &'a [u8],
        mut place_of: impl FnMut(&format::Entry<'a>, usize) -> Arc<str>,
    ) -> Result<Self> {
        let (mut recording, mut rest) = (Self::default(), bytes);
        let (mut numbering, mut contexts) = (Numbering::default(), HashMap::new());
        while !rest.is_empty() {
            let entry = format::read(&mut rest)?;
            let place = place_of(&entry, bytes.len() - rest.len());
            let mut arguments = Decoder {
                values: entry.arguments.into_iter(),
                numbering: &mut numbering,
            };
            if entry.name == format::END_FRAME {
                // Each of several windows ends the same frames.
                let frame: u32 = arguments.take().ok_or(Unreadable::Damaged)?;
                if frame as usize > recording.frame_ends.len() {
                    recording.frame_ends.push(recording.entries.len());
                } else if frame as usize == recording.frame_ends.len() {
                    recording.frame_ends.pop();
                    recording.frame_ends.push(recording.entries.len());
                }
                continue;
            }
            let call = Call::decode(entry.name, &mut arguments)
                .filter(|_| arguments.values.len() == 0)
                .with_context(|| {
                    format!(
                        "its call of {} is not one that this build knows",
                        entry.name
                    )
                })?;
            let next = contexts.len();
            let context = *contexts.entry(entry.context).or_insert(next);
            recording.entries.push(Entry {
                call,
                context,
                place,
            });
        }
        Ok(recording)
    }

    /// Every call, in order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many frames an event loop has ended. A program with no window has none.
    pub fn frame_count(&self) -> usize {
        self.frame_ends.len()
    }

    /// The calls that lead to frame `number`, which counts from 1: all since the previous frame
    /// ended. So frame 1 has the set-up, and the frame after the last has any calls that are left.
    pub fn frame(&self, number: usize) -> &[Entry] {
        let end = |number: usize| match number.checked_sub(1) {
            Some(index) => *self.frame_ends.get(index).unwrap_or(&self.entries.len()),
            None => 0,
        };
        &self.entries[end(number.saturating_sub(1))..end(number)]
    }
}
