//! A 2D canvas, for textures and text. It paints in memory, and needs no GL context.
//!
//! ```
//! use webgl_native::prelude::*;
//!
//! let ctx = create_canvas_2d(64, 32).get_context();
//! ctx.set_fill_style("#08f");
//! ctx.set_font("bold 20px sans-serif");
//! ctx.fill_text("Hi", 4, 24);
//!
//! let gl = create_canvas(1, 1).get_context()?;
//! gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
//! gl.tex_image_2d_with_image(gl::TEXTURE_2D, 0, gl::RGBA, gl::RGBA, gl::UNSIGNED_BYTE, &ctx.canvas());
//! # assert_eq!(gl.get_error(), gl::NO_ERROR);
//! # Ok::<(), Error>(())
//! ```
//!
//! A call that a browser would ignore, or throw for, changes nothing, and is explained with its
//! file and line as a bad GL call is.

mod arguments;
mod canvas;
mod color;
mod confine;
mod context;
mod image_data;
mod mistakes;
mod paint;
mod path;
mod shape;
mod source;
mod state;
mod stroke;
mod style;
mod surface;
mod text;

pub use arguments::{Number, NumberList};
pub use canvas::{Canvas2d, CanvasRenderingContext2d, create_canvas_2d};
pub use image_data::ImageData;
pub use mistakes::{Exception, take_exception};
pub use source::CanvasImageSource;
pub use style::{CanvasGradient, CanvasPattern, IntoStyle, Style};
pub use text::{TextMetrics, add_font};
