//! The `page` command: runs a plain page and saves its canvas.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use conformance::{Event, Host, Site, Usage};
use webgl_native::SavePng;

use crate::console;

#[derive(clap::Args)]
pub struct Options {
    /// The page's HTML file
    file: PathBuf,
    /// The animation frame to stop at; frame k runs at k * 1000/60 ms
    #[arg(long, default_value_t = 1)]
    frame: u32,
    /// Save the first canvas to this PNG file
    #[arg(long, value_name = "PNG")]
    capture: Option<PathBuf>,
    /// The only folder that the page may read, which is "/" in its URLs [default: the working
    /// folder if the page lies under it, or else the page's own folder]
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
    /// Stop the page's scripts after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u32,
}

static WENT_WRONG: AtomicBool = AtomicBool::new(false);

fn show(event: Event) {
    match event {
        Event::Console(text) => eprintln!("{text}"),
        Event::Failed(text) | Event::Error(text) | Event::Missing(text) => {
            WENT_WRONG.store(true, Ordering::Relaxed);
            eprintln!("{text}");
        }
        Event::Passed => {}
    }
}

/// Returns whether the page had its scripts, made a context, and threw nothing.
pub fn run(options: &Options) -> Result<bool> {
    console::send_library_messages_to(|text| eprintln!("{text}"));
    let site = Site::new(&options.file, options.root.as_deref())?;
    let host = Host::new(site, show).time_limit(Duration::from_secs(options.timeout.into()));
    let (usage, capture) = host.open(|page| {
        page.run_to_frame(options.frame)?;
        let Some(file) = &options.capture else {
            return Ok((page.usage()?, None));
        };
        let picture = page.picture()?;
        let picture = picture.context("the page has no canvas with any pixels to capture")?;
        Ok((page.usage()?, Some((picture, file))))
    })?;
    if let Some(problem) = lack_of_context(usage, capture.is_some()) {
        eprintln!("by frame {}, {problem}", options.frame);
        return Ok(false);
    }
    if let Some((picture, file)) = capture {
        picture.save_png(file)?;
    }
    Ok(!WENT_WRONG.load(Ordering::Relaxed))
}

fn lack_of_context(usage: Usage, is_captured: bool) -> Option<&'static str> {
    if usage.was_denied_webgl && !usage.made_webgl {
        Some("the page had asked for a WebGL context and got none")
    } else if usage.first_canvas_has_context {
        None
    } else if !usage.made_webgl {
        Some("the page had made no WebGL context")
    } else {
        is_captured.then_some("the first canvas had no context, so there is nothing to capture")
    }
}
