//! What a native program needs in place of a canvas: a framebuffer that is resolved and cleared
//! once a frame. Each function that takes `gl` is unsafe because its context must be current.

use glow::*;
use webgl_native::ContextAttributes;

/// The page's settings that bear on a clear.
#[derive(Clone, Copy, PartialEq)]
pub struct Masks {
    pub scissor: bool,
    pub color: [bool; 4],
    pub depth: bool,
    pub stencil: u8,
}

impl Masks {
    const OPEN: Self = Self {
        scissor: false,
        color: [true; 4],
        depth: true,
        stencil: u8::MAX,
    };

    /// The planes that a clear overwrites whole.
    fn open_planes(self) -> u32 {
        let planes = [
            (COLOR_BUFFER_BIT, self.color == Self::OPEN.color),
            (DEPTH_BUFFER_BIT, self.depth),
            (STENCIL_BUFFER_BIT, self.stencil == u8::MAX),
        ];
        let open = planes.iter().filter(|it| it.1 && !self.scissor);
        open.map(|it| it.0).sum()
    }

    unsafe fn replace(self, gl: &Context, old: Self) {
        // SAFETY: the context is current.
        unsafe {
            match (old.scissor, self.scissor) {
                (false, true) => gl.enable(SCISSOR_TEST),
                (true, false) => gl.disable(SCISSOR_TEST),
                _ => {}
            }
            if self.color != old.color {
                let [red, green, blue, alpha] = self.color;
                gl.color_mask(red, green, blue, alpha);
            }
            if self.depth != old.depth {
                gl.depth_mask(self.depth);
            }
            if self.stencil != old.stencil {
                gl.stencil_mask(self.stencil.into());
            }
        }
    }
}

pub struct RawCanvas {
    pub masks: Masks,
    attributes: ContextAttributes,
    size: (i32, i32),
    samples: i32,
    drawn: NativeFramebuffer,
    shown: NativeFramebuffer,
    /// The framebuffers that the page has bound.
    draw: NativeFramebuffer,
    read: NativeFramebuffer,
    planes: u32,
    /// The planes to clear before they are used, unless the page clears them first.
    stale: u32,
    has_changed: bool,
}

impl RawCanvas {
    pub unsafe fn new(gl: &Context, samples: i32) -> Self {
        // SAFETY: the context is current.
        let [drawn, shown] = [(); 2].map(|()| unsafe { gl.create_framebuffer() }.expect("a name"));
        Self {
            masks: Masks::OPEN,
            attributes: ContextAttributes::default(),
            size: (0, 0),
            samples,
            drawn,
            shown,
            draw: drawn,
            read: drawn,
            planes: 0,
            stale: 0,
            has_changed: true,
        }
    }

    pub unsafe fn open(&mut self, gl: &Context, size: (u32, u32), attributes: ContextAttributes) {
        self.attributes = attributes;
        // SAFETY: the context is current.
        unsafe {
            self.resize(gl, size);
            gl.viewport(0, 0, self.size.0, self.size.1);
            gl.scissor(0, 0, self.size.0, self.size.1);
            gl.enable(PRIMITIVE_RESTART_FIXED_INDEX);
        }
    }

    pub unsafe fn resize(&mut self, gl: &Context, size: (u32, u32)) {
        let (width, height) = (size.0.max(1) as i32, size.1.max(1) as i32);
        let color = if self.attributes.alpha { RGBA8 } else { RGB8 };
        let (point, planes) = match (self.attributes.depth, self.attributes.stencil) {
            (true, true) => (
                DEPTH_STENCIL_ATTACHMENT,
                DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT,
            ),
            (true, false) => (DEPTH_ATTACHMENT, DEPTH_BUFFER_BIT),
            (false, true) => (STENCIL_ATTACHMENT, STENCIL_BUFFER_BIT),
            (false, false) => (NONE, 0),
        };
        (self.size, self.planes) = ((width, height), planes | COLOR_BUFFER_BIT);
        (self.stale, self.has_changed) = (self.planes, true);
        let images = [
            (self.shown, COLOR_ATTACHMENT0, color, 0),
            (self.drawn, COLOR_ATTACHMENT0, color, self.samples),
            (self.drawn, point, DEPTH24_STENCIL8, self.samples),
        ];
        // SAFETY: the context is current, and no memory is passed.
        unsafe {
            let bound = gl.get_parameter_renderbuffer(RENDERBUFFER_BINDING);
            for (framebuffer, point, format, samples) in images {
                if point != NONE {
                    let image = gl.create_renderbuffer().ok();
                    gl.bind_renderbuffer(RENDERBUFFER, image);
                    gl.renderbuffer_storage_multisample(
                        RENDERBUFFER,
                        samples,
                        format,
                        width,
                        height,
                    );
                    gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
                    gl.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, image);
                }
            }
            gl.bind_renderbuffer(RENDERBUFFER, bound);
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, Some(self.draw));
            gl.bind_framebuffer(READ_FRAMEBUFFER, Some(self.read));
        }
    }

    /// Notes a binding, and gives the framebuffer to bind.
    #[inline]
    pub fn bind(&mut self, target: u32, name: Option<NativeFramebuffer>) -> NativeFramebuffer {
        let name = name.unwrap_or(self.drawn);
        if target != READ_FRAMEBUFFER {
            self.draw = name;
        }
        if target != DRAW_FRAMEBUFFER {
            self.read = name;
        }
        name
    }

    /// Deleting a bound framebuffer goes back to the canvas.
    pub unsafe fn after_deleting(&mut self, gl: &Context, name: NativeFramebuffer) {
        for (target, bound) in [(DRAW_FRAMEBUFFER, self.draw), (READ_FRAMEBUFFER, self.read)] {
            if bound == name {
                // SAFETY: the context is current.
                unsafe { gl.bind_framebuffer(target, Some(self.bind(target, None))) }
            }
        }
    }

    #[inline]
    pub fn before_clear(&mut self, planes: u32) {
        if self.draw == self.drawn {
            self.stale &= !(planes & self.masks.open_planes());
        }
    }

    /// Comes before any call that writes to the bound framebuffer.
    #[inline]
    pub unsafe fn before_write(&mut self, gl: &Context) {
        if self.draw == self.drawn {
            self.has_changed = true;
            if self.stale != 0 {
                // SAFETY: the context is current.
                unsafe { self.clear_stale_planes(gl) }
            }
        }
    }

    #[cold]
    unsafe fn clear_stale_planes(&mut self, gl: &Context) {
        let stale = std::mem::take(&mut self.stale);
        // SAFETY: the context is current, and each list is as long as its plane needs.
        unsafe {
            Masks::OPEN.replace(gl, self.masks);
            if stale & COLOR_BUFFER_BIT != 0 {
                gl.clear_buffer_f32_slice(COLOR, 0, &[0.0; 4]);
            }
            match (
                stale & DEPTH_BUFFER_BIT != 0,
                stale & STENCIL_BUFFER_BIT != 0,
            ) {
                (true, true) => gl.clear_buffer_depth_stencil(DEPTH_STENCIL, 0, 1.0, 0),
                (true, false) => gl.clear_buffer_f32_slice(DEPTH, 0, &[1.0]),
                (false, true) => gl.clear_buffer_i32_slice(STENCIL, 0, &[0]),
                (false, false) => {}
            }
            self.masks.replace(gl, Masks::OPEN);
        }
    }

    pub unsafe fn composite(&mut self, gl: &Context) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        let (width, height) = self.size;
        let unscissored = Masks {
            scissor: false,
            ..self.masks
        };
        // SAFETY: the context is current, and no memory is passed.
        unsafe {
            unscissored.replace(gl, self.masks);
            if self.read != self.drawn {
                gl.bind_framebuffer(READ_FRAMEBUFFER, Some(self.drawn));
            }
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, Some(self.shown));
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                COLOR_BUFFER_BIT,
                NEAREST,
            );
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, Some(self.draw));
            if self.read != self.drawn {
                gl.bind_framebuffer(READ_FRAMEBUFFER, Some(self.read));
            }
            self.masks.replace(gl, unscissored);
        }
        if !self.attributes.preserve_drawing_buffer {
            self.stale = self.planes;
        }
    }

    /// The last frame's pixels, with the top row first. The settings for packing must be GL's first.
    pub unsafe fn shown(&self, gl: &Context) -> Vec<u8> {
        let (width, height) = self.size;
        let mut pixels = vec![0; (4 * width * height) as usize];
        // SAFETY: the context is current, and tight rows fit in `pixels`.
        unsafe {
            gl.bind_framebuffer(READ_FRAMEBUFFER, Some(self.shown));
            let target = PixelPackData::Slice(Some(&mut pixels));
            gl.read_pixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, target);
            gl.bind_framebuffer(READ_FRAMEBUFFER, Some(self.read));
            assert_eq!(gl.get_error(), NO_ERROR);
        }
        let rows = pixels.rchunks(4 * width as usize);
        rows.flatten().copied().collect()
    }
}
