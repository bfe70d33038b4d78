//! One side of a comparison: a recording, played while its contexts are watched.

use anyhow::{Context, Result};
use webgl_native::Bitmap;

use super::history::History;
use super::seen::Work;
use super::watch::Watcher;
use crate::recording::{Call, Entry, Player, Recording};

pub struct Replay<'a> {
    pub entries: &'a [Entry],
    pub history: History,
    /// Whether anything tells its frames apart. If not, all of it is in frame 1.
    pub has_frames: bool,
    /// The index of the entry after each frame.
    frame_ends: Vec<usize>,
    played: usize,
    player: Player,
    watchers: Vec<Watcher>,
    /// The contexts that have drawn or tried to, in the order in which they began.
    drawing: Vec<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(recording: &'a Recording, frames: usize) -> Self {
        let entries = recording.entries();
        let mut frame_ends: Vec<usize> = (1..=frames.min(recording.frame_count() + 1))
            .scan(0, |end, frame| {
                *end += recording.frame(frame).len();
                Some(*end)
            })
            .collect();
        let mut has_frames = recording.frame_count() > 0;
        // With no event loop, a program may end its frames itself.
        if !has_frames {
            let composites = entries
                .iter()
                .zip(1..)
                .filter(|it| matches!(it.0.call, Call::Composite {}));
            let context = composites.clone().next().map(|it| it.0.context);
            let ends = composites
                .filter(|it| Some(it.0.context) == context)
                .map(|it| it.1);
            let ends = Vec::from_iter(ends.take(frames));
            has_frames = ends.len() == frames;
            if has_frames {
                frame_ends = ends;
            }
        }
        let (history, player, watchers, drawing) = Default::default();
        Self {
            entries,
            history,
            has_frames,
            frame_ends,
            played: 0,
            player,
            watchers,
            drawing,
        }
    }

    /// The calls of all the frames.
    pub fn calls(&self) -> &'a [Entry] {
        &self.entries[..self.end_of(usize::MAX)]
    }

    fn end_of(&self, frame: usize) -> usize {
        *self
            .frame_ends
            .get(frame - 1)
            .or(self.frame_ends.last())
            .unwrap_or(&0)
    }

    /// Plays a frame, and watches it.
    pub fn watch(&mut self, frame: usize) -> Result<()> {
        while self.played < self.end_of(frame) {
            let (index, entry) = (self.played, self.play_next()?);
            let count = self.watchers.len().max(entry.context + 1);
            self.watchers.resize_with(count, Watcher::default);
            let watcher = &mut self.watchers[entry.context];
            if let (&Call::GetContext { attributes, .. }, Some(gl)) =
                (&entry.call, self.player.context(entry.context))
            {
                watcher.start(gl, attributes);
            }
            watcher.note(
                &entry.call,
                index,
                frame,
                self.player.objects(),
                &mut self.history,
            );
            let has_begun = watcher.operations > 0 || !watcher.work.idle.is_empty();
            if has_begun && !self.drawing.contains(&entry.context) {
                self.drawing.push(entry.context);
            }
        }
        Ok(())
    }

    fn play_next(&mut self) -> Result<&'a Entry> {
        let entry = &self.entries[self.played];
        self.played += 1;
        self.player
            .play(entry)
            .context("cannot make a context to replay on")?;
        Ok(entry)
    }

    pub fn drawing_contexts(&self) -> usize {
        self.drawing.len()
    }

    pub fn operations(&self) -> usize {
        self.watchers.iter().map(|it| it.operations).sum()
    }

    /// What the `nth` context to draw has done since this was last asked.
    pub fn take_work(&mut self, nth: usize) -> Work {
        let watcher = self.drawing.get(nth).map(|&it| &mut self.watchers[it]);
        watcher
            .map(|it| std::mem::take(&mut it.work))
            .unwrap_or_default()
    }

    /// Plays what is left, and returns what the `nth` context to draw then shows.
    pub fn picture(&mut self, nth: usize) -> Result<Bitmap<'static>> {
        while self.played < self.end_of(usize::MAX) {
            self.play_next()?;
        }
        let context = self.drawing.get(nth).copied().or((nth == 0).then_some(0));
        let canvas = context
            .and_then(|it| self.player.context(it))
            .map(|it| it.canvas());
        Ok(canvas.map_or_else(Bitmap::default, |canvas| {
            canvas.composite();
            canvas.shown()
        }))
    }
}
