//! The `suite` command: selects pages, runs them on all cores, and reports.

pub mod child;
mod expectations;
mod groups;
mod list;
mod outcome;
mod report;
mod text;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use expectations::Expectations;
use groups::Group;
use outcome::{Outcome, Verdict};

const REPOSITORY: &str = "https://github.com/KhronosGroup/WebGL";
const COMMIT: &str = "f15a73f727d8ee66a3ec6d0bed9f02f08cacc2c1";

#[derive(clap::Args)]
pub struct Options {
    /// Run only the pages whose path contains one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Run only this group; may be repeated
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<Group>,
    /// The suite's sdk/tests folder [default: ~/.cache/webgl-suite/sdk/tests]
    #[arg(long, env = "WEBGL_SUITE", value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Write each page's verdict and counts to this file
    #[arg(long, value_name = "TSV")]
    report: Option<PathBuf>,
    /// Show each failed assertion
    #[arg(long, short)]
    verbose: bool,
    /// Show each failed assertion among the page's console output and the library's messages
    #[arg(long)]
    console: bool,
    /// The time limit for one page
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u32,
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
    let mut pages = list::pages(&dir)?;
    pages.retain(|page| {
        (options.filters.is_empty() || options.filters.iter().any(|part| page.contains(part)))
            && (options.groups.is_empty() || options.groups.contains(&Group::of(page)))
    });
    ensure!(!pages.is_empty(), "no page in {} matches", dir.display());

    let driver = expectations::driver_kind()?;
    let expectations = Expectations::load(options.expected.as_deref(), driver)?;
    // A bad path is reported before the long run and not after it.
    if let Some(file) = &options.report {
        report::check_writable(file)?;
    }

    let started = Instant::now();
    let runner = child::Runner {
        dir: &dir,
        time_limit: Duration::from_secs(options.timeout.into()),
        console: options.console,
    };
    let progress = ProgressBar::new(pages.len() as u64).with_style(ProgressStyle::with_template(
        "{bar:40} {pos}/{len} {elapsed} {wide_msg}",
    )?);
    let jobs = options
        .jobs
        .map_or_else(thread::available_parallelism, Ok)?;
    let results = run_all(&pages, &runner, jobs, |page, outcome| {
        let in_full = options.verbose || options.console;
        if let Some(text) = report::describe(page, outcome, expectations.cause(page), in_full) {
            progress.suspend(|| println!("{text}"));
        }
        progress.set_message(page.to_owned());
        progress.inc(1);
    })?;
    progress.finish_and_clear();

    if let Some(file) = &options.report {
        report::save(file, &results)?;
    }
    println!("\n{}", report::table(&results));
    println!("{} s on a {driver} driver", started.elapsed().as_secs());
    let surprises: Vec<_> = results
        .iter()
        .filter_map(|(page, outcome)| Some((page, expectations.surprise(page, outcome.verdict)?)))
        .collect();
    for (page, surprise) in &surprises {
        println!("{surprise}: {page}");
    }
    Ok(surprises.is_empty())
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

/// Runs `pages`, telling `finished` of each as it ends, and returns their outcomes in order.
fn run_all<'a>(
    pages: &'a [String],
    runner: &child::Runner,
    jobs: NonZero<usize>,
    mut finished: impl FnMut(&str, &Outcome),
) -> Result<Vec<(&'a str, Outcome)>> {
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; jobs.get().min(pages.len())] {
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(page) = pages.get(index) else { break };
                    let outcome = match Group::of(page) {
                        Group::Browser => Ok(Outcome::new(Verdict::OutOfScope)),
                        _ => runner.run(page),
                    };
                    if sender.send((index, outcome)).is_err() {
                        break;
                    }
                }
            });
        }
        let mut outcomes = std::collections::BTreeMap::new();
        for (index, outcome) in receiver {
            let (page, outcome) = (pages[index].as_str(), outcome?);
            finished(page, &outcome);
            outcomes.insert(index, (page, outcome));
        }
        Ok(outcomes.into_values().collect())
    })
}
