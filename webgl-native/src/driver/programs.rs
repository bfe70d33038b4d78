//! Linking programs and setting their uniforms.

use glow::{HasContext, NativeProgram, NativeUniformLocation};
use webgl_api::{
    driver::Name,
    glsl::{self, VariableType},
};

use super::{
    background_link::BackgroundLinker,
    gl_driver::GlDriver,
    link::{begin_link, finish_link},
    quirks::Quirk,
};
use crate::platform::Turn;

/// What a driver keeps of a program's machine code, roughly.
const PROGRAM_BYTES: usize = 1 << 20;

impl GlDriver {
    /// The background linker, if a link has needed one.
    pub(super) fn linker(&self) -> Option<&BackgroundLinker> {
        self.linker.get()?.as_ref()
    }

    /// Given a turn, it may link in a context that shares with that one.
    pub fn start_link(&self, name: Name, linked: &glsl::Program, in_background: Option<Turn<'_>>) {
        self.hold(PROGRAM_BYTES);
        if linked
            .builtin_attributes
            .iter()
            .any(|it| it.name == "gl_VertexID")
        {
            self.numbering_programs.borrow_mut().insert(name);
        }
        let gl = &self.functions;
        if let Some(turn) = in_background
            && self.has(Quirk::BlockingLink)
            && let Some(linker) = self.linker.get_or_init(|| BackgroundLinker::new(turn))
        {
            return linker.start(name, linked);
        }
        // SAFETY: by *Live* this is a program, and `start_link` is given only new ones.
        self.linking
            .borrow_mut()
            .insert(name, unsafe { begin_link(gl, name, linked) });
    }

    pub fn link_finished(&self, name: Name) -> bool {
        self.linker()
            .and_then(|linker| linker.finished(name))
            .unwrap_or_else(|| {
                // SAFETY: by *Live* this is a program, and by *Offered* GL knows the question,
                // which has one integer for an answer.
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
                // SAFETY: by *Live* this is a program, and the shaders were kept under its name.
                unsafe { finish_link(gl, name, shaders) }
            })
    }

    pub fn uniform_location(&self, program: Name, name: &str) -> Option<u32> {
        // SAFETY: *Live* and *Linked* give GL a program to search. The name holds no NUL, at which
        // glow would panic.
        unsafe {
            self.functions
                .get_uniform_location(NativeProgram(program), name)
        }
        .map(|location| location.0)
    }

    pub fn assign_uniform_block(&self, program: Name, name: &str, binding: u32) {
        let (gl, program) = (&self.functions, NativeProgram(program));
        // SAFETY: as for `uniform_location`. The index is GL's own, and by *Legal* the binding exists.
        unsafe {
            if let Some(index) = gl.get_uniform_block_index(program, name) {
                gl.uniform_block_binding(program, index, binding);
            }
        }
    }

    #[inline(always)]
    pub fn set_uniform(&self, program: Name, location: u32, ty: VariableType, words: &[u32]) {
        use VariableType as Type;
        self.bind_program(&self.functions, Some(program));
        let (gl, location) = (&self.functions, Some(&NativeUniformLocation(location)));
        let (floats, ints) = (bytemuck::cast_slice(words), bytemuck::cast_slice(words));
        // SAFETY: GL reads only the slice, since glow works out the count from its length. By
        // *Linked* the program is now current, so the location is one of its own.
        unsafe {
            match ty {
                Type::Float => gl.uniform_1_f32_slice(location, floats),
                Type::Vec2 => gl.uniform_2_f32_slice(location, floats),
                Type::Vec3 => gl.uniform_3_f32_slice(location, floats),
                Type::Vec4 => gl.uniform_4_f32_slice(location, floats),
                Type::IVec2 | Type::BVec2 => gl.uniform_2_i32_slice(location, ints),
                Type::IVec3 | Type::BVec3 => gl.uniform_3_i32_slice(location, ints),
                Type::IVec4 | Type::BVec4 => gl.uniform_4_i32_slice(location, ints),
                Type::Mat2 => gl.uniform_matrix_2_f32_slice(location, false, floats),
                Type::Mat3 => gl.uniform_matrix_3_f32_slice(location, false, floats),
                Type::Mat4 => gl.uniform_matrix_4_f32_slice(location, false, floats),
                Type::UInt => gl.uniform_1_u32_slice(location, words),
                Type::UVec2 => gl.uniform_2_u32_slice(location, words),
                Type::UVec3 => gl.uniform_3_u32_slice(location, words),
                Type::UVec4 => gl.uniform_4_u32_slice(location, words),
                Type::Mat2x3 => gl.uniform_matrix_2x3_f32_slice(location, false, floats),
                Type::Mat2x4 => gl.uniform_matrix_2x4_f32_slice(location, false, floats),
                Type::Mat3x2 => gl.uniform_matrix_3x2_f32_slice(location, false, floats),
                Type::Mat3x4 => gl.uniform_matrix_3x4_f32_slice(location, false, floats),
                Type::Mat4x2 => gl.uniform_matrix_4x2_f32_slice(location, false, floats),
                Type::Mat4x3 => gl.uniform_matrix_4x3_f32_slice(location, false, floats),
                // An int, a bool or a sampler.
                _ => gl.uniform_1_i32_slice(location, ints),
            }
        }
    }
}
