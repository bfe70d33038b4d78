//! A page's time.

use std::cell::Cell;
use std::time::{Instant, SystemTime};

pub(super) enum Clock {
    Real { opened: Instant },
    Fixed(Cell<f64>),
}

impl Clock {
    pub(super) fn now(&self) -> f64 {
        match self {
            Self::Real { opened } => opened.elapsed().as_secs_f64() * 1000.0,
            Self::Fixed(now) => now.get(),
        }
    }

    pub(super) fn date(&self) -> f64 {
        match self {
            Self::Real { .. } => match SystemTime::UNIX_EPOCH.elapsed() {
                Ok(since) => since.as_millis() as f64,
                Err(before) => -(before.duration().as_millis() as f64),
            },
            Self::Fixed(now) => now.get().floor(),
        }
    }

    /// Moves a fixed clock on to `time`, unless it is past that already.
    pub(super) fn advance(&self, time: f64) {
        if let Self::Fixed(now) = self {
            now.update(|now| now.max(time));
        }
    }
}
