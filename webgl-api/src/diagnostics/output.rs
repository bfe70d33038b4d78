//! Where messages go: to the program's logger, or to standard error while it has none.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use log::{Level, LevelFilter, Metadata};

const TARGET: &str = "webgl";

static USES_STDERR: AtomicBool = AtomicBool::new(true);

/// Says whether messages go to standard error while there is no logger. At first they do.
pub fn use_stderr(uses: bool) {
    USES_STDERR.store(uses, Ordering::Relaxed);
}

/// Sends a message to the program's logger, or else to standard error.
pub fn report(level: Level, message: fmt::Arguments<'_>) {
    if has_logger() {
        log::log!(target: TARGET, level, "{message}");
    } else if is_wanted(level) {
        eprint!("{}", BestEffortLine(message));
    }
}

/// Whether a message would reach anyone, and so is worth making.
pub(crate) fn is_wanted(level: Level) -> bool {
    if has_logger() {
        level <= log::max_level()
    } else {
        level <= Level::Warn && USES_STDERR.load(Ordering::Relaxed)
    }
}

/// `log` tells only by being given a logger, which would shut the program's own out. So this looks
/// for any difference from its stand-in, which has no level, has no data and takes nothing.
fn has_logger() -> bool {
    let error = Metadata::builder()
        .target(TARGET)
        .level(Level::Error)
        .build();
    log::max_level() != LevelFilter::Off
        || size_of_val(log::logger()) != 0
        || log::logger().enabled(&error)
}

/// Tests capture only what `eprint!` writes, but it panics if told that a write failed.
struct BestEffortLine<'a>(fmt::Arguments<'a>);

impl fmt::Display for BestEffortLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One write, so that other processes' output cannot split the line.
        _ = f.write_str(&format!("{}\n", self.0));
        Ok(())
    }
}
