//! Puts a mismatch into words, with the lines that caused it.

use super::align::Mismatch;
use super::history::Cause;
use super::judge::SIDES;
use super::replay::Replay;

/// How many failed calls that only one side has are told.
const MOST_FAILURES: usize = 3;

pub fn describe(mismatch: &Mismatch, sides: &[Replay; 2]) -> String {
    let [first, others @ ..] = &mismatch.findings[..] else {
        return mismatch.title.to_string();
    };
    let mut lines = vec![format!("{}: {}", mismatch.title, first.headline)];
    lines.extend(first.notes.iter().map(|note| format!("  {note}")));
    for side in [0, 1] {
        let operation = mismatch.calls[side].as_ref();
        let mut story = Story {
            replay: &sides[side],
            side,
            lines: Vec::new(),
            told: Vec::new(),
        };
        let end = operation.map_or(usize::MAX, |it| it.1);
        for cause in &first.causes[side] {
            // What neither side sets has nothing to do with it.
            let is_set = |side: usize| {
                let mut alike = first.causes[side].iter().filter(|it| it.noun == cause.noun);
                alike.any(|it| {
                    sides[side]
                        .history
                        .trace(&it.key, |_| true)
                        .set_by
                        .is_some()
                })
            };
            if cause.noun.is_empty() || is_set(0) || is_set(1) {
                story.tell_cause(cause, end);
            }
        }
        if let Some((words, call)) = operation.filter(|it| !story.told.contains(&it.1)) {
            let call = story.name(*call);
            story.lines.push(format!("{words} {call}"));
        }
        story.tell_failures(&sides[1 - side], end);
        let labels = [format!("{}:", SIDES[side])]
            .into_iter()
            .chain(std::iter::repeat(String::new()));
        lines.extend(
            labels
                .zip(story.lines)
                .map(|(label, line)| format!("  {label:5} {line}")),
        );
    }
    lines.extend(others.iter().map(|it| format!("  also: {}", it.headline)));
    lines.join("\n")
}

/// The lines about one side.
struct Story<'a> {
    replay: &'a Replay<'a>,
    side: usize,
    lines: Vec<String>,
    /// The calls that have been named.
    told: Vec<usize>,
}

impl Story<'_> {
    fn name(&mut self, call: usize) -> String {
        self.told.push(call);
        let entry = &self.replay.entries[call];
        let name = if self.side == 0 {
            in_javascript(entry.call.name())
        } else {
            entry.call.name().into()
        };
        format!("{name} at {}", entry.place)
    }

    fn tell_cause(&mut self, cause: &Cause, operation: usize) {
        let Replay {
            entries, history, ..
        } = self.replay;
        let (end, context) = (
            cause.before.unwrap_or(operation),
            entries.get(operation).map(|it| it.context),
        );
        let trace = history.trace(&cause.key, |call| {
            call <= end && Some(entries[call].context) == context
        });
        let subject = if cause.noun.is_empty() {
            String::new()
        } else {
            format!("{} is ", cause.noun)
        };
        let line = match trace.set_by {
            Some(call) if entries[call].call.name() == "link_program" => {
                format!("{subject}reset by {}", self.name(call))
            }
            Some(call) => format!("{subject}set by {}", self.name(call)),
            None => {
                let is_later = |call: usize| call > end && Some(entries[call].context) == context;
                match history.first_setter(&cause.key, is_later) {
                    Some(call) => format!(
                        "{subject}never set before this; it is set afterwards, by {}",
                        self.name(call)
                    ),
                    None => format!("{subject}never set"),
                }
            }
        };
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
        trace
            .failed
            .into_iter()
            .for_each(|call| self.tell_failure(call));
    }

    fn tell_failure(&mut self, call: usize) {
        if let Some(why) = self
            .replay
            .history
            .failure_of(call)
            .filter(|_| !self.told.contains(&call))
        {
            let name = self.name(call);
            self.lines.push(format!("{name} failed: {why}"));
        }
    }

    /// Tells the first few that the other side does not have too.
    fn tell_failures(&mut self, other: &Replay, end: usize) {
        let history = &self.replay.history;
        let mut known: std::collections::HashSet<_> =
            other.history.failures().iter().map(|it| &*it.1).collect();
        known.extend(
            self.told
                .iter()
                .filter_map(|&call| history.failure_of(call)),
        );
        let failures = history
            .failures()
            .iter()
            .filter(|(call, why)| *call <= end && known.insert(why));
        failures
            .take(MOST_FAILURES)
            .for_each(|it| self.tell_failure(it.0));
    }
}

/// `texImage2D` for `tex_image_2d_with_image`.
fn in_javascript(method: &str) -> String {
    match method {
        "set_size" => return "the canvas's width or height".into(),
        "set_drawing_buffer_color_space" => return "drawingBufferColorSpace".into(),
        _ => {}
    }
    let mut words = method.split("_with_").next().unwrap_or(method).split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| match word {
        "2d" | "3d" | "angle" | "ext" | "oes" | "webgl" => name + &word.to_uppercase(),
        _ => name + &word[..1].to_uppercase() + &word[1..],
    })
}
