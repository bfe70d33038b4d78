//! The names, types and locations of a program's attributes and uniforms.

use super::{programs::linked, unknown_uniforms, vertex_attributes::attribute_index};
use crate::{
    Int, WebGlProgram, WebGlRenderingContext, WebGlUniformLocation,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure},
    gl::GLenum,
    objects::TypeInfo,
    recording::record,
    state::State,
};

/// An attribute, uniform or captured varying that a linked program uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "WebGLActiveInfo")]
pub struct WebGlActiveInfo {
    /// Its name, which for an array ends in `[0]`.
    pub name: String,
    /// The length of an array, or else 1.
    pub size: u32,
    /// Its type, such as `FLOAT_VEC3`.
    pub ty: GLenum,
}

impl WebGlRenderingContext {
    /// Asks that the next link put an attribute at `index`.
    #[doc(alias = "bindAttribLocation")]
    #[track_caller]
    pub fn bind_attrib_location(&self, program: &WebGlProgram, index: impl Int, name: &str) {
        record!(self; bind_attrib_location: program.0.as_ref(), index, name);
        self.call("bind_attrib_location", |state| {
            let program = state.device.existing(&program.0)?;
            check_name(state, name)?;
            let reserved = ["gl_", "webgl_", "_webgl_"]
                .iter()
                .any(|prefix| name.starts_with(prefix));
            ensure!(!reserved, InvalidOperation::ReservedName(name.to_owned()));
            let index = attribute_index(state, index.to_i64())?;
            program
                .attribute_bindings
                .borrow_mut()
                .insert(name.to_owned(), index as u32);
            Ok(())
        });
    }

    /// The index of an attribute, or -1 if the program does not use one of that name.
    #[doc(alias = "getAttribLocation")]
    #[track_caller]
    pub fn get_attrib_location(&self, program: &WebGlProgram, name: &str) -> i32 {
        let location = self.call("get_attrib_location", |state| {
            state.device.existing(&program.0)?;
            check_name(state, name)?;
            let linked = linked(state, program)?;
            Ok(linked
                .interface
                .attributes
                .iter()
                .find(|attribute| attribute.name == name)
                .map(|found| found.location))
        });
        location.map_or(-1, |location| location as i32)
    }

    /// The location of a uniform such as `color` or `lights[1].position`. It is null if the
    /// program does not use one of that name.
    ///
    /// If it does not even declare one, a warning is logged: at once if the name looks misspelt,
    /// and otherwise when a null location is next set in that program.
    #[doc(alias = "getUniformLocation")]
    #[track_caller]
    pub fn get_uniform_location(&self, program: &WebGlProgram, name: &str) -> WebGlUniformLocation {
        let mut location = None;
        self.call_and_warn_of("get_uniform_location", &program.0, |state| {
            state.device.existing(&program.0)?;
            check_name(state, name)?;
            let linked = linked(state, program)?;
            location = linked.locate(state.device.driver(), name);
            if location.is_none() && !linked.is_unused_uniform(name) {
                let warning = unknown_uniforms::note(&linked, name);
                state.warnings.extend(warning);
            }
            Ok(())
        });
        let location = WebGlUniformLocation(location);
        record!(self; get_uniform_location: program.0.as_ref(), name, &location);
        location
    }

    /// One of a program's `ACTIVE_ATTRIBUTES`.
    #[doc(alias = "getActiveAttrib")]
    #[track_caller]
    pub fn get_active_attrib(
        &self,
        program: &WebGlProgram,
        index: impl Int,
    ) -> Option<WebGlActiveInfo> {
        self.call("get_active_attrib", |state| {
            let linked = state
                .device
                .existing(&program.0)?
                .executable(state.device.driver());
            let attribute = {
                let all = linked.iter().flat_map(|it| {
                    it.interface
                        .attributes
                        .iter()
                        .chain(&it.interface.builtin_attributes)
                });
                active("attribute", all, index.to_i64())?
            };
            Ok(Some(WebGlActiveInfo {
                name: attribute.name.clone(),
                size: 1,
                ty: TypeInfo::of(attribute.ty).gl_enum,
            }))
        })
    }

    /// One of a program's `ACTIVE_UNIFORMS`. Each field of a struct counts as one.
    #[doc(alias = "getActiveUniform")]
    #[track_caller]
    pub fn get_active_uniform(
        &self,
        program: &WebGlProgram,
        index: impl Int,
    ) -> Option<WebGlActiveInfo> {
        self.call("get_active_uniform", |state| {
            let linked = state
                .device
                .existing(&program.0)?
                .executable(state.device.driver());
            let uniform = active(
                "uniform",
                linked.iter().flat_map(|it| &it.interface.uniforms),
                index.to_i64(),
            )?;
            Ok(Some(WebGlActiveInfo {
                name: uniform.name.clone() + uniform.array_size.map_or("", |_| "[0]"),
                size: uniform.array_size.unwrap_or(1),
                ty: TypeInfo::of(uniform.ty).gl_enum,
            }))
        })
    }
}

/// One of the things that a program has active.
pub(in crate::context) fn active<T>(
    what: &'static str,
    list: impl IntoIterator<Item = T, IntoIter: Clone>,
    index: i64,
) -> Result<T> {
    let list = list.into_iter();
    let found = usize::try_from(index)
        .ok()
        .and_then(|index| list.clone().nth(index));
    Ok(found.ok_or_else(|| InvalidValue::ActiveIndex {
        what,
        index,
        count: list.count(),
    })?)
}

/// The rules of "Maximum Uniform and Attribute Location Lengths" and "Characters Outside the GLSL
/// Source Character Set".
pub(in crate::context) fn check_name(state: &State, name: &str) -> Result {
    let allowed = |c: char| matches!(c, '\t'..='\r' | ' '..='~') && !"\"$`@\\'".contains(c);
    if let Some(character) = name.chars().find(|&c| !allowed(c)) {
        return Err(InvalidValue::NameCharacter(character).into());
    }
    let limit = if state.device.is_webgl2() { 1024 } else { 256 };
    ensure!(name.len() <= limit, InvalidValue::NameTooLong(name.len()));
    Ok(())
}
