//! How closely a program is watched for mistakes that break no rule.
//!
//! Most show at once. So a new program has each of its first uniforms and draws looked at, and
//! after that only its first draw in each frame.

use std::cell::Cell;

const WATCHED_SETS: u16 = 1024;
const WATCHED_DRAWS: u16 = 256;

/// What has become of a uniform while its program was watched.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum History {
    #[default]
    Unset,
    Set,
    /// It has been warned of, as not finite.
    Mentioned,
}

#[repr(C)]
pub(crate) struct Probation {
    /// The frame in which no more draws need a review.
    cleared_for: Cell<Option<u32>>,
    sets: Cell<u16>,
    draws: Cell<u16>,
    /// By the uniform's index. It is whole up to the first draw.
    pub history: Box<[Cell<History>]>,
}

impl Probation {
    pub fn new(uniforms: usize) -> Self {
        Self {
            cleared_for: Cell::default(),
            sets: Cell::default(),
            draws: Cell::default(),
            history: vec![Cell::default(); uniforms].into(),
        }
    }

    #[inline(always)]
    pub fn is_review_due(&self, frame: u32) -> bool {
        self.cleared_for.get() != Some(frame)
    }

    /// Counts a review, and says whether it is the first.
    pub fn note_review(&self, frame: u32) -> bool {
        let before = self.draws.replace(self.draws.get().saturating_add(1));
        if before >= WATCHED_DRAWS {
            self.cleared_for.set(Some(frame));
        }
        before == 0
    }

    /// For when a warning was not shown after all.
    pub fn forget_mentions(&self) {
        for history in self
            .history
            .iter()
            .filter(|it| it.get() == History::Mentioned)
        {
            history.set(History::Set);
        }
    }

    /// Counts the setting of a uniform, and says whether the next needs looking at.
    pub fn note_set(&self, uniform: usize) -> bool {
        if self.history[uniform].get() == History::Unset {
            self.history[uniform].set(History::Set);
        }
        self.sets.update(|count| count.saturating_add(1));
        self.sets.get() < WATCHED_SETS || self.draws.get() == 0
    }
}
