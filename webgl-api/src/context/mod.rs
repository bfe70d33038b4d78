//! The entry points of `WebGLRenderingContext` and `WebGL2RenderingContext`.
//!
//! Each public method converts its arguments and passes [`WebGlRenderingContext::call`] a body
//! that works on the [state](crate::state). A body checks everything before it changes anything.

mod audit;
mod buffer_use;
pub(crate) mod draw;
mod driver_info;
mod funnel;
mod lifetimes;
mod ranges;
mod subjects;
mod webgl1;
pub(crate) mod webgl2;

pub use driver_info::DriverInfo;
pub use funnel::WebGlRenderingContext;
pub use webgl1::WebGlActiveInfo;
pub(crate) use webgl1::blending;
pub use webgl2::WebGl2RenderingContext;
