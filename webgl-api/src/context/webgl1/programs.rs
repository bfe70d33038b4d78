//! Program objects: attaching shaders, linking, and choosing the program that draws.

use std::rc::Rc;

use super::shaders::stage_index;
use crate::{
    Parameter, WebGlProgram, WebGlRenderingContext, WebGlShader,
    diagnostics::{InvalidOperation, Result, Warning, ensure, one_of},
    driver::ResourceKind,
    gl::{self, GLenum, Named},
    glsl,
    objects::{Executable, Held, Link, Object, Program},
    recording::record,
    registry::ExtensionId,
    state::State,
};

impl WebGlRenderingContext {
    /// Makes a program with no shaders.
    #[doc(alias = "createProgram")]
    #[track_caller]
    pub fn create_program(&self) -> WebGlProgram {
        WebGlProgram(self.create("create_program", Program::default()))
    }

    /// Frees a program once it is no longer in use.
    #[doc(alias = "deleteProgram")]
    #[track_caller]
    pub fn delete_program<'a>(&self, program: impl Into<Option<&'a WebGlProgram>>) {
        self.delete("delete_program", WebGlProgram::of(program), |_, _| {});
    }

    /// Whether this is a program of this context that has not been freed.
    #[doc(alias = "isProgram")]
    pub fn is_program<'a>(&self, program: impl Into<Option<&'a WebGlProgram>>) -> bool {
        self.is(WebGlProgram::of(program), |program| !program.is_gone())
    }

    /// Gives a program its vertex shader or its fragment shader.
    #[doc(alias = "attachShader")]
    #[track_caller]
    pub fn attach_shader(&self, program: &WebGlProgram, shader: &WebGlShader) {
        record!(self; attach_shader: program.0.as_ref(), shader.0.as_ref());
        self.call("attach_shader", |state| {
            let (program, shader) = (
                state.device.existing(&program.0)?,
                state.device.existing(&shader.0)?,
            );
            let slot = &mut program.shaders.borrow_mut()[stage_index(shader.ty)];
            ensure!(
                slot.is_none(),
                program.blame(InvalidOperation::StageTaken(Named(shader.ty)))
            );
            *slot = Some(Held::new(shader));
            Ok(())
        });
    }

    /// Takes a shader off a program. What the program last linked to stays as it is.
    #[doc(alias = "detachShader")]
    #[track_caller]
    pub fn detach_shader(&self, program: &WebGlProgram, shader: &WebGlShader) {
        record!(self; detach_shader: program.0.as_ref(), shader.0.as_ref());
        self.call("detach_shader", |state| {
            let (program, shader) = (
                state.device.existing(&program.0)?,
                state.device.existing(&shader.0)?,
            );
            let slot = &mut program.shaders.borrow_mut()[stage_index(shader.ty)];
            ensure!(
                slot.take_if(|held| Rc::ptr_eq(held, shader)).is_some(),
                shader.blame(InvalidOperation::NotAttached)
            );
            Ok(())
        });
    }

    /// The shaders that a program has.
    #[doc(alias = "getAttachedShaders")]
    #[track_caller]
    pub fn get_attached_shaders(&self, program: &WebGlProgram) -> Option<Vec<WebGlShader>> {
        self.call("get_attached_shaders", |state| {
            let shaders = state.device.existing(&program.0)?.shaders.borrow();
            Ok(Some(
                shaders
                    .iter()
                    .flatten()
                    .map(|held| WebGlShader(Some(Rc::clone(held))))
                    .collect(),
            ))
        })
    }

    /// Links a program's shaders. Its uniforms go back to zero, and their old locations stop
    /// working. A failure sets no error flag, but is logged.
    #[doc(alias = "linkProgram")]
    #[track_caller]
    pub fn link_program(&self, program: &WebGlProgram) {
        record!(self; link_program: program.0.as_ref());
        self.call_and_warn_of("link_program", &program.0, |state| {
            link_program(state, program)
        });
    }

    /// Chooses the linked program that draws, and that `uniform*` calls set.
    #[doc(alias = "useProgram")]
    #[track_caller]
    pub fn use_program<'a>(&self, program: impl Into<Option<&'a WebGlProgram>>) {
        let program = WebGlProgram::of(program);
        record!(self; use_program: program);
        self.call("use_program", |state| {
            state.feedback.check_not_capturing()?;
            state.program.set(&state.device, program)
        });
    }

    /// Sets a program's `VALIDATE_STATUS`: whether it is linked and its samplers do not clash.
    #[doc(alias = "validateProgram")]
    #[track_caller]
    pub fn validate_program(&self, program: &WebGlProgram) {
        record!(self; validate_program: program.0.as_ref());
        self.call("validate_program", |state| {
            let program = state.device.existing(&program.0)?;
            let executable = program.executable(state.device.driver());
            program
                .validated
                .set(executable.is_some_and(|linked| linked.samplers.conflict().is_none()));
            Ok(())
        });
    }

    /// A program's `LINK_STATUS`, `VALIDATE_STATUS` or `DELETE_STATUS`, or how many
    /// `ATTACHED_SHADERS`, `ACTIVE_ATTRIBUTES` or `ACTIVE_UNIFORMS` it has. WebGL 2 adds
    /// `ACTIVE_UNIFORM_BLOCKS`, `TRANSFORM_FEEDBACK_VARYINGS` and `TRANSFORM_FEEDBACK_BUFFER_MODE`.
    #[doc(alias = "getProgramParameter")]
    #[track_caller]
    pub fn get_program_parameter(&self, program: &WebGlProgram, pname: GLenum) -> Parameter {
        // So that a loop that waits for it ends.
        if pname == gl::COMPLETION_STATUS_KHR && self.is_context_lost() {
            return true.into();
        }
        self.call("get_program_parameter", |state| {
            program_parameter(state, state.device.existing(&program.0)?, pname)
        })
    }

    /// Why a program's last link failed; empty if it did not.
    #[doc(alias = "getProgramInfoLog")]
    #[track_caller]
    pub fn get_program_info_log(&self, program: &WebGlProgram) -> String {
        self.call("get_program_info_log", |state| {
            Ok(link_failure(state, state.device.existing(&program.0)?).unwrap_or_default())
        })
    }
}

/// What a program's last link made.
pub(in crate::context) fn linked(state: &State, program: &WebGlProgram) -> Result<Rc<Executable>> {
    let program = state.device.existing(&program.0)?;
    let linked = program.executable(state.device.driver());
    linked.ok_or_else(|| program.blame(InvalidOperation::NotLinked))
}

fn link_program(state: &mut State, program: &WebGlProgram) -> Result {
    let program = state.device.existing(&program.0)?;
    ensure!(
        Rc::strong_count(&program.capture_lock) == 1,
        InvalidOperation::FeedbackActive("end_transform_feedback")
    );
    let parallel = state.device.has(ExtensionId::KhrParallelShaderCompile);
    let link = match link_shaders(state, program) {
        Ok(linked) => {
            let resource = state.device.create_resource(ResourceKind::Program)?;
            state
                .device
                .driver()
                .start_link(resource.name(), &linked, parallel);
            Link::Started(resource, Box::new(linked))
        }
        Err(log) => Link::Failed(log),
    };
    let in_background = parallel && matches!(link, Link::Started(..));
    program.link.replace(link);
    program.validated.set(false);
    state.program.follow_link(&state.device, program);
    if !in_background && let Some(log) = link_failure(state, program) {
        state.warnings.push_back(Warning::LinkFailed(log));
    }
    Ok(())
}

/// Runs our linker, whose error is the info log.
fn link_shaders(state: &State, program: &Program) -> std::result::Result<glsl::Program, String> {
    let shaders = program.shaders.borrow();
    let [Some(vertex), Some(fragment)] = &*shaders else {
        return Err(
            "it needs a vertex shader and a fragment shader; call attach_shader for each".into(),
        );
    };
    let (vertex, fragment) = (vertex.compiled.borrow(), fragment.compiled.borrow());
    let vertex = vertex
        .as_ref()
        .ok_or("its vertex shader has not been compiled without errors")?;
    let fragment = fragment
        .as_ref()
        .ok_or("its fragment shader has not been compiled without errors")?;
    let (bindings, dialect) = (
        program.attribute_bindings.borrow(),
        state.device.capabilities().dialect,
    );
    glsl::link_capturing(
        vertex,
        fragment,
        &bindings,
        &program.capture.borrow(),
        &state.device.shader_environment(),
        dialect,
    )
    .map_err(|error| error.to_string())
}

fn link_failure(state: &State, program: &Program) -> Option<String> {
    program.executable(state.device.driver());
    match &*program.link.borrow() {
        Link::Failed(log) => Some(log.clone()),
        _ => None,
    }
}

fn program_parameter(state: &State, program: &Object<Program>, pname: GLenum) -> Result<Parameter> {
    if pname == gl::COMPLETION_STATUS_KHR {
        state
            .device
            .require(ExtensionId::KhrParallelShaderCompile, "pname", pname)?;
        return Ok(match &*program.link.borrow() {
            Link::Started(resource, _) => {
                state.device.driver().link_finished(resource.name()).into()
            }
            _ => true.into(),
        });
    }
    match pname {
        gl::ACTIVE_UNIFORM_BLOCKS
        | gl::TRANSFORM_FEEDBACK_VARYINGS
        | gl::TRANSFORM_FEEDBACK_BUFFER_MODE => state.device.require_webgl2("pname", pname)?,
        _ => one_of!(pname: LINK_STATUS | VALIDATE_STATUS | DELETE_STATUS | ATTACHED_SHADERS
            | ACTIVE_ATTRIBUTES | ACTIVE_UNIFORMS)?,
    }
    let executable = || program.executable(state.device.driver());
    let count = |count: fn(&glsl::Program) -> usize| {
        Parameter::Int(executable().map_or(0, |linked| count(&linked.interface)) as i64)
    };
    Ok(match pname {
        gl::LINK_STATUS => executable().is_some().into(),
        gl::VALIDATE_STATUS => program.validated.get().into(),
        gl::DELETE_STATUS => program.is_deleted().into(),
        gl::ATTACHED_SHADERS => {
            Parameter::Int(program.shaders.borrow().iter().flatten().count() as i64)
        }
        gl::ACTIVE_ATTRIBUTES => count(|it| it.attributes.len() + it.builtin_attributes.len()),
        gl::ACTIVE_UNIFORMS => count(|it| it.uniforms.len()),
        gl::ACTIVE_UNIFORM_BLOCKS => count(|it| it.uniform_blocks.len()),
        gl::TRANSFORM_FEEDBACK_VARYINGS => count(|it| it.captured.len()),
        _ if executable().is_some_and(|it| it.interface.captures_separately) => {
            gl::SEPARATE_ATTRIBS.into()
        }
        _ => gl::INTERLEAVED_ATTRIBS.into(),
    })
}
