//! Shader objects. They are compiled by [`crate::glsl`]; the driver never sees their text.

use crate::{
    Parameter, WebGlRenderingContext, WebGlShader, WebGlShaderPrecisionFormat,
    diagnostics::{Result, Warning, one_of},
    gl::{self, GLenum},
    glsl,
    objects::Shader,
    recording::record,
    registry::ExtensionId,
    state::State,
};

impl WebGlRenderingContext {
    /// Makes a `VERTEX_SHADER` or a `FRAGMENT_SHADER`.
    #[doc(alias = "createShader")]
    #[track_caller]
    pub fn create_shader(&self, ty: GLenum) -> WebGlShader {
        let shader = Shader {
            ty,
            ..Shader::default()
        };
        let made = match one_of!(ty: VERTEX_SHADER | FRAGMENT_SHADER) {
            Ok(()) => self.create_unrecorded("create_shader", shader),
            Err(error) => self.call("create_shader", |_| Err(error)),
        };
        record!(self; create_shader: ty, made.as_ref());
        WebGlShader(made)
    }

    /// Frees a shader once no program has it attached.
    #[doc(alias = "deleteShader")]
    #[track_caller]
    pub fn delete_shader<'a>(&self, shader: impl Into<Option<&'a WebGlShader>>) {
        self.delete("delete_shader", WebGlShader::of(shader), |_, _| {});
    }

    /// Whether this is a shader of this context that has not been freed.
    #[doc(alias = "isShader")]
    pub fn is_shader<'a>(&self, shader: impl Into<Option<&'a WebGlShader>>) -> bool {
        self.is(WebGlShader::of(shader), |shader| !shader.is_gone())
    }

    /// Sets a shader's source: GLSL ES 1.00, or in WebGL 2 also 3.00.
    #[doc(alias = "shaderSource")]
    #[track_caller]
    pub fn shader_source(&self, shader: &WebGlShader, source: &str) {
        record!(self; shader_source: shader.0.as_ref(), source);
        self.call("shader_source", |state| {
            source.clone_into(&mut state.device.existing(&shader.0)?.source.borrow_mut());
            Ok(())
        });
    }

    /// Compiles a shader's source. A failure sets no error flag, but is logged with the line at fault.
    #[doc(alias = "compileShader")]
    #[track_caller]
    pub fn compile_shader(&self, shader: &WebGlShader) {
        record!(self; compile_shader: shader.0.as_ref());
        self.call_and_warn_of("compile_shader", &shader.0, |state| {
            compile_shader(state, shader)
        });
    }

    /// A shader's `COMPILE_STATUS`, `SHADER_TYPE` or `DELETE_STATUS`.
    #[doc(alias = "getShaderParameter")]
    #[track_caller]
    pub fn get_shader_parameter(&self, shader: &WebGlShader, pname: GLenum) -> Parameter {
        // So that a loop that waits for it ends.
        if pname == gl::COMPLETION_STATUS_KHR && self.is_context_lost() {
            return true.into();
        }
        self.call("get_shader_parameter", |state| {
            let shader = state.device.existing(&shader.0)?;
            if pname == gl::COMPLETION_STATUS_KHR {
                return state
                    .device
                    .require(ExtensionId::KhrParallelShaderCompile, "pname", pname)
                    .map(|()| true.into());
            }
            one_of!(pname: COMPILE_STATUS | SHADER_TYPE | DELETE_STATUS)?;
            Ok(match pname {
                gl::COMPILE_STATUS => shader.compiled.borrow().is_some().into(),
                gl::SHADER_TYPE => shader.ty.into(),
                _ => shader.is_deleted().into(),
            })
        })
    }

    /// The errors and warnings of a shader's last compilation, as a browser words them.
    #[doc(alias = "getShaderInfoLog")]
    #[track_caller]
    pub fn get_shader_info_log(&self, shader: &WebGlShader) -> String {
        self.call("get_shader_info_log", |state| {
            Ok(state.device.existing(&shader.0)?.info_log.borrow().clone())
        })
    }

    /// The source that a shader was last given.
    #[doc(alias = "getShaderSource")]
    #[track_caller]
    pub fn get_shader_source(&self, shader: &WebGlShader) -> String {
        self.call("get_shader_source", |state| {
            Ok(state.device.existing(&shader.0)?.source.borrow().clone())
        })
    }

    /// The range and precision of a type such as `MEDIUM_FLOAT` in one kind of shader.
    #[doc(alias = "getShaderPrecisionFormat")]
    #[track_caller]
    pub fn get_shader_precision_format(
        &self,
        shadertype: GLenum,
        precisiontype: GLenum,
    ) -> Option<WebGlShaderPrecisionFormat> {
        self.call("get_shader_precision_format", |state| {
            one_of!(shadertype: VERTEX_SHADER | FRAGMENT_SHADER)?;
            one_of!(precisiontype: LOW_FLOAT | MEDIUM_FLOAT | HIGH_FLOAT | LOW_INT | MEDIUM_INT | HIGH_INT)?;
            Ok(Some(state.device.capabilities().precision(shadertype, precisiontype)))
        })
    }
}

/// Where a kind of shader goes in a pair: vertex first.
pub(super) fn stage_index(ty: GLenum) -> usize {
    usize::from(ty == gl::FRAGMENT_SHADER)
}

fn compile_shader(state: &mut State, shader: &WebGlShader) -> Result {
    let shader = state.device.existing(&shader.0)?;
    let stage = [glsl::Stage::Vertex, glsl::Stage::Fragment][stage_index(shader.ty)];
    let result = glsl::compile(
        &shader.source.borrow(),
        stage,
        &state.device.shader_environment(),
    );
    shader.info_log.replace(
        result
            .as_ref()
            .map_or_else(glsl::Diagnostics::info_log, glsl::Shader::info_log),
    );
    if let Err(diagnostics) = &result
        && crate::diagnostics::is_wanted(log::Level::Warn)
    {
        state
            .warnings
            .push_back(Warning::CompileFailed(diagnostics.to_string()));
    }
    if let Some(warning) = result.as_ref().ok().and_then(glsl::Shader::loop_warning) {
        state
            .warnings
            .push_back(Warning::LoopsMayStop(warning.to_string()));
    }
    shader.compiled.replace(result.ok());
    Ok(())
}
