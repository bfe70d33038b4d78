//! `EXT_polygon_offset_clamp`

use super::types::ExtPolygonOffsetClamp;
use crate::{Float, recording::record};

impl ExtPolygonOffsetClamp {
    /// As `polygon_offset`, with a limit on the offset; 0 is no limit.
    #[doc(alias = "polygonOffsetClampEXT")]
    #[track_caller]
    pub fn polygon_offset_clamp_ext(
        &self,
        factor: impl Float,
        units: impl Float,
        clamp: impl Float,
    ) {
        record!(self.0.gl; polygon_offset_clamp_ext: factor.narrow(), units.narrow(),
            clamp.narrow());
        let offset = [factor.narrow(), units.narrow(), clamp.narrow()];
        self.0.call("polygon_offset_clamp_ext", |state| {
            state
                .raster
                .set(|raster| &mut raster.polygon_offset, offset)
        });
    }
}
