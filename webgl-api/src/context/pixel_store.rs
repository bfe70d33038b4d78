//! The settings that say how pixels are packed and unpacked.

use super::{State, WebGlRenderingContext};
use crate::{
    ColorSpace, Int,
    diagnostics::{InvalidValue, Result, ensure, one_of},
    gl::{self, GLenum},
};

impl WebGlRenderingContext {
    /// Sets how pixels are read from and written to the caller's memory: `UNPACK_FLIP_Y_WEBGL`,
    /// `UNPACK_PREMULTIPLY_ALPHA_WEBGL`, `UNPACK_COLORSPACE_CONVERSION_WEBGL`, or for arrays alone,
    /// `UNPACK_ALIGNMENT` and `PACK_ALIGNMENT`.
    #[doc(alias = "pixelStorei")]
    #[track_caller]
    pub fn pixel_storei(&self, pname: GLenum, param: impl Int) {
        self.call("pixel_storei", |state| {
            state.pixel_storei(pname, param.to_i64())
        });
    }

    /// The colour space that pictures are converted to as they are uploaded.
    #[doc(alias = "unpackColorSpace")]
    pub fn unpack_color_space(&self) -> ColorSpace {
        self.peek(|state| state.pixel_store.color_space)
    }

    /// Chooses the colour space that pictures are converted to.
    #[track_caller]
    pub fn set_unpack_color_space(&self, color_space: ColorSpace) {
        self.call("set_unpack_color_space", |state| {
            state.pixel_store.color_space = color_space;
            Ok(())
        });
    }
}

impl State {
    fn pixel_storei(&mut self, pname: GLenum, value: i64) -> Result {
        one_of!(pname: UNPACK_FLIP_Y_WEBGL | UNPACK_PREMULTIPLY_ALPHA_WEBGL
            | UNPACK_COLORSPACE_CONVERSION_WEBGL | UNPACK_ALIGNMENT | PACK_ALIGNMENT)?;
        let alignment = match value {
            1 | 2 | 4 | 8 => Ok(value as u32),
            _ => Err(InvalidValue::Choice {
                argument: "param",
                value,
                expected: "1, 2, 4 or 8",
            }),
        };
        let store = &mut self.pixel_store;
        match pname {
            gl::UNPACK_FLIP_Y_WEBGL => store.flip_y = value != 0,
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => store.premultiply_alpha = value != 0,
            gl::UNPACK_ALIGNMENT => store.unpack_alignment = alignment?,
            gl::PACK_ALIGNMENT => store.pack_alignment = alignment?,
            _ => {
                let expected = "BROWSER_DEFAULT_WEBGL or NONE";
                ensure!(
                    value == gl::BROWSER_DEFAULT_WEBGL.into() || value == gl::NONE.into(),
                    InvalidValue::Choice {
                        argument: "param",
                        value,
                        expected
                    }
                );
                store.colorspace_conversion = value as GLenum;
            }
        }
        Ok(())
    }
}
