//! GL code that plays a toolkit, in whichever context is current.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};

use glow::{HasContext, NativeTexture, PixelPackData};
use webgl_native::TextureCanvas;

pub type Rgba = [u8; 4];

pub struct Toolkit {
    pub gl: glow::Context,
    pub texture: NativeTexture,
    get_integers: unsafe extern "system" fn(u32, *mut i32),
    get_query: unsafe extern "system" fn(u32, u32, *mut i32),
    is_sampler: unsafe extern "system" fn(u32) -> u8,
}

impl Toolkit {
    /// # Safety
    /// A context must be current whenever this is used, and outlive the canvases that it makes.
    pub unsafe fn new(address: impl Fn(&CStr) -> *const c_void) -> Self {
        // SAFETY: the caller's promise, and these are the functions' signatures.
        #[expect(clippy::missing_transmute_annotations, reason = "the fields have them")]
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(&address);
            Self {
                texture: gl.create_texture().unwrap(),
                gl,
                get_integers: std::mem::transmute(address(c"glGetIntegerv")),
                get_query: std::mem::transmute(address(c"glGetQueryiv")),
                is_sampler: std::mem::transmute(address(c"glIsSampler")),
            }
        }
    }

    pub fn canvas(&self, width: u32, height: u32) -> TextureCanvas {
        // SAFETY: the context outlives the canvas, and uses only its own objects.
        unsafe { TextureCanvas::new(self.texture.0, width, height) }.unwrap()
    }

    pub fn is_es2(&self) -> bool {
        self.gl.version().is_embedded && self.gl.version().major < 3
    }

    /// Stretches the texture over a square of what is bound, with its first row at the bottom.
    pub fn painter(&self) -> impl Fn(i32, i32) + '_ {
        let (gl, version) = (&self.gl, self.gl.version());
        let header = match version.is_embedded {
            true => "#version 100\nprecision highp float;\n",
            false => "#version 110\n",
        };
        let vertex = "attribute vec2 p; varying vec2 t; void main() { t = p; gl_Position = vec4(p * 2. - 1., 0, 1); }";
        let fragment =
            "uniform sampler2D s; varying vec2 t; void main() { gl_FragColor = texture2D(s, t); }";
        // SAFETY: the context is current, and the draw reads the three corners that are stored.
        unsafe {
            let program = gl.create_program().unwrap();
            for (stage, source) in [
                (glow::VERTEX_SHADER, vertex),
                (glow::FRAGMENT_SHADER, fragment),
            ] {
                let shader = gl.create_shader(stage).unwrap();
                gl.shader_source(shader, &[header, source].concat());
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.bind_attrib_location(program, 0, "p");
            gl.link_program(program);
            assert!(
                gl.get_program_link_status(program),
                "{}",
                gl.get_program_info_log(program)
            );
            gl.use_program(Some(program));
            if !version.is_embedded {
                gl.bind_vertex_array(gl.create_vertex_array().ok());
            }
            gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &[0, 0, 2, 0, 0, 2], glow::STATIC_DRAW);
            gl.vertex_attrib_pointer_f32(0, 2, glow::UNSIGNED_BYTE, false, 0, 0);
            gl.enable_vertex_attrib_array(0);
            move |left, side| {
                gl.viewport(left, 0, side, side);
                gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
                gl.draw_arrays(glow::TRIANGLES, 0, 3);
            }
        }
    }

    /// Binds a new framebuffer of this size.
    pub fn draw_off_screen(&self, width: i32, height: i32) {
        let (gl, target, rgba) = (&self.gl, glow::TEXTURE_2D, glow::RGBA);
        // SAFETY: the context is current, and no pixels are given.
        unsafe {
            let (color, none) = (gl.create_texture().ok(), glow::PixelUnpackData::Slice(None));
            gl.bind_texture(target, color);
            gl.tex_image_2d(
                target,
                0,
                rgba as i32,
                width,
                height,
                0,
                rgba,
                glow::UNSIGNED_BYTE,
                none,
            );
            gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, target, color, 0);
        }
    }

    pub fn pixel(&self, x: i32, y: i32) -> Rgba {
        let mut pixel = [0; 4];
        let data = PixelPackData::Slice(Some(&mut pixel));
        // SAFETY: the context is current, and its pack parameters are GL's defaults.
        unsafe { (self.gl).read_pixels(x, y, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, data) };
        pixel
    }

    /// The first and the last row of the texture, as a shader samples them.
    pub fn ends(&self) -> [Rgba; 2] {
        self.draw_off_screen(8, 8);
        self.painter()(0, 8);
        [self.pixel(4, 0), self.pixel(4, 7)]
    }

    /// Sets all that would spoil WebGL's work, were it done in this context.
    pub fn turn_hostile(&self) {
        use glow::*;
        let gl = &self.gl;
        self.draw_off_screen(1, 1);
        _ = self.painter();
        // SAFETY: the context is current, and no memory is passed. What it lacks is an error.
        unsafe {
            for switch in [
                BLEND,
                CULL_FACE,
                DEPTH_TEST,
                STENCIL_TEST,
                SCISSOR_TEST,
                RASTERIZER_DISCARD,
                FRAMEBUFFER_SRGB,
                SAMPLE_COVERAGE,
                COLOR_LOGIC_OP,
                PRIMITIVE_RESTART,
                CLIP_DISTANCE0,
            ] {
                gl.enable(switch);
            }
            for name in [
                PACK_ALIGNMENT,
                PACK_ROW_LENGTH,
                PACK_SKIP_ROWS,
                PACK_SKIP_PIXELS,
                PACK_SWAP_BYTES,
                UNPACK_ALIGNMENT,
                UNPACK_ROW_LENGTH,
                UNPACK_SKIP_ROWS,
                UNPACK_SKIP_PIXELS,
            ] {
                gl.pixel_store_i32(name, 8);
            }
            gl.blend_func(ZERO, ZERO);
            gl.cull_face(FRONT_AND_BACK);
            gl.depth_func(NEVER);
            gl.color_mask(false, true, false, false);
            gl.viewport(5, 6, 7, 8);
            gl.scissor(1, 2, 0, 0);
            gl.bind_renderbuffer(RENDERBUFFER, gl.create_renderbuffer().ok());
            for target in [
                ELEMENT_ARRAY_BUFFER,
                PIXEL_PACK_BUFFER,
                PIXEL_UNPACK_BUFFER,
                UNIFORM_BUFFER,
            ] {
                gl.bind_buffer(target, gl.create_buffer().ok());
            }
            if !self.is_es2() {
                gl.bind_sampler(0, gl.create_sampler().ok());
                gl.begin_query(ANY_SAMPLES_PASSED, gl.create_query().unwrap());
            }
            gl.active_texture(TEXTURE3);
            gl.bind_texture(TEXTURE_2D, Some(self.texture));
            while gl.get_error() != NO_ERROR {}
        }
    }

    /// Ends a query that is running, which Mesa would write to after freeing it with its context.
    pub fn end_query(&self) {
        // SAFETY: the context is current. With no query this is only an error.
        unsafe {
            if !self.is_es2() {
                self.gl.end_query(glow::ANY_SAMPLES_PASSED);
            }
            self.gl.finish();
        }
    }

    /// The answer to every name that GL could take as state, for each of the first texture units.
    pub fn state(&self) -> BTreeMap<(u32, u32), [i32; 4]> {
        /// The time, and the free memory of NVIDIA and of AMD, are no state.
        const CHANGING: [u32; 7] = [0x8E28, 0x9049, 0x904A, 0x904B, 0x87FB, 0x87FC, 0x87FD];
        let (gl, mut state, mut values) = (&self.gl, BTreeMap::new(), vec![0; 4096]);
        // SAFETY: the context is current, and no state has as many values as there is room for.
        unsafe {
            let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
            for unit in [active, glow::TEXTURE0, glow::TEXTURE1] {
                gl.active_texture(unit);
                for name in (0x0B00..0x0E00)
                    .chain(0x8000..0x9500)
                    .filter(|it| !CHANGING.contains(it))
                {
                    values[..4].fill(0);
                    (self.get_integers)(name, values.as_mut_ptr());
                    if gl.get_error() == glow::NO_ERROR {
                        state.insert((unit, name), *values.first_chunk().unwrap());
                    }
                }
            }
            gl.active_texture(active);
            if !self.is_es2() {
                let mut query = [0; 4];
                (self.get_query)(
                    glow::ANY_SAMPLES_PASSED,
                    glow::CURRENT_QUERY,
                    query.as_mut_ptr(),
                );
                state.insert((0, glow::CURRENT_QUERY), query);
            }
        }
        assert!(state.len() > 250, "{}", state.len());
        state
    }

    /// How many there are of each kind of object that contexts may share.
    pub fn objects(&self) -> [usize; 7] {
        let gl = &self.gl;
        let names = || (1..2000).filter_map(std::num::NonZeroU32::new);
        // SAFETY: the context is current, and any name may be asked about.
        unsafe {
            [
                names()
                    .filter(|&it| gl.is_framebuffer(glow::NativeFramebuffer(it)))
                    .count(),
                names()
                    .filter(|&it| gl.is_buffer(glow::NativeBuffer(it)))
                    .count(),
                names()
                    .filter(|&it| gl.is_texture(NativeTexture(it)))
                    .count(),
                names()
                    .filter(|&it| gl.is_renderbuffer(glow::NativeRenderbuffer(it)))
                    .count(),
                names()
                    .filter(|&it| gl.is_program(glow::NativeProgram(it)))
                    .count(),
                names()
                    .filter(|&it| gl.is_shader(glow::NativeShader(it)))
                    .count(),
                names()
                    .filter(|&it| !self.is_es2() && (self.is_sampler)(it.get()) != 0)
                    .count(),
            ]
        }
    }
}
