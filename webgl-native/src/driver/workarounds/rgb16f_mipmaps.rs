//! On GL ES, Mesa renders to `RGB16F` but refuses to make mipmaps of it.
//!
//! So each level is made by a filtered blit from the one before.

use glow::NativeFramebuffer;
use webgl_api::{
    driver::{
        Image, Name, ResourceKind, StorageFormat, TextureImage, TextureTarget, Textures,
        mipmap_chain,
    },
    glsl::Dialect,
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    textures::signed,
};

impl GlDriver {
    pub(in crate::driver) fn refuses_to_mipmap(&self, format: &StorageFormat) -> bool {
        self.dialect() == Dialect::Es300
            && self.native_format(format).internal == glow::RGB16F
            && self.capabilities.version.contains("Mesa")
    }

    pub(in crate::driver) fn blit_mipmaps(
        &self,
        texture: Name,
        target: TextureTarget,
        format: &'static StorageFormat,
        size: (u32, u32),
    ) -> Outcome {
        let steps = mipmap_chain(size).zip(mipmap_chain(size).skip(1));
        let mut steps = target.faces().flat_map(|face| {
            let image = move |(level, size)| {
                (
                    TextureImage {
                        texture,
                        face,
                        level,
                    },
                    size,
                )
            };
            steps
                .clone()
                .map(move |(from, to)| [image(from), image(to)])
        });
        // A level can be attached only once they all exist.
        for [_, (image, size)] in steps.clone() {
            self.allocate_image(image, format, size)?;
        }
        let source = self.create(ResourceKind::Framebuffer)?;
        let attach = |framebuffer, (image, size)| {
            let (right, top) = signed(size);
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
