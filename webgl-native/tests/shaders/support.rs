//! Runs code in either stage, and reads back the number that it computes.

use webgl_native::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Vertex,
    Fragment,
}

pub const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];
pub const POINT: &str = "gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0;";

/// A program that computes a whole number below 2²⁴, `x`, from a uniform, `u`.
pub struct Computation {
    pub gl: WebGlRenderingContext,
    pub program: WebGlProgram,
}

impl Computation {
    /// `body` sets `x`, which starts at zero. It may return.
    pub fn try_new(stage: Stage, globals: &str, body: &str) -> Result<Self, String> {
        let code = format!(
            "precision mediump float; uniform float u; float x;
             {globals}
             void compute() {{ {body} }}
             vec4 color() {{
                 compute();
                 return vec4(mod(floor(x / vec3(65536, 256, 1)), 256.0) / 255.0, 1);
             }}"
        );
        let varying = "varying lowp vec4 v;";
        let (vertex, fragment) = match stage {
            Stage::Vertex => (
                format!("{code} {varying} void main() {{ {POINT} v = color(); }}"),
                format!("{varying} void main() {{ gl_FragColor = v; }}"),
            ),
            Stage::Fragment => (
                format!("void main() {{ {POINT} }}"),
                format!("{code} void main() {{ gl_FragColor = color(); }}"),
            ),
        };
        Self::of_sources(&vertex, &fragment)
    }

    #[track_caller]
    pub fn new(stage: Stage, globals: &str, body: &str) -> Self {
        Self::try_new(stage, globals, body).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn of_sources(vertex: &str, fragment: &str) -> Result<Self, String> {
        let gl = create_canvas(1, 1).get_context().unwrap();
        let program =
            create_program_from_sources(&gl, vertex, fragment).map_err(|it| it.to_string())?;
        gl.use_program(&program);
        Ok(Self { gl, program })
    }

    pub fn set(&self, name: &str, value: f32) {
        let location = self.gl.get_uniform_location(&self.program, name);
        self.gl.uniform1f(&location, value);
    }

    pub fn pixel(&self, u: u32) -> [u8; 4] {
        let gl = &self.gl;
        self.set("u", u as f32);
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.draw_arrays(gl::POINTS, 0, 1);
        assert_eq!(gl.get_error(), gl::NO_ERROR);
        let mut pixel = [0_u8; 4];
        gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
        pixel
    }

    pub fn result(&self, u: u32) -> u32 {
        let [red, green, blue, alpha] = self.pixel(u);
        assert_eq!(alpha, 255, "nothing was drawn");
        u32::from_be_bytes([0, red, green, blue])
    }
}

pub fn numbered(count: u32, line: impl Fn(u32) -> String) -> String {
    (1..=count).map(line).collect()
}

/// Checks in both stages what `x` is for each `u`.
#[track_caller]
pub fn assert_computes(globals: &str, body: &str, cases: &[(u32, u32)]) {
    for stage in STAGES {
        let computation = Computation::new(stage, globals, body);
        for &(u, expected) in cases {
            assert_eq!(
                computation.result(u),
                expected,
                "{stage:?}, u = {u}: {globals:.200} {body:.200}"
            );
        }
    }
}

/// A driver with no caps need not refuse.
#[track_caller]
pub fn assert_computes_or_says(globals: &str, body: &str, (u, x): (u32, u32), message: &str) {
    match Computation::try_new(Stage::Fragment, globals, body) {
        Ok(computation) => assert_eq!(computation.result(u), x, "{body:.200}"),
        Err(error) => assert!(error.contains(message), "{error:.500}"),
    }
}
