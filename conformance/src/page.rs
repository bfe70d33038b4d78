//! A page that is open: the Rust side of `main.js`.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use rquickjs::function::IntoArgs;
use rquickjs::{CatchResultExt, Ctx, FromJs, Function, Module, Object, Value};
use webgl_native::Image;

use crate::engine::{opaque, tape};
use crate::modules;
use crate::natives::pictures::Picture;
use crate::recording::Recording;
use crate::site::Site;

/// A page that [`Host::open`](crate::Host::open) has lent. It runs only within these methods.
pub struct Page<'js> {
    main: Object<'js>,
    url: String,
    has_run: bool,
    deadline: Option<Deadline>,
}

/// What a page has done with its canvases so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// It has made a WebGL context, on any canvas.
    pub made_webgl: bool,
    /// It has asked for a context of some version of WebGL, and got null.
    pub was_denied_webgl: bool,
    /// Its first canvas has a context of any kind.
    pub first_canvas_has_context: bool,
    /// It has read `Date` at a time that is no whole number of milliseconds.
    pub read_date_between_milliseconds: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    pub at: Instant,
    limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Option<Self> {
        let at = Instant::now().checked_add(limit)?;
        Some(Self { at, limit })
    }
}

impl<'js> Page<'js> {
    pub(crate) fn new(ctx: Ctx<'js>, site: &Site, deadline: Option<Deadline>) -> Result<Self> {
        let main = Module::import(&ctx, modules::MAIN).and_then(|main| main.finish());
        Ok(Self {
            main: main.catch(&ctx).map_err(|error| anyhow!("{error}"))?,
            url: site.page_url().into(),
            has_run: false,
            deadline,
        })
    }

    /// Loads the page if that is still to do, and runs it to the end of animation frame `frame`,
    /// which is at `frame` × 1000/60 ms. Frame 0 is the page with its files loaded. A frame that has
    /// passed needs no more.
    ///
    /// # Errors
    /// The page cannot be read, or ran past the time limit. Its own mistakes are events.
    pub fn run_to_frame(&mut self, frame: u32) -> Result<()> {
        self.has_run = true;
        let result = self.call("runToFrame", (&self.url, frame));
        result.map_err(|error| self.blame_time(error, &format!("reach frame {frame}")))
    }

    /// As [`Self::run_to_frame`], and returns the GL calls that the page made. The page must not
    /// have been run before.
    pub fn record_to_frame(&mut self, frame: u32) -> Result<Recording> {
        ensure!(!self.has_run, "a page can be recorded only from its start");
        tape::start(self.main.ctx())?;
        let outcome = self.run_to_frame(frame);
        let tape = tape::stop();
        outcome.and_then(|()| Recording::of_page(&tape, &self.url))
    }

    /// Has `Date` keep the fraction of a millisecond from now on, as `performance.now` does.
    ///
    /// # Errors
    /// As for [`picture`](Self::picture).
    pub fn use_exact_date(&mut self) -> Result<()> {
        self.call("useExactDate", ())
    }

    pub(crate) fn run_test(&mut self) -> Result<bool> {
        let result = self.call("runTest", (&self.url,));
        result.map_err(|error| self.blame_time(error, "finish"))
    }

    /// What a browser would show now for the first canvas, if there is one and it has any pixels.
    ///
    /// # Errors
    /// The page's scripts have broken the DOM.
    pub fn picture(&self) -> Result<Option<Image>> {
        let canvas: Value = self.call("firstPicture", ())?;
        let image = opaque::unwrap::<Picture>(&canvas).map(|canvas| canvas.shown());
        Ok(image.filter(|image| !image.data().is_empty()))
    }

    /// Which contexts the page has made, and so whether its picture means anything.
    ///
    /// # Errors
    /// As for [`picture`](Self::picture).
    pub fn usage(&self) -> Result<Usage> {
        let usage: Object = self.call("usage", ())?;
        Ok(Usage {
            made_webgl: usage.get("madeWebGl")?,
            was_denied_webgl: usage.get("wasDeniedWebGl")?,
            first_canvas_has_context: usage.get("firstCanvasHasContext")?,
            read_date_between_milliseconds: usage.get("readDateBetweenMilliseconds")?,
        })
    }

    fn call<T: FromJs<'js>>(&self, export: &str, arguments: impl IntoArgs<'js>) -> Result<T> {
        (self.main.get(export))
            .and_then(|function: Function| function.call(arguments))
            .catch(self.main.ctx())
            .map_err(|error| anyhow!("{error}"))
    }

    fn blame_time(&self, error: anyhow::Error, goal: &str) -> anyhow::Error {
        match self.deadline {
            Some(Deadline { at, limit }) if Instant::now() >= at => anyhow!(
                "the page did not {goal} in {} s; --timeout gives it longer",
                limit.as_secs_f64()
            ),
            _ => error,
        }
    }
}
