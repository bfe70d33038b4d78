//! `WEBGL_polygon_mode`

use super::types::WebglPolygonMode;
use crate::{diagnostics::one_of, gl::GLenum, recording::record};

impl WebglPolygonMode {
    /// Chooses whether triangles are filled or outlined; `face` is `FRONT_AND_BACK`.
    #[doc(alias = "polygonModeWEBGL")]
    #[track_caller]
    pub fn polygon_mode_webgl(&self, face: GLenum, mode: GLenum) {
        record!(self.0.gl; polygon_mode_webgl: face, mode);
        self.0.call("polygon_mode_webgl", |state| {
            one_of!(face: FRONT_AND_BACK)?;
            one_of!(mode: LINE_WEBGL | FILL_WEBGL)?;
            state.raster.set(|raster| &mut raster.polygon_mode, mode)
        });
    }
}
