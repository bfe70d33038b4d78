//! The list of pages that are known to fail, and why.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use webgl_native::create_canvas;

use super::outcome::Verdict;
use super::text::{self, entries};
use super::version::WebGl;

const BUILT_IN: &str = include_str!("../../../../expected-failures.txt");
const BUILT_IN_2: &str = include_str!("../../../../expected-failures-webgl2.txt");
const BACKENDS: [&str; 3] = ["gles3", "gl", "gles2"];
const RENDERERS: [&str; 3] = ["llvmpipe", "softpipe", "zink"];

/// The kind of driver that pages will run on, as the list names it: `gles3+zink+mesa22`.
pub fn driver_kind() -> Result<String> {
    let info = create_canvas(1, 1).get_context()?.driver_info();
    let info = info.context("the context was lost at once")?;
    Ok(kind_of(&info.renderer, &info.version))
}

fn kind_of(renderer: &str, version: &str) -> String {
    let backend = match version.strip_prefix("OpenGL ES ") {
        Some(number) if number.starts_with('2') => "gles2",
        Some(_) => "gles3",
        None => "gl",
    };
    let renderer = RENDERERS.into_iter().find(|it| renderer.starts_with(it));
    let mesa = version
        .split_once("Mesa ")
        .and_then(|(_, number)| number.split_once('.'));
    let mesa = mesa.map(|(major, _)| format!("mesa{major}"));
    let parts: Vec<_> = [Some(backend), renderer, mesa.as_deref()]
        .into_iter()
        .flatten()
        .collect();
    parts.join("+")
}

fn is_known(part: &str) -> bool {
    let is_mesa = part
        .strip_prefix("mesa")
        .is_some_and(|major| major.parse::<u8>().is_ok());
    part == "all" || BACKENDS.contains(&part) || RENDERERS.contains(&part) || is_mesa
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
                for part in kind.split('+') {
                    ensure!(
                        is_known(part),
                        "line {number}: the driver {part:?} is not one of all, {}, {}, or mesa and its major version",
                        BACKENDS.join(", "),
                        RENDERERS.join(", "),
                    );
                }
                let holds = |part| part == "all" || driver.split('+').any(|it| it == part);
                if kind.split('+').all(holds) {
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

#[cfg(test)]
mod tests {
    use super::{Expectations, kind_of};

    #[test]
    fn a_line_holds_where_every_part_of_one_of_its_kinds_does() {
        let driver = kind_of("zink (llvmpipe (LLVM 15))", "OpenGL ES 3.2 Mesa 22.3.6");
        assert_eq!(driver, "gles3+zink+mesa22");
        assert_eq!(kind_of("Apple M2", "4.1 Metal - 88.1"), "gl");
        for (kinds, holds) in [
            ("zink", true),
            ("gl,mesa22+zink", true),
            ("zink+mesa26", false),
            ("gl,llvmpipe", false),
        ] {
            let list = Expectations::parse(&format!("a.html {kinds} why"), &driver).unwrap();
            assert_eq!(list.cause("a.html").is_some(), holds, "{kinds}");
        }
        assert!(Expectations::parse("a.html zink+mesa why", &driver).is_err());
    }
}
