//! Which frames a capture saves, and under what names.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use log::Level;
use webgl_api::diagnostics::report;

use super::view::View;
use crate::{Error, Image, Result, SavePng};

const DEFAULT_FRAME: u64 = 60;
/// A slip of the finger should not fill the disk.
const MAX_FRAMES: u64 = 100_000;

/// A request to save some frames and stop.
pub(super) struct Capture {
    frames: Frames,
    /// `None` stands for new temporary files.
    names: Option<Names>,
    /// Whether controls, labels and pictures are saved too.
    has_overlay: bool,
}

fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn bad_setting(name: &str, value: &OsString, why: &str) -> Error {
    Error::Window(format!("{name} is {value:?}, but {why}"))
}

impl Capture {
    pub(super) fn from_environment() -> Result<Option<Self>> {
        let capture = setting("WEBGL_CAPTURE").map(|path| Self::new(Some(path)));
        capture.transpose()
    }

    pub(super) fn for_no_display() -> Result<Self> {
        let capture = Self::new(None)?;
        let frames = capture.last_frame();
        report(
            Level::Warn,
            format_args!("There is no display, so {frames} frames will be drawn off screen."),
        );
        Ok(capture)
    }

    fn new(path: Option<OsString>) -> Result<Self> {
        let frames = match setting("WEBGL_FRAME") {
            None => Frames::One(DEFAULT_FRAME),
            Some(text) => Frames::parse(&text.to_string_lossy())
                .map_err(|why| bad_setting("WEBGL_FRAME", &text, &why))?,
        };
        let names = path.map(|path| {
            Names::new(path.as_ref(), &frames)
                .map_err(|why| bad_setting("WEBGL_CAPTURE", &path, why))
        });
        let names = names.transpose()?;
        let has_overlay = match setting("WEBGL_OVERLAY") {
            Some(text) if text != "0" && text != "1" => {
                return Err(bad_setting("WEBGL_OVERLAY", &text, "must be 0 or 1"));
            }
            text => text.is_some_and(|text| text == "1"),
        };
        Ok(Self {
            frames,
            names,
            has_overlay,
        })
    }

    /// Gives a new window its number, so that no two in the process have the same files.
    pub(super) fn admit(view: &View) {
        static WINDOWS: AtomicU64 = AtomicU64::new(1);
        (view.capture_number).set(Some(WINDOWS.fetch_add(1, Ordering::Relaxed)));
    }

    pub(super) fn last_frame(&self) -> u64 {
        self.frames.last()
    }

    /// Saves a frame that is not the window's last, if it was asked for.
    pub(super) fn pass(&self, view: &View, frame: u64) -> Result {
        let Some(window) = (view.capture_number.get()).filter(|_| self.frames.has(frame)) else {
            return Ok(());
        };
        let picture = match frame > 0 {
            true => view.canvas.shown(),
            false => view.canvas.snapshot(),
        };
        self.save(view, picture.into(), window, frame)
    }

    /// Saves the window's last frame. It stands in for a single frame that was never reached.
    pub(super) fn finish(&self, view: &View, frame: u64) -> Result {
        let Some(window) = view.capture_number.take() else {
            return Ok(());
        };
        let frame = match self.frames {
            Frames::One(wanted) => wanted,
            Frames::Several(_) => frame,
        };
        if frame < self.last_frame() {
            let title = view.title.borrow().clone();
            let message = format_args!(
                "The window {title:?} was closed in frame {frame}, so it has no later frames to save."
            );
            report(Level::Warn, message);
        }
        match self.frames.has(frame) {
            true => self.save(view, view.canvas.shown().into(), window, frame),
            false => Ok(()),
        }
    }

    fn save(&self, view: &View, picture: Image, window: u64, frame: u64) -> Result {
        let picture = match self.has_overlay {
            true => view.with_overlay(picture)?,
            false => picture,
        };
        if let Some(names) = &self.names {
            return picture.save_png(names.path(window, frame));
        }
        let file = (tempfile::Builder::new().prefix("webgl-").suffix(".png")).tempfile();
        let mut path = (file.map_err(|why| Error::save(&env::temp_dir(), why))?).into_temp_path();
        picture.save_png(&path)?;
        path.disable_cleanup(true);
        let mut what = match self.frames {
            Frames::One(_) => "the last frame".to_owned(),
            Frames::Several(_) => format!("frame {frame}"),
        };
        if window > 1 {
            what += &format!(" of window {window}");
        }
        // The picture is saved, whether or not anyone is reading.
        _ = writeln!(io::stdout(), "Saved {what} as {}", path.display());
        Ok(())
    }
}

enum Frames {
    One(u64),
    Several(Vec<RangeInclusive<u64>>),
}

impl Frames {
    fn parse(text: &str) -> Result<Self, String> {
        let number = |text: &str| {
            text.trim().parse::<u64>().map_err(|_| {
                "must be a whole number from 0 up, a range such as 1..60, or a list of those \
                 such as 1,10..20"
            })
        };
        if let Ok(frame) = number(text) {
            return Ok(Self::One(frame));
        }
        let (mut ranges, mut count) = (Vec::new(), 0_u64);
        for part in text.split(',') {
            let (first, last) = part.split_once("..").unwrap_or((part, part));
            let (first, last) = (
                number(first)?,
                number(last.strip_prefix('=').unwrap_or(last))?,
            );
            let more = (last.checked_sub(first))
                .ok_or_else(|| format!("the range {first}..{last} ends before it starts"))?;
            count = count.saturating_add(more).saturating_add(1);
            ranges.push(first..=last);
        }
        if count > MAX_FRAMES {
            return Err(format!("one run saves at most {MAX_FRAMES} frames"));
        }
        Ok(Self::Several(ranges))
    }

    fn has(&self, frame: u64) -> bool {
        match self {
            Self::One(one) => *one == frame,
            Self::Several(ranges) => ranges.iter().any(|range| range.contains(&frame)),
        }
    }

    fn last(&self) -> u64 {
        match self {
            Self::One(one) => *one,
            Self::Several(ranges) => ranges.iter().map(|range| *range.end()).fold(0, u64::max),
        }
    }
}

/// The files' names: a stem, the frame's number in it or after it, the window's, and an extension.
struct Names {
    path: PathBuf,
    number: Number,
}

enum Number {
    Absent,
    /// After the stem and the window's number, with this many digits.
    Appended(usize),
    /// In place of a `%d` or `%03d`.
    Placed {
        before: String,
        digits: usize,
        after: String,
    },
}

impl Names {
    fn new(path: &Path, frames: &Frames) -> Result<Self, &'static str> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_folder = path
            .as_os_str()
            .to_string_lossy()
            .ends_with(std::path::is_separator);
        let number = match (Self::find_placeholder(&name), frames) {
            (Some(number), _) => number,
            (None, Frames::One(_)) => Number::Absent,
            _ if name.is_empty() || is_folder || path.is_dir() => {
                return Err("must name a file, such as frames/out.png");
            }
            _ if name.contains('%') => {
                return Err(
                    "a `%` in the file's name must be its one place for the frame's \
                            number, written %d, or %03d for three digits",
                );
            }
            _ => Number::Appended(frames.last().to_string().len()),
        };
        let path = path.to_owned();
        Ok(Self { path, number })
    }

    fn find_placeholder(name: &str) -> Option<Number> {
        let (before, rest) = name.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let digits = match width.as_bytes() {
            [] => 1,
            [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
            _ => return None,
        };
        // "100%done.png" is only a name.
        (!after.contains('%') && !after.starts_with(char::is_alphabetic)).then(|| Number::Placed {
            before: before.to_owned(),
            digits,
            after: after.to_owned(),
        })
    }

    fn path(&self, window: u64, frame: u64) -> PathBuf {
        let mut path = self.path.clone();
        let mut suffix = String::new();
        if window > 1 {
            suffix += &format!("-window{window}");
        }
        match &self.number {
            Number::Absent => {}
            Number::Appended(digits) => suffix += &format!("-{frame:0digits$}"),
            Number::Placed {
                before,
                digits,
                after,
            } => path.set_file_name(format!("{before}{frame:0digits$}{after}")),
        }
        if !suffix.is_empty() {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(suffix);
            if let Some(extension) = path.extension() {
                name.extend([".".as_ref(), extension]);
            }
            path.set_file_name(name);
        }
        path
    }
}
