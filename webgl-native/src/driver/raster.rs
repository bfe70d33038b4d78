//! Sends GL the parts of the fixed-function state that have changed.

use glow::HasContext;
use webgl_api::driver::{ColorOutput, Raster, Rect, StencilSide};

use super::gl_driver::GlDriver;

/// A viewport or scissor box whose far corner fits a `GLint`, which drivers take for granted.
pub(super) fn corners(
    Rect {
        x,
        y,
        width,
        height,
    }: Rect,
) -> [i32; 4] {
    let length = |start: i32, length: u32| length.cast_signed().min(i32::MAX - start.max(0));
    [x, y, length(x, width), length(y, height)]
}

/// Sends one setting of the stencil test if it has changed: once, where both faces have the same.
#[inline]
fn send_stencil<T: PartialEq>(
    old: &Raster,
    new: &Raster,
    setting: impl Fn(StencilSide) -> T,
    send: impl Fn(u32, T),
) {
    match new.stencil.map(&setting) {
        both if both == old.stencil.map(&setting) => {}
        [front, back] if front == back => send(glow::FRONT_AND_BACK, front),
        [front, back] => {
            send(glow::FRONT, front);
            send(glow::BACK, back);
        }
    }
}

impl GlDriver {
    /// Sends what differs for each draw buffer.
    #[cold]
    fn send_outputs(&self, gl: &glow::Context, old: &Raster, new: &Raster) {
        for index in 0..self.capabilities.limits.max_draw_buffers {
            let output = new.output(index as usize);
            if output == old.output(index as usize) {
                continue;
            }
            let ColorOutput {
                blends,
                equations,
                factors,
                mask: [red, green, blue, alpha],
            } = output;
            let ([color_mode, alpha_mode], [source, destination, source_alpha, destination_alpha]) =
                (equations.map(u32::from), factors.map(u32::from));
            // SAFETY: draw buffers differ only where that is *Offered*, and each value is *Legal*.
            unsafe {
                match blends {
                    true => gl.enable_draw_buffer(glow::BLEND, index),
                    false => gl.disable_draw_buffer(glow::BLEND, index),
                }
                gl.blend_equation_separate_draw_buffer(index, color_mode, alpha_mode);
                gl.blend_func_separate_draw_buffer(
                    index,
                    source,
                    destination,
                    source_alpha,
                    destination_alpha,
                );
                gl.color_mask_draw_buffer(index, red, green, blue, alpha);
            }
        }
    }

    pub(super) fn send_raster(&self, gl: &glow::Context, old: &Raster, new: &Raster) {
        if old.indexed.is_some() || new.indexed.is_some() {
            self.send_outputs(gl, old, new);
            let (mut old, mut new) = (*old, *new);
            // With that done, the calls for every draw buffer must find nothing to change.
            for raster in [&mut old, &mut new] {
                raster.edit_outputs(|_, output| *output = Raster::new((0, 0)).output(0));
            }
            return self.send_raster(gl, &old, &new);
        }
        macro_rules! changed {
            ($($field:ident).+) => {
                old.$($field).+ != new.$($field).+
            };
        }
        // SAFETY: every value is passed by copy, and is *Legal*. What an extension adds leaves its
        // default only where that is *Offered*, so each function that is reached is loaded.
        unsafe {
            for (capability, is_on) in old.switches.changes(new.switches) {
                match is_on {
                    true => gl.enable(capability),
                    false => gl.disable(capability),
                }
            }
            if changed!(blend.color) {
                let [red, green, blue, alpha] = new.blend.color;
                gl.blend_color(red, green, blue, alpha);
            }
            if changed!(blend.equations) {
                gl.blend_equation_separate(new.blend.equations[0], new.blend.equations[1]);
            }
            if changed!(blend.factors) {
                let [source, destination, source_alpha, destination_alpha] = new.blend.factors;
                gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            }
            if let Some(clip_control) = self.extra.clip_control.filter(|_| changed!(clip_control)) {
                clip_control(new.clip_control[0], new.clip_control[1]);
            }
            if changed!(color_mask) {
                let [red, green, blue, alpha] = new.color_mask;
                gl.color_mask(red, green, blue, alpha);
            }
            if changed!(cull_face) {
                gl.cull_face(new.cull_face);
            }
            if changed!(depth_func) {
                gl.depth_func(new.depth_func);
            }
            if changed!(depth_mask) {
                gl.depth_mask(new.depth_mask);
            }
            if changed!(depth_range) {
                gl.depth_range(new.depth_range[0].into(), new.depth_range[1].into());
            }
            if changed!(front_face) {
                gl.front_face(new.front_face);
            }
            if changed!(line_width) {
                gl.line_width(
                    new.line_width
                        .min(self.capabilities.limits.aliased_line_width_range[1]),
                );
            }
            if changed!(polygon_mode) {
                gl.polygon_mode(glow::FRONT_AND_BACK, new.polygon_mode);
            }
            if changed!(polygon_offset) {
                let [factor, units, clamp] = new.polygon_offset;
                match self.extra.polygon_offset_clamp {
                    Some(polygon_offset_clamp) => polygon_offset_clamp(factor, units, clamp),
                    None => gl.polygon_offset(factor, units),
                }
            }
            if changed!(sample_coverage) {
                gl.sample_coverage(new.sample_coverage.0, new.sample_coverage.1);
            }
            if changed!(scissor) {
                let [x, y, width, height] = corners(new.scissor);
                gl.scissor(x, y, width, height);
            }
            if changed!(stencil) {
                send_stencil(
                    old,
                    new,
                    |it| (it.func, it.reference, it.value_mask),
                    |face, (func, reference, mask)| {
                        gl.stencil_func_separate(face, func, reference, mask)
                    },
                );
                send_stencil(
                    old,
                    new,
                    |it| it.write_mask,
                    |face, mask| gl.stencil_mask_separate(face, mask),
                );
                send_stencil(
                    old,
                    new,
                    |it| it.operations,
                    |face, [fail, depth_fail, pass]| {
                        gl.stencil_op_separate(face, fail, depth_fail, pass)
                    },
                );
            }
            if changed!(viewport) {
                let [x, y, width, height] = corners(new.viewport);
                gl.viewport(x, y, width, height);
            }
        }
    }
}
