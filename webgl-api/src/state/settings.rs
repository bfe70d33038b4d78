//! The settings that no draw depends on: how pixels are packed and unpacked, and the hints.

use super::Device;
use crate::{
    Alpha, ColorSpace,
    diagnostics::{InvalidValue, Result, ensure, one_of},
    formats::Packing,
    gl::{self, GLenum},
    pixels::Layout,
    registry::ExtensionId,
};

/// The settings of `pixel_storei`. Both alignments are 1, 2, 4 or 8, which layouts rely on.
#[derive(Clone, Copy)]
pub(crate) struct PixelStore {
    pack_alignment: u32,
    unpack_alignment: u32,
    flip_y: bool,
    premultiply_alpha: bool,
    converts_colors: bool,
    color_space: ColorSpace,
}

impl Default for PixelStore {
    fn default() -> Self {
        Self {
            pack_alignment: 4,
            unpack_alignment: 4,
            flip_y: false,
            premultiply_alpha: false,
            converts_colors: true,
            color_space: ColorSpace::Srgb,
        }
    }
}

impl PixelStore {
    pub fn set(&mut self, pname: GLenum, value: i64) -> Result {
        one_of!(pname: UNPACK_FLIP_Y_WEBGL | UNPACK_PREMULTIPLY_ALPHA_WEBGL
            | UNPACK_COLORSPACE_CONVERSION_WEBGL | UNPACK_ALIGNMENT | PACK_ALIGNMENT)?;
        let not_one_of = |expected| InvalidValue::Choice {
            argument: "param",
            value,
            expected,
        };
        let alignment = match value {
            1 | 2 | 4 | 8 => Ok(value as u32),
            _ => Err(not_one_of("1, 2, 4 or 8")),
        };
        match pname {
            gl::UNPACK_FLIP_Y_WEBGL => self.flip_y = value != 0,
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => self.premultiply_alpha = value != 0,
            gl::UNPACK_ALIGNMENT => self.unpack_alignment = alignment?,
            gl::PACK_ALIGNMENT => self.pack_alignment = alignment?,
            _ => {
                let converts = value == gl::BROWSER_DEFAULT_WEBGL.into();
                ensure!(
                    converts || value == gl::NONE.into(),
                    not_one_of("BROWSER_DEFAULT_WEBGL or NONE")
                );
                self.converts_colors = converts;
            }
        }
        Ok(())
    }

    /// The value of one of the settings that [`Self::set`] takes.
    pub fn get(&self, pname: GLenum) -> Option<crate::Parameter> {
        Some(match pname {
            gl::PACK_ALIGNMENT => self.pack_alignment.into(),
            gl::UNPACK_ALIGNMENT => self.unpack_alignment.into(),
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL if self.converts_colors => {
                gl::BROWSER_DEFAULT_WEBGL.into()
            }
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL => gl::NONE.into(),
            gl::UNPACK_FLIP_Y_WEBGL => self.flip_y.into(),
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => self.premultiply_alpha.into(),
            _ => return None,
        })
    }

    /// How pixels that are read lie in the caller's array.
    pub fn pack_layout(&self, packing: &'static Packing, size: (u32, u32)) -> Layout {
        let alignment = self.pack_alignment;
        Layout {
            packing,
            size,
            alignment,
        }
    }

    /// How pixels that are uploaded lie in the caller's array.
    pub fn unpack_layout(&self, packing: &'static Packing, size: (u32, u32)) -> Layout {
        let alignment = self.unpack_alignment;
        Layout {
            packing,
            size,
            alignment,
        }
    }

    pub fn flips(&self) -> bool {
        self.flip_y
    }

    /// What uploaded pixels are to have.
    pub fn alpha(&self) -> Alpha {
        Alpha::premultiplied_if(self.premultiply_alpha)
    }

    /// Whether pictures are converted to [`Self::color_space`].
    pub fn converts_colors(&self) -> bool {
        self.converts_colors
    }

    pub fn color_space(&self) -> ColorSpace {
        self.color_space
    }

    pub fn set_color_space(&mut self, color_space: ColorSpace) {
        self.color_space = color_space;
    }
}

/// The settings of `hint`.
pub(crate) struct Hints {
    mipmap: GLenum,
    derivative: GLenum,
}

impl Default for Hints {
    fn default() -> Self {
        Self {
            mipmap: gl::DONT_CARE,
            derivative: gl::DONT_CARE,
        }
    }
}

impl Hints {
    pub fn set(&mut self, device: &Device, target: GLenum, mode: GLenum) -> Result {
        one_of!(mode: DONT_CARE | FASTEST | NICEST)?;
        if target == gl::FRAGMENT_SHADER_DERIVATIVE_HINT_OES {
            device.require(ExtensionId::OesStandardDerivatives, "target", target)?;
            self.derivative = mode;
        } else {
            one_of!(target: GENERATE_MIPMAP_HINT)?;
            self.mipmap = mode;
        }
        device.driver().hint(target, mode);
        Ok(())
    }

    pub fn get(&self, target: GLenum) -> Option<GLenum> {
        match target {
            gl::GENERATE_MIPMAP_HINT => Some(self.mipmap),
            gl::FRAGMENT_SHADER_DERIVATIVE_HINT_OES => Some(self.derivative),
            _ => None,
        }
    }
}
