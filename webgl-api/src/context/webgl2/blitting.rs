//! Copying between framebuffers.

use crate::{
    Int, WebGl2RenderingContext,
    context::webgl1::drawing::check_planes,
    diagnostics::{InvalidOperation, Result, ensure, int, one_of},
    driver::Blit,
    formats::Numbers,
    gl::{self, GLenum, Named},
    objects::{RenderTarget, bits},
    recording::record,
    state::{Binding, Plane, State},
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGl2RenderingContext {
    /// Copies a rectangle of the planes in `mask` from the read framebuffer to the draw framebuffer,
    /// stretching it with `filter`, or averaging its samples.
    #[doc(alias = "blitFramebuffer")]
    #[track_caller]
    pub fn blit_framebuffer(
        &self,
        src_x0: impl Int,
        src_y0: impl Int,
        src_x1: impl Int,
        src_y1: impl Int,
        dst_x0: impl Int,
        dst_y0: impl Int,
        dst_x1: impl Int,
        dst_y1: impl Int,
        mask: u32,
        filter: GLenum,
    ) {
        record!(self; blit_framebuffer: src_x0, src_y0, src_x1, src_y1, dst_x0, dst_y0, dst_x1,
            dst_y1, mask, filter);
        let from = [
            src_x0.to_i64(),
            src_y0.to_i64(),
            src_x1.to_i64(),
            src_y1.to_i64(),
        ];
        let to = [
            dst_x0.to_i64(),
            dst_y0.to_i64(),
            dst_x1.to_i64(),
            dst_y1.to_i64(),
        ];
        self.call("blit_framebuffer", |state| {
            blit(state, [from, to], mask, filter)
        });
    }
}

fn corners([x0, y0, x1, y1]: [i64; 4]) -> Result<[i32; 4]> {
    let corners = [
        int("x0", x0)?,
        int("y0", y0)?,
        int("x1", x1)?,
        int("y1", y1)?,
    ];
    int("the width", (x1 - x0).abs())?;
    int("the height", (y1 - y0).abs())?;
    Ok(corners)
}

fn blit(state: &mut State, [from, to]: [[i64; 4]; 2], mask: u32, filter: GLenum) -> Result {
    one_of!(filter: NEAREST | LINEAR)?;
    check_planes(mask)?;
    let (device, from, to) = (&state.device, corners(from)?, corners(to)?);
    ensure!(
        filter == gl::NEAREST || mask & !gl::COLOR_BUFFER_BIT == 0,
        InvalidOperation::BlitFilter
    );
    let source = state.targets.complete(device, Binding::Read)?;
    state.targets.check(device)?;
    let target = *state.targets.checked();
    ensure!(target.samples == 0, InvalidOperation::BlitToMultisampled);
    ensure!(
        source.samples == 0 || from == to,
        InvalidOperation::BlitRectangles
    );
    let mut copied = 0;
    if mask & gl::COLOR_BUFFER_BIT != 0 && target.draw_buffers != 0 {
        check_colors(state, &source, &target, filter)?;
        copied |= gl::COLOR_BUFFER_BIT;
    }
    for (plane, point, noun) in [
        (gl::DEPTH_BUFFER_BIT, gl::DEPTH_ATTACHMENT, "depth"),
        (gl::STENCIL_BUFFER_BIT, gl::STENCIL_ATTACHMENT, "stencil"),
    ] {
        if let Some(written) = state
            .targets
            .plane(Binding::Draw, point)
            .filter(|_| mask & plane != 0)
        {
            let read = state
                .targets
                .plane(Binding::Read, point)
                .ok_or(InvalidOperation::BlitSource(noun))?;
            check_pair(
                read,
                written,
                read.format == written.format,
                "depth and stencil need the same format",
            )?;
            copied |= plane;
        }
    }
    if copied != 0 {
        let sizes = [source.size, target.size];
        let source = state.targets.prepare(device, Binding::Read);
        state.targets.note_drawn();
        state.targets.sync(device);
        state.raster.sync(device, &target, true);
        device.driver().blit_framebuffer(Blit {
            source,
            from,
            to,
            sizes,
            mask: copied,
            filter,
        });
    }
    Ok(())
}

fn check_colors(
    state: &State,
    source: &RenderTarget,
    target: &RenderTarget,
    filter: GLenum,
) -> Result {
    let read = state
        .targets
        .read_plane()
        .ok_or(InvalidOperation::BlitSource("colour"))?;
    let numbers = read.format.channels.encoding.numbers();
    ensure!(
        filter == gl::NEAREST || numbers == Numbers::Float,
        InvalidOperation::BlitFilter
    );
    let plane = |index| {
        state
            .targets
            .plane(Binding::Draw, gl::COLOR_ATTACHMENT0 + index)
    };
    bits(target.draw_buffers)
        .filter_map(plane)
        .try_for_each(|written| match source.samples {
            0 => {
                let is_alike = written.format.channels.encoding.numbers() == numbers;
                check_pair(
                    read,
                    written,
                    is_alike,
                    "integers are copied only to integers of the same sign",
                )
            }
            _ => check_pair(
                read,
                written,
                read.format == written.format,
                "samples are averaged only into the same format",
            ),
        })
}

fn check_pair(read: Plane, written: Plane, rule_holds: bool, rule: &'static str) -> Result {
    let (from, to) = (Named(read.format.sized), Named(written.format.sized));
    ensure!(rule_holds, InvalidOperation::BlitFormats { from, to, rule });
    ensure!(read.image != written.image, InvalidOperation::CopyFeedback);
    Ok(())
}
