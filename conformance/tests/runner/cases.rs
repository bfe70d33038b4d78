//! Small pages rebuilt from public bug reports, each beside what Chromium draws at frame 2.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Folder, Run};

/// A match has the same size, and at most 0.1% of its pixels differ by more than 3 in any channel.
fn compare(page: &Path) -> Result<(), String> {
    let folder = Folder::new();
    let run = Run::of(folder.command("page --frame 2 --capture out.png").arg(page));
    if run.code != Some(0) {
        return Err(run.text);
    }
    let [ours, expected] = [folder.path("out.png"), page.with_extension("expected.png")]
        .map(|file| image::open(file).unwrap().into_rgba8());
    let differing = (ours.pixels().zip(expected.pixels()))
        .filter(|(ours, expected)| (0..4).any(|i| ours[i].abs_diff(expected[i]) > 3))
        .count();
    match ours.dimensions() == expected.dimensions() && differing * 1000 <= ours.pixels().len() {
        true => Ok(()),
        false => Err(format!("{differing} pixels differ\n{}", run.text)),
    }
}

#[test]
fn every_page_matches_chromiums_frame() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let mut pages: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    pages.retain(|file| file.extension().is_some_and(|it| it == "html"));
    assert!(!pages.is_empty());
    let problem = |page: &PathBuf| Some(format!("{}: {}", page.display(), compare(page).err()?));
    let problems: Vec<_> = pages.iter().filter_map(problem).collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
