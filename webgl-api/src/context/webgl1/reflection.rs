//! The names, types and locations of a program's attributes and uniforms.

use super::{programs::linked, vertex_attributes::attribute_index};
use crate::{
    Int, WebGlProgram, WebGlRenderingContext, WebGlUniformLocation,
    diagnostics::{InvalidOperation, InvalidValue, Result, Warning, ensure},
    gl::GLenum,
    objects::TypeInfo,
};

const NAMES_IN_A_WARNING: usize = 32;

/// An attribute or uniform that a linked program uses.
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
        self.call("bind_attrib_location", |state| {
            let program = state.device.existing(&program.0)?;
            check_name(name)?;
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
            check_name(name)?;
            let linked = linked(state, program)?;
            Ok(linked
                .attributes
                .iter()
                .find(|attribute| attribute.name == name)
                .map(|found| found.location))
        });
        location.map_or(-1, |location| location as i32)
    }

    /// The location of a uniform such as `color` or `lights[1].position`. It is null if the
    /// program does not use one of that name, and a warning is logged if it does not declare one.
    #[doc(alias = "getUniformLocation")]
    #[track_caller]
    pub fn get_uniform_location(&self, program: &WebGlProgram, name: &str) -> WebGlUniformLocation {
        let mut location = None;
        self.call_and_warn("get_uniform_location", |state| {
            state.device.existing(&program.0)?;
            check_name(name)?;
            let linked = linked(state, program)?;
            location = linked.locate(state.device.driver(), name);
            if location.is_none() && !linked.is_unused_uniform(name) {
                let known = linked.uniforms.iter().map(|it| it.name.clone());
                state.warnings.push_back(Warning::UnknownUniform {
                    name: name.to_owned(),
                    known: known.take(NAMES_IN_A_WARNING).collect(),
                });
            }
            Ok(())
        });
        WebGlUniformLocation(location)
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
            let attribute = active(
                "attribute",
                linked.as_ref().map(|linked| &linked.attributes),
                index.to_i64(),
            )?;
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
                linked.as_ref().map(|linked| &linked.uniforms),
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

fn active<'a, T>(what: &'static str, list: Option<&'a Vec<T>>, index: i64) -> Result<&'a T> {
    let found = usize::try_from(index)
        .ok()
        .and_then(|index| list?.get(index));
    Ok(found.ok_or(InvalidValue::ActiveIndex {
        what,
        index,
        count: list.map_or(0, Vec::len),
    })?)
}

/// The rules of "Maximum Uniform and Attribute Location Lengths" and "Characters Outside the GLSL
/// Source Character Set".
fn check_name(name: &str) -> Result {
    let allowed = |c: char| matches!(c, '\t'..='\r' | ' '..='~') && !"\"$`@\\'".contains(c);
    if let Some(character) = name.chars().find(|&c| !allowed(c)) {
        return Err(InvalidValue::NameCharacter(character).into());
    }
    ensure!(name.len() <= 256, InvalidValue::NameTooLong(name.len()));
    Ok(())
}
