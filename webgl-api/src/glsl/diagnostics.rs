//! Errors and warnings, as a browser's info log and as a message for people.

use std::fmt::{self, Write};

use super::limits;
use super::source::{Location, Offset, Source};

pub(super) type Result<T> = std::result::Result<T, Fault>;

/// Something wrong with a shader. Boxed, to keep the frames of the recursive parser small.
#[derive(Clone, Debug)]
pub(super) struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    offset: Option<Offset>,
    token: String,
    message: String,
    fix: Option<String>,
    is_final: bool,
}

impl Fault {
    pub fn new(offset: Offset, token: &str, message: impl Into<String>) -> Self {
        let mut fault = Self::whole_shader(message);
        fault.0.offset = Some(offset);
        fault.0.token = printable(token.chars().take(limits::TOKEN_LENGTH));
        fault
    }

    pub fn whole_shader(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            offset: None,
            token: String::new(),
            message: printable(message.into().chars()),
            fix: None,
            is_final: false,
        }))
    }

    /// Makes it end the compilation, as one that passes a limit must.
    pub fn into_final(mut self) -> Self {
        self.0.is_final = true;
        self
    }

    pub fn is_at(&self, offset: Offset) -> bool {
        self.0.offset == Some(offset)
    }

    pub fn is_final(&self) -> bool {
        self.0.is_final
    }

    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        self.with_optional_fix(Some(fix.into()))
    }

    pub fn with_optional_fix(mut self, fix: Option<String>) -> Self {
        self.0.fix = fix;
        self
    }
}

/// The user's text without the control characters that a terminal would act on.
fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|character| match character {
        '\t' => character,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    })
    .collect()
}

/// The faults found so far.
#[derive(Default)]
pub(super) struct Report {
    warnings: Vec<Fault>,
    errors: Vec<Fault>,
}

impl Report {
    pub fn warn(&mut self, warning: Fault) {
        if self.warnings.len() < limits::WARNINGS {
            self.warnings.push(warning);
        }
    }

    pub fn error(&mut self, error: Fault) {
        // Two constructs may stumble on one token.
        let repeats = |last: &Fault| {
            (last.0.offset, &last.0.message) == (error.0.offset, &error.0.message)
                && last.0.token == error.0.token
        };
        if !self.errors.last().is_some_and(repeats) {
            self.errors.push(error);
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }
}

/// Why a shader did not compile.
///
/// [`info_log`](Self::info_log) has the browser's form. `Display` adds the line of source, a caret
/// and, where one is known, the fix.
#[derive(Clone, Debug)]
pub struct Diagnostics(Vec<Diagnostic>);

#[derive(Clone, Debug)]
struct Diagnostic {
    severity: &'static str,
    location: Location,
    details: Details,
    /// The line of source, split at the caret.
    excerpt: Option<(String, String)>,
}

impl Diagnostics {
    pub(super) fn new(source: &Source, report: Report) -> Self {
        let warnings = report.warnings.into_iter().map(|fault| ("WARNING", fault));
        let faults = warnings.chain(report.errors.into_iter().map(|fault| ("ERROR", fault)));
        let locate = |(severity, Fault(details))| Diagnostic {
            severity,
            location: source.location(details.offset.unwrap_or(0)),
            excerpt: details.offset.map(|offset| excerpt(source, offset)),
            details: *details,
        };
        Self(faults.map(locate).collect())
    }

    /// The text of `getShaderInfoLog`: a line such as `ERROR: 0:3: 'x' : ...` for each message.
    pub fn info_log(&self) -> String {
        self.0.iter().map(|entry| entry.heading() + "\n").collect()
    }
}

/// The line around `offset`, cut short so that a minified shader does not flood the log.
fn excerpt(source: &Source, offset: Offset) -> (String, String) {
    const REACH: usize = 80;
    let (before, after) = source.line_around(offset);
    let start = before.char_indices().nth_back(REACH).map_or(0, |at| at.0);
    (
        printable(before[start..].chars()),
        printable(after.chars().take(REACH)),
    )
}

impl Diagnostic {
    fn heading(&self) -> String {
        let Location { file, line } = self.location;
        let Details { token, message, .. } = &self.details;
        format!("{}: {file}:{line}: '{token}' : {message}", self.severity)
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, entry) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            f.write_str(&entry.heading())?;
            let line = entry.location.line.to_string();
            let gutter = " ".repeat(line.len());
            if let Some((before, after)) = &entry.excerpt {
                write!(f, "\n {line} | {before}{after}\n {gutter} | ")?;
                for (index, between_tabs) in before.split('\t').enumerate() {
                    let tab = if index > 0 { "\t" } else { "" };
                    let width = unicode_width::UnicodeWidthStr::width(between_tabs);
                    write!(f, "{tab}{:width$}", "")?;
                }
                f.write_char('^')?;
            }
            if let Some(fix) = &entry.details.fix {
                write!(f, "\n {gutter} = fix: {fix}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostics {}
