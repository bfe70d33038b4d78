//! The port of `cards.html`.

use webgl_native::prelude::*;

use crate::changes::{has, pick};

const VERTEX: &str = "attribute vec2 corner; attribute vec2 place; // Laid out unlike the page's.
    uniform mat4 matrix; varying vec2 at;
    void main() { at = place; /* z is 0 */ gl_Position = matrix*vec4(corner, 0., 1.); }";
const FRAGMENT: &str = "precision mediump float;
    uniform sampler2D picture, shade; uniform vec4 tint; varying vec2 at;
    void main() {
        gl_FragColor = tint * texture2D(picture, at) * texture2D(shade, at * 2.0);
    }";

#[derive(Default)]
struct Cards {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
    picture: WebGlTexture,
    drawn: WebGlTexture,
    framebuffer: WebGlFramebuffer,
}

pub fn run() -> Result {
    let (width, height) = (96, pick(64, "canvas size", 60));
    let mut cards = Cards::default();
    if has("headless") {
        let canvas = create_canvas(width, height);
        cards.start(&canvas)?;
        for frame in pick(1, "last frame only", 2)..=2 {
            cards.draw(f64::from(frame) * 1000.0 / 60.0);
            if has("composites") {
                canvas.composite();
            }
        }
        return Ok(());
    }
    let window = Window::new("Cards", width, height)?;
    cards.window = window.clone();
    cards.start(&window.canvas())?;
    if !has("never draws") {
        window.request_animation_frame(Cards::animate);
    }
    window.run(cards)
}

impl Cards {
    fn start(&mut self, canvas: &Canvas) -> Result {
        if has("spare context") {
            create_canvas(1, 1).get_context()?.create_buffer();
        }
        let attributes = ContextAttributes {
            alpha: !has("no alpha"),
            ..Default::default()
        };
        self.gl = match has("version") {
            true => canvas.get_context2_with(attributes)?.into(),
            false => canvas.get_context_with(attributes)?,
        };
        let gl = &self.gl;
        (self.drawn, self.picture) = (gl.create_texture(), gl.create_texture());
        self.framebuffer = gl.create_framebuffer();
        let fragment = FRAGMENT.replace("2.0", pick("2.0", "shader", "3.0"));
        self.program = create_program_from_sources(gl, VERTEX, &fragment)?;
        if has("other locations") {
            gl.bind_attrib_location(&self.program, 5, "corner");
            gl.link_program(&self.program);
        }
        if !has("no program") {
            gl.use_program(&self.program);
        }
        self.make_vertices();
        self.make_textures()?;
        if has("linked again") {
            gl.link_program(&self.program);
        }
        if !has("no depth test") {
            gl.enable(gl::DEPTH_TEST);
        }
        gl.enable(gl::CULL_FACE);
        gl.front_face(pick(gl::CCW, "winding", gl::CW));
        gl.clear_color(0.1, 0.2, pick(0.3, "clear colour", 0.35), 1);
        if has("unused state") {
            gl.blend_func(gl::ZERO, gl::DST_COLOR);
            gl.scissor(1, 2, 3, 4);
            gl.stencil_func(gl::NEVER, 1, 1);
            gl.line_width(3);
            gl.vertex_attrib_pointer(7, 1, gl::BYTE, true, 0, 0);
            gl.enable_vertex_attrib_array(7);
        }
        Ok(())
    }

    fn make_vertices(&self) {
        let gl = &self.gl;
        let last = pick(1.0, "vertex", 0.5);
        let vertices = [
            [-1.0, -1.0, 0.0, 0.0],
            [1.0, -1.0, 1.0, 0.0],
            [1.0, 1.0, 1.0, 1.0],
            [-1.0, 1.0, 0.0, last],
        ];
        let indices = [0_u16, 1, 2, 0, pick(2, "index", 1), 3];
        let [corner, place] =
            ["corner", "place"].map(|it| gl.get_attrib_location(&self.program, it));
        gl.enable_vertex_attrib_array(corner);
        if !has("array not enabled") {
            gl.enable_vertex_attrib_array(place);
        }
        gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
        if has("separate arrays") {
            let each = indices.map(|it| vertices[usize::from(it)]);
            gl.buffer_data_with_size(gl::ARRAY_BUFFER, 200, gl::DYNAMIC_DRAW);
            gl.buffer_sub_data(gl::ARRAY_BUFFER, 0, &[9.0; 50]);
            gl.buffer_sub_data(gl::ARRAY_BUFFER, 8, &each.map(|it| [it[0], it[1]]));
            gl.vertex_attrib_pointer(corner, 2, gl::FLOAT, false, 0, 8);
            gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
            let bytes = each.map(|it| [it[2] as u8 * 255, it[3] as u8 * 255]);
            gl.buffer_data(gl::ARRAY_BUFFER, &bytes, gl::STATIC_DRAW);
            gl.vertex_attrib_pointer(place, 2, gl::UNSIGNED_BYTE, true, 0, 0);
            return;
        }
        gl.buffer_data(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);
        gl.vertex_attrib_pointer(corner, 2, gl::FLOAT, false, pick(16, "stride", 0), 0);
        let stride = pick(16, "long stride", 64);
        gl.vertex_attrib_pointer(place, 2, gl::FLOAT, false, stride, pick(8, "offset", 4));
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
        if has("no indices") {
            return;
        }
        match has("index type") {
            true => gl.buffer_data(
                gl::ELEMENT_ARRAY_BUFFER,
                &indices.map(u32::from),
                gl::STATIC_DRAW,
            ),
            false => gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW),
        }
    }

    fn make_textures(&self) -> Result {
        let (gl, target, ty) = (&self.gl, gl::TEXTURE_2D, gl::UNSIGNED_BYTE);
        let top = [255_u8, 0, 0, 255, 0, pick(255, "texel", 240), 0, 255];
        let bottom = [0, 0, 255, 255, 255, 255, 0, 128];
        gl.bind_texture(target, &self.picture);
        if has("flipped beforehand") {
            gl.tex_image_2d(target, 0, gl::RGBA, 2, 2, 0, gl::RGBA, ty, None);
            gl.tex_sub_image_2d(target, 0, 0, 1, 2, 1, gl::RGBA, ty, &top);
            gl.tex_sub_image_2d(target, 0, 0, 0, 2, 1, gl::RGBA, ty, &bottom);
        } else {
            let image = Bitmap::new(2, 2, [top, bottom].concat(), Alpha::Straight)?;
            gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, !has("not flipped"));
            gl.pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, has("premultiplied"));
            gl.tex_image_2d_with_image(target, 0, gl::RGBA, gl::RGBA, ty, &image);
            gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, false);
        }
        if has("filter") {
            gl.tex_parameteri(target, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
        }
        if !has("no mipmaps") {
            gl.generate_mipmap(target);
        }

        gl.bind_texture(target, &self.drawn);
        let side = pick(16, "target size", 32);
        gl.tex_image_2d(target, 0, gl::RGBA, side, side, 0, gl::RGBA, ty, None);
        let wrap = pick(gl::CLAMP_TO_EDGE, "failed call", gl::LINEAR);
        gl.tex_parameteri(target, gl::TEXTURE_WRAP_S, wrap);
        gl.tex_parameteri(target, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
        gl.bind_framebuffer(gl::FRAMEBUFFER, &self.framebuffer);
        gl.framebuffer_texture_2d(
            gl::FRAMEBUFFER,
            gl::COLOR_ATTACHMENT0,
            target,
            &self.drawn,
            0,
        );

        let unit = pick(1, "other unit", 3);
        if !has("no unit") {
            gl.uniform1i(&self.uniform("shade"), unit);
        }
        gl.active_texture(gl::TEXTURE0 + unit);
        gl.bind_texture(target, &gl.create_texture());
        if has("other format") {
            let greys = [255_u8, 200, 200, 255].map(|it| [it, it, it, 255]);
            gl.tex_image_2d(target, 0, gl::RGBA, 2, 2, 0, gl::RGBA, ty, &greys);
        } else {
            gl.pixel_storei(gl::UNPACK_ALIGNMENT, pick(1, "alignment", 4));
            let (format, greys) = (gl::LUMINANCE, [255_u8, 200, 200, 255, 0, 0]);
            gl.tex_image_2d(target, 0, format, 2, 2, 0, format, ty, &greys);
        }
        gl.tex_parameteri(target, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
        if has("unused state") {
            gl.active_texture(gl::TEXTURE6);
            gl.bind_texture(target, &gl.create_texture());
        }
        gl.active_texture(gl::TEXTURE0);
        Ok(())
    }

    fn uniform(&self, name: &str) -> WebGlUniformLocation {
        self.gl.get_uniform_location(&self.program, name)
    }

    fn draw_card(&self, angle: f32, scale: f32, [x, z]: [f32; 2], tint: [f32; 4]) {
        let gl = &self.gl;
        let matrix = Mat4::from_translation(vec3(x, 0.0, z))
            * Mat4::from_rotation_z(pick(angle, "degrees", angle.to_radians()))
            * Mat4::from_scale(Vec3::splat(scale));
        let matrix = pick(matrix, "transposed", matrix.transpose());
        let matrix = pick(matrix, "inverted", matrix.inverse());
        gl.uniform_matrix4fv(&self.uniform("matrix"), false, &matrix);
        let location = gl.get_uniform_location(&self.program, pick("tint", "misspelt", "tinge"));
        gl.uniform4f(&location, tint[0], tint[1], tint[2], tint[3]);
        let (mode, count) = (
            pick(gl::TRIANGLES, "mode", gl::TRIANGLE_STRIP),
            pick(6, "count", 3),
        );
        match has("separate arrays") {
            true => gl.draw_arrays(mode, 0, count),
            false => gl.draw_elements(mode, count, gl::UNSIGNED_SHORT, 0),
        }
    }

    fn animate(&mut self, now: f64) {
        self.draw(now);
        assert!(!has("panics"), "the port has a bug");
        if !has("stops") {
            self.window.request_animation_frame(Self::animate);
        }
    }

    fn draw(&self, now: f64) {
        let gl = &self.gl;
        gl.bind_framebuffer(gl::FRAMEBUFFER, &self.framebuffer);
        gl.viewport(0, 0, 16, 16);
        gl.bind_texture(gl::TEXTURE_2D, &self.picture);
        gl.disable(gl::BLEND);
        self.draw_card(0.0, 1.0, [0.0, 0.0], [1.0; 4]);
        self.draw_canvas(now);
        if has("resized afterwards") && now > 30.0 {
            gl.canvas().set_size(50, 50);
        }
    }

    fn draw_canvas(&self, now: f64) {
        let gl = &self.gl;
        gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        if !has("viewport") {
            gl.viewport(0, 0, 96, 64);
        }
        if has("separate clears") {
            gl.clear(gl::DEPTH_BUFFER_BIT | gl::STENCIL_BUFFER_BIT);
            gl.clear(gl::COLOR_BUFFER_BIT);
            gl.draw_arrays(gl::TRIANGLES, 0, 0);
        }
        gl.clear(gl::COLOR_BUFFER_BIT | pick(gl::DEPTH_BUFFER_BIT, "depth not cleared", 0));
        gl.bind_texture(
            gl::TEXTURE_2D,
            pick(&self.drawn, "wrong texture", &self.picture),
        );
        let angle = now as f32 / 100.0;
        if !has("missing draw") {
            self.draw_card(angle, 0.5, [-0.3, 0.5], [1.0; 4]);
        }
        if has("extra draw") {
            self.draw_card(0.0, 0.1, [0.0, 0.0], [1.0; 4]);
        }
        if has("extra clear") {
            gl.clear(gl::COLOR_BUFFER_BIT);
        }
        gl.enable(gl::BLEND);
        gl.blend_func(
            pick(gl::SRC_ALPHA, "blending", gl::ONE),
            gl::ONE_MINUS_SRC_ALPHA,
        );
        self.draw_card(-angle, 0.5, [0.3, 0.0], [1.0, 0.5, 0.5, 0.75]);
    }
}
