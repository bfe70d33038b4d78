//! `EXT_clip_control`

use super::types::ExtClipControl;
use crate::{diagnostics::one_of, gl::GLenum, recording::record};

impl ExtClipControl {
    /// Chooses the corner where clip space has its origin, and the range of its depth.
    #[doc(alias = "clipControlEXT")]
    #[track_caller]
    pub fn clip_control_ext(&self, origin: GLenum, depth: GLenum) {
        record!(self.0.gl; clip_control_ext: origin, depth);
        self.0.call("clip_control_ext", |state| {
            one_of!(origin: LOWER_LEFT_EXT | UPPER_LEFT_EXT)?;
            one_of!(depth: NEGATIVE_ONE_TO_ONE_EXT | ZERO_TO_ONE_EXT)?;
            state
                .raster
                .set(|raster| &mut raster.clip_control, [origin, depth])
        });
    }
}
