//! The events that report the loss of a context, and its restoring.
//!
//! Losing a context drops its state and its driver. Restoring it makes new ones, with a new
//! identity, so that old handles belong to no context.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::Canvas;
use crate::{diagnostics::Warning, host::Loss};

/// How long an idle program waits before it tries again to restore a context.
const RETRY_DELAY: Duration = Duration::from_millis(250);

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
        match self.host().loss.get() {
            Loss::Unreported { .. } | Loss::Restoring => Some(Duration::ZERO),
            Loss::Retrying(failed) => Some(RETRY_DELAY.saturating_sub(failed.elapsed())),
            Loss::Settled | Loss::Restorable => {
                let awaits = self
                    .0
                    .with_state(|state| state.queries.awaits_next_task())?;
                awaits.then_some(Duration::ZERO)
            }
        }
    }

    /// Does what a browser does between tasks: reports a lost context to `handler`, restores one
    /// that is due, and lets the results of queries and syncs become available. A window calls this.
    ///
    /// A context that cannot be restored yet is tried again each time.
    #[track_caller]
    pub fn dispatch_events(&self, mut handler: impl FnMut(&ContextEvent)) {
        self.0.with_state(|state| state.queries.start_task());
        let mut fire = |lost| {
            let event = ContextEvent {
                lost,
                default_prevented: Cell::new(false),
            };
            handler(&event);
            event.default_prevented.get()
        };
        match (self.host().loss.get(), self.host().requested.get()) {
            (Loss::Unreported { on_purpose }, _) => {
                self.host().loss.set(Loss::Settled);
                if fire(true) {
                    self.host().loss.set(if on_purpose {
                        Loss::Restorable
                    } else {
                        Loss::Restoring
                    });
                }
            }
            (loss @ (Loss::Restoring | Loss::Retrying(_)), Some((version, attributes))) => {
                self.host().loss.set(Loss::Settled);
                match self.create_state(version, attributes) {
                    Ok(()) => {
                        self.0.0.console.borrow_mut().clear_flags();
                        fire(false);
                    }
                    Err(error) => {
                        self.host().loss.set(Loss::Retrying(Instant::now()));
                        if loss == Loss::Restoring {
                            let warning = Warning::NotRestored(error.to_string());
                            self.0.warn("dispatch_events", warning);
                        }
                    }
                }
            }
            _ => {}
        }
    }
}
