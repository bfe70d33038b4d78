//! What a draw, clear, blit or copy sees, in a form that does not depend on how it was set up.

mod essentials;
mod facts;
mod formats;
mod images;
mod shaders;
mod streams;
mod texels;
mod tokens;

pub use facts::{Fact, Idle, Kind, Operation, Owner, Value, Work};
pub use formats::Format;
pub use images::{Drawn, Image, Region, Source, Write};
pub use shaders::Shader;
pub use streams::{
    ArrayLayout, ArrayRead, Bytes, Computed, Indices, Order, Stream, Supply, read_number,
};
pub use texels::{Data, Texels, UNPACK_SETTINGS};
