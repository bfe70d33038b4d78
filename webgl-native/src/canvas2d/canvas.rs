//! The canvas and its context, which are two handles on one drawing.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use tiny_skia::IntRect;
use webgl_api::{Alpha, Bitmap, TexImageSource};

use super::arguments::Number;
use super::mistakes::explain;
use super::paint::Painter;
use super::path::CurrentPath;
use super::source::sealed::Source;
use super::state::State;
use super::surface::{Surface, byte_length, crop};
use crate::{Image, Result, SavePng, ToPng};

const DEFAULT_SIZE: (u32, u32) = (300, 150);

#[derive(Default)]
pub(super) struct Drawing {
    pub surface: Surface,
    pub state: State,
    pub saved: Vec<State>,
    pub path: CurrentPath,
}

impl Drawing {
    pub fn painter(&mut self) -> Painter<'_> {
        let Self { surface, state, .. } = self;
        Painter { surface, state }
    }
}

/// A canvas for 2D drawing. It uploads like an image, and its pixels are premultiplied.
///
/// Clones refer to the same canvas. The default is a new one of 300 by 150, as in a browser.
#[derive(Clone)]
#[doc(alias = "HTMLCanvasElement", alias = "OffscreenCanvas")]
pub struct Canvas2d(Rc<RefCell<Drawing>>);

/// What draws on a [`Canvas2d`].
///
/// Clones refer to the same context. The default has a canvas of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "CanvasRenderingContext2D")]
pub struct CanvasRenderingContext2d(Canvas2d);

/// A transparent canvas for 2D drawing. Fractions of a pixel are dropped.
///
/// It may have 65,535 pixels a side and 2²⁸ in all. A larger one has none.
#[doc(alias = "createElement")]
#[track_caller]
pub fn create_canvas_2d(width: impl Number, height: impl Number) -> Canvas2d {
    let canvas = Canvas2d(Rc::default());
    canvas.reset("create_canvas_2d", width.narrow(), height.narrow());
    canvas
}

impl Canvas2d {
    /// The canvas's context, which is the same each time.
    #[doc(alias = "getContext")]
    pub fn get_context(&self) -> CanvasRenderingContext2d {
        CanvasRenderingContext2d(self.clone())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.borrow().surface.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.borrow().surface.height
    }

    /// Sets the width. Even if that is not new, it clears the canvas and resets its context.
    #[track_caller]
    pub fn set_width(&self, width: impl Number) {
        self.reset("set_width", width.narrow(), self.height() as f32);
    }

    /// Sets the height. Even if that is not new, it clears the canvas and resets its context.
    #[track_caller]
    pub fn set_height(&self, height: impl Number) {
        self.reset("set_height", self.width() as f32, height.narrow());
    }

    /// Sets the width and the height with one allocation.
    #[track_caller]
    pub fn set_size(&self, width: impl Number, height: impl Number) {
        self.reset("set_size", width.narrow(), height.narrow());
    }

    #[track_caller]
    fn reset(&self, call: &str, width: f32, height: f32) {
        if !(width >= 0.0 && height >= 0.0) {
            explain(call, format_args!("{width} x {height} is not a size"));
        }
        // What a browser makes of such lengths.
        let side = |length: f32, default| {
            if length <= -1.0 {
                default
            } else {
                length as u32
            }
        };
        let (width, height) = (side(width, DEFAULT_SIZE.0), side(height, DEFAULT_SIZE.1));
        let length = byte_length(width, height);
        if let Err(problem) = &length {
            explain(call, format_args!("the canvas has no pixels: {problem}"));
        }
        self.0.take();
        let rgba = vec![0; length.unwrap_or(0)];
        self.0.borrow_mut().surface = Surface {
            width,
            height,
            rgba,
        };
    }

    /// A copy of what the canvas holds now.
    #[doc(alias("toDataURL", "toBlob"))]
    pub fn snapshot(&self) -> Bitmap<'static> {
        let Surface {
            width,
            height,
            rgba,
        } = &self.0.borrow().surface;
        Bitmap::new(*width, *height, rgba.clone(), Alpha::Premultiplied).unwrap_or_default()
    }
}

impl CanvasRenderingContext2d {
    /// The canvas that this context draws on.
    pub fn canvas(&self) -> Canvas2d {
        self.0.clone()
    }

    /// `work` must not log, or read a picture, which may be this one.
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut Drawing) -> T) -> T {
        work(&mut self.0.0.borrow_mut())
    }
}

impl TexImageSource for Canvas2d {
    fn bitmap(&self, _: bool) -> Option<Bitmap<'_>> {
        Some(self.snapshot())
    }
}

impl Source for Canvas2d {
    fn size(&self) -> (u32, u32) {
        (self.width(), self.height())
    }

    fn part(&self, area: IntRect) -> Option<Vec<u8>> {
        let surface = &self.0.borrow().surface;
        (surface.bounds()).map(|_| crop(&surface.rgba, surface.width, area))
    }
}

impl ToPng for Canvas2d {
    fn to_png(&self) -> Result<Vec<u8>> {
        Image::from(self.snapshot()).to_png()
    }
}

impl SavePng for Canvas2d {
    fn save_png(&self, path: impl AsRef<Path>) -> Result {
        Image::from(self.snapshot()).save_png(path)
    }
}

impl Default for Canvas2d {
    fn default() -> Self {
        create_canvas_2d(DEFAULT_SIZE.0, DEFAULT_SIZE.1)
    }
}

impl PartialEq for Canvas2d {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Canvas2d {}

impl fmt::Debug for Canvas2d {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Canvas2d({}x{})", self.width(), self.height())
    }
}
