//! Shows how far a run has got: as a bar on a terminal, and otherwise as a line now and then.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    pages: u64,
    last_line: Option<Instant>,
}

impl Progress {
    pub fn new(pages: usize) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:30} {wide_msg}")?;
        Ok(Self {
            bar: ProgressBar::new(pages as u64).with_style(style),
            pages: pages as u64,
            last_line: None,
        })
    }

    pub fn print(&self, text: &str) {
        self.bar.suspend(|| println!("{text}"));
    }

    pub fn finished(&mut self, page: &str) {
        self.bar.inc(1);
        let (done, pages) = (self.bar.position(), self.pages);
        // The mean of the whole run: pages differ too much for the latest few to be a guide.
        let left = (self.bar.elapsed()).mul_f64((pages - done) as f64 / done as f64);
        let status = format!("{done}/{pages} pages, about {} left", HumanDuration(left));
        let is_due = (self.last_line).is_none_or(|it| it.elapsed() >= TIME_BETWEEN_LINES);
        if self.bar.is_hidden() && is_due && done < pages {
            eprintln!("{status}");
            self.last_line = Some(Instant::now());
        }
        self.bar.set_message(format!("{status}: {page}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
