//! What a driver does more when it shares its objects with a toolkit's context: it draws its picture
//! into the toolkit's texture, and it frees its objects, which would otherwise outlive it.

use glow::{HasContext, NativeFramebuffer, NativeTexture, PixelUnpackData};
use webgl_api::{
    driver::{Failure, Image, Raster, ResourceKind, TextureImage},
    gl,
    glsl::Dialect,
};

use super::gl_driver::{GlDriver, Outcome};
use super::guest::Guest;
use super::images::signed;
use super::present::Destination;
use crate::platform::Fence;

impl GlDriver {
    /// Draws the last composited picture into the toolkit's texture, once `read` has passed. It
    /// gives a fence for that if it is given one, and otherwise finishes.
    pub(super) fn export(
        &self,
        guest: &Guest,
        read: Option<Fence>,
    ) -> Result<Option<Fence>, String> {
        let (gl, surfaces) = (&self.functions, &self.surfaces);
        if let Some(read) = read {
            // SAFETY: a fence is given only to a driver that has them, and is alive until we return.
            unsafe { gl.wait_sync(read, 0, glow::TIMEOUT_IGNORED) };
        }
        let storage = surfaces
            .shown
            .storage
            .get()
            .or(surfaces.plain.storage.get());
        let size = storage.map_or((1, 1), |storage| storage.size);
        let framebuffer = self
            .framebuffer_on(guest, size)
            .map_err(|failure| match failure {
                Failure::Refused(_) => {
                    "its texture is not a 2D one that can be given an image".into()
                }
                failure => webgl_api::Error::from(failure).to_string(),
            })?;
        let mut raster = Raster::new(size);
        raster.switches = raster.switches.with(gl::DITHER, false);
        let draw = || self.draw_picture(gl, Destination::Texture);
        let in_texture = || self.with_framebuffer(gl, Some(framebuffer), || self.uncounted(draw));
        self.with_raster(|_| raster, in_texture);
        if let Some(Err(cause)) = self.presenter.get() {
            return Err(cause.clone());
        }
        guest.is_behind.set(false);
        // SAFETY: as above.
        let written =
            read.and_then(|_| unsafe { gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) }.ok());
        match written {
            Some(_) => self.flush(),
            None => self.finish(),
        }
        Ok(written)
    }

    /// A framebuffer on the toolkit's texture, which then has this size.
    fn framebuffer_on(&self, guest: &Guest, size: (u32, u32)) -> Outcome<NativeFramebuffer> {
        let name = match guest.framebuffer.get() {
            Some(name) => name,
            None => self.create(ResourceKind::Framebuffer)?,
        };
        guest.framebuffer.set(Some(name));
        if guest.size.take() != Some(size) {
            let image = Image::Texture(TextureImage {
                texture: guest.texture,
                face: gl::TEXTURE_2D,
                level: 0,
                layer: 0,
            });
            // The texture is the one thing here that no one has validated.
            self.apart_from_errors(|_| {
                self.define_texture(NativeTexture(guest.texture), size)?;
                self.assemble(NativeFramebuffer(name), &[(gl::COLOR_ATTACHMENT0, image)])
            })?;
        }
        guest.size.set(Some(size));
        Ok(NativeFramebuffer(name))
    }

    /// It goes round the mirror, which must never name a texture that other code may delete.
    fn define_texture(&self, texture: NativeTexture, size: (u32, u32)) -> Outcome {
        const TARGET: u32 = gl::TEXTURE_2D;
        let (gl, (width, height)) = (&self.functions, signed(size));
        let format = match self.dialect() {
            Dialect::Es100 => gl::RGBA,
            _ => gl::RGBA8,
        };
        self.unpack_from(None);
        // SAFETY: no pixels are given, and nothing is changed unless the texture has been bound.
        unsafe {
            let previous = gl.get_parameter_texture(gl::TEXTURE_BINDING_2D);
            gl.bind_texture(TARGET, Some(texture));
            let defined = self.collect_errors().and_then(|()| {
                let (format, none) = (format.cast_signed(), PixelUnpackData::Slice(None));
                let (channels, ty) = (gl::RGBA, gl::UNSIGNED_BYTE);
                gl.tex_image_2d(TARGET, 0, format, width, height, 0, channels, ty, none);
                self.collect_errors()
            });
            let filter = gl.get_tex_parameter_i32(TARGET, gl::TEXTURE_MIN_FILTER);
            if defined.is_ok() && filter == gl::NEAREST_MIPMAP_LINEAR.cast_signed() {
                for (name, value) in [
                    (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
                    (gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE),
                    (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE),
                ] {
                    gl.tex_parameter_i32(TARGET, name, value.cast_signed());
                }
            }
            gl.bind_texture(TARGET, previous);
            defined
        }
    }

    /// Frees all that the driver has made, as the last thing that it does.
    pub(super) fn leave(&self, guest: &Guest) {
        for ((_, name), kind) in guest.objects.take() {
            self.delete(kind, name);
        }
        let surfaces = &self.surfaces;
        for picture in [&surfaces.plain, &surfaces.shown] {
            self.delete(ResourceKind::Texture, picture.texture);
        }
        for renderbuffer in [surfaces.multisampled, surfaces.depth_stencil] {
            self.delete(ResourceKind::Renderbuffer, renderbuffer);
        }
        // Mesa shares these too, and they hold on to what is attached to them.
        let pictures = [surfaces.plain.framebuffer, surfaces.shown.framebuffer];
        for framebuffer in pictures
            .into_iter()
            .chain([surfaces.scratch, surfaces.drawn])
        {
            self.delete(ResourceKind::Framebuffer, framebuffer.0);
        }
        let fences = self.fences.take().into_iter().map(|(_, fence)| fence);
        for fence in fences.chain(self.backlog.take_fence()) {
            // SAFETY: each has been taken from where it was kept, so it is deleted once.
            unsafe { self.functions.delete_sync(fence) };
        }
    }
}
