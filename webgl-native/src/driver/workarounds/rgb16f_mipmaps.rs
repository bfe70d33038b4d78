//! On GL ES, Mesa renders to `RGB16F` but refuses to make mipmaps of it.
//!
//! So each level is made by a filtered blit from the one before.

use glow::NativeFramebuffer;
use webgl_api::{
    driver::{
        Driver, Format, Image, Name, OutOfMemory, ResourceKind, TextureImage, TextureTarget,
        Textures,
    },
    glsl::Dialect,
};

use crate::driver::{Allocation, GlDriver, textures::signed};

impl GlDriver {
    pub(in crate::driver) fn refuses_to_mipmap(&self, format: &Format) -> bool {
        self.dialect() == Dialect::Es300
            && self.native_format(format).internal == glow::RGB16F
            && self.capabilities.version.contains("Mesa")
    }

    pub(in crate::driver) fn blit_mipmaps(
        &self,
        texture: Name,
        target: TextureTarget,
        format: &'static Format,
        (width, height): (u32, u32),
    ) -> Allocation {
        let size = |level: u32| ((width >> level).max(1), (height >> level).max(1));
        let levels = 1..=width.max(height).max(1).ilog2();
        let mut images = target.faces().flat_map(|face| {
            let image = move |level| TextureImage {
                texture,
                face,
                level,
            };
            levels.clone().map(image)
        });
        // A level can be attached only once they all exist.
        for image in images.clone() {
            self.allocate_image(image, format, size(image.level))?;
        }
        let source = self.create(ResourceKind::Framebuffer)?;
        let outcome = images.try_for_each(|image| {
            let before = TextureImage {
                level: image.level - 1,
                ..image
            };
            let (source, scratch) = (NativeFramebuffer(source), self.surfaces.scratch);
            self.assemble(source, &[(glow::COLOR_ATTACHMENT0, Image::Texture(before))])?;
            self.assemble(scratch, &[(glow::COLOR_ATTACHMENT0, Image::Texture(image))])?;
            let corners = |level| {
                let (right, top) = signed(size(level));
                [0, 0, right, top]
            };
            let gl = self.gl().ok_or(OutOfMemory)?;
            self.blit_between(
                gl,
                [
                    (source, corners(before.level)),
                    (scratch, corners(image.level)),
                ],
                glow::LINEAR,
            );
            Ok(())
        });
        self.delete(ResourceKind::Framebuffer, source);
        // With nothing attached it is incomplete, which is no failure.
        self.assemble(self.surfaces.scratch, &[]).ok();
        outcome
    }
}
