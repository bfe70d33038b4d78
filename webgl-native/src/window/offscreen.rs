//! The event loop with no screen: a fixed clock, and captures.

use std::cell::Cell;
use std::env;
use std::path::PathBuf;

use super::loading::Wait;
use super::{Host, Window};
use crate::{Error, Result, SavePng};

const DEFAULT_FRAME: u64 = 60;

/// A request to save one frame and stop.
pub(super) struct Capture {
    frame: u64,
    /// `None` stands for a new temporary file.
    path: Option<PathBuf>,
}

impl Capture {
    pub(super) fn from_environment() -> Result<Option<Self>> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let Some(path) = setting("WEBGL_CAPTURE") else {
            return Ok(None);
        };
        let frame = match setting("WEBGL_FRAME") {
            None => DEFAULT_FRAME,
            Some(text) => text.to_string_lossy().trim().parse().map_err(|_| {
                Error::Window(format!(
                    "WEBGL_FRAME is {text:?}, but must be a whole number from 0 up"
                ))
            })?,
        };
        let path = Some(path.into());
        Ok(Some(Self { frame, path }))
    }

    pub(super) fn for_no_display() -> Self {
        eprintln!("There is no display, so {DEFAULT_FRAME} frames will be drawn off screen.");
        Self {
            frame: DEFAULT_FRAME,
            path: None,
        }
    }

    fn save(&self, picture: &impl SavePng) -> Result {
        if let Some(path) = &self.path {
            return picture.save_png(path);
        }
        let mut file = (tempfile::Builder::new()
            .prefix("webgl-")
            .suffix(".png")
            .tempfile())
        .map_err(|why| Error::save(&env::temp_dir(), why))?;
        picture.save_png(&file)?;
        file.disable_cleanup(true);
        println!("Saved the last frame as {}", file.path().display());
        Ok(())
    }
}

pub(super) struct Offscreen {
    capture: Option<Capture>,
    frame: Cell<u64>,
    now: Cell<f64>,
}

impl Offscreen {
    pub(super) fn new(capture: Option<Capture>) -> Self {
        Self {
            capture,
            frame: Cell::new(0),
            now: Cell::new(0.0),
        }
    }

    pub(super) fn now(&self) -> f64 {
        self.now.get()
    }

    pub(super) fn run<S: 'static>(&self, window: &Window<S>, state: &mut S) -> Result {
        self.run_tasks_until(window, state, self.now())?;
        while !window.is_closed()
            && match &self.capture {
                Some(capture) => self.frame.get() < capture.frame,
                None => window.has_work(),
            }
        {
            self.step(window, state)?;
        }
        window.0.canvas.composite();
        match &self.capture {
            Some(capture) => capture.save(&window.screenshot()),
            None => Ok(()),
        }
    }

    fn step<S: 'static>(&self, window: &Window<S>, state: &mut S) -> Result {
        self.frame.update(|frame| frame + 1);
        self.run_tasks_until(window, state, self.frame.get() as f64 * 1000.0 / 60.0)?;
        window.run_frame(state)
    }

    /// Moves the clock to `time`, stopping at each timer. Files take no time to load.
    fn run_tasks_until<S: 'static>(&self, window: &Window<S>, state: &mut S, time: f64) -> Result {
        while !window.is_closed() {
            while window.deliver_loads(state, Wait::Yes)? {}
            if window.deliver_events(state)? {
                continue;
            }
            match window.0.schedule.next_timer() {
                Some((id, due)) if due <= time && !window.is_closed() => {
                    self.now.set(due.max(self.now()));
                    window.run_timer(state, id)?;
                }
                _ => break,
            }
        }
        self.now.set(time);
        Ok(())
    }
}

impl<S: 'static> Window<S> {
    /// Runs `frames` animation frames of a window that is off screen, on a fixed clock.
    ///
    /// The clock starts at 0, and frame k runs at k × 1000/60 ms. Before each frame, every pending
    /// file loads, events are delivered, and the timers that are due run, each at its own time.
    ///
    /// ```
    /// use webgl_native::prelude::*;
    ///
    /// let window = Window::headless(300, 150);
    /// window.on_key_down(|keys: &mut String, event| keys.push_str(&event.key));
    /// window.dispatch_event(Event::KeyDown(KeyboardEvent::new("w", "KeyW")));
    /// let mut keys = String::new();
    /// window.step(&mut keys, 3)?;
    /// assert_eq!((keys.as_str(), window.now()), ("w", 50.0));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run), or the window is on a screen.
    pub fn step(&self, state: &mut S, frames: u32) -> Result {
        let Host::Offscreen(offscreen) = &self.0.host else {
            return Err("only a headless window can be stepped".into());
        };
        (0..frames).try_for_each(|_| offscreen.step(self, state))
    }

    fn has_work(&self) -> bool {
        let schedule = &self.0.schedule;
        schedule.wants_frame()
            || schedule.next_timer().is_some()
            || !self.0.loader.is_idle()
            || self.has_events()
    }
}
