//! The list of pages that are known to fail, and why.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use webgl_native::{create_canvas, gl};

use super::outcome::Verdict;
use super::text::{self, entries};
use super::version::WebGl;

const BUILT_IN: &str = include_str!("../../../../expected-failures.txt");
const BUILT_IN_2: &str = include_str!("../../../../expected-failures-webgl2.txt");
const DRIVERS: [&str; 4] = ["all", "gles3", "gl", "gles2"];

/// The kind of driver that pages will run on, as the list names it.
pub fn driver_kind() -> Result<&'static str> {
    let gl = create_canvas(1, 1).get_context()?;
    let version = gl.get_parameter(gl::VERSION).to_string();
    Ok(match version.split_once("OpenGL ES ") {
        Some((_, number)) if number.starts_with('2') => "gles2",
        Some(_) => "gles3",
        None => "gl",
    })
}

/// The failures that are expected on one kind of driver.
pub struct Expectations {
    causes: HashMap<String, String>,
}

impl Expectations {
    pub fn load(file: Option<&Path>, webgl: WebGl, driver: &str) -> Result<Self> {
        let Some(file) = file else {
            return match webgl {
                WebGl::One => Self::parse(BUILT_IN, driver).context("expected-failures.txt"),
                WebGl::Two => {
                    Self::parse(BUILT_IN_2, driver).context("expected-failures-webgl2.txt")
                }
            };
        };
        Self::parse(&text::read(file)?, driver).with_context(|| file.display().to_string())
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
