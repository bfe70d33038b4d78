//! Shows the library's explanations of GL errors, as a browser's console would.

use log::{LevelFilter, Log, Metadata, Record};

struct Console(fn(&str));

impl Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level() && metadata.target().starts_with("webgl")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            // Each message starts with its caller's place, which here is only the binding.
            let text = record.args().to_string();
            let place = text.split_once(": ").filter(|it| it.0.contains(".rs:"));
            self.0(&without_origin(place.map_or(&text, |it| it.1)));
        }
    }

    fn flush(&self) {}
}

/// The line that made an object is the binding's too.
fn without_origin(message: &str) -> String {
    let around = message.split_once("made at ").and_then(|(before, after)| {
        let (place, after) = after.split_once(')')?;
        (place.contains(".rs:")).then_some([before.rsplit_once(" (")?.0, after])
    });
    around.map_or_else(|| message.to_owned(), |parts| parts.concat())
}

pub fn send_library_messages_to(show: fn(&str)) {
    if log::set_logger(Box::leak(Box::new(Console(show)))).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}
