//! A fountain of sparks that the GPU moves, with WebGL 2's transform feedback. Each frame reads
//! them from one buffer and writes them to the other.

use webgl_native::prelude::*;

const MOVE_VERTEX: &str = "#version 300 es
    layout(location = 0) in vec4 place; // w is the age in seconds
    layout(location = 1) in vec3 velocity;
    out vec4 newPlace;
    out vec3 newVelocity;
    const float STEP = 1.0 / 60.0;
    void main() {
        newVelocity = velocity - vec3(0, 3.0 * STEP, 0);
        newPlace = place + vec4(newVelocity, 1) * STEP;
        if (newPlace.y < 0.0) {
            newPlace.y = 0.0;
            newVelocity.y *= -0.4;
        }
        if (newPlace.w > 3.0) {
            float turn = float(gl_VertexID) * 0.618;
            float spread = float(gl_VertexID % 97) / 97.0;
            newPlace = vec4(0, 0, 0, newPlace.w - 3.0);
            newVelocity = vec3(cos(turn), 0, sin(turn)) * spread * 0.6;
            newVelocity.y = 3.5 - spread * spread;
        }
    }";

const MOVE_FRAGMENT: &str = "#version 300 es
    void main() {}";

const DRAW_VERTEX: &str = "#version 300 es
    layout(location = 0) in vec4 place;
    uniform mat4 matrix;
    out vec3 glow;
    void main() {
        glow = vec3(0.7, 0.45, 0.3) * exp(-place.w * vec3(0.5, 1.2, 0.4));
        gl_Position = matrix * vec4(place.xyz, 1);
        gl_PointSize = 4.0;
    }";

const DRAW_FRAGMENT: &str = "#version 300 es
    precision highp float;
    in vec3 glow;
    out vec4 color;
    void main() {
        color = vec4(glow * max(1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5)), 0.0), 0);
    }";

const COUNT: usize = 12_000;
const FSIZE: usize = size_of::<f32>();

/// One buffer of sparks, with the objects that read it and write it.
struct Sparks {
    reader: WebGlVertexArrayObject,
    writer: WebGlTransformFeedback,
}

fn create_sparks(gl: &WebGl2RenderingContext, data: &[f32]) -> Sparks {
    let buffer = gl.create_buffer();
    let reader = gl.create_vertex_array();
    gl.bind_vertex_array(&reader);
    gl.bind_buffer(gl::ARRAY_BUFFER, &buffer);
    gl.buffer_data(gl::ARRAY_BUFFER, data, gl::DYNAMIC_COPY);
    gl.vertex_attrib_pointer(0, 4, gl::FLOAT, false, FSIZE * 7, 0);
    gl.enable_vertex_attrib_array(0);
    gl.vertex_attrib_pointer(1, 3, gl::FLOAT, false, FSIZE * 7, FSIZE * 4);
    gl.enable_vertex_attrib_array(1);
    // A buffer that is being written may be bound nowhere else.
    gl.bind_buffer(gl::ARRAY_BUFFER, None);

    let writer = gl.create_transform_feedback();
    gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, &writer);
    gl.bind_buffer_base(gl::TRANSFORM_FEEDBACK_BUFFER, 0, &buffer);
    Sparks { reader, writer }
}

struct Page {
    window: Window<Self>,
    gl: WebGl2RenderingContext,
    mover: WebGlProgram,
    drawer: WebGlProgram,
    matrix: WebGlUniformLocation,
    current: Sparks,
    next: Sparks,
}

impl Page {
    fn move_sparks(&mut self) {
        let gl = &self.gl;
        gl.use_program(&self.mover);
        gl.bind_vertex_array(&self.current.reader);
        gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, &self.next.writer);
        gl.enable(gl::RASTERIZER_DISCARD);
        gl.begin_transform_feedback(gl::POINTS);
        gl.draw_arrays(gl::POINTS, 0, COUNT);
        gl.end_transform_feedback();
        gl.disable(gl::RASTERIZER_DISCARD);
        gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, None);
        std::mem::swap(&mut self.current, &mut self.next);
    }

    fn draw(&mut self, now: f64) {
        self.move_sparks();

        let gl = &self.gl;
        let matrix = perspective(0.7, 1.0, 0.1, 20.0)
            * look_at_mat4(vec3(0.0, 2.2, 5.0), vec3(0.0, 0.7, 0.0), Vec3::Y)
            * Mat4::from_rotation_y((now / 4000.0) as f32);
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.use_program(&self.drawer);
        gl.uniform_matrix4fv(&self.matrix, false, &matrix);
        gl.bind_vertex_array(&self.current.reader);
        gl.draw_arrays(gl::POINTS, 0, COUNT);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let window = Window::new("Particles", 400, 400)?;
    let gl = window.canvas().get_context2_with(ContextAttributes {
        antialias: false,
        ..Default::default()
    })?;
    let varyings = ["newPlace", "newVelocity"];
    let mode = gl::INTERLEAVED_ATTRIBS;
    let mover = create_program_with_varyings(&gl, MOVE_VERTEX, MOVE_FRAGMENT, &varyings, mode)?;
    let drawer = create_program_from_sources(&gl, DRAW_VERTEX, DRAW_FRAGMENT)?;
    gl.clear_color(0.02, 0.02, 0.06, 1);
    gl.enable(gl::BLEND);
    gl.blend_func(gl::ONE, gl::ONE);

    let mut data = vec![0.0; 7 * COUNT];
    for spark in data.chunks_mut(7) {
        spark[3] = 3.0 * window.random() as f32;
    }
    let mut page = Page {
        window: window.clone(),
        matrix: gl.get_uniform_location(&drawer, "matrix"),
        current: create_sparks(&gl, &data),
        next: create_sparks(&gl, &data),
        gl,
        mover,
        drawer,
    };
    // After one lifetime, the fountain is in full flow.
    for _ in 0..180 {
        page.move_sparks();
    }
    window.request_animation_frame(Page::draw);
    window.run(page)
}
