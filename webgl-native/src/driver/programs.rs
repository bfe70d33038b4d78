//! Linking programs and setting their uniforms.

use glow::{HasContext, NativeProgram, NativeShader, NativeUniformLocation};
use webgl_api::{
    driver::Name,
    glsl::{self, VariableType},
};

use super::{gl_driver::GlDriver, workarounds::BackgroundLinker};

use crate::platform::Turn;

/// What a driver keeps of a program's machine code, roughly.
const PROGRAM_BYTES: usize = 1 << 20;

/// Compiles a program's shaders and links it, and returns the shaders.
///
/// # Safety
/// The context must be current, and `name` must be a new program.
pub(super) unsafe fn begin_link(
    gl: &glow::Context,
    name: Name,
    linked: &glsl::Program,
) -> Vec<NativeShader> {
    let (program, mut shaders) = (NativeProgram(name), Vec::new());
    let stages = [
        (glow::VERTEX_SHADER, &linked.vertex_source),
        (glow::FRAGMENT_SHADER, &linked.fragment_source),
    ];
    // SAFETY: the caller's promise. The sources and names come from our emitter, and hold no NUL.
    unsafe {
        for (stage, source) in stages {
            // Without one of its shaders the link fails, and that is reported.
            let Ok(shader) = gl.create_shader(stage) else {
                continue;
            };
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
            shaders.push(shader);
        }
        for attribute in &linked.attributes {
            gl.bind_attrib_location(program, attribute.location, &attribute.driver_name);
        }
        gl.link_program(program);
    }
    shaders
}

/// Waits for a link, and gives the driver's logs if it failed.
///
/// # Safety
/// The context must be current, and `shaders` must be what [`begin_link`] gave for this program.
pub(super) unsafe fn finish_link(
    gl: &glow::Context,
    name: Name,
    shaders: Vec<NativeShader>,
) -> Result<(), String> {
    let program = NativeProgram(name);
    // SAFETY: the caller's promise.
    unsafe {
        if gl.get_program_link_status(program) {
            // This frees them: they were marked for deletion when they were attached.
            shaders
                .into_iter()
                .for_each(|shader| gl.detach_shader(program, shader));
            return Ok(());
        }
        let shader_logs = shaders
            .into_iter()
            .map(|shader| gl.get_shader_info_log(shader));
        Err(shader_logs
            .chain([gl.get_program_info_log(program)])
            .collect())
    }
}

impl GlDriver {
    /// The background linker, if a link has needed one.
    pub(super) fn linker(&self) -> Option<&BackgroundLinker> {
        self.linker.get()?.as_ref()
    }

    /// Given a turn, it may link in a context that shares with that one.
    pub fn start_link(&self, name: Name, linked: &glsl::Program, in_background: Option<Turn<'_>>) {
        self.hold(PROGRAM_BYTES);
        let gl = &self.functions;
        if let Some(turn) = in_background
            && self.capabilities.version.contains("Mesa")
            && let Some(linker) = self.linker.get_or_init(|| BackgroundLinker::new(turn))
        {
            return linker.start(name, linked);
        }
        // SAFETY: current and validated.
        self.linking
            .borrow_mut()
            .insert(name, unsafe { begin_link(gl, name, linked) });
    }

    pub fn link_finished(&self, name: Name) -> bool {
        self.linker()
            .and_then(|linker| linker.finished(name))
            .unwrap_or_else(|| {
                // SAFETY: current and validated.
                unsafe {
                    self.functions
                        .get_program_completion_status(NativeProgram(name))
                }
            })
    }

    pub fn link_result(&self, name: Name) -> Result<(), String> {
        self.linker()
            .and_then(|linker| linker.result(name))
            .unwrap_or_else(|| {
                let gl = &self.functions;
                let shaders = self.linking.borrow_mut().remove(&name).unwrap_or_default();
                // SAFETY: current and validated.
                unsafe { finish_link(gl, name, shaders) }
            })
    }

    pub fn uniform_location(&self, program: Name, name: &str) -> Option<u32> {
        // SAFETY: current and validated. The name comes from our emitter, and holds no NUL.
        unsafe {
            self.functions
                .get_uniform_location(NativeProgram(program), name)
        }
        .map(|location| location.0)
    }

    #[inline]
    pub fn set_uniform(&self, program: Name, location: u32, ty: VariableType, words: &[u32]) {
        use VariableType as Type;
        self.bind_program(&self.functions, Some(program));
        let (gl, location) = (&self.functions, Some(&NativeUniformLocation(location)));
        let (floats, ints) = (bytemuck::cast_slice(words), bytemuck::cast_slice(words));
        // SAFETY: current and validated, and glow works out the count from the slice's length.
        unsafe {
            match ty {
                Type::Float => gl.uniform_1_f32_slice(location, floats),
                Type::Vec2 => gl.uniform_2_f32_slice(location, floats),
                Type::Vec3 => gl.uniform_3_f32_slice(location, floats),
                Type::Vec4 => gl.uniform_4_f32_slice(location, floats),
                Type::Int | Type::Bool | Type::Sampler2D | Type::SamplerCube => {
                    gl.uniform_1_i32_slice(location, ints)
                }
                Type::IVec2 | Type::BVec2 => gl.uniform_2_i32_slice(location, ints),
                Type::IVec3 | Type::BVec3 => gl.uniform_3_i32_slice(location, ints),
                Type::IVec4 | Type::BVec4 => gl.uniform_4_i32_slice(location, ints),
                Type::Mat2 => gl.uniform_matrix_2_f32_slice(location, false, floats),
                Type::Mat3 => gl.uniform_matrix_3_f32_slice(location, false, floats),
                Type::Mat4 => gl.uniform_matrix_4_f32_slice(location, false, floats),
            }
        }
    }
}
