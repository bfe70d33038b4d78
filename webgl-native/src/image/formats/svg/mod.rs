//! SVG, drawn once at its own size. As in an `<img>`, it runs no script and loads nothing.

mod draw;
#[cfg(feature = "svg-text")]
mod fonts;
mod limits;
mod size;

pub(in crate::image) use draw::read;
