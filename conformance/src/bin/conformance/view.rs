//! The `view` command: opens a plain page in a window.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use conformance::{Event, Host, Rehearsal, Site, Viewer};
use log::LevelFilter;
use webgl_native::Window;

use crate::console;

#[derive(clap::Args)]
pub struct Options {
    /// The page's HTML file
    file: PathBuf,
    /// The only folder that the page may read, which is "/" in its URLs [default: the working
    /// folder if the page lies under it, or else the page's own folder]
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
    /// The size of the browser window that the page is laid out in at first
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = parse_size)]
    size: (u32, u32),
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=16_384).contains(side));
    let size = text
        .split_once('x')
        .and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("write a size like 800x600, with sides from 1 to 16384")
}

fn show(event: Event) {
    match event {
        Event::Console(text) | Event::Failed(text) | Event::Error(text) | Event::Missing(text) => {
            eprintln!("{text}")
        }
        Event::Passed => {}
    }
}

/// Returns once the window has been closed, whatever mistakes the page made.
pub fn run(options: &Options) -> Result<bool> {
    console::send_library_messages_to(|text| eprintln!("{text}"));
    let host = Host::new(Site::new(&options.file, options.root.as_deref())?, show);
    let plain = |error| anyhow!("{error}");
    ensure!(
        Window::<Viewer>::has_display().map_err(plain)?,
        "there is no display to open a window on; `page --capture` saves a frame without one"
    );

    let level = log::max_level();
    log::set_max_level(LevelFilter::Off);
    let rehearsal = Rehearsal::run(&host, options.size.0, options.size.1);
    log::set_max_level(level);
    view(&host, rehearsal?, &options.file.to_string_lossy()).map_err(plain)?;
    Ok(true)
}

fn view(host: &Host, rehearsal: Rehearsal, title: &str) -> webgl_native::Result {
    let (width, height) = rehearsal.window_size();
    let window = Window::new(title, width, height)?;
    window.run(Viewer::new(host, rehearsal, &window)?)
}
