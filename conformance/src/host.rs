//! Starts the engine for a page.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::Result;
use rquickjs::{Context, Function, Runtime};

use crate::engine::environment::{Environment, hook};
use crate::event::{Event, Listener};
use crate::modules::Modules;
use crate::page::{Deadline, Page};
use crate::site::Site;

pub(crate) const SCRIPT_STACK_BYTES: usize = 8 << 20;

/// How to run a page. Each run starts afresh, and shares nothing with the others.
#[derive(Clone)]
pub struct Host {
    pub(crate) site: Site,
    pub(crate) listener: Listener,
    time_limit: Option<Duration>,
}

impl Host {
    /// A host for `site` that calls `listener` with each event as it happens.
    ///
    /// The library's explanations of GL errors are not events: they go to [`log`].
    pub fn new(site: Site, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            site,
            listener: Arc::new(listener),
            time_limit: None,
        }
    }

    /// Stops the page's scripts once a run has lasted this long. There is no limit by default.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Lends the page to `work`, before any of its scripts has run. Its clock is virtual: it stands
    /// still while scripts run, and then jumps to whatever is due next.
    ///
    /// # Errors
    /// Those of `work`, or the engine cannot start.
    pub fn open<T: Send>(&self, work: impl FnOnce(&mut Page) -> Result<T> + Send) -> Result<T> {
        let run = || {
            let deadline = self.time_limit.and_then(Deadline::after);
            let runtime = new_runtime(deadline.map(|deadline| deadline.at))?;
            Context::full(&runtime)?.with(|ctx| {
                Environment::install(&ctx, self.site.clone(), self.listener.clone())?;
                work(&mut Page::new(ctx, &self.site, deadline)?)
            })
        };
        // Threads differ in stack size, and scripts must overflow theirs before the real one.
        thread::scope(|scope| {
            thread::Builder::new()
                .stack_size(2 * SCRIPT_STACK_BYTES)
                .spawn_scoped(scope, run)?
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }

    /// Runs a page that reports to Khronos's `webglTestHarness` until it finishes or never can, and
    /// returns whether it finished.
    ///
    /// # Errors
    /// The page cannot be read, or ran past the time limit.
    pub fn run_test(&self) -> Result<bool> {
        self.open(|page| page.run_test())
    }
}

pub(crate) fn new_runtime(deadline: Option<Instant>) -> Result<Runtime> {
    let runtime = Runtime::new()?;
    runtime.set_max_stack_size(SCRIPT_STACK_BYTES);
    runtime.set_loader(Modules, Modules);
    runtime.set_host_promise_rejection_tracker(Some(Box::new(|ctx, promise, reason, handled| {
        // Until the hook exists only the host is loading, and its failure is reported anyway.
        let _ = hook(&ctx, "trackRejection")
            .and_then(|track: Function| track.call::<_, ()>((promise, reason, handled)));
    })));
    if let Some(deadline) = deadline {
        runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() > deadline)));
    }
    Ok(runtime)
}
