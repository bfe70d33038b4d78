//! For a scissor test that leaks into the column left of its box and the row below it.
//!
//! Those are copied aside while the box is in force, and copied back when it no longer is. Reading
//! the drawing buffer turns the scissor test off first, and so sees them restored.

use std::iter::zip;

use glow::{HasContext, NativeFramebuffer, NativeProgram, NativeTexture, PixelPackData};
use webgl_api::{
    driver::{Drawing, Failure, FramebufferTarget, Image, Name, Raster, Rect, ResourceKind},
    gl,
    glsl::Dialect,
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    link,
    quirks::Quirk,
    surfaces::Storage,
};

/// The trial draws one white triangle over all of a square with this side.
const SIDE: u32 = 4;
const SHADERS: [&str; 2] = [
    "void main() { gl_Position = vec4(ivec2(gl_VertexID % 2, gl_VertexID / 2) * 4 - 1, 0, 1); }",
    "out lowp vec4 color; void main() { color = vec4(1); }",
];
const BOX: Rect = Rect {
    x: 2,
    y: 2,
    width: 1,
    height: 1,
};

impl GlDriver {
    pub(in crate::driver) fn copies_samples(&self) -> bool {
        self.capabilities.samples > 0
            && (self.lists("GL_OES_copy_image") || self.lists("GL_ARB_copy_image"))
    }

    /// The trial: draws through a small box, and looks at the pixels left of it and below it.
    pub(in crate::driver) fn scissor_leaks(&self) -> Outcome<bool> {
        let mut made = Vec::new();
        let pixels = self
            .draw_through_box(|kind| self.create(kind).inspect(|&name| made.push((kind, name))));
        for (kind, name) in made {
            self.delete(kind, name);
        }
        let (pixels, x, y) = (pixels?, BOX.x as usize, BOX.y as usize);
        Ok([pixels[y][x - 1], pixels[y - 1][x]] != [0; 2])
    }

    fn draw_through_box(
        &self,
        mut create: impl FnMut(ResourceKind) -> Outcome<Name>,
    ) -> Outcome<[[u32; SIDE as usize]; SIDE as usize]> {
        let (gl, size, side) = (&self.functions, (SIDE, SIDE), SIDE.cast_signed());
        let mut target = |samples| -> Outcome<_> {
            let color = create(ResourceKind::Renderbuffer)?;
            self.allocate_renderbuffer(color, glow::RGBA8, samples, size)?;
            let framebuffer = NativeFramebuffer(create(ResourceKind::Framebuffer)?);
            self.assemble(
                framebuffer,
                &[(glow::COLOR_ATTACHMENT0, Image::Renderbuffer(color))],
            )?;
            Ok(framebuffer)
        };
        let (drawn, resolved) = (target(self.capabilities.samples)?, target(0)?);

        let program = create(ResourceKind::Program)?;
        let version = if self.dialect() == Dialect::Core330 {
            "330"
        } else {
            "300 es"
        };
        let [vertex, fragment] = SHADERS.map(|body| format!("#version {version}\n{body}"));
        // SAFETY: the program is new, and these are its shaders.
        let linked = unsafe {
            let shaders = link::attach_shaders(gl, program, [&vertex, &fragment]);
            gl.link_program(NativeProgram(program));
            link::finish_link(gl, program, shaders)
        };
        linked.map_err(|_| Failure::Refused(gl::INVALID_OPERATION))?;

        let (users_program, arrays) = (self.bound.program.get(), self.bound.enabled_arrays.get());
        let plain = Raster::new(size);
        let scissored = Raster {
            switches: plain.switches.with(gl::SCISSOR_TEST, true),
            scissor: BOX,
            ..plain
        };
        self.use_program(program);
        self.enable_attribute_arrays(0);
        self.with_framebuffer(gl, Some(drawn), || {
            self.clear_whole(gl::COLOR_BUFFER_BIT);
            self.with_raster(|_| scissored, || self.draw_arrays(gl::TRIANGLES, 0, 3, 1));
        });
        self.enable_attribute_arrays(arrays);
        self.bind_program(gl, users_program);

        let (whole, mut pixels) = ([0, 0, side, side], [[0; SIDE as usize]; SIDE as usize]);
        self.blit_between(gl, [(drawn, whole), (resolved, whole)], glow::NEAREST);
        let room = PixelPackData::Slice(Some(bytemuck::bytes_of_mut(&mut pixels)));
        // SAFETY: there is room for the whole square, whose rows no alignment pads.
        self.with_framebuffer(gl, Some(resolved), || unsafe {
            gl.read_pixels(0, 0, side, side, glow::RGBA, glow::UNSIGNED_BYTE, room)
        });
        Ok(pixels)
    }

    /// Forgets what was saved, and takes up a new drawing buffer if that is multisampled.
    pub(in crate::driver) fn guard_drawing_buffer(&self, multisampled: Option<Storage>) {
        let guard = &self.scissor_guard;
        guard.guarded.set(multisampled);
        guard.spares_fit.set(false);
        guard.saved.set(None);
        self.guard_scissor();
    }

    /// To be called whenever the framebuffer or the scissor box may have changed.
    pub(in crate::driver) fn guard_scissor(&self) {
        let guard = &self.scissor_guard;
        let Some(storage) = guard.guarded.get() else {
            return;
        };
        let wanted = self
            .box_with_neighbours(storage.size)
            .filter(|_| self.has(Quirk::ScissorLeak) && self.have_spares(storage));
        let saved = guard.saved.replace(wanted);
        if saved != wanted {
            // Without this, zink loses pixels inside the box when it copies.
            self.flush();
            saved.inspect(|&scissor| self.copy_neighbours(storage.size, scissor, false));
            wanted.inspect(|&scissor| self.copy_neighbours(storage.size, scissor, true));
        }
    }

    /// The box that is in force on the drawing buffer, if it has pixels left of it or below it.
    fn box_with_neighbours(&self, size: (u32, u32)) -> Option<Rect> {
        let raster = self.bound.raster.borrow();
        let is_in_force = raster.switches.get(gl::SCISSOR_TEST)
            && self.bound.framebuffer.get() == FramebufferTarget::DrawingBuffer;
        let scissor = is_in_force.then(|| raster.scissor.clipped(size))??;
        (scissor.x > 0 || scissor.y > 0).then_some(scissor)
    }

    fn have_spares(&self, storage: Storage) -> bool {
        let fit = &self.scissor_guard.spares_fit;
        if !fit.get() {
            let outcome = self.allocate_spares(storage);
            fit.set(outcome.inspect_err(|&it| self.report_later(it)).is_ok());
        }
        fit.get()
    }

    fn allocate_spares(&self, Storage { format, size }: Storage) -> Outcome {
        let (spares, spare) = (&self.scissor_guard.spares, || {
            self.create(ResourceKind::Renderbuffer)
        });
        let spares = match spares.get() {
            Some(spares) => spares,
            None => {
                let new = [[spare()?, spare()?], [spare()?, spare()?]];
                spares.get_or_init(|| new)
            }
        };
        let formats = [self.native_format(format).internal, glow::DEPTH24_STENCIL8];
        for (&spares, size) in zip(spares, [(1, size.1), (size.0, 1)]) {
            for (spare, format) in zip(spares, formats) {
                self.allocate_renderbuffer(spare, format, self.surfaces.samples.get(), size)?;
            }
        }
        Ok(())
    }

    fn copy_neighbours(
        &self,
        size: (u32, u32),
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
        to_spares: bool,
    ) {
        let (gl, Some(&spares)) = (&self.functions, self.scissor_guard.spares.get()) else {
            return;
        };
        // Each takes in the corner between them.
        let column = Rect {
            x: x - 1,
            y: y - 1,
            width: 1,
            height: height + 1,
        };
        let row = Rect {
            x: x - 1,
            y: y - 1,
            width: width + 1,
            height: 1,
        };
        for (strip, spares) in zip([column, row], spares) {
            let Some(strip) = strip.clipped(size) else {
                continue;
            };
            for (plane, spare) in zip(self.multisampled_planes(), spares) {
                let (plane, spare) = (
                    (NativeTexture(plane), strip.x, strip.y),
                    (NativeTexture(spare), 0, 0),
                );
                let (from, to) = if to_spares {
                    (plane, spare)
                } else {
                    (spare, plane)
                };
                let (kind, width, height) = (
                    glow::RENDERBUFFER,
                    strip.width.cast_signed(),
                    strip.height.cast_signed(),
                );
                // SAFETY: the quirk is on only where the driver has the function. The strip is
                // clipped to the drawing buffer, and the spares fit that. glow calls their names
                // textures, whatever the target is.
                unsafe {
                    gl.copy_image_sub_data(
                        from.0, kind, 0, from.1, from.2, 0, to.0, kind, 0, to.1, to.2, 0, width,
                        height, 1,
                    )
                }
            }
        }
    }
}
