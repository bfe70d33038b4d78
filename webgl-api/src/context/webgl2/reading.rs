//! More places to read pixels to.

use crate::{
    ArrayDataMut, Coordinate, Int, WebGl2RenderingContext,
    context::webgl1::reading::{Room, read_pixels},
    gl::GLenum,
    recording::record,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGl2RenderingContext {
    /// As `read_pixels`, from some way into the array.
    #[doc(alias = "readPixels")]
    #[track_caller]
    pub fn read_pixels_with_offset(
        &self,
        x: impl Coordinate,
        y: impl Coordinate,
        width: impl Coordinate,
        height: impl Coordinate,
        format: GLenum,
        ty: GLenum,
        mut pixels: impl ArrayDataMut,
        dst_offset: impl Int,
    ) {
        let rect = [x.whole(), y.whole(), width.whole(), height.whole()];
        let room = Room::Array(pixels.view_mut(), dst_offset.to_i64());
        self.call("read_pixels_with_offset", |state| {
            read_pixels(state, rect, format, ty, room)
        });
        self.notice_failure("read_pixels_with_offset");
    }

    /// As `read_pixels`, into the buffer that is bound to `PIXEL_PACK_BUFFER`.
    #[doc(alias = "readPixels")]
    #[track_caller]
    pub fn read_pixels_with_buffer(
        &self,
        x: impl Coordinate,
        y: impl Coordinate,
        width: impl Coordinate,
        height: impl Coordinate,
        format: GLenum,
        ty: GLenum,
        pbo_offset: impl Int,
    ) {
        record!(self; read_pixels_with_buffer: x.whole(), y.whole(), width.whole(), height.whole(), format, ty, pbo_offset);
        let rect = [x.whole(), y.whole(), width.whole(), height.whole()];
        let room = Room::Buffer(pbo_offset.to_i64());
        self.call("read_pixels_with_buffer", |state| {
            read_pixels(state, rect, format, ty, room)
        });
    }
}
