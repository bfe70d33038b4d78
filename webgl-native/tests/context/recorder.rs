//! Collects what the library logs.

use std::cell::RefCell;

thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// Keeps each thread's messages apart, and so each test's.
struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

pub fn logged(calls: impl FnOnce()) -> Vec<String> {
    log::set_logger(&Recorder).ok();
    log::set_max_level(log::LevelFilter::Warn);
    LINES.take();
    calls();
    LINES.take()
}
