//! The `suite` command: selects pages, runs them on all cores, and reports.

pub mod child;
mod expectations;
mod groups;
mod list;
mod outcome;
mod progress;
mod record;
mod report;
mod selection;
mod text;
mod version;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use expectations::Expectations;
use groups::Group;
use outcome::{Outcome, Verdict};
use progress::Progress;
use record::Record;
use selection::Selection;
use version::WebGl;

const REPOSITORY: &str = "https://github.com/KhronosGroup/WebGL";
const COMMIT: &str = "f15a73f727d8ee66a3ec6d0bed9f02f08cacc2c1";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The suite's sdk/tests folder [default: ~/.cache/webgl-suite/sdk/tests]
    #[arg(long, env = "WEBGL_SUITE", value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Write each page's verdict and counts to this file, as the pages end
    #[arg(long, value_name = "TSV")]
    report: Option<PathBuf>,
    /// Go on from the report: keep its rows, and run only the pages that it lacks
    #[arg(long, requires = "report")]
    resume: bool,
    /// As --resume, but also run again the pages that did not pass
    #[arg(long, requires = "report")]
    retry: bool,
    /// Show this many lines of each failing page's messages
    #[arg(long, value_name = "N", default_value_t = 3)]
    messages: usize,
    /// Show each failed assertion
    #[arg(long, short)]
    verbose: bool,
    /// Show each failed assertion among the page's console output and the library's messages
    #[arg(long)]
    console: bool,
    /// The time limit for one page [default: 300, or 3600 in the deqp group]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
    /// How many pages to run at once [default: the number of cores]
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
    /// Use this list of expected failures in place of the built-in one
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
}

/// Returns whether every page did what was expected of it.
pub fn run(options: &Options) -> Result<bool> {
    let dir = suite_folder(options)?;
    let webgl = options.selection.webgl;
    let suite = list::pages(&dir, webgl.suite_version())?;
    let pages = (options.selection.apply(&suite))
        .with_context(|| format!("no page in {} matches", dir.display()))?;

    if webgl == WebGl::Two {
        // A driver that is too old is named once, and not by every page.
        webgl_native::create_canvas(1, 1).get_context2()?;
    }
    let driver = expectations::driver_kind()?;
    let expectations = Expectations::load(options.expected.as_deref(), webgl, &driver)?;
    let mut record = Record::new(&suite, options.report.as_deref())?;
    if options.resume || options.retry {
        record.load()?;
    }
    let waiting = pages_to_run(&pages, &mut record, options);

    let started = Instant::now();
    let runner = child::Runner {
        dir: &dir,
        webgl,
        time_limit: options.timeout.map(|it| Duration::from_secs(it.into())),
        console: options.console,
    };
    let jobs = options
        .jobs
        .map_or_else(thread::available_parallelism, Ok)?;
    let mut progress = Progress::new(waiting.len())?;
    run_all(&waiting, &runner, jobs, |page, mut outcome| {
        let limit = match outcome.verdict {
            _ if options.verbose || options.console => usize::MAX,
            Verdict::Pass => 0,
            _ => options.messages,
        };
        if let Some(text) = report::describe(page, &outcome, expectations.cause(page), limit) {
            progress.print(&text);
        }
        progress.finished(page);
        outcome.messages = Vec::new();
        record.outcomes.insert(page, outcome);
        record.checkpoint()
    })?;
    drop(progress);
    record.save()?;

    let results: Vec<_> = (pages.iter())
        .map(|&page| (page, &record.outcomes[page]))
        .collect();
    println!("\n{}", report::table(&results, webgl));
    let backend = driver.split('+').next().unwrap_or_default();
    let seconds = started.elapsed().as_secs();
    println!("{seconds} s on a {backend} driver ({driver})");
    let surprises: Vec<_> = results
        .iter()
        .filter_map(|(page, outcome)| Some((page, expectations.surprise(page, outcome.verdict)?)))
        .collect();
    for (page, surprise) in &surprises {
        println!("{surprise}: {page}");
    }
    Ok(surprises.is_empty())
}

/// Those of `pages` that have to be run. The others have their outcomes in `record` afterwards.
fn pages_to_run<'a>(pages: &[&'a str], record: &mut Record<'a>, options: &Options) -> Vec<&'a str> {
    let mut waiting = Vec::new();
    for &page in pages {
        let earlier = record.outcomes.get(page).map(|outcome| outcome.verdict);
        if Group::of(page, options.selection.webgl) == Group::Browser {
            (record.outcomes).insert(page, Outcome::new(Verdict::OutOfScope));
        } else if earlier.is_none_or(|verdict| options.retry && verdict != Verdict::Pass) {
            waiting.push(page);
        }
    }
    waiting
}

fn suite_folder(options: &Options) -> Result<PathBuf> {
    let checkout = env::home_dir()
        .unwrap_or_default()
        .join(".cache/webgl-suite");
    let default = || checkout.join("sdk/tests");
    let dir = options.dir.clone().unwrap_or_else(default);
    ensure!(
        dir.join(list::ROOT_LIST).is_file(),
        "the Khronos suite is not in {dir}, which has no {list}. Fetch it with\n\n    \
         git clone {REPOSITORY} {checkout}\n    git -C {checkout} checkout {COMMIT}\n\n\
         or name its sdk/tests folder with --dir or WEBGL_SUITE.",
        dir = dir.display(),
        list = list::ROOT_LIST,
        checkout = checkout.display(),
    );
    Ok(dir)
}

/// Runs `pages`, giving `finished` the outcome of each as it ends.
fn run_all<'a>(
    pages: &[&'a str],
    runner: &child::Runner,
    jobs: NonZero<usize>,
    mut finished: impl FnMut(&'a str, Outcome) -> Result<()>,
) -> Result<()> {
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; jobs.get().min(pages.len())] {
            scope.spawn(move || {
                while let Some(&page) = pages.get(next.fetch_add(1, Ordering::Relaxed))
                    && sender.send((page, runner.run(page))).is_ok()
                {}
            });
        }
        (receiver.into_iter()).try_for_each(|(page, outcome)| finished(page, outcome?))
    })
}
