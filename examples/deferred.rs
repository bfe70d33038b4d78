//! Deferred shading on WebGL 2. One pass writes colours, normals and depths to three textures, and
//! a second lights each pixel once, with twelve lamps.

mod sphere;

use sphere::bind_sphere;
use webgl_native::prelude::*;

const SURFACE_VERTEX: &str = "#version 300 es
    layout(location = 0) in vec3 point;
    uniform mat4 camera;
    out vec3 normal;
    flat out vec3 paint;
    void main() {
        // The last ball is flattened into a floor for the other 25.
        bool isFloor = gl_InstanceID == 25;
        vec3 scale = isFloor ? vec3(4, 0.05, 4) : vec3(0.33);
        vec3 center = isFloor ? vec3(0) : vec3(gl_InstanceID % 5 - 2, 0.38, gl_InstanceID / 5 - 2);
        normal = point / scale;
        paint = isFloor ? vec3(0.5) : vec3(0.9);
        gl_Position = camera * vec4(center + scale * point, 1);
    }";

const SURFACE_FRAGMENT: &str = "#version 300 es
    precision highp float;
    in vec3 normal;
    flat in vec3 paint;
    layout(location = 0) out vec4 color;
    layout(location = 1) out vec4 facing;
    void main() {
        color = vec4(paint, 1);
        facing = vec4(normalize(normal) * 0.5 + 0.5, 1);
    }";

const LIGHT_VERTEX: &str = "#version 300 es
    out vec2 screen;
    void main() {
        screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
        gl_Position = vec4(screen, 0, 1);
    }";

const LIGHT_FRAGMENT: &str = "#version 300 es
    precision highp float;
    uniform highp sampler2D colors, normals, depths;
    uniform mat4 camera;
    uniform float seconds;
    in vec2 screen;
    out vec4 color;
    void main() {
        ivec2 pixel = ivec2(gl_FragCoord.xy);
        vec3 normal = texelFetch(normals, pixel, 0).xyz * 2.0 - 1.0;
        vec4 place = inverse(camera) * vec4(screen, texelFetch(depths, pixel, 0).r * 2.0 - 1.0, 1);
        vec3 light = vec3(0.01);
        for (int i = 0; i < 12; i++) {
            float hue = radians(30.0 * float(i)), turn = hue + 0.5 * seconds;
            vec2 orbit = vec2(cos(turn), sin(turn)) * (i % 2 == 0 ? 2.7 : 1.4);
            vec3 toLamp = vec3(orbit.x, 0.9, orbit.y) - place.xyz / place.w;
            vec3 tint = 0.5 + 0.5 * cos(hue + vec3(0, 2.1, 4.2));
            light += tint * tint * max(dot(normal, toLamp), 0.0) / (0.3 + pow(length(toLamp), 5.0));
        }
        color = vec4(sqrt(texelFetch(colors, pixel, 0).rgb * light / (0.5 + light)), 1);
    }";

const SIZE: u32 = 400;

struct Page {
    window: Window<Self>,
    gl: WebGl2RenderingContext,
    surfaces: WebGlProgram,
    lights: WebGlProgram,
    seconds: WebGlUniformLocation,
    framebuffer: WebGlFramebuffer,
    index_count: usize,
}

impl Page {
    fn draw(&mut self, now: f64) {
        let (gl, count) = (&self.gl, self.index_count);
        gl.bind_framebuffer(gl::FRAMEBUFFER, &self.framebuffer);
        gl.clear_bufferfv(gl::COLOR, 0, &[0.0; 4]);
        gl.clear_bufferfv(gl::DEPTH, 0, &[1.0]);
        gl.enable(gl::DEPTH_TEST);
        gl.use_program(&self.surfaces);
        gl.draw_elements_instanced(gl::TRIANGLE_STRIP, count, gl::UNSIGNED_SHORT, 0, 26);

        gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        gl.disable(gl::DEPTH_TEST);
        gl.use_program(&self.lights);
        gl.uniform1f(&self.seconds, now / 1000.0);
        gl.draw_arrays(gl::TRIANGLES, 0, 3);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("Deferred shading", SIZE, SIZE)?;
    let gl = window.canvas().get_context2()?;
    let surfaces = create_program_from_sources(&gl, SURFACE_VERTEX, SURFACE_FRAGMENT)?;
    let lights = create_program_from_sources(&gl, LIGHT_VERTEX, LIGHT_FRAGMENT)?;
    let seconds = gl.get_uniform_location(&lights, "seconds");
    let index_count = bind_sphere(&gl);

    let camera =
        perspective(0.75, 1.0, 1.0, 20.0) * look_at_mat4(vec3(3.0, 5.5, 6.0), Vec3::ZERO, Vec3::Y);
    for program in [&surfaces, &lights] {
        gl.use_program(program);
        gl.uniform_matrix4fv(&gl.get_uniform_location(program, "camera"), false, &camera);
    }

    let framebuffer = gl.create_framebuffer();
    gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
    for (unit, name, format, attachment) in [
        (0, "colors", gl::RGBA8, gl::COLOR_ATTACHMENT0),
        (1, "normals", gl::RGB10_A2, gl::COLOR_ATTACHMENT1),
        (2, "depths", gl::DEPTH_COMPONENT24, gl::DEPTH_ATTACHMENT),
    ] {
        let texture = gl.create_texture();
        gl.active_texture(gl::TEXTURE0 + unit);
        gl.bind_texture(gl::TEXTURE_2D, &texture);
        gl.tex_storage_2d(gl::TEXTURE_2D, 1, format, SIZE, SIZE);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
        gl.framebuffer_texture_2d(gl::FRAMEBUFFER, attachment, gl::TEXTURE_2D, &texture, 0);
        gl.uniform1i(&gl.get_uniform_location(&lights, name), unit);
    }
    gl.draw_buffers(&[gl::COLOR_ATTACHMENT0, gl::COLOR_ATTACHMENT1]);

    window.request_animation_frame(Page::draw);
    window.run(Page {
        window: window.clone(),
        gl,
        surfaces,
        lights,
        seconds,
        framebuffer,
        index_count,
    })
}
