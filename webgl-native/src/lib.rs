//! WebGL outside the browser: a safe, validated [`WebGlRenderingContext`] and
//! [`WebGl2RenderingContext`] over native OpenGL.
//!
//! `use webgl_native::prelude::*` brings in all that a port needs. A context comes from a
//! [`Canvas`], and a canvas from a `Window` or, with no display at all, from [`create_canvas`].
//! [`WindowCanvas`] and [`TextureCanvas`] put one inside a program that has its own window.
//! Search these pages for a JavaScript name to find its counterpart.
//!
//! The `window` feature, on by default, provides `Window` and its event loop through winit.
//! The `controls` feature adds sliders, menus, buttons and labels to it, through egui.

mod cancel;
#[cfg(feature = "canvas2d")]
pub mod canvas2d;
mod console;
#[cfg(feature = "controls")]
mod controls;
mod driver;
mod embedding;
mod error;
mod file;
mod headless;
pub mod helpers;
mod image;
mod platform;
pub mod prelude;
mod replace;
mod shaders;
#[cfg(feature = "window")]
mod window;

pub use webgl_api::{
    Alpha, ArrayBufferView, ArrayBufferViewMut, ArrayData, ArrayDataMut, Bitmap, BitmapSizeError,
    Canvas, ColorSpace, ContextAttributes, ContextError, ContextEvent, Coordinate, DriverInfo,
    Element, ElementType, Extent, Float, Float32List, GLenum, Int, Int32Array, Int32List,
    Parameter, PowerPreference, TexImageSource, Uint32List, WebGl2RenderingContext,
    WebGlActiveInfo, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlQuery, WebGlRenderbuffer,
    WebGlRenderingContext, WebGlSampler, WebGlShader, WebGlShaderPrecisionFormat, WebGlSync,
    WebGlTexture, WebGlTimerQuery, WebGlTransformFeedback, WebGlUniformLocation,
    WebGlVertexArrayObject, extensions, gl, glam,
};

/// What went wrong in a GL call, as typed values that explain themselves.
///
/// [`WebGlRenderingContext::last_error`] gives an [`Error`](diagnostics::Error). A legal call with
/// a surprising result is logged as a [`Warning`](diagnostics::Warning).
pub mod diagnostics {
    pub use webgl_api::diagnostics::{
        Error, IncompleteFramebuffer, IncompleteTexture, InvalidEnum, InvalidOperation,
        InvalidValue, Warning,
    };
}

/// For `conformance compare`. Any version may change it.
#[doc(hidden)]
pub use webgl_api::recording;

pub use self::image::{Image, SavePng, ToPng};
pub use console::{log_to_stderr, stop_logging_to_stderr};
#[cfg(feature = "controls")]
pub use controls::{ControlValue, Label, MenuOption, Number, Picture, Rgb};
pub use embedding::{TextureCanvas, WindowCanvas};
pub use error::{Error, Result};
pub use headless::{create_canvas, create_canvas_with};
pub use platform::Backend;
/// The traits that [`WindowCanvas`] takes.
pub use raw_window_handle;
pub use shaders::{create_program_from_sources, create_program_with_varyings};
#[cfg(feature = "controls")]
pub use window::Control;
#[cfg(feature = "window")]
pub use window::{
    CallbackId, Event, KeyboardEvent, Loading, MouseEvent, Outcome, PointerEvent, Touch,
    TouchEvent, WheelEvent, Window,
};

#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../../docs/porting.md")]
struct PortingGuide;

#[cfg(all(doctest, feature = "canvas2d", feature = "window"))]
#[doc = include_str!("../../docs/kit.md")]
struct KitManual;

#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../../docs/embedding.md")]
struct EmbeddingGuide;
