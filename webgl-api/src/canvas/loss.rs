//! Losing and restoring a context, and the events that report it.
//!
//! Losing a context drops its state and its driver. Restoring it makes new ones, with a new
//! identity, so that old handles belong to no context.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::Canvas;
use crate::{
    Error, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, Warning, ensure},
};

/// How long an idle program waits before it tries again to restore a context.
const RETRY_DELAY: Duration = Duration::from_millis(250);

/// Where a context is on the way from lost to restored.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Loss {
    /// Not lost, or lost for good.
    #[default]
    Settled,
    /// The lost event has yet to be handled.
    Unreported { on_purpose: bool },
    /// Waiting for `restore_context`.
    Restorable,
    /// To be restored when events are next dispatched.
    Restoring,
    /// As `Restoring`, after an attempt that failed at this time. A GPU that has been reset may
    /// give no contexts for some seconds.
    Retrying(Instant),
}

/// The context has been lost, or restored.
#[derive(Debug)]
#[doc(alias("WebGLContextEvent", "webglcontextlost", "webglcontextrestored"))]
pub struct ContextEvent {
    lost: bool,
    default_prevented: Cell<bool>,
}

impl ContextEvent {
    /// True for `webglcontextlost`. False for `webglcontextrestored`, after which every object,
    /// extension and setting has to be made again.
    pub fn is_lost(&self) -> bool {
        self.lost
    }

    /// On a lost event, allows the context to be restored. Without it, the loss is final.
    #[doc(alias = "preventDefault")]
    pub fn prevent_default(&self) {
        self.default_prevented.set(true);
    }
}

impl Canvas {
    /// Whether [`Self::dispatch_events`] has anything to do.
    pub fn has_events(&self) -> bool {
        self.time_to_next_event() == Some(Duration::ZERO)
    }

    /// How long an event loop may sleep before it calls [`Self::dispatch_events`]. `None` means
    /// until the context is next used.
    pub fn time_to_next_event(&self) -> Option<Duration> {
        match self.0.loss.get() {
            Loss::Unreported { .. } | Loss::Restoring => Some(Duration::ZERO),
            Loss::Retrying(failed) => Some(RETRY_DELAY.saturating_sub(failed.elapsed())),
            Loss::Settled | Loss::Restorable => {
                let awaits = self.with_state(|state| state.timers.awaits_next_task)?;
                awaits.then_some(Duration::ZERO)
            }
        }
    }

    /// Does what a browser does between tasks: reports a lost context to `handler`, restores one
    /// that is due, and lets the results of timer queries become available. A window calls this.
    ///
    /// A context that cannot be restored yet is tried again each time.
    #[track_caller]
    pub fn dispatch_events(&self, mut handler: impl FnMut(&ContextEvent)) {
        self.with_state(|state| state.timers.start_task());
        let mut fire = |lost| {
            let event = ContextEvent {
                lost,
                default_prevented: Cell::new(false),
            };
            handler(&event);
            event.default_prevented.get()
        };
        match (self.0.loss.get(), self.0.requested.get()) {
            (Loss::Unreported { on_purpose }, _) => {
                self.0.loss.set(Loss::Settled);
                if fire(true) {
                    self.0.loss.set(if on_purpose {
                        Loss::Restorable
                    } else {
                        Loss::Restoring
                    });
                }
            }
            (loss @ (Loss::Restoring | Loss::Retrying(_)), Some(attributes)) => {
                self.0.loss.set(Loss::Settled);
                match self.create_state(attributes) {
                    Ok(()) => {
                        self.0.console.borrow_mut().clear_flags();
                        fire(false);
                    }
                    Err(error) => {
                        self.0.loss.set(Loss::Retrying(Instant::now()));
                        if loss == Loss::Restoring {
                            let warning = Warning::NotRestored(error.to_string());
                            self.context().warn("dispatch_events", warning);
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

impl WebGlRenderingContext {
    #[track_caller]
    pub(crate) fn lose(&self, call: &'static str, on_purpose: bool) -> Result {
        let state = self.0.state.take().ok_or(InvalidOperation::AlreadyLost)?;
        self.0
            .driver_faults
            .borrow_mut()
            .extend(state.driver.take_faults());
        self.0.loss.set(Loss::Unreported { on_purpose });
        self.raise(call, Error::ContextLost);
        Ok(())
    }

    #[track_caller]
    pub(crate) fn lose_by_accident(&self, call: &'static str) {
        // A context that is already lost stays as it is.
        self.lose(call, false).ok();
    }

    /// Reports what only the driver knows. Asking may wait for the GPU, so only calls that do so
    /// anyway ask.
    #[track_caller]
    pub(crate) fn notice_failure(&self, call: &'static str) {
        if let Some(failure) = self.peek(|state| state.driver.take_failure()) {
            self.report(call, failure.into());
        }
    }

    pub(crate) fn request_restore(&self) -> Result {
        ensure!(
            matches!(
                self.0.loss.get(),
                Loss::Restorable | Loss::Restoring | Loss::Retrying(_)
            ),
            InvalidOperation::NotRestorable
        );
        self.0.loss.set(Loss::Restoring);
        Ok(())
    }
}
