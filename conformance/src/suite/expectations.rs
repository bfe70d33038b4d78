//! The list of pages that are known to fail, and why.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::groups::entries;
use super::outcome::Verdict;

const BUILT_IN: &str = include_str!("../../expected-failures.txt");
const DRIVERS: [&str; 4] = ["all", "gles3", "gl", "gles2"];

/// The failures that are expected on one kind of driver.
pub struct Expectations {
    causes: HashMap<String, String>,
}

impl Expectations {
    pub fn load(file: Option<&Path>, driver: &str) -> Result<Self> {
        let Some(file) = file else {
            return Self::parse(BUILT_IN, driver).context("expected-failures.txt");
        };
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        Self::parse(&crate::host::decode_text(&bytes), driver)
            .with_context(|| file.display().to_string())
    }

    fn parse(text: &str, driver: &str) -> Result<Self> {
        let mut causes = HashMap::new();
        for (number, line) in entries(text) {
            let words: Vec<_> = line.split_whitespace().collect();
            ensure!(words.len() > 2, "line {number} is not PAGE DRIVERS CAUSE");
            for kind in words[1].split(',') {
                ensure!(
                    DRIVERS.contains(&kind),
                    "line {number}: the driver {kind:?} is not one of {DRIVERS:?}"
                );
                if kind == "all" || kind == driver {
                    causes.insert(words[0].to_owned(), words[2..].join(" "));
                }
            }
        }
        Ok(Self { causes })
    }

    pub fn cause(&self, page: &str) -> Option<&str> {
        self.causes.get(page).map(String::as_str)
    }

    /// What is unexpected about `verdict`, if anything is.
    pub fn surprise(&self, page: &str, verdict: Verdict) -> Option<&'static str> {
        match (verdict, self.cause(page)) {
            (Verdict::Pass, Some(_)) => Some("unexpected pass"),
            (Verdict::Fail | Verdict::Crash | Verdict::Timeout, None) => Some("unexpected failure"),
            _ => None,
        }
    }
}
