//! Renderbuffers, framebuffers, and reading from them.

use glow::{HasContext, PixelPackData};
use webgl_api::{
    Extent,
    driver::{
        Blit, BufferClear, BufferPixels, Channels, ClearValues, Drawing, Failure,
        FramebufferTarget, Framebuffers, Image, Layout, Limits, Name, Numbers, PixelsMut, Raster,
        Rect, ResourceKind, StorageFormat, TextureTarget, Vector,
    },
    extensions::ExtensionId,
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    images::signed,
    mirror::changes,
    quirks::Quirk,
};

const ALL_PLANES: u32 = glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT;

impl GlDriver {
    /// The framebuffer that the mirror names.
    pub(super) fn bound_framebuffer(&self) -> Name {
        self.framebuffer_of(self.bound.framebuffer.get())
    }

    pub(super) fn framebuffer_of(&self, target: FramebufferTarget) -> Name {
        match target {
            FramebufferTarget::DrawingBuffer => self.surfaces.drawn.0,
            FramebufferTarget::Shown => self.surfaces.shown.framebuffer.0,
            FramebufferTarget::Object(name) => name,
        }
    }

    pub(super) fn restore_framebuffer(&self) {
        let (gl, name) = (&self.functions, self.bound_framebuffer());
        self.settle_work();
        // SAFETY: the mirror names one of our own framebuffers, or by *Live* one of the user's:
        // `forget` unbinds each before it is deleted.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(glow::NativeFramebuffer(name))) }
    }

    /// Binds a framebuffer while `work` runs; `None` is the window's.
    pub(super) fn with_framebuffer<T>(
        &self,
        gl: &glow::Context,
        framebuffer: Option<glow::NativeFramebuffer>,
        work: impl FnOnce() -> T,
    ) -> T {
        self.settle_work();
        // SAFETY: each caller gives one that is *Live*, one of our own, or the window's.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer) };
        let result = work();
        self.restore_framebuffer();
        result
    }

    /// Gives the bound framebuffer exactly these attachments, and says whether it is complete.
    pub(super) fn attach_all(
        &self,
        gl: &glow::Context,
        attachments: &[(u32, Image)],
        draw_buffers: u32,
    ) -> bool {
        self.srgb_framebuffers.borrow_mut().clear();
        let colors = self.capabilities.limits.max_draw_buffers;
        let points = (glow::COLOR_ATTACHMENT0..)
            .take(colors as usize)
            .chain([glow::DEPTH_ATTACHMENT, glow::STENCIL_ATTACHMENT]);
        for point in points {
            // GL ES 2 has no point for both depth and stencil.
            let covers = |at| {
                at == point || at == gl::DEPTH_STENCIL_ATTACHMENT && point >= glow::DEPTH_ATTACHMENT
            };
            let image = attachments
                .iter()
                .find(|(at, _)| covers(*at))
                .map(|(_, image)| *image);
            let renderbuffer = |name: Option<Name>| {
                self.detach_texture(point);
                // SAFETY: by *Live* this is a renderbuffer, and the point is within the driver's
                // limit.
                unsafe {
                    gl.framebuffer_renderbuffer(
                        glow::FRAMEBUFFER,
                        point,
                        glow::RENDERBUFFER,
                        name.map(glow::NativeRenderbuffer),
                    )
                }
            };
            match image {
                Some(Image::Texture(image)) => {
                    let (texture, level) = (
                        Some(glow::NativeTexture(image.texture)),
                        image.level.cast_signed(),
                    );
                    // SAFETY: by *Live* the texture has this face, and by *Legal* and *Offered* it
                    // can have this level and layer attached.
                    unsafe {
                        let (target, layer) = (glow::FRAMEBUFFER, image.layer.cast_signed());
                        match TextureTarget::of_face(image.face).has_layers() {
                            false => {
                                gl.framebuffer_texture_2d(target, point, image.face, texture, level)
                            }
                            true => {
                                gl.framebuffer_texture_layer(target, point, texture, level, layer)
                            }
                        }
                    }
                }
                Some(Image::Renderbuffer(name)) => renderbuffer(Some(name)),
                None => renderbuffer(None),
            }
        }
        let buffers: [u32; Limits::DRAW_BUFFERS] = std::array::from_fn(|index| {
            if draw_buffers >> index & 1 != 0 {
                glow::COLOR_ATTACHMENT0 + index as u32
            } else {
                glow::NONE
            }
        });
        let has_color = attachments
            .iter()
            .any(|(at, _)| *at == glow::COLOR_ATTACHMENT0);
        // SAFETY: `glDrawBuffers` is loaded wherever its extension is offered, and glow passes the
        // slice's own length. `glReadBuffer` is in every desktop GL.
        unsafe {
            if self.offers(ExtensionId::WebglDrawBuffers) {
                gl.draw_buffers(&buffers[..draw_buffers.max(1).ilog2() as usize + 1]);
            }
            // Before 4.1, desktop GL finds a framebuffer incomplete if its read buffer is missing.
            if self.dialect() == Dialect::Core330 {
                gl.read_buffer(if has_color {
                    glow::COLOR_ATTACHMENT0
                } else {
                    glow::NONE
                });
            }
            gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE
        }
    }

    /// Sets the fixed-function state while `work` runs.
    pub(super) fn with_raster(&self, raster: impl FnOnce(Raster) -> Raster, work: impl FnOnce()) {
        let before = *self.bound.raster.borrow();
        self.set_raster(&raster(before));
        work();
        self.set_raster(&before);
    }

    /// Clears all of some planes of the bound framebuffer, whatever the user's masks are.
    pub(super) fn clear_whole(&self, mask: u32) {
        self.unmasked(|| self.clear(mask, &ClearValues::default()));
    }

    /// Turns off whatever would keep a clear from some bits, while `clear` runs.
    fn unmasked(&self, clear: impl FnOnce()) {
        let unmasked = |user: Raster| {
            let plain = Raster::new((0, 0));
            let switches = user
                .switches
                .with(gl::SCISSOR_TEST, false)
                .with(gl::RASTERIZER_DISCARD, false);
            Raster {
                switches,
                color_mask: plain.color_mask,
                indexed: None,
                depth_mask: true,
                stencil: plain.stencil,
                ..user
            }
        };
        self.with_raster(unmasked, clear);
    }

    /// # Safety
    /// There must be room for every row of the layout, which has no gaps. An offset needs its buffer
    /// to be bound.
    unsafe fn read_into(&self, offset: (u32, u32), layout: Layout, room: PixelPackData<'_>) {
        let (gl, (x, y), size) = (&self.functions, signed(offset), layout.size.plane());
        let ((width, height), packing) = (signed(size), layout.packing);
        self.align(gl, glow::PACK_ALIGNMENT, layout.alignment);
        // SAFETY: the caller's promise. GL has just been given the alignment, and no other pack
        // setting is ever changed. By *Complete* and *Inside* each pixel has a source.
        let read =
            || unsafe { gl.read_pixels(x, y, width, height, packing.format, packing.ty, room) };
        self.reading(
            gl,
            Rect {
                x,
                y,
                ..Rect::of_size(size)
            },
            read,
        );
    }

    /// Gives a renderbuffer storage with this many samples, or with 0 plain storage.
    pub(super) fn allocate_renderbuffer(
        &self,
        name: Name,
        format: u32,
        samples: u32,
        size: (u32, u32),
    ) -> Outcome {
        let (width, height) = signed(size);
        let mut real_width = width;
        let may_fail_silently = self.has(Quirk::SilentRenderbuffer);
        let bytes = Extent::from(size).texels() * 4 * samples.max(1) as usize;
        // SAFETY: by *Live* this is a renderbuffer, and by *Legal* it can have this size. `samples`
        // is 0 on GL ES 2, which lacks the second function. The query writes one integer.
        self.allocating(bytes, |gl| unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(glow::NativeRenderbuffer(name)));
            match samples {
                0 => gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height),
                _ => gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples.cast_signed(),
                    format,
                    width,
                    height,
                ),
            }
            if may_fail_silently {
                real_width =
                    gl.get_renderbuffer_parameter_i32(glow::RENDERBUFFER, glow::RENDERBUFFER_WIDTH);
            }
        })?;
        if real_width == width {
            Ok(())
        } else {
            Err(Failure::OutOfMemory)
        }
    }
}

impl Framebuffers for GlDriver {
    fn bind_framebuffer(&self, target: FramebufferTarget) {
        if changes(&self.bound.framebuffer, target) {
            self.restore_framebuffer();
            self.guard_scissor();
        }
    }

    fn renderbuffer_storage(
        &self,
        renderbuffer: Name,
        format: &'static StorageFormat,
        size: (u32, u32),
        samples: u32,
    ) -> Outcome {
        self.allocate_renderbuffer(renderbuffer, self.sized_name(format), samples, size)
    }

    fn sample_counts(&self, format: &'static StorageFormat) -> Vec<u32> {
        let most = self.capabilities.webgl2.map_or(0, |it| it.max_samples);
        let mut counts = [0; 16];
        if self.dialect() == Dialect::Core330 && !self.lists("GL_ARB_internalformat_query") {
            // Every format has the most, and any driver that can give fewer than that has 4.
            counts[..2].copy_from_slice(&[most, most.min(4)].map(u32::cast_signed));
        } else {
            let (gl, format) = (&self.functions, self.sized_name(format));
            // SAFETY: GL ES 3 and that extension have the function, and glow tells GL how much room
            // there is.
            unsafe {
                gl.get_internal_format_i32_slice(
                    glow::RENDERBUFFER,
                    format,
                    glow::SAMPLES,
                    &mut counts,
                )
            };
        }
        let mut counts = Vec::from(counts.map(i32::cast_unsigned));
        counts.retain(|count| (2..=most).contains(count));
        counts.dedup();
        counts
    }

    fn blit_framebuffer(&self, blit: Blit) {
        self.blit_within_source(blit);
    }

    fn configure_framebuffer(
        &self,
        framebuffer: Name,
        attachments: &[(u32, Image)],
        draw_buffers: u32,
        read_buffer: u32,
    ) -> bool {
        let gl = &self.functions;
        self.with_framebuffer(gl, Some(glow::NativeFramebuffer(framebuffer)), || {
            let is_complete = self.attach_all(gl, attachments, draw_buffers);
            if self.is_webgl2.get() {
                // SAFETY: WebGL 2's drivers have the function, and the point is *Legal*.
                unsafe { gl.read_buffer(read_buffer) };
            }
            is_complete
        })
    }

    fn initialize_image(&self, image: Image, channels: Channels) {
        let gl = &self.functions;
        let point = channels.attachment();
        let companion = self.stencil_companion(image, point);
        let color = companion.map(|it| (glow::COLOR_ATTACHMENT0, Image::Renderbuffer(it)));
        let attachments: Vec<_> = [(point, image)].into_iter().chain(color).collect();
        self.with_framebuffer(gl, Some(self.surfaces.scratch), || {
            if self.attach_all(gl, &attachments, (point == glow::COLOR_ATTACHMENT0).into()) {
                match channels.encoding.numbers() {
                    Numbers::Float => self.clear_whole(ALL_PLANES),
                    numbers => self.unmasked(|| {
                        self.clear_buffer(BufferClear::Color(
                            0,
                            Vector {
                                numbers,
                                words: [0; 4],
                            },
                        ))
                    }),
                }
            } else {
                // The image cannot be cleared, so it must never be read.
                self.fault(format!("an image with {channels:?} cannot be cleared"));
                self.lose();
            }
            self.attach_all(gl, &[], 0);
        });
        companion.inspect(|&it| self.delete(ResourceKind::Renderbuffer, it));
    }

    fn read_pixels(&self, offset: (u32, u32), pixels: PixelsMut<'_>) {
        let (layout, bytes) = pixels.into_parts();
        if self.may_read() {
            // SAFETY: by *Sized* the slice has room for the layout.
            unsafe { self.read_into(offset, layout, PixelPackData::Slice(Some(bytes))) }
        }
    }

    fn read_pixels_to_buffer(&self, offset: (u32, u32), pixels: BufferPixels) {
        // SAFETY: the buffer is bound, and by *Sized* it has room for the layout.
        self.with_buffer(glow::PIXEL_PACK_BUFFER, pixels.buffer, || unsafe {
            self.read_into(
                offset,
                pixels.layout,
                PixelPackData::BufferOffset(pixels.offset),
            );
        });
    }
}
