//! Follows a window into full screen and out of it. The system takes its time, and may refuse.

use std::time::{Duration, Instant};

use crate::window::events::Event;

/// How long a system that has not resized the window is waited for.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Fullscreen {
    /// What the program was last told.
    is_reported: bool,
    /// What it has asked for, and has had no answer to.
    wanted: Option<bool>,
    /// It counts from when the loop next runs, since a new window is not yet on the screen.
    deadline: Option<Instant>,
}

impl Fullscreen {
    pub(super) fn note_request(&mut self, wanted: bool) {
        (self.wanted, self.deadline) = (Some(wanted), None);
    }

    /// How long until the answer is overdue, if one is waited for.
    pub(super) fn patience(&mut self) -> Option<Duration> {
        self.wanted?;
        let now = Instant::now();
        Some((self.deadline.get_or_insert(now + PATIENCE)).saturating_duration_since(now))
    }

    /// Whether the system still has time to take the window out of full screen.
    pub(super) fn is_leaving(&mut self) -> bool {
        self.is_reported && self.wanted == Some(false) && self.patience() != Some(Duration::ZERO)
    }

    pub(super) fn is_awaited(&self) -> bool {
        self.wanted.is_some()
    }

    /// What to tell the program, now that the window is seen to be full screen or not.
    pub(super) fn observe(&mut self, is_fullscreen: bool) -> Option<Event> {
        self.wanted.take_if(|wanted| *wanted == is_fullscreen);
        if std::mem::replace(&mut self.is_reported, is_fullscreen) != is_fullscreen {
            return Some(Event::FullscreenChange { is_fullscreen });
        }
        let is_overdue = self.patience()?.is_zero();
        (self.wanted.take_if(|_| is_overdue)).map(|_| Event::FullscreenError)
    }
}
