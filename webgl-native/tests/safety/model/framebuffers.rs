//! What draws, clears, reads and blits touch, in the canvas and in the user's framebuffers.

use webgl_api::{
    ColorSpace, Extent, GLenum,
    driver::{
        Blit, BufferPixels, Channels, DrawingBuffer, FramebufferTarget, Framebuffers, Image,
        Layout, LevelFormat, Name, Numbers, Packing, PixelsMut, StorageFormat,
    },
    gl,
};

use super::{
    Allocation, Model,
    buffers::scribble,
    object,
    surface::{Surface, size_within},
};

type Pair = (u32, u32);

pub const PLANES: [u32; 3] = [
    gl::COLOR_BUFFER_BIT,
    gl::DEPTH_BUFFER_BIT,
    gl::STENCIL_BUFFER_BIT,
];

#[derive(Default)]
pub struct Framebuffer {
    /// Each with the size and format that it was found complete with. None if it was not.
    attachments: Vec<(GLenum, Image, Extent, Option<LevelFormat>)>,
    draw_buffers: u32,
    read_buffer: GLenum,
}

impl Framebuffer {
    pub fn forget(&mut self, name: Name) {
        let is_deleted = |image| match image {
            Image::Renderbuffer(renderbuffer) => renderbuffer == name,
            Image::Texture(image) => image.texture == name,
        };
        if self.attachments.iter().any(|it| is_deleted(it.1)) {
            self.attachments.clear();
        }
    }
}

/// The colour, depth and stencil of the drawing buffer, and the picture that is shown.
#[derive(Default)]
pub struct CanvasPlanes {
    planes: [Surface; 3],
    shown: Surface,
}

impl CanvasPlanes {
    fn each(&mut self, mask: u32, visit: impl Fn(&mut Surface)) {
        let planes = self.planes.iter_mut().zip(PLANES);
        planes
            .filter(|(_, bit)| mask & bit != 0)
            .for_each(|(plane, _)| visit(plane));
    }
}

fn layer_of(image: Image) -> u32 {
    match image {
        Image::Renderbuffer(_) => 0,
        Image::Texture(image) => image.layer,
    }
}

impl Model {
    pub(super) fn surface<T>(&self, image: Image, visit: impl FnOnce(&mut Surface) -> T) -> T {
        match image {
            Image::Renderbuffer(name) => visit(&mut object!(self, Renderbuffer(name))),
            Image::Texture(image) => visit(object!(self, Texture(image.texture)).image(image)),
        }
    }

    pub(super) fn target(&self) -> FramebufferTarget {
        let bound = self.bindings.borrow().framebuffer;
        bound.expect("no framebuffer is bound")
    }

    /// The images of a framebuffer that must be complete.
    pub(super) fn attachments(&self, target: FramebufferTarget) -> Vec<(GLenum, Image)> {
        let FramebufferTarget::Object(name) = target else {
            return Vec::new();
        };
        let attachments = object!(self, Framebuffer(name)).attachments.clone();
        assert!(!attachments.is_empty(), "the framebuffer is incomplete");
        let unchanged = attachments.into_iter().map(|(point, image, size, format)| {
            let now = self.surface(image, |it| (it.size, it.format));
            assert_eq!(now, (size, format), "changed since it was complete");
            (point, image)
        });
        unchanged.collect()
    }

    /// The image at an attachment point of the user's.
    fn attached(&self, target: FramebufferTarget, point: GLenum) -> Option<Image> {
        let is_half = matches!(point, gl::DEPTH_ATTACHMENT | gl::STENCIL_ATTACHMENT);
        let holds = |own| own == point || is_half && own == gl::DEPTH_STENCIL_ATTACHMENT;
        let mut attachments = self.attachments(target).into_iter();
        attachments.find(|it| holds(it.0)).map(|it| it.1)
    }

    fn read_image(&self, target: FramebufferTarget) -> Option<Image> {
        let FramebufferTarget::Object(name) = target else {
            return None;
        };
        let point = object!(self, Framebuffer(name)).read_buffer;
        Some(self.attached(target, point).expect("nothing to read"))
    }

    /// Each draw buffer of the bound framebuffer that has an image, and the numbers that it holds.
    pub(super) fn outputs(&self) -> Vec<(u32, Numbers)> {
        let FramebufferTarget::Object(name) = self.target() else {
            return vec![(0, Numbers::Float)];
        };
        let mask = object!(self, Framebuffer(name)).draw_buffers;
        let output = |(point, image): (GLenum, Image)| {
            let index = point.wrapping_sub(gl::COLOR_ATTACHMENT0);
            let numbers = self.surface(image, |it| it.channels().encoding.numbers());
            (index < 16 && mask >> index & 1 != 0).then_some((index, numbers))
        };
        let attachments = self.attachments(self.target());
        attachments.into_iter().filter_map(output).collect()
    }

    /// Checks a read of the bound framebuffer's colour, and returns the image if it is the user's.
    pub(super) fn read_color(&self, (x, y): Pair, size: Extent) -> Option<(Image, Channels)> {
        let canvas = self.canvas.borrow();
        match self.target() {
            FramebufferTarget::DrawingBuffer => canvas.planes[0].read([x, y, 0], size),
            FramebufferTarget::Shown => canvas.shown.read([x, y, 0], size),
            FramebufferTarget::Object(_) => {}
        }
        let image = self.read_image(self.target())?;
        self.surface(image, |surface| {
            assert_eq!(surface.samples, 0);
            surface.read([x, y, layer_of(image)], size);
            Some((image, surface.channels()))
        })
    }

    fn read_into(&self, offset: Pair, layout: Layout) {
        assert!(!layout.has_gaps());
        if self.machine.0.resets_during_read.take() {
            self.machine.reset();
        }
        if let Some((_, channels)) = self.read_color(offset, layout.size) {
            assert_eq!(layout.packing, Packing::read_from(channels));
        }
    }

    /// Checks a command that reads the planes in `read` and fills those in `filled`.
    pub(super) fn render(&self, target: FramebufferTarget, read: u32, filled: u32) {
        assert_ne!(target, FramebufferTarget::Shown);
        if target == FramebufferTarget::DrawingBuffer {
            let mut canvas = self.canvas.borrow_mut();
            canvas.each(read, |plane| plane.read_all());
            canvas.each(filled, Surface::write_all);
        }
        for (_, image) in self.attachments(target) {
            self.surface(image, |surface| surface.read_layer(layer_of(image)));
        }
    }

    /// The size and the samples of a framebuffer.
    fn shape(&self, target: FramebufferTarget) -> (Pair, u32) {
        let shape = |surface: &mut Surface| (surface.size.plane(), surface.samples);
        match self.attachments(target).first() {
            Some(&(_, image)) => self.surface(image, shape),
            None => shape(&mut self.canvas.borrow_mut().planes[0]),
        }
    }
}

impl Framebuffers for Model {
    fn bind_framebuffer(&self, target: FramebufferTarget) {
        self.bindings.borrow_mut().framebuffer = Some(target);
    }

    fn sample_counts(&self, format: &'static StorageFormat) -> Vec<u32> {
        match format.channels.encoding.numbers() {
            Numbers::Float => vec![4, 2],
            _ => Vec::new(),
        }
    }

    fn renderbuffer_storage(
        &self,
        renderbuffer: Name,
        format: &'static StorageFormat,
        size: Pair,
        samples: u32,
    ) -> Allocation {
        assert!(size.0.max(size.1) <= self.capabilities.limits.max_renderbuffer_size);
        assert!(samples == 0 || self.sample_counts(format).contains(&samples));
        let mut surface = object!(self, Renderbuffer(renderbuffer));
        *surface = Surface::default();
        self.allocate()?;
        *surface = Surface::new(LevelFormat::Plain(format), size.into());
        surface.samples = samples;
        Ok(())
    }

    fn configure_framebuffer(
        &self,
        framebuffer: Name,
        attachments: &[(GLenum, Image)],
        draw_buffers: u32,
        read_buffer: GLenum,
    ) -> bool {
        let mut shape = None;
        let describe = |&(point, image): &(GLenum, Image)| {
            self.surface(image, |surface| {
                let own = (surface.size.plane(), surface.samples);
                assert_eq!(*shape.get_or_insert(own), own);
                assert!(!surface.size.is_empty() && layer_of(image) < surface.size.depth);
                (point, image, surface.size, surface.format)
            })
        };
        let mut attachments: Vec<_> = attachments.iter().map(describe).collect();
        assert!(draw_buffers >> self.capabilities.limits.max_draw_buffers == 0);
        assert!(read_buffer == gl::NONE || attachments.iter().any(|it| it.0 == read_buffer));
        let is_supported = !self.machine.is_unlucky(25);
        attachments.retain(|_| is_supported);
        *object!(self, Framebuffer(framebuffer)) = Framebuffer {
            attachments,
            draw_buffers,
            read_buffer,
        };
        is_supported
    }

    fn initialize_image(&self, image: Image, channels: Channels) {
        self.surface(image, |surface| {
            assert_eq!(surface.channels().encoding, channels.encoding);
            surface.write([0, 0, layer_of(image)], surface.size.plane().into());
        });
    }

    fn read_pixels(&self, offset: Pair, pixels: PixelsMut<'_>) {
        let (layout, bytes) = pixels.into_parts();
        size_within(layout, bytes);
        self.read_into(offset, layout);
    }

    fn read_pixels_to_buffer(&self, offset: Pair, pixels: BufferPixels) {
        self.buffer_pixels(pixels, scribble);
        self.read_into(offset, pixels.layout);
    }

    fn blit_framebuffer(&self, blit: Blit) {
        self.webgl2();
        let (source, target) = (blit.source, self.target());
        let ((from, samples), (to, target_samples)) = (self.shape(source), self.shape(target));
        assert_eq!(blit.sizes, [from, to]);
        assert!(target_samples == 0 && (samples == 0 || blit.from == blit.to));
        for [x0, y0, x1, y1] in [blit.from, blit.to] {
            assert!(x1.checked_sub(x0).and(y1.checked_sub(y0)).is_some());
        }
        assert!(blit.filter == gl::NEAREST || blit.mask & !gl::COLOR_BUFFER_BIT == 0);
        if blit.mask & gl::COLOR_BUFFER_BIT != 0 {
            let image = self.read_image(source);
            let channels = image.map(|image| self.surface(image, |it| it.channels()));
            let numbers = channels.unwrap_or_default().encoding.numbers();
            assert!(numbers == Numbers::Float || blit.filter == gl::NEAREST);
            for (index, own) in self.outputs() {
                assert_eq!(own, numbers);
                let written = self.attached(target, gl::COLOR_ATTACHMENT0 + index);
                assert_ne!(image, written, "a feedback loop");
            }
        }
        for (bit, point) in [
            (gl::DEPTH_BUFFER_BIT, gl::DEPTH_ATTACHMENT),
            (gl::STENCIL_BUFFER_BIT, gl::STENCIL_ATTACHMENT),
        ] {
            let images = [source, target].map(|it| self.attached(it, point));
            assert!(blit.mask & bit == 0 || images[0] != images[1]);
        }
        self.render(source, blit.mask, 0);
        self.render(target, blit.mask, 0);
    }
}

impl DrawingBuffer for Model {
    fn allocate_drawing_buffer(
        &self,
        format: &'static StorageFormat,
        size: Pair,
        _: u32,
    ) -> Allocation {
        let mut canvas = self.canvas.borrow_mut();
        // Tests count on getting a context.
        let is_first = canvas.planes[0].format.is_none();
        let plane = Surface::new(LevelFormat::Plain(format), size.into());
        canvas.planes.fill(plane);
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
