//! Linking programs and setting their uniforms.

use glow::{HasContext, NativeProgram, NativeUniformLocation};
use webgl_api::{
    driver::{Name, Programs},
    glsl::{self, VariableType},
};

use super::GlDriver;

impl Programs for GlDriver {
    fn start_link(&self, name: Name, linked: &glsl::Program) {
        let (Some(gl), program) = (self.gl(), NativeProgram(name)) else {
            return;
        };
        let stages = [
            (glow::VERTEX_SHADER, &linked.vertex_source),
            (glow::FRAGMENT_SHADER, &linked.fragment_source),
        ];
        // SAFETY: current and validated. The sources and names come from our emitter, and hold no NUL.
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
                self.linking
                    .borrow_mut()
                    .entry(name)
                    .or_default()
                    .push(shader);
            }
            for attribute in &linked.attributes {
                gl.bind_attrib_location(program, attribute.location, &attribute.driver_name);
            }
            gl.link_program(program);
        }
    }

    fn link_finished(&self, program: Name) -> bool {
        // SAFETY: current and validated.
        self.gl()
            .is_none_or(|gl| unsafe { gl.get_program_completion_status(NativeProgram(program)) })
    }

    fn link_result(&self, name: Name) -> Result<(), String> {
        let (gl, program) = (self.gl().ok_or("the context is lost")?, NativeProgram(name));
        // SAFETY: current and validated.
        unsafe {
            let shaders = self.linking.borrow_mut().remove(&name).unwrap_or_default();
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

    fn uniform_location(&self, program: Name, name: &str) -> Option<u32> {
        // SAFETY: current and validated. The name comes from our emitter, and holds no NUL.
        unsafe {
            self.gl()?
                .get_uniform_location(NativeProgram(program), name)
        }
        .map(|location| location.0)
    }

    fn set_uniform(&self, program: Name, location: u32, ty: VariableType, words: &[u32]) {
        use VariableType as Type;
        let Some(gl) = self.gl() else { return };
        self.bind_program(gl, Some(program));
        let location = Some(&NativeUniformLocation(location));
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
