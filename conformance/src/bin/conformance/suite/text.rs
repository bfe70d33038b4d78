//! Reads the lists that steer a run.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// A file as UTF-8, or as its byte order mark says.
pub fn read(file: &Path) -> Result<String> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The numbered lines of one of our data files, without its comments and blank lines.
pub fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
