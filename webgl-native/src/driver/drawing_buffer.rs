//! The canvas's own framebuffer, which is the same in a window and off screen.

use glow::{HasContext, NativeFramebuffer};
use webgl_api::{
    ColorSpace,
    driver::{
        DrawingBuffer, Failure, FramebufferTarget, Image, Name, Raster, Rect, StorageFormat,
        TextureParameter, TextureTarget, Textures,
    },
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    images::signed,
    surfaces::{Picture, Storage},
};

impl GlDriver {
    fn has_depth_stencil(&self) -> bool {
        self.attributes.depth || self.attributes.stencil
    }

    /// The renderbuffers of a multisampled drawing buffer: colour, and any depth and stencil.
    pub(super) fn multisampled_planes(&self) -> impl Iterator<Item = Name> {
        let depth_stencil = self
            .has_depth_stencil()
            .then_some(self.surfaces.depth_stencil);
        std::iter::once(self.surfaces.multisampled).chain(depth_stencil)
    }

    fn allocate_picture(&self, picture: &Picture, storage: Storage) -> Outcome {
        picture.storage.set(None);
        self.allocate_image(picture.image(), storage.format, storage.size.into())?;
        let modes = [
            (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
            (gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE),
            (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE),
        ];
        for (name, value) in modes {
            self.tex_parameter(
                picture.texture,
                TextureTarget::Texture2d,
                TextureParameter::Mode(name, value),
            );
        }
        self.assemble(
            picture.framebuffer,
            &[(glow::COLOR_ATTACHMENT0, Image::Texture(picture.image()))],
        )?;
        picture.storage.set(Some(storage));
        Ok(())
    }

    pub(super) fn assemble(
        &self,
        framebuffer: NativeFramebuffer,
        attachments: &[(u32, Image)],
    ) -> Outcome {
        let gl = &self.functions;
        let complete = self.with_framebuffer(gl, Some(framebuffer), || {
            self.attach_all(gl, attachments, 1)
        });
        complete.then_some(()).ok_or(Failure::OutOfMemory)
    }

    /// Copies part of the drawing buffer to a picture, averaging its samples.
    fn blit(&self, gl: &glow::Context, to: &Picture, rect: Rect) {
        let (width, height) = signed((rect.width, rect.height));
        let corners = [rect.x, rect.y, rect.x + width, rect.y + height];
        self.blit_between(
            gl,
            [(self.surfaces.drawn, corners), (to.framebuffer, corners)],
            glow::NEAREST,
        );
    }

    /// Copies colour between two framebuffers, each with its left, bottom, right and top.
    pub(super) fn blit_between(
        &self,
        gl: &glow::Context,
        [(from, [x0, y0, x1, y1]), (to, [u0, v0, u1, v1])]: [(NativeFramebuffer, [i32; 4]); 2],
        filter: u32,
    ) {
        let unscissored = |user: Raster| Raster {
            switches: user.switches.with(gl::SCISSOR_TEST, false),
            ..user
        };
        self.with_framebuffer(gl, Some(from), || {
            // SAFETY: only a multisampled drawing buffer and workarounds that need GL ES 3 lead
            // here, so the function is loaded. GL clips the rectangles, and no memory of ours is
            // passed.
            self.with_raster(unscissored, || unsafe {
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(to));
                let mask = glow::COLOR_BUFFER_BIT;
                gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, filter);
            });
        });
    }

    /// Runs `read` with `rect` of the bound framebuffer readable, which a multisampled one is not.
    pub(super) fn reading(&self, gl: &glow::Context, rect: Rect, read: impl FnOnce()) {
        if self.bound.framebuffer.get() != FramebufferTarget::DrawingBuffer
            || self.surfaces.samples.get() == 0
        {
            return read();
        }
        self.blit(gl, &self.surfaces.plain, rect);
        self.with_framebuffer(gl, Some(self.surfaces.plain.framebuffer), read);
    }
}

impl DrawingBuffer for GlDriver {
    fn allocate_drawing_buffer(
        &self,
        format: &'static StorageFormat,
        size: (u32, u32),
        samples: u32,
    ) -> Outcome {
        let surfaces = &self.surfaces;
        let had_samples = surfaces.samples.replace(samples) > 0;
        self.guard_drawing_buffer(None);
        if had_samples && samples == 0 {
            // Their memory is needed for the planes that take their place.
            let color = self.native_format(format).internal;
            self.allocate_renderbuffer(surfaces.multisampled, color, 0, (1, 1))?;
            self.allocate_renderbuffer(surfaces.depth_stencil, glow::DEPTH24_STENCIL8, 0, (1, 1))?;
        }
        self.allocate_picture(&surfaces.plain, Storage { format, size })?;
        let mut attachments = vec![(
            glow::COLOR_ATTACHMENT0,
            Image::Texture(surfaces.plain.image()),
        )];
        if samples > 0 {
            self.allocate_renderbuffer(
                surfaces.multisampled,
                self.native_format(format).internal,
                samples,
                size,
            )?;
            attachments[0].1 = Image::Renderbuffer(surfaces.multisampled);
        }
        // Every driver has the packed format; not all have either half alone.
        if self.has_depth_stencil() {
            self.allocate_renderbuffer(
                surfaces.depth_stencil,
                glow::DEPTH24_STENCIL8,
                samples,
                size,
            )?;
            attachments.push((
                gl::DEPTH_STENCIL_ATTACHMENT,
                Image::Renderbuffer(surfaces.depth_stencil),
            ));
        }
        self.assemble(surfaces.drawn, &attachments)?;
        self.guard_drawing_buffer((samples > 0).then_some(Storage { format, size }));
        Ok(())
    }

    fn composite(&self, color_space: ColorSpace) -> Outcome {
        let (gl, shown) = (&self.functions, &self.surfaces.shown);
        let storage = self
            .surfaces
            .plain
            .storage
            .get()
            .ok_or(Failure::OutOfMemory)?;
        let is_new = shown.storage.get() != Some(storage);
        if is_new {
            self.allocate_picture(shown, storage)?;
        }
        self.surfaces.shown_color_space.set(color_space);
        self.guest.get().inspect(|guest| guest.is_behind.set(true));
        let whole = Rect::of_size(storage.size);
        if self.dialect() == Dialect::Es100 {
            let format = storage.format;
            let copy = |_: &Self| {
                self.with_framebuffer(gl, Some(self.surfaces.drawn), || {
                    self.copy_tex_sub_image(shown.image(), format, (0, 0), whole, format.channels)
                })
            };
            if is_new {
                return copy(self).inspect_err(|_| shown.storage.set(None));
            }
            self.rewriting(copy);
        } else {
            self.blit(gl, shown, whole);
        }
        Ok(())
    }

    fn initialize_drawing_buffer(&self, mask: u32) {
        let gl = &self.functions;
        self.with_framebuffer(gl, Some(self.surfaces.drawn), || self.clear_whole(mask));
    }
}
