//! Formats outcomes: for one page, as a table by group, and as a file.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use clap::ValueEnum;

use super::groups::Group;
use super::outcome::{Outcome, Verdict};
use crate::replace;

/// What to say about a page as it ends, if anything.
pub fn describe(
    page: &str,
    outcome: &Outcome,
    expected_cause: Option<&str>,
    in_full: bool,
) -> Option<String> {
    let messages = if in_full { &outcome.messages[..] } else { &[] };
    if matches!(outcome.verdict, Verdict::Pass | Verdict::OutOfScope) && messages.is_empty() {
        return None;
    }
    let (verdict, passed, failed) = (outcome.verdict.name(), outcome.passed, outcome.failed);
    let mut text = format!("{verdict} {page} ({passed} passed, {failed} failed)");
    text.extend(expected_cause.map(|cause| format!(", expected to fail: {cause}")));
    text.extend(messages.iter().map(|message| format!("\n    {message}")));
    Some(text)
}

pub fn table(results: &[(&str, Outcome)]) -> String {
    let mut rows = vec![row(
        "group",
        "pages",
        Verdict::ALL.map(Verdict::name),
        "assertions passed",
    )];
    let groups = Group::value_variants().iter().copied().map(Some);
    for group in groups.chain([None]) {
        let outcomes: Vec<_> = results
            .iter()
            .filter(|(page, _)| group.is_none_or(|group| Group::of(page) == group))
            .map(|(_, outcome)| outcome)
            .collect();
        if !outcomes.is_empty() {
            let count = |verdict| outcomes.iter().filter(|it| it.verdict == verdict).count();
            rows.push(row(
                group.map_or("total", Group::name),
                outcomes.len(),
                Verdict::ALL.map(count),
                outcomes.iter().map(|it| it.passed).sum::<u64>(),
            ));
        }
    }
    rows.join("\n")
}

fn row<T: std::fmt::Display>(
    name: &str,
    pages: T,
    [pass, fail, crash, timeout, out_of_scope]: [T; 5],
    assertions: impl std::fmt::Display,
) -> String {
    format!(
        "{name:<11}{pages:>6}{pass:>6}{fail:>6}{crash:>7}{timeout:>9}{out_of_scope:>14}{assertions:>19}"
    )
}

/// Fails where [`save`] could not start, and changes nothing.
pub fn check_writable(file: &Path) -> Result<()> {
    if file.is_file() || file.is_dir() {
        File::options().write(true).open(file).map(drop)
    } else if file.exists() {
        // Opening a pipe and closing it would end it for its reader.
        Ok(())
    } else {
        AtomicWriteFile::open(file).map(drop)
    }
    .with_context(|| format!("cannot write {}", file.display()))
}

/// Replaces `file` whole with tab-separated columns, or leaves it alone.
pub fn save(file: &Path, results: &[(&str, Outcome)]) -> Result<()> {
    let mut text = "page\tverdict\tpassed\tfailed\n".to_owned();
    for (page, outcome) in results {
        let (verdict, passed, failed) = (outcome.verdict.name(), outcome.passed, outcome.failed);
        text += &format!("{page}\t{verdict}\t{passed}\t{failed}\n");
    }
    replace::write(file, text.as_bytes())
        .with_context(|| format!("cannot write {}", file.display()))
}
