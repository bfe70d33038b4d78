//! The counterpart of the browser's console.

use log::{Level, Log, Metadata, Record};

struct Console;

impl Log for Console {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().starts_with("webgl")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            eprintln!("{}", record.args());
        }
    }

    fn flush(&self) {}
}

/// Prints the explanations of bad GL calls on standard error, unless a logger is already installed.
///
/// They go through the `log` crate. Making a `Window` calls this, so a program with a logger of its
/// own installs that first. A program with only a canvas calls it by itself.
#[doc(alias = "console")]
pub fn log_to_stderr() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
