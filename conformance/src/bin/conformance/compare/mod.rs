//! The `compare` command: runs a page and its port, and names the first difference.

mod port;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use conformance::compare::{Tolerance, compare};
use conformance::recording::Recording;
use conformance::{Event, Host, Site, Usage};
use webgl_native::SavePng;

use crate::console;

#[derive(clap::Args)]
pub struct Options {
    /// The page.
    file: PathBuf,
    /// The last frame to compare.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    frame: u32,
    /// Where to save the two frames and their difference, if there is one [default: the page's name, ending in -difference.png]
    #[arg(long, value_name = "PNG")]
    picture: Option<PathBuf>,
    /// How far floats may differ, as a share of the largest in their vector or matrix column.
    #[arg(long, value_name = "SHARE", default_value_t = Tolerance::default().0)]
    tolerance: f64,
    /// The folder that the page may read.
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
    /// The limit for the page, and again for the command, with its build.
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    timeout: u32,
    /// What runs the port, such as `cargo run`.
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Returns whether the two agree.
pub fn run(options: &Options) -> Result<bool> {
    ensure!(
        (0.0..1.0).contains(&options.tolerance),
        "--tolerance must be at least 0, and less than 1"
    );
    let limit = Duration::from_secs(options.timeout.into());
    console::send_library_messages_to(|text| eprintln!("{text}"));
    let (page, usage) = record_page(options, limit, Dates::Whole)?;
    let port = port::record(&options.command, options.frame, limit)?;
    // Each side has had its say, and a replay would only repeat it.
    log::set_max_level(log::LevelFilter::Off);
    let (frames, tolerance) = (options.frame as usize, Tolerance(options.tolerance));
    let mut comparison = compare(&page, &port, frames, tolerance)?;
    // A port may take its time from the frame where the page reads `Date`, which no one could see.
    if comparison.difference.is_some()
        && usage.read_date_between_milliseconds
        && let Ok((page, _)) = record_page(options, limit, Dates::Exact)
        && let Ok(mut other) = compare(&page, &port, frames, tolerance)
        && other.is_closer_than(&comparison)
    {
        other.report += "\n  the page's Date was given fractions of a millisecond, as the port's clock seems to have";
        comparison = other;
    }
    // The status and the picture still count if no one is reading.
    _ = writeln!(io::stdout(), "{}", comparison.report);
    let Some(picture) = comparison.difference else {
        return Ok(true);
    };
    let file = options.picture.clone().unwrap_or_else(|| {
        let mut name = options.file.file_stem().unwrap_or_default().to_owned();
        name.push("-difference.png");
        name.into()
    });
    picture.save_png(&file)?;
    _ = writeln!(
        io::stdout(),
        "{} shows the page, the port and their difference",
        file.display()
    );
    Ok(false)
}

#[derive(Clone, Copy, PartialEq)]
enum Dates {
    Whole,
    Exact,
}

fn record_page(options: &Options, limit: Duration, dates: Dates) -> Result<(Recording, Usage)> {
    let problems = Arc::new(Mutex::new(Vec::new()));
    let noted = problems.clone();
    let listener = move |event| match event {
        Event::Console(text) if dates == Dates::Whole => eprintln!("{text}"),
        Event::Failed(text) | Event::Error(text) | Event::Missing(text) => {
            noted
                .lock()
                .into_iter()
                .for_each(|mut all| all.push(text.clone()));
        }
        Event::Console(_) | Event::Passed => {}
    };
    let host = Host::new(Site::new(&options.file, options.root.as_deref())?, listener);
    let (recording, usage) = host.time_limit(limit).open(|page| {
        if dates == Dates::Exact {
            page.use_exact_date()?;
        }
        Ok((page.record_to_frame(options.frame)?, page.usage()?))
    })?;
    if let Some(problem) = problems.lock().ok().and_then(|all| all.first().cloned()) {
        bail!("the page went wrong, so there is nothing to hold the port to: {problem}");
    }
    ensure!(
        usage.made_webgl,
        "by frame {}, the page had no WebGL context",
        options.frame
    );
    Ok((recording, usage))
}
