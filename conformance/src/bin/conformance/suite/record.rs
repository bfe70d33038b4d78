//! The outcomes so far, and the report file that lets a later run go on from them.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

use super::outcome::{Outcome, Verdict};
use super::text;
use crate::replace;

const HEADER: &str = "page\tverdict\tpassed\tfailed";

pub struct Record<'a> {
    /// Every page of the suite, in the order of the report.
    suite: &'a [String],
    file: Option<&'a Path>,
    pub outcomes: HashMap<&'a str, Outcome>,
}

impl<'a> Record<'a> {
    /// An empty record. A file that cannot be written is reported now, and not after a long run.
    pub fn new(suite: &'a [String], file: Option<&'a Path>) -> Result<Self> {
        file.map(check_writable).transpose()?;
        Ok(Self {
            suite,
            file,
            outcomes: HashMap::new(),
        })
    }

    /// Takes in the file's rows, if it has been started. It may be several reports, end to end.
    pub fn load(&mut self) -> Result<()> {
        let Some(file) = self.file.filter(|file| file.is_file()) else {
            return Ok(());
        };
        let known: HashSet<_> = self.suite.iter().map(String::as_str).collect();
        let text = text::read(file)?;
        for (number, line) in text::entries(&text).filter(|(_, line)| *line != HEADER) {
            let place = || format!("cannot resume from {}:{number}", file.display());
            let (page, outcome) = parse_row(line).with_context(place)?;
            let page = (known.get(page))
                .with_context(|| format!("{page} is not in this version of the suite"))
                .with_context(place)?;
            self.outcomes.insert(page, outcome);
        }
        Ok(())
    }

    /// Saves in the middle of a run, unless the file is a pipe or the like, which takes one report.
    pub fn checkpoint(&self) -> Result<()> {
        match self.file {
            Some(file) if file.is_file() || !file.exists() => self.save(),
            _ => Ok(()),
        }
    }

    /// Replaces the file whole with tab-separated columns, or leaves it alone.
    pub fn save(&self) -> Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        let mut text = format!("{HEADER}\n");
        for page in self.suite {
            if let Some(outcome) = self.outcomes.get(page.as_str()) {
                let (verdict, passed, failed) =
                    (outcome.verdict.name(), outcome.passed, outcome.failed);
                text += &format!("{page}\t{verdict}\t{passed}\t{failed}\n");
            }
        }
        replace::write(file, text.as_bytes())
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

fn parse_row(line: &str) -> Result<(&str, Outcome)> {
    let cells: Vec<_> = line.split('\t').collect();
    ensure!(cells.len() == 4, "the line is not a row of a report");
    let verdict = (Verdict::ALL.into_iter())
        .find(|verdict| verdict.name() == cells[1])
        .with_context(|| format!("{:?} is not a verdict", cells[1]))?;
    let count = |cell: &str| (cell.parse()).with_context(|| format!("{cell:?} is not a count"));
    let outcome = Outcome {
        passed: count(cells[2])?,
        failed: count(cells[3])?,
        ..Outcome::new(verdict)
    };
    Ok((cells[0], outcome))
}

/// Fails where [`Record::save`] could not start, and changes nothing.
fn check_writable(file: &Path) -> Result<()> {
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
