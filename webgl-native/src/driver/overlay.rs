//! What is drawn over a window's picture as it is shown, and so never reaches the canvas.
//!
//! The fields need not agree with each other: the painter checks all that it gives to GL.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use webgl_api::driver::{Name, Rect};

/// Triangles, from back to front.
#[derive(Default)]
pub(crate) struct Overlay {
    pub batches: Vec<Rc<OverlayBatch>>,
}

pub(crate) struct OverlayBatch {
    pub texture: Rc<OverlayTexture>,
    /// The pixels that it may cover, from the bottom left.
    pub clip: Rect,
    /// Three for each triangle.
    pub corners: Vec<OverlayVertex>,
}

/// Premultiplied sRGB. It is uploaded once for as long as each overlay has the same `Rc`.
#[derive(Clone, Default)]
pub(crate) struct OverlayTexture {
    pub size: (u32, u32),
    pub rgba: Vec<u8>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OverlayVertex {
    /// In clip space.
    pub position: [f32; 2],
    /// In the texture.
    pub place: [f32; 2],
    /// Premultiplied sRGB, which the texture is multiplied by.
    pub color: [u8; 4],
}

/// What one context has made for painting overlays.
#[derive(Default)]
pub(super) struct OverlayObjects {
    /// What the window shows, until it is given another.
    pub current: RefCell<Overlay>,
    pub program: OnceCell<Result<OverlayProgram, String>>,
    pub textures: RefCell<Vec<(Rc<OverlayTexture>, Name)>>,
    pub has_failed: Cell<bool>,
}

pub(super) struct OverlayProgram {
    pub name: Name,
    pub corners: Name,
    /// The most that `corners` has held.
    pub most_bytes: Cell<usize>,
    pub clip: u32,
}
