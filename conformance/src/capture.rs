//! The `page` command: runs a plain page and saves its canvas.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::host::{self, Event};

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
    /// The folder that URLs starting with "/" refer to [default: the file system's root]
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
        Event::Failed(text) | Event::Error(text) => {
            WENT_WRONG.store(true, Ordering::Relaxed);
            eprintln!("{text}");
        }
        Event::Passed => {}
    }
}

/// Returns whether the page ran without an uncaught exception.
pub fn run(options: &Options) -> Result<bool> {
    let find = |path: &PathBuf| {
        fs::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))
    };
    let file = find(&options.file)?;
    ensure!(file.is_file(), "{} is not a file", file.display());
    let root = match &options.root {
        Some(root) => find(root)?,
        None => file.ancestors().last().unwrap_or(&file).to_owned(),
    };
    let path = file
        .strip_prefix(&root)
        .with_context(|| format!("{} is not under {}", file.display(), root.display()))?;

    host::show_library_messages(show);
    let page = host::Page {
        root: &root,
        path,
        report: show,
    };
    let png = page.run_frames(options.frame, Duration::from_secs(options.timeout.into()))?;
    if let Some(capture) = &options.capture {
        let png = png.context("the page has no canvas with any pixels to capture")?;
        fs::write(capture, png).with_context(|| format!("cannot write {}", capture.display()))?;
    }
    Ok(!WENT_WRONG.load(Ordering::Relaxed))
}
