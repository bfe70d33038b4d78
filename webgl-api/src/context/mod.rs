//! The entry points of `WebGLRenderingContext`.
//!
//! Each public method converts its arguments and passes [`WebGlRenderingContext::call`] a body
//! that works on the [state](crate::state). A body checks everything before it changes anything.

mod audit;
pub(crate) mod draw;
mod driver_info;
mod funnel;
mod lifetimes;
mod webgl1;

pub use driver_info::DriverInfo;
pub use funnel::WebGlRenderingContext;
pub use webgl1::WebGlActiveInfo;
pub(crate) use webgl1::attribute_index;
