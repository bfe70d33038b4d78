//! Formats outcomes: for one page, and as a table by group.

use clap::ValueEnum;

use super::groups::Group;
use super::outcome::{Outcome, Verdict};
use super::version::WebGl;

/// What to say about a page as it ends, if anything, with at most `limit` lines of its messages.
pub fn describe(
    page: &str,
    outcome: &Outcome,
    expected_cause: Option<&str>,
    limit: usize,
) -> Option<String> {
    let messages = &outcome.messages[..limit.min(outcome.messages.len())];
    if matches!(outcome.verdict, Verdict::Pass | Verdict::OutOfScope) && messages.is_empty() {
        return None;
    }
    let (verdict, passed, failed) = (outcome.verdict.name(), outcome.passed, outcome.failed);
    let mut text = format!("{verdict} {page} ({passed} passed, {failed} failed)");
    text.extend(expected_cause.map(|cause| format!(", expected to fail: {cause}")));
    text.extend(messages.iter().map(|message| format!("\n    {message}")));
    Some(text)
}

pub fn table(results: &[(&str, &Outcome)], webgl: WebGl) -> String {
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
            .filter(|(page, _)| group.is_none_or(|group| Group::of(page, webgl) == group))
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
