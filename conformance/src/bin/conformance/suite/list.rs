//! Reads the suite's nested `00_test_list.txt` files.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::text;

pub const ROOT_LIST: &str = "00_test_list.txt";
const MAX_NESTING: usize = 32;

type Version = [u32; 3];

/// The suite versions that an entry belongs to. A list's entries inherit its own.
#[derive(Clone, Copy)]
struct Versions {
    min: Version,
    max: Version,
}

/// The pages of one version of the suite in `dir`, in the lists' order, as paths from `dir`.
pub fn pages(dir: &Path, wanted: Version) -> Result<Vec<String>> {
    let every = Versions {
        min: [0; 3],
        max: [u32::MAX; 3],
    };
    read_list(dir, ROOT_LIST, wanted, every, 0)
}

fn read_list(
    dir: &Path,
    list: &str,
    wanted: Version,
    inherited: Versions,
    depth: usize,
) -> Result<Vec<String>> {
    ensure!(depth < MAX_NESTING, "{list} includes itself");
    let path = dir.join(list);
    let folder = &list[..list.rfind('/').map_or(0, |slash| slash + 1)];
    let mut pages = Vec::new();
    for (line, number) in text::read(&path)?.lines().zip(1..) {
        let line = line.trim();
        if line.is_empty() || line.starts_with(['#', ';']) || line.starts_with("//") {
            continue;
        }
        let (name, versions) =
            parse_entry(line, inherited).with_context(|| format!("{}:{number}", path.display()))?;
        let name = format!("{folder}{name}");
        if name.ends_with(".txt") {
            // A folder for a later version need not be there at all.
            if versions.min <= wanted || dir.join(&name).exists() {
                pages.extend(read_list(dir, &name, wanted, versions, depth + 1)?);
            }
        } else if (versions.min..=versions.max).contains(&wanted) {
            pages.push(name);
        }
    }
    Ok(pages)
}

fn parse_entry(line: &str, mut versions: Versions) -> Result<(String, Versions)> {
    let mut name = Vec::new();
    let mut words = line.split_whitespace();
    while let Some(word) = words.next() {
        match word {
            "--min-version" => versions.min = parse_version(words.next())?,
            "--max-version" => versions.max = parse_version(words.next())?,
            "--slow" => {}
            _ if word.starts_with('-') => bail!("unknown option {word}"),
            _ => name.push(word),
        }
    }
    Ok((name.join(" "), versions))
}

fn parse_version(word: Option<&str>) -> Result<Version> {
    let word = word.context("a version is missing")?;
    let mut version = Version::default();
    for (slot, number) in version.iter_mut().zip(word.split('.')) {
        *slot = number
            .parse()
            .with_context(|| format!("{word} is not a version"))?;
    }
    Ok(version)
}
