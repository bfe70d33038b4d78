//! Finding out whether GL has failed, and when not to ask.
//!
//! On a driver with a thread of its own, `glGetError` waits for that thread. So what comes in every
//! frame is sent on trust, and a failure is found when something next has to wait anyway.

use std::time::{Duration, Instant};

use glow::HasContext;
use webgl_api::{driver::Failure, gl::Named};

use super::gl_driver::{GlDriver, Outcome};

/// The most of GL's errors that are kept until someone asks for them.
const MAX_FAULTS: usize = 32;

/// GL has fewer error flags than this, so an error that outlasts this many reads never clears.
const MAX_ERRORS: usize = 16;

/// What an object costs a driver beside its data, roughly.
const OBJECT_BYTES: usize = 16 << 10;

/// How long a failure may go unnoticed by a program that only draws.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

impl GlDriver {
    pub fn was_reset(&self) -> bool {
        // SAFETY: the function is loaded only where the driver has it, and any context may be
        // asked.
        let ask = |status: unsafe extern "system" fn() -> u32| unsafe { status() };
        // GL answers only until the reset is over.
        let was_reset = self
            .extra
            .get_graphics_reset_status
            .map(ask)
            .is_some_and(|status| status != glow::NO_ERROR);
        self.reset.set(self.reset.get() || was_reset);
        self.reset.get()
    }

    /// Runs a command that allocates about `bytes`, and asks GL whether it could, unless it is sent on trust.
    #[inline(always)]
    pub fn allocating(&self, bytes: usize, command: impl FnOnce(&glow::Context)) -> Outcome {
        let asks = !self.trusts.get();
        self.hold(if asks { bytes.max(OBJECT_BYTES) } else { bytes });
        if asks {
            self.collect_earlier_errors();
        }
        command(&self.functions);
        if asks { self.collect_errors() } else { Ok(()) }
    }

    /// Empties GL's error flags of what earlier commands left, so that the next is not blamed.
    pub fn collect_earlier_errors(&self) {
        if let Err(failure) = self.collect_errors() {
            self.report_later(failure);
        }
    }

    /// Keeps a failure of a command that has no answer, unless an earlier one is waiting.
    pub fn report_later(&self, failure: Failure) {
        self.unreported.set(self.unreported.get().or(Some(failure)));
    }

    /// Runs a trial, whose errors are its answer and no fault. Those of earlier commands are kept.
    pub fn apart_from_errors<T>(&self, trial: impl FnOnce(&Self) -> Outcome<T>) -> Outcome<T> {
        self.collect_earlier_errors();
        let (faults, unreported) = (self.faults.take(), self.unreported.take());
        let (trusts, is_unconfirmed) = (self.trusts.take(), self.is_unconfirmed.take());
        let answer = self.in_shared_array(|| trial(self));
        self.collect_earlier_errors();
        self.trusts.set(trusts);
        self.is_unconfirmed.set(is_unconfirmed);
        self.faults.replace(faults);
        self.unreported.replace(unreported).map_or(answer, Err)
    }

    /// Empties GL's error flags, and gives the first. Any but lack of memory and a reset is also
    /// kept as a fault.
    pub fn collect_errors(&self) -> Outcome {
        // SAFETY: *current*; GL answers this even after a reset.
        let errors = std::iter::repeat_with(|| unsafe { self.functions.get_error() });
        let (mut outcome, mut count) = (Ok(()), 0);
        // A command that is still running has more to send.
        let is_unconfirmed = self.is_unconfirmed.get();
        self.is_unconfirmed.set(is_unconfirmed && self.trusts.get());
        for error in errors
            .take(MAX_ERRORS)
            .take_while(|&error| error != glow::NO_ERROR)
        {
            count += 1;
            outcome = outcome.and(Err(match error {
                glow::OUT_OF_MEMORY if is_unconfirmed => {
                    self.lose();
                    Failure::ContextLost
                }
                glow::OUT_OF_MEMORY => Failure::OutOfMemory,
                glow::CONTEXT_LOST => {
                    self.reset.set(true);
                    Failure::ContextLost
                }
                _ => {
                    self.fault(format!("the driver raised {}", Named(error)));
                    Failure::Refused(error)
                }
            }));
        }
        // After an error that never clears, nothing could be told from success.
        if count == MAX_ERRORS || count > 0 && self.was_reset() {
            self.lose();
        }
        if self.is_lost() {
            Err(Failure::ContextLost)
        } else {
            outcome
        }
    }

    pub fn fault(&self, description: String) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            faults.push(description);
        }
    }

    pub fn take_failure(&self) -> Option<Failure> {
        self.last_poll.set(Instant::now());
        self.collect_earlier_errors();
        if self.was_reset() || self.is_lost() {
            self.lose();
            return Some(Failure::ContextLost);
        }
        self.unreported.take()
    }

    /// Runs a write that leaves the texels as they were if it fails.
    #[inline(always)]
    pub fn rewriting(&self, write: impl FnOnce(&Self) -> Outcome) {
        if let Err(failure) = self.on_trust(write) {
            self.report_later(failure);
        }
    }

    /// Runs a command whose caller already counts on what it defines, so that failure loses the context.
    #[inline]
    pub fn defining(&self, define: impl FnOnce(&Self) -> Outcome) {
        self.is_unconfirmed.set(true);
        if self.on_trust(define).is_err() {
            self.lose();
        }
    }

    #[inline(always)]
    fn on_trust(&self, command: impl FnOnce(&Self) -> Outcome) -> Outcome {
        let before = self.trusts.replace(true);
        let outcome = command(self);
        self.trusts.set(before);
        outcome
    }

    /// Whether all that was defined on trust is there. Nothing may be read until that is known.
    pub fn may_read(&self) -> bool {
        if self.is_unconfirmed.get() {
            self.collect_earlier_errors();
        }
        !self.is_lost()
    }

    /// Whether it is time for [`Self::take_failure`]. This does not call GL.
    pub fn is_poll_due(&self) -> bool {
        self.last_poll.get().elapsed() >= POLL_INTERVAL
    }
}
