//! Finds out beforehand which of a page's canvases to show.
//!
//! A context must be made on the window to be shown with no copy. But engines make theirs before
//! its canvas is in the document, and after others that only probe for features.

use std::sync::Arc;
use std::{panic, thread};

use anyhow::Result;
use rquickjs::Object;

use super::engine::Engine;
use crate::host::Host;

/// A canvas that is larger than this, and than its page, is shown smaller.
const USUAL_SCREEN: (u32, u32) = (1920, 1080);

/// What a run of a page off screen has shown, for a [`Viewer`](crate::Viewer) to start from.
#[derive(Clone, Copy, Debug)]
pub struct Rehearsal {
    pub(super) page_size: (u32, u32),
    canvas_size: (u32, u32),
    /// Which of the page's WebGL canvases is shown, counting as they are made.
    pub(super) canvas_number: Option<u32>,
}

impl Rehearsal {
    /// Runs the page in a browser window of `width` by `height`, until its document has a WebGL
    /// canvas or for 120 frames. The host's listener hears nothing of it.
    ///
    /// # Errors
    /// The page cannot be read.
    pub fn run(host: &Host, width: u32, height: u32) -> Result<Self> {
        let run = || {
            Engine::new(host.site.clone(), Arc::new(drop))?.run(|live| {
                let url = String::from(host.site.page_url());
                let canvas: Object = live.call("rehearse", (url, width, height))?;
                let side = |name| canvas.get(name).map(|side: f64| side as u32);
                Ok(Self {
                    page_size: (width, height),
                    canvas_size: (side("width")?, side("height")?),
                    canvas_number: canvas.get("number")?,
                })
            })
        };
        // The library gives a thread each message only once.
        thread::scope(|scope| {
            scope
                .spawn(run)
                .join()
                .unwrap_or_else(|it| panic::resume_unwind(it))
        })
    }

    /// The size for a window: that of the canvas in CSS pixels, unless it is very large.
    pub fn window_size(&self) -> (u32, u32) {
        self.fit(self.canvas_size)
    }

    pub(super) fn fit(&self, (width, height): (u32, u32)) -> (u32, u32) {
        let room =
            |page: u32, screen: u32, side: u32| f64::from(page.max(screen)) / f64::from(side);
        let across = room(self.page_size.0, USUAL_SCREEN.0, width);
        let scale = across
            .min(room(self.page_size.1, USUAL_SCREEN.1, height))
            .min(1.0);
        [width, height]
            .map(|side| ((f64::from(side) * scale).round() as u32).max(1))
            .into()
    }
}
