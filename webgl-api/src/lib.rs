//! WebGL 1.0 and 2.0 as their specifications define them, with no GL, no window and no unsafe code.
//!
//! Programs depend on `webgl-native`, which re-exports this crate and supplies its [`driver`].
//!
//! A call goes one way. An entry point of [`WebGlRenderingContext`] converts its arguments,
//! validates them, records the change in state that this crate owns, and only then tells the
//! driver. A call that breaks a rule becomes an [`Error`], which sets the error flag and goes to
//! [`log`] with the caller's file and line.

#![forbid(unsafe_code)]

mod arguments;
mod attributes;
mod canvas;
mod context;
pub mod diagnostics;
pub mod driver;
pub mod extensions;
mod extent;
mod formats;
pub mod gl;
pub mod glsl;
mod host;
mod memo;
mod objects;
mod owner;
mod parameter;
mod pixels;
pub mod recording;
mod registry;
mod state;

pub use glam;

pub use arguments::{
    ArrayBufferView, ArrayBufferViewMut, ArrayData, ArrayDataMut, Coordinate, Element, ElementType,
    Float, Float32List, Int, Int32Array, Int32List, Uint32List,
};
pub use attributes::{ContextAttributes, ContextError, PowerPreference};
pub use canvas::{Canvas, ContextEvent};
pub use context::{DriverInfo, WebGl2RenderingContext, WebGlActiveInfo, WebGlRenderingContext};
pub use diagnostics::Error;
pub use driver::WebGlShaderPrecisionFormat;
pub use extent::Extent;
pub use gl::GLenum;
pub use objects::{
    WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlQuery, WebGlRenderbuffer, WebGlSampler,
    WebGlShader, WebGlSync, WebGlTexture, WebGlTimerQuery, WebGlTransformFeedback,
    WebGlUniformLocation, WebGlVertexArrayObject,
};
pub use parameter::Parameter;
pub use pixels::{Alpha, Bitmap, BitmapSizeError, ColorSpace, TexImageSource};
