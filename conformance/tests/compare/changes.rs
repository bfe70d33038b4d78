//! Lets one port stand for many, each of which departs from the page in its own way.

use std::sync::LazyLock;

/// Holds the names of the changes to make, separated by commas.
pub const VARIABLE: &str = "PORT_CHANGES";

pub fn has(change: &str) -> bool {
    static CHANGES: LazyLock<String> =
        LazyLock::new(|| std::env::var(VARIABLE).unwrap_or_default());
    CHANGES.split(',').any(|it| it == change)
}

pub fn pick<T>(usual: T, change: &str, changed: T) -> T {
    if has(change) { changed } else { usual }
}
