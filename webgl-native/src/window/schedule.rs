//! Animation frames and timers.

use std::cell::Cell;

use super::callback::Registry;
use super::{CallbackId, Outcome, Window};
use crate::Result;

type FrameCallback<S> = Box<dyn FnOnce(&mut S, f64) -> Result>;
type TimerCallback<S> = Box<dyn FnMut(&mut S) -> Result>;

pub(super) struct Schedule<S> {
    frames: Registry<FrameCallback<S>>,
    timers: Registry<Timer<S>>,
    /// How many timers led, one setting the next, to the one that is running.
    nesting: Cell<u32>,
}

struct Timer<S> {
    callback: TimerCallback<S>,
    due: f64,
    period: Option<f64>,
    nesting: u32,
}

/// HTML's rule, which keeps a chain of zero delays from stopping the clock or taking a whole core.
fn clamp_delay(milliseconds: f64, nesting: u32) -> f64 {
    let least = if nesting > 5 { 4.0 } else { 0.0 };
    milliseconds.max(least).min(i32::MAX.into())
}

impl<S> Schedule<S> {
    pub(super) fn new() -> Self {
        Self {
            frames: Registry::new(),
            timers: Registry::new(),
            nesting: Cell::new(0),
        }
    }

    pub(super) fn clear(&self) {
        self.frames.clear();
        self.timers.clear();
    }

    pub(super) fn wants_frame(&self) -> bool {
        !self.frames.is_empty()
    }

    /// The timer that is due first, and when.
    pub(super) fn next_timer(&self) -> Option<(CallbackId, f64)> {
        self.timers.earliest(|timer| timer.due)
    }
}

impl<S: 'static> Window<S> {
    /// Calls `callback` once, before the next frame is shown, with the frame's time in
    /// milliseconds. A hidden window has no frames.
    #[doc(alias = "requestAnimationFrame", alias = "requestAnimFrame")]
    pub fn request_animation_frame<R: Outcome>(
        &self,
        callback: impl FnOnce(&mut S, f64) -> R + 'static,
    ) -> CallbackId {
        let callback = Box::new(move |state: &mut S, now| callback(state, now).into_result());
        self.0.schedule.frames.insert(self.next_id(), callback)
    }

    /// Withdraws a request for a frame.
    #[doc(alias = "cancelAnimationFrame")]
    pub fn cancel_animation_frame(&self, id: CallbackId) {
        self.0.schedule.frames.remove(id);
    }

    /// Calls `callback` once, after a delay.
    #[doc(alias = "setTimeout")]
    pub fn set_timeout<R: Outcome>(
        &self,
        callback: impl FnOnce(&mut S) -> R + 'static,
        milliseconds: impl Into<f64>,
    ) -> CallbackId {
        let mut callback = Some(callback);
        let once = move |state: &mut S| callback.take().map_or(Ok(()), |f| f(state).into_result());
        self.set_timer(Box::new(once), milliseconds.into(), false)
    }

    /// Calls `callback` over and over, with a delay before each call.
    #[doc(alias = "setInterval")]
    pub fn set_interval<R: Outcome>(
        &self,
        mut callback: impl FnMut(&mut S) -> R + 'static,
        milliseconds: impl Into<f64>,
    ) -> CallbackId {
        let callback = Box::new(move |state: &mut S| callback(state).into_result());
        self.set_timer(callback, milliseconds.into(), true)
    }

    /// Stops a timer.
    #[doc(alias = "clearTimeout")]
    pub fn clear_timeout(&self, id: CallbackId) {
        self.0.schedule.timers.remove(id);
    }

    /// The same as [`clear_timeout`](Self::clear_timeout).
    #[doc(alias = "clearInterval")]
    pub fn clear_interval(&self, id: CallbackId) {
        self.clear_timeout(id);
    }

    fn set_timer(&self, callback: TimerCallback<S>, delay: f64, repeats: bool) -> CallbackId {
        let nesting = self.0.schedule.nesting.get();
        let timer = Timer {
            callback,
            due: self.now() + clamp_delay(delay, nesting),
            period: repeats.then_some(delay),
            nesting: nesting.saturating_add(1),
        };
        self.0.schedule.timers.insert(self.next_id(), timer)
    }

    pub(super) fn run_timer(&self, state: &mut S, id: CallbackId) -> Result {
        let schedule = &self.0.schedule;
        let result = schedule.timers.lend(id, |timer| {
            if let Some(period) = timer.period {
                // An interval keeps its beat, but does not make up for the calls that it missed.
                timer.due = (timer.due + clamp_delay(period, timer.nesting)).max(self.now());
            } else {
                schedule.timers.remove(id);
            }
            schedule.nesting.set(timer.nesting);
            timer.nesting = timer.nesting.saturating_add(1);
            (timer.callback)(state)
        });
        schedule.nesting.set(0);
        result.unwrap_or(Ok(()))
    }

    /// Runs the frame's callbacks, and hands what has been drawn to the compositor.
    pub(super) fn run_frame(&self, state: &mut S) -> Result {
        let (frames, now) = (&self.0.schedule.frames, self.now());
        for id in frames.ids().take_while(|_| !self.is_closed()) {
            if let Some(callback) = frames.remove(id) {
                callback(state, now)?;
            }
        }
        self.0.canvas.composite();
        Ok(())
    }
}
