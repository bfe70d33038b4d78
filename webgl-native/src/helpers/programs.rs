//! A program, with what it takes to feed it by name.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use webgl_api::{
    GLenum, WebGl2RenderingContext, WebGlProgram, WebGlRenderingContext, WebGlUniformLocation,
    diagnostics, gl,
};

use super::variables::{Kind, Shape};
use crate::{Result, shaders};

/// A linked program, and its attributes and uniforms by name. Clones are cheap and equal.
///
/// It describes one link. After another, make it again with [`create_program_info_from_program`].
#[derive(Clone, Default)]
pub struct ProgramInfo {
    /// The program, for `use_program`.
    pub program: WebGlProgram,
    pub(super) variables: Rc<Variables>,
}

#[derive(Default)]
pub(super) struct Variables {
    pub gl: WebGlRenderingContext,
    pub gl2: Option<WebGl2RenderingContext>,
    pub attributes: Vec<Attribute>,
    /// An array is under its name without `[0]`.
    pub uniforms: BTreeMap<String, Uniform>,
    /// The names that each line has given in vain, so that each is looked into once.
    examined: RefCell<HashSet<(&'static Location<'static>, String)>>,
}

pub(super) struct Attribute {
    pub name: String,
    pub index: u32,
    pub shape: Shape,
}

pub(super) struct Uniform {
    pub location: WebGlUniformLocation,
    pub ty: GLenum,
    pub shape: Shape,
    /// `None` unless it is an array.
    pub length: Option<usize>,
    /// The texture unit of a sampler, or of an array's first.
    pub unit: u32,
    pub has_been_set: Cell<bool>,
}

impl Variables {
    /// Logs what `find` has to say about `name`, unless the caller's line has asked before.
    #[track_caller]
    pub fn explain(&self, call: &str, name: &str, find: impl FnOnce() -> Option<String>) {
        let caller = Location::caller();
        let is_new = self.examined.borrow_mut().insert((caller, name.to_owned()));
        if is_new && let Some(message) = find() {
            let (file, line) = (caller.file(), caller.line());
            let message = format_args!("{file}:{line}: {call}: {message}");
            diagnostics::report(log::Level::Warn, message);
        }
    }
}

impl PartialEq for ProgramInfo {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.variables, &other.variables)
    }
}

impl fmt::Debug for ProgramInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ProgramInfo").field(&self.program).finish()
    }
}

/// What has to be said before a program is linked. End a literal with `..Default::default()`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProgramOptions<'a> {
    /// Attributes, each with the index that it is to have.
    #[doc(alias = "attribLocations")]
    pub attrib_locations: &'a [(&'a str, u32)],
    /// The outputs that transform feedback captures, in WebGL 2.
    #[doc(alias = "transformFeedbackVaryings")]
    pub transform_feedback_varyings: &'a [&'a str],
    /// `INTERLEAVED_ATTRIBS`. Otherwise each varying goes to a buffer of its own.
    #[doc(alias = "transformFeedbackMode")]
    pub transform_feedback_mode: GLenum,
}

/// Compiles and links two shaders, and looks up their attributes and uniforms.
///
/// # Errors
/// A shader does not compile, or the two do not link. The error holds the log.
#[doc(alias = "createProgramInfo")]
#[track_caller]
pub fn create_program_info(
    gl: &WebGlRenderingContext,
    vertex_source: &str,
    fragment_source: &str,
) -> Result<ProgramInfo> {
    let options = ProgramOptions::default();
    create_program_info_with(gl, vertex_source, fragment_source, options)
}

/// As [`create_program_info`], with attribute locations or varyings to capture.
///
/// # Errors
/// As there, and also if an option is refused.
#[doc(alias = "createProgramInfo")]
#[track_caller]
pub fn create_program_info_with(
    gl: &WebGlRenderingContext,
    vertex_source: &str,
    fragment_source: &str,
    options: ProgramOptions<'_>,
) -> Result<ProgramInfo> {
    let program = gl.create_program();
    for &(name, index) in options.attrib_locations {
        gl.bind_attrib_location(&program, index, name);
    }
    let sources = [vertex_source, fragment_source];
    match options.transform_feedback_varyings {
        [] => shaders::build(gl, &program, sources)?,
        varyings => {
            let gl = gl.as_webgl2();
            let gl = gl.ok_or("transform feedback needs WebGL 2; call get_context2")?;
            let mode = match options.transform_feedback_mode {
                gl::NONE => gl::SEPARATE_ATTRIBS,
                mode => mode,
            };
            shaders::build_capturing(&gl, &program, sources, varyings, mode)?;
        }
    }
    let info = create_program_info_from_program(gl, &program)?;
    for &(name, index) in options.attrib_locations {
        let mut attributes = info.variables.attributes.iter();
        if let Some(found) = attributes.find(|it| it.name == name && it.index != index) {
            let index_found = found.index;
            return Err(format!(
                "the attribute `{name}` cannot be at location {index}: the link put it at {index_found}"
            )
            .into());
        }
    }
    Ok(info)
}

/// Looks up the attributes and uniforms of a program. Its samplers get texture units from 0 up, in
/// the order of `get_active_uniform`.
///
/// # Errors
/// The program has not been linked.
#[doc(alias("createProgramInfoFromProgram", "createUniformSetters"))]
#[doc(alias = "createAttributeSetters")]
#[track_caller]
pub fn create_program_info_from_program(
    gl: &WebGlRenderingContext,
    program: &WebGlProgram,
) -> Result<ProgramInfo> {
    if !gl.get_program_parameter(program, gl::LINK_STATUS) {
        let log = gl.get_program_info_log(program);
        return Err(format!("the program is not linked\n{log}")
            .trim_end()
            .into());
    }
    let count = |what| gl.get_program_parameter(program, what).as_u32();
    let mut variables = Variables {
        gl: gl.clone(),
        gl2: gl.as_webgl2(),
        ..Variables::default()
    };
    for index in 0..count(gl::ACTIVE_ATTRIBUTES).unwrap_or(0) {
        if let Some(active) = gl.get_active_attrib(program, index)
            && !active.name.starts_with("gl_")
            && let Ok(index) = gl.get_attrib_location(program, &active.name).try_into()
        {
            let (name, shape) = (active.name, Shape::of(active.ty));
            variables.attributes.push(Attribute { name, index, shape });
        }
    }
    let mut next_unit = 0;
    for index in 0..count(gl::ACTIVE_UNIFORMS).unwrap_or(0) {
        let Some(active) = gl.get_active_uniform(program, index) else {
            continue;
        };
        let array_name = active.name.strip_suffix("[0]");
        let uniform = Uniform {
            location: gl.get_uniform_location(program, &active.name),
            ty: active.ty,
            shape: Shape::of(active.ty),
            length: array_name.map(|_| active.size as usize),
            unit: next_unit,
            has_been_set: Cell::new(false),
        };
        if let Kind::Sampler(_) = uniform.shape.kind {
            next_unit += active.size;
        }
        if !uniform.location.is_null() {
            let name = array_name.unwrap_or(&active.name).to_owned();
            variables.uniforms.insert(name, uniform);
        }
    }
    Ok(ProgramInfo {
        program: program.clone(),
        variables: Rc::new(variables),
    })
}
