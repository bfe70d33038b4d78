//! Which texels of each image have been written. Nothing else may be read.

use std::collections::HashMap;

use webgl_api::{
    ColorSpace, GLenum,
    driver::{
        Channels, CompressedPixels, DrawingBuffer, FramebufferTarget, Framebuffers, Image, Name,
        Pixels, PixelsMut, Rect, StorageFormat, TextureImage, TextureParameter, TextureTarget,
        Textures,
    },
    gl,
};

use super::{Allocation, Model, object};

type Pair = (u32, u32);

#[derive(Clone, Default)]
pub struct Surface {
    size: Pair,
    written: Vec<bool>,
}

impl Surface {
    fn new(size: Pair, written: bool) -> Self {
        let written = vec![written; (size.0 * size.1) as usize];
        Self { size, written }
    }

    /// The indices of a rectangle's texels, which must lie inside the image.
    fn texels(&self, (x, y): Pair, (width, height): Pair) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        assert!(
            x + width <= size.0 && y + height <= size.1,
            "outside the image"
        );
        (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (y * size.0 + x) as usize))
    }

    fn write(&mut self, offset: Pair, size: Pair) {
        self.texels(offset, size)
            .for_each(|texel| self.written[texel] = true);
    }

    fn write_all(&mut self) {
        self.written.fill(true);
    }

    #[track_caller]
    fn read(&self, offset: Pair, size: Pair) {
        assert!(
            self.texels(offset, size).all(|texel| self.written[texel]),
            "never written"
        );
    }

    #[track_caller]
    fn read_all(&self) {
        assert!(!self.written.is_empty(), "the image has no storage");
        self.read((0, 0), self.size);
    }
}

#[derive(Default)]
pub struct Texture {
    /// By face and level.
    images: HashMap<(GLenum, u32), Surface>,
    has_plain_filter: bool,
}

impl Texture {
    /// Each face, level and size that a complete set of mipmaps has.
    fn chain(&self, target: TextureTarget) -> Vec<(GLenum, u32, Pair)> {
        let (width, height) = self.images[&(*target.faces().start(), 0)].size;
        let levels = 0..=width.max(height).ilog2();
        let size = move |level: u32| ((width >> level).max(1), (height >> level).max(1));
        let images = |level| target.faces().map(move |face| (face, level, size(level)));
        levels.flat_map(images).collect()
    }
}

/// The colour, depth and stencil of the drawing buffer, and the picture that is shown.
#[derive(Default)]
pub struct CanvasPlanes {
    planes: [Surface; 3],
    shown: Surface,
}

const PLANES: [u32; 3] = [
    gl::COLOR_BUFFER_BIT,
    gl::DEPTH_BUFFER_BIT,
    gl::STENCIL_BUFFER_BIT,
];

impl CanvasPlanes {
    fn each(&mut self, mask: u32, visit: impl Fn(&mut Surface)) {
        let planes = self.planes.iter_mut().zip(PLANES);
        planes
            .filter(|(_, bit)| mask & bit != 0)
            .for_each(|(plane, _)| visit(plane));
    }
}

pub fn owner(image: Image) -> Name {
    match image {
        Image::Renderbuffer(name) => name,
        Image::Texture(image) => image.texture,
    }
}

impl Model {
    fn surface<T>(&self, image: Image, visit: impl FnOnce(&mut Surface) -> T) -> T {
        match image {
            Image::Renderbuffer(name) => visit(&mut object!(self, Renderbuffer(name))),
            Image::Texture(TextureImage {
                texture,
                face,
                level,
            }) => visit(
                object!(self, Texture(texture))
                    .images
                    .entry((face, level))
                    .or_default(),
            ),
        }
    }

    fn define(&self, image: Image, size: Pair, written: bool) -> Allocation {
        let outcome = self.allocate();
        let size = outcome.map_or((0, 0), |()| size);
        self.surface(image, |surface| *surface = Surface::new(size, written));
        outcome
    }

    fn target(&self) -> FramebufferTarget {
        self.bindings
            .borrow()
            .framebuffer
            .expect("no framebuffer is bound")
    }

    fn attachments(&self) -> Vec<(GLenum, Image)> {
        let FramebufferTarget::Object(name) = self.target() else {
            return Vec::new();
        };
        let attachments = object!(self, Framebuffer(name)).clone();
        assert!(!attachments.is_empty(), "the framebuffer is incomplete");
        attachments
    }

    /// Checks a read of the bound framebuffer's colour, and returns the image if it is the user's.
    fn read_color(&self, offset: Pair, size: Pair) -> Option<Image> {
        match self.target() {
            FramebufferTarget::DrawingBuffer => self.canvas.borrow().planes[0].read(offset, size),
            FramebufferTarget::Shown => self.canvas.borrow().shown.read(offset, size),
            FramebufferTarget::Object(_) => {
                let mut attachments = self.attachments().into_iter();
                let (_, image) = attachments
                    .find(|&(point, _)| point == gl::COLOR_ATTACHMENT0)
                    .expect("no colour is attached");
                self.surface(image, |surface| surface.read(offset, size));
                return Some(image);
            }
        }
        None
    }

    /// Checks a draw or clear that reads the planes in `read` and fills those in `filled`.
    pub(super) fn render(&self, read: u32, filled: u32) {
        assert_ne!(self.target(), FramebufferTarget::Shown);
        if self.target() == FramebufferTarget::DrawingBuffer {
            self.canvas
                .borrow_mut()
                .each(read, |plane| plane.read_all());
            self.canvas.borrow_mut().each(filled, Surface::write_all);
        }
        for (_, image) in self.attachments() {
            self.surface(image, |surface| surface.read_all());
        }
    }

    /// Checks every image that a sampler could read.
    pub(super) fn sample(&self, name: Name, target: TextureTarget) {
        let attached = self.attachments();
        let texture = object!(self, Texture(name));
        for (face, level, size) in texture.chain(target) {
            if level == 0 || !texture.has_plain_filter {
                let image = TextureImage {
                    texture: name,
                    face,
                    level,
                };
                assert!(
                    attached
                        .iter()
                        .all(|&(_, other)| other != Image::Texture(image)),
                    "a feedback loop"
                );
                assert_eq!(texture.images[&(face, level)].size, size);
                texture.images[&(face, level)].read_all();
            }
        }
    }
}

impl Textures for Model {
    fn allocate_image(
        &self,
        image: TextureImage,
        _: &'static StorageFormat,
        size: Pair,
    ) -> Allocation {
        self.define(Image::Texture(image), size, false)
    }

    fn tex_image(
        &self,
        image: TextureImage,
        _: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Allocation {
        self.define(Image::Texture(image), pixels.into_parts().0.size, true)
    }

    fn tex_sub_image(
        &self,
        image: TextureImage,
        _: &'static StorageFormat,
        offset: Pair,
        pixels: Pixels<'_>,
    ) -> Allocation {
        let size = pixels.into_parts().0.size;
        self.allocate()?;
        self.surface(Image::Texture(image), |surface| surface.write(offset, size));
        Ok(())
    }

    fn compressed_tex_image(
        &self,
        image: TextureImage,
        pixels: CompressedPixels<'_>,
    ) -> Allocation {
        self.define(Image::Texture(image), pixels.size, true)
    }

    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: Pair,
        pixels: CompressedPixels<'_>,
    ) {
        self.surface(Image::Texture(image), |surface| {
            surface.write(offset, pixels.size)
        });
    }

    fn copy_tex_sub_image(
        &self,
        image: TextureImage,
        _: &'static StorageFormat,
        offset: Pair,
        source: Rect,
        _: Channels,
    ) -> Allocation {
        let corner = (source.x.try_into().unwrap(), source.y.try_into().unwrap());
        let (image, size) = (Image::Texture(image), (source.width, source.height));
        assert_ne!(
            self.read_color(corner, size),
            Some(image),
            "a feedback loop"
        );
        self.allocate()?;
        self.surface(image, |surface| surface.write(offset, size));
        Ok(())
    }

    fn tex_parameter(&self, texture: Name, _: TextureTarget, parameter: TextureParameter) {
        let mut texture = object!(self, Texture(texture));
        if let TextureParameter::Mode(gl::TEXTURE_MIN_FILTER, filter) = parameter {
            texture.has_plain_filter = matches!(filter, gl::NEAREST | gl::LINEAR);
        }
    }

    fn generate_mipmap(
        &self,
        texture: Name,
        target: TextureTarget,
        _: &'static StorageFormat,
        _: Pair,
        _: bool,
    ) -> Allocation {
        let (mut texture, outcome) = (object!(self, Texture(texture)), self.allocate());
        for (face, level, size) in texture.chain(target) {
            match level {
                0 => texture.images[&(face, 0)].read_all(),
                _ => {
                    _ = texture
                        .images
                        .insert((face, level), Surface::new(size, outcome.is_ok()))
                }
            }
        }
        outcome
    }

    fn hint(&self, _: GLenum, _: GLenum) {}
}

impl Framebuffers for Model {
    fn bind_framebuffer(&self, target: FramebufferTarget) {
        self.bindings.borrow_mut().framebuffer = Some(target);
    }

    fn renderbuffer_storage(
        &self,
        renderbuffer: Name,
        _: &'static StorageFormat,
        size: Pair,
    ) -> Allocation {
        self.define(Image::Renderbuffer(renderbuffer), size, false)
    }

    fn configure_framebuffer(
        &self,
        framebuffer: Name,
        attachments: &[(GLenum, Image)],
        _: u32,
    ) -> bool {
        let is_supported = !self.machine.is_unlucky(25);
        *object!(self, Framebuffer(framebuffer)) = attachments
            .iter()
            .copied()
            .filter(|_| is_supported)
            .collect();
        is_supported
    }

    fn initialize_image(&self, image: Image, _: Channels) {
        self.surface(image, Surface::write_all);
    }

    fn read_pixels(&self, offset: Pair, pixels: PixelsMut<'_>) {
        if self.machine.0.resets_during_read.take() {
            self.machine.reset();
        }
        self.read_color(offset, pixels.into_parts().0.size);
    }
}

impl DrawingBuffer for Model {
    fn allocate_drawing_buffer(&self, _: &'static StorageFormat, size: Pair, _: u32) -> Allocation {
        let mut canvas = self.canvas.borrow_mut();
        // Tests count on getting a context.
        let is_first = canvas.planes[0].written.is_empty();
        canvas.planes.fill(Surface::new(size, false));
        if is_first { Ok(()) } else { self.allocate() }
    }

    fn composite(&self, _: ColorSpace) -> Allocation {
        let canvas = &mut *self.canvas.borrow_mut();
        canvas.planes[0].read_all();
        canvas.shown = Surface::default();
        self.allocate()
            .map(|()| canvas.shown = canvas.planes[0].clone())
    }

    fn initialize_drawing_buffer(&self, mask: u32) {
        self.canvas.borrow_mut().each(mask, Surface::write_all);
    }
}
