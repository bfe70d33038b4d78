//! The settings that say how pixels are packed and unpacked.

use crate::{ColorSpace, Int, WebGlRenderingContext, gl::GLenum, recording::record};

impl WebGlRenderingContext {
    /// Sets how pixels are read from and written to the caller's memory: `UNPACK_FLIP_Y_WEBGL`,
    /// `UNPACK_PREMULTIPLY_ALPHA_WEBGL`, `UNPACK_COLORSPACE_CONVERSION_WEBGL`, or for arrays alone,
    /// `UNPACK_ALIGNMENT` and `PACK_ALIGNMENT`. WebGL 2 adds row lengths and skips, which
    /// choose a part of a larger image.
    #[doc(alias = "pixelStorei")]
    #[track_caller]
    pub fn pixel_storei(&self, pname: GLenum, param: impl Int) {
        record!(self; pixel_storei: pname, param);
        self.call("pixel_storei", |state| {
            state.pixel_store.set(&state.device, pname, param.to_i64())
        });
    }

    /// The colour space that pictures are converted to as they are uploaded.
    #[doc(alias = "unpackColorSpace")]
    pub fn unpack_color_space(&self) -> ColorSpace {
        self.peek(|state| state.pixel_store.color_space())
    }

    /// Chooses the colour space that pictures are converted to.
    #[track_caller]
    pub fn set_unpack_color_space(&self, color_space: ColorSpace) {
        record!(self; set_unpack_color_space: color_space);
        self.call("set_unpack_color_space", |state| {
            state.pixel_store.set_color_space(color_space);
            Ok(())
        });
    }
}
