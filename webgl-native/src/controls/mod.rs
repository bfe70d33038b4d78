//! Controls, labels and pictures over a window's canvas, on egui.
//!
//! Nothing here knows of the window, the program's state or GL. The window offers a `Layer` its
//! input, takes the changes that come of that, and has the driver draw what the layer paints.

mod codec;
mod entry;
mod fonts;
mod input;
mod kind;
mod label;
mod layer;
mod lettering;
mod meshes;
mod mistakes;
mod panel;
mod picture;
mod rows;
mod value;

pub use label::Label;
pub use picture::Picture;
pub use value::{ControlValue, MenuOption, Number, Rgb};

pub(crate) use codec::Codec;
pub(crate) use entry::{Change, Entry};
pub(crate) use input::Input;
pub(crate) use kind::{Kind, Numbers};
pub(crate) use layer::Layer;
pub(crate) use meshes::Viewport;
pub(crate) use mistakes::warn_ignored;
