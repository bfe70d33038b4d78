//! The event loop with no screen: a fixed clock, and captures.

use std::cell::Cell;
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use log::Level;
use webgl_api::diagnostics::report;

use super::page::Page;
use crate::{Error, Image, Result, SavePng};

const DEFAULT_FRAME: u64 = 60;

/// A request to save one frame and stop.
pub(super) struct Capture {
    frame: u64,
    /// `None` stands for a new temporary file.
    path: Option<PathBuf>,
}

fn setting(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

impl Capture {
    pub(super) fn from_environment() -> Result<Option<Self>> {
        let capture = setting("WEBGL_CAPTURE").map(|path| Self::new(Some(path.into())));
        capture.transpose()
    }

    pub(super) fn for_no_display() -> Result<Self> {
        let capture = Self::new(None)?;
        let frames = capture.frame;
        report(
            Level::Warn,
            format_args!("There is no display, so {frames} frames will be drawn off screen."),
        );
        Ok(capture)
    }

    fn new(path: Option<PathBuf>) -> Result<Self> {
        let frame = match setting("WEBGL_FRAME") {
            None => DEFAULT_FRAME,
            Some(text) => text.to_string_lossy().trim().parse().map_err(|_| {
                Error::Window(format!(
                    "WEBGL_FRAME is {text:?}, but must be a whole number from 0 up"
                ))
            })?,
        };
        Ok(Self { frame, path })
    }

    fn save(&self, picture: &Image) -> Result {
        if let Some(path) = &self.path {
            return picture.save_png(path);
        }
        let file = (tempfile::Builder::new().prefix("webgl-").suffix(".png")).tempfile();
        let mut path = (file.map_err(|why| Error::save(&env::temp_dir(), why))?).into_temp_path();
        picture.save_png(&path)?;
        path.disable_cleanup(true);
        // The picture is saved, whether or not anyone is reading.
        _ = writeln!(io::stdout(), "Saved the last frame as {}", path.display());
        Ok(())
    }
}

pub(super) struct Offscreen {
    capture: Option<Capture>,
    frame: Cell<u64>,
}

impl Offscreen {
    pub(super) fn new(capture: Option<Capture>) -> Self {
        let frame = Cell::new(0);
        Self { capture, frame }
    }

    pub(super) fn run<S>(&self, page: &Page<S>, state: &mut S) -> Result {
        run_tasks_until(page, state, page.clock.now())?;
        while !page.is_closed()
            && match &self.capture {
                Some(capture) => self.frame.get() < capture.frame,
                None => has_work(page),
            }
        {
            self.step(page, state)?;
        }
        page.canvas.composite();
        match &self.capture {
            Some(capture) => capture.save(&page.canvas.shown().into()),
            None => Ok(()),
        }
    }

    pub(super) fn step<S>(&self, page: &Page<S>, state: &mut S) -> Result {
        self.frame.update(|frame| frame + 1);
        run_tasks_until(page, state, self.frame.get() as f64 * 1000.0 / 60.0)?;
        page.run_frame(state)?;
        webgl_api::recording::end_frame(self.frame.get());
        Ok(())
    }
}

/// Moves the clock to `time`, stopping at each timer. Files take no time to load.
fn run_tasks_until<S>(page: &Page<S>, state: &mut S, time: f64) -> Result {
    while !page.is_closed() {
        while page.deliver_loads(state, page.loader.pending.ids())? {}
        if page.deliver_events(state)? {
            continue;
        }
        let Some((id, due)) = page.timers.next().filter(|&(_, due)| due <= time) else {
            break;
        };
        page.clock.advance(due);
        page.timers.run(id, state, page.clock.now())?;
    }
    page.clock.advance(time);
    Ok(())
}

fn has_work<S>(page: &Page<S>) -> bool {
    !page.frames.is_empty()
        || page.timers.next().is_some()
        || !page.loader.pending.is_empty()
        || page.has_events()
}
