//! Runs one page in a child process, so that a crash or a hang ends that page alone.
//!
//! The child writes a line for each event as it happens, and each starts with a tag. Untagged
//! lines come from a panic or from the driver. A page may pass millions of assertions, so those
//! are counted, and the count is written a few times a second.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use conformance::{Event, Host, Site};

use super::groups::Group;
use super::outcome::{Outcome, Verdict};
use super::version::WebGl;
use crate::console;

pub const COMMAND: &str = "run-one";

const PASSED: &str = "PASS";
const FAILED: &str = "FAIL";
const ERROR: &str = "ERROR";
const CONSOLE: &str = "LOG";
const FINISHED: &str = "FINISHED";
/// A page that fails in a loop must not use up the runner's memory.
const MAX_MESSAGES: usize = 10_000;
const TIME_LIMIT: Duration = Duration::from_secs(300);
/// These pages draw their reference pictures in JavaScript.
const DEQP_TIME_LIMIT: Duration = Duration::from_secs(3600);
const TIME_BETWEEN_COUNTS: Duration = Duration::from_millis(200);

static PASSES: AtomicU64 = AtomicU64::new(0);

#[derive(clap::Args)]
pub struct Options {
    dir: PathBuf,
    page: PathBuf,
    #[arg(long)]
    console: bool,
    #[arg(long)]
    query: Option<String>,
}

fn print_line(tag: &str, text: &str) {
    // The indent keeps the page's text from being read as a tag.
    println!("{tag} {}", text.replace('\n', "\n  "));
}

/// Ends the process if the runner has gone, so that stopping a run stops its pages.
fn print_count() {
    let mut output = io::stdout().lock();
    if writeln!(output, "{PASSED} {}", PASSES.load(Ordering::Relaxed)).is_err() {
        process::exit(1);
    }
}

fn print_event(event: Event) {
    match event {
        Event::Passed => _ = PASSES.fetch_add(1, Ordering::Relaxed),
        Event::Failed(text) => print_line(FAILED, &text),
        Event::Error(text) => print_line(ERROR, &text),
        Event::Console(text) | Event::Missing(text) => print_line(CONSOLE, &text),
    }
}

fn print_result(event: Event) {
    if !matches!(event, Event::Console(_) | Event::Missing(_)) {
        print_event(event);
    }
}

/// The child's side.
pub fn run(options: &Options) -> Result<bool> {
    let mut report: fn(Event) = print_result;
    if options.console {
        report = print_event;
        console::send_library_messages_to(|text| print_line(CONSOLE, text));
    } else {
        webgl_native::stop_logging_to_stderr();
    }
    thread::spawn(|| {
        loop {
            thread::sleep(TIME_BETWEEN_COUNTS);
            print_count();
        }
    });
    let site = Site::new(&options.dir.join(&options.page), Some(&options.dir));
    let site = site.map(|site| site.with_query(options.query.as_deref()));
    match site.and_then(|site| Host::new(site, report).run_test()) {
        Ok(true) => print_line(FINISHED, ""),
        Ok(false) => {}
        Err(error) => print_line(ERROR, &format!("{error:#}")),
    }
    print_count();
    Ok(true)
}

/// The parent's side.
pub struct Runner<'a> {
    pub dir: &'a Path,
    pub webgl: WebGl,
    /// In place of the usual limits.
    pub time_limit: Option<Duration>,
    pub console: bool,
}

impl Runner<'_> {
    pub fn run(&self, page: &str) -> Result<Outcome> {
        let (output, writer) = io::pipe()?;
        let mut child = Command::new(env::current_exe()?)
            // Pages time their links, so they must not find an earlier run's shaders.
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .arg(COMMAND)
            .args(self.console.then_some("--console"))
            .args(self.webgl.query().map(|query| format!("--query={query}")))
            .arg("--")
            .arg(self.dir)
            .arg(page)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start a child process")?;
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(Transcript::read(output)));

        let time_limit = self
            .time_limit
            .unwrap_or(match Group::of(page, self.webgl) {
                Group::Deqp => DEQP_TIME_LIMIT,
                _ => TIME_LIMIT,
            });
        let (transcript, timed_out) = match receiver.recv_timeout(time_limit) {
            Ok(transcript) => (transcript, false),
            Err(_) => {
                child.kill()?;
                (receiver.recv()?, true)
            }
        };
        let status = child.wait()?;
        Ok(if timed_out {
            let seconds = time_limit.as_secs();
            transcript.end(Verdict::Timeout, format!("stopped after {seconds} s"))
        } else if status.success() {
            transcript.judge()
        } else {
            transcript.end(Verdict::Crash, format!("the process ended with {status}"))
        })
    }
}

struct Transcript {
    outcome: Outcome,
    has_errors: bool,
    is_finished: bool,
}

impl Transcript {
    fn read(output: impl Read) -> Self {
        let mut outcome = Outcome::new(Verdict::Fail);
        let (mut has_errors, mut is_finished) = (false, false);
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            let (tag, text) = line.split_once(' ').unwrap_or((&line, ""));
            match tag {
                PASSED => outcome.passed = text.parse().unwrap_or(outcome.passed),
                FAILED => outcome.failed += 1,
                ERROR => has_errors = true,
                FINISHED => is_finished = true,
                _ => {}
            }
            if tag != PASSED && tag != FINISHED && outcome.messages.len() < MAX_MESSAGES {
                outcome.messages.push(line.into_owned());
            }
        }
        Self {
            outcome,
            has_errors,
            is_finished,
        }
    }

    fn judge(mut self) -> Outcome {
        if self.has_errors || self.outcome.failed > 0 {
            self.outcome
        } else if !self.is_finished {
            let reason = "the page waits for something that will never happen";
            self.end(Verdict::Timeout, reason.into())
        } else if self.outcome.passed == 0 {
            self.end(Verdict::Fail, "the page asserted nothing".into())
        } else {
            self.outcome.verdict = Verdict::Pass;
            self.outcome
        }
    }

    fn end(mut self, verdict: Verdict, reason: String) -> Outcome {
        self.outcome.verdict = verdict;
        self.outcome.messages.push(reason);
        self.outcome
    }
}
