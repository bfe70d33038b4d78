//! Workloads of the kinds that engines have, on WebGL 2.

mod calls;
mod drawing;
mod uploading;

pub use drawing::*;
pub use uploading::*;
