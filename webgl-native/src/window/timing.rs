//! The window's methods for animation frames and timers.

use super::Window;
use super::callback::{CallbackId, Outcome};
use super::page::FrameCallback;
use crate::Result;

impl<S: 'static> Window<S> {
    /// Calls `callback` once, before the next frame is shown, with the frame's time in
    /// milliseconds. A hidden window has no frames.
    #[doc(alias = "requestAnimationFrame", alias = "requestAnimFrame")]
    pub fn request_animation_frame<R: Outcome>(
        &self,
        callback: impl FnOnce(&mut S, f64) -> R + 'static,
    ) -> CallbackId {
        let callback = move |state: &mut S, now| callback(state, now).into_result();
        self.add(callback, |ticket, callback| {
            (self.page().frames).insert(ticket, FrameCallback::Once(Box::new(callback)))
        })
    }

    /// Calls `callback` before every frame, until [it is cancelled](Self::cancel_animation_frame).
    /// It stands for a function that always requests itself again, as a closure cannot.
    #[doc(alias = "requestAnimationFrame", alias = "setAnimationLoop")]
    pub fn request_animation_loop<R: Outcome>(
        &self,
        mut callback: impl FnMut(&mut S, f64) -> R + 'static,
    ) -> CallbackId {
        let callback = move |state: &mut S, now| callback(state, now).into_result();
        self.add(callback, |ticket, callback| {
            (self.page().frames).insert(ticket, FrameCallback::Repeating(Box::new(callback)))
        })
    }

    /// Withdraws a request for a frame, or ends a loop.
    #[doc(alias = "cancelAnimationFrame")]
    pub fn cancel_animation_frame(&self, id: CallbackId) {
        self.page().frames.remove(id);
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
        self.set_timer(once, milliseconds.into(), false)
    }

    /// Calls `callback` over and over, with a delay before each call.
    #[doc(alias = "setInterval")]
    pub fn set_interval<R: Outcome>(
        &self,
        mut callback: impl FnMut(&mut S) -> R + 'static,
        milliseconds: impl Into<f64>,
    ) -> CallbackId {
        let callback = move |state: &mut S| callback(state).into_result();
        self.set_timer(callback, milliseconds.into(), true)
    }

    /// Stops a timer.
    #[doc(alias = "clearTimeout")]
    pub fn clear_timeout(&self, id: CallbackId) {
        self.page().timers.remove(id);
    }

    /// The same as [`clear_timeout`](Self::clear_timeout).
    #[doc(alias = "clearInterval")]
    pub fn clear_interval(&self, id: CallbackId) {
        self.clear_timeout(id);
    }

    fn set_timer(
        &self,
        callback: impl FnMut(&mut S) -> Result + 'static,
        delay: f64,
        repeats: bool,
    ) -> CallbackId {
        self.add(callback, |ticket, callback| {
            (self.page().timers).add(ticket, Box::new(callback), self.now(), delay, repeats);
        })
    }
}
