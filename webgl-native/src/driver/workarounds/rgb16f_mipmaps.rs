//! Mipmaps for a driver that will not make them: each level is a filtered blit of the one before.

use glow::{HasContext, NativeFramebuffer};
use webgl_api::{
    Extent,
    driver::{Image, Mipmaps, ResourceKind, StorageFormat, TextureImage, TextureTarget, Textures},
    glsl::Dialect,
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    images::signed,
};

impl GlDriver {
    pub(in crate::driver) fn renders_rgb16f(&self) -> bool {
        match self.dialect() {
            Dialect::Es100 => false,
            Dialect::Es300 => self.lists("GL_EXT_color_buffer_half_float"),
            Dialect::Core330 => true,
        }
    }

    /// The trial: asks for the mipmaps of a small texture.
    pub(in crate::driver) fn refuses_rgb16f_mipmaps(&self) -> Outcome<bool> {
        let (texture, target) = (
            self.create(ResourceKind::Texture)?,
            TextureTarget::Texture2d,
        );
        let image = TextureImage {
            texture,
            face: glow::TEXTURE_2D,
            level: 0,
            layer: 0,
        };
        let outcome = self
            .allocate_image(image, StorageFormat::RGB16F, (2, 2).into())
            .and_then(|()| {
                self.allocating(0, |gl| {
                    // SAFETY: the texture is bound, and GL at worst refuses. Nothing reads its texels.
                    self.editing(gl, texture, target, || unsafe {
                        gl.generate_mipmap(glow::TEXTURE_2D)
                    })
                })
            });
        self.delete(ResourceKind::Texture, texture);
        Ok(outcome.is_err())
    }

    pub(in crate::driver) fn blit_mipmaps(
        &self,
        levels: Mipmaps,
        format: &'static StorageFormat,
    ) -> Outcome {
        let faces = levels.target.faces().count();
        let mut steps = levels
            .images()
            .zip(levels.images().skip(faces))
            .map(<[_; 2]>::from);
        // A level can be attached only once they all exist.
        for [_, (image, size)] in steps.clone() {
            self.allocate_image(image, format, size)?;
        }
        let source = self.create(ResourceKind::Framebuffer)?;
        let attach = |framebuffer, (image, size): (_, Extent)| {
            let (right, top) = signed(size.plane());
            self.assemble(
                framebuffer,
                &[(glow::COLOR_ATTACHMENT0, Image::Texture(image))],
            )
            .map(|()| (framebuffer, [0, 0, right, top]))
        };
        let outcome = steps.try_for_each(|[from, to]| {
            let ends = [
                attach(NativeFramebuffer(source), from)?,
                attach(self.surfaces.scratch, to)?,
            ];
            self.blit_between(&self.functions, ends, glow::LINEAR);
            Ok(())
        });
        self.delete(ResourceKind::Framebuffer, source);
        // With nothing attached it is incomplete, which is no failure.
        self.assemble(self.surfaces.scratch, &[]).ok();
        outcome
    }
}
