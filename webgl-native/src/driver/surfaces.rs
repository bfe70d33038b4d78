//! The objects that the driver itself draws to.

use std::cell::{Cell, OnceCell};

use glow::{HasContext, NativeFramebuffer};
use webgl_api::{
    ColorSpace,
    driver::{Name, Rect, StorageFormat, TextureImage},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Storage {
    pub format: &'static StorageFormat,
    pub size: (u32, u32),
}

/// A texture, and a framebuffer that has only that attached.
pub(super) struct Picture {
    pub framebuffer: NativeFramebuffer,
    pub texture: Name,
    pub storage: Cell<Option<Storage>>,
}

impl Picture {
    pub fn image(&self) -> TextureImage {
        TextureImage {
            texture: self.texture,
            face: glow::TEXTURE_2D,
            level: 0,
            layer: 0,
        }
    }
}

/// The driver's own framebuffers.
pub(super) struct Surfaces {
    /// What the user draws to: `multisampled` or else `plain`'s texture, and `depth_stencil`.
    pub drawn: NativeFramebuffer,
    pub samples: Cell<u32>,
    pub multisampled: Name,
    pub depth_stencil: Name,
    /// The drawing buffer's colour with one sample per pixel, which is what can be read.
    pub plain: Picture,
    /// The last composited picture, which a window can show again at any time.
    pub shown: Picture,
    pub shown_color_space: Cell<ColorSpace>,
    /// For clearing new images.
    pub scratch: NativeFramebuffer,
}

impl Surfaces {
    /// # Safety
    /// The context must be current.
    pub unsafe fn new(gl: &glow::Context) -> Result<Self, String> {
        // SAFETY: the caller's promise, which is all that making names needs.
        unsafe {
            let picture = || -> Result<_, String> {
                Ok(Picture {
                    framebuffer: gl.create_framebuffer()?,
                    texture: gl.create_texture()?.0,
                    storage: Cell::new(None),
                })
            };
            Ok(Self {
                drawn: gl.create_framebuffer()?,
                samples: Cell::new(0),
                multisampled: gl.create_renderbuffer()?.0,
                depth_stencil: gl.create_renderbuffer()?.0,
                plain: picture()?,
                shown: picture()?,
                shown_color_space: Cell::default(),
                scratch: gl.create_framebuffer()?,
            })
        }
    }
}

/// What draws [`Surfaces::shown`] into a window.
pub(super) struct Presenter {
    pub program: Name,
    pub corners: Name,
    pub to_srgb: u32,
    pub flags: u32,
}

/// Spare storage for the column and the row beside the scissor box.
#[derive(Default)]
pub(super) struct ScissorGuard {
    /// The drawing buffer, while it is whole and multisampled.
    pub guarded: Cell<Option<Storage>>,
    /// For the column and then the row: colour, and then depth and stencil.
    pub spares: OnceCell<[[Name; 2]; 2]>,
    /// Whether the spares have storage to match the drawing buffer.
    pub spares_fit: Cell<bool>,
    /// The box whose neighbours the spares now hold.
    pub saved: Cell<Option<Rect>>,
}
