//! Pointing a program's attributes at the buffers of a buffer info.

use webgl_api::diagnostics::is_misspelling;
use webgl_api::extensions::{AngleInstancedArrays, OesVertexArrayObject};
use webgl_api::{WebGlRenderingContext, WebGlVertexArrayObject, gl};

use super::buffers::{AttribInfo, BufferInfo};
use super::programs::{Attribute, ProgramInfo, Variables};
use super::variables::Kind;
use crate::Result;

const CALL: &str = "set_buffers_and_attributes";

/// Feeds each attribute of the program from the array of its name, and binds any indices.
///
/// An attribute with no array is left as it is, and an array with no attribute is ignored. If two
/// such names are nearly the same, that is explained. In WebGL 1 this enables
/// `ANGLE_instanced_arrays`, to set each divisor.
#[doc(alias("setBuffersAndAttributes", "setAttributes", "setAttributePrefix"))]
#[track_caller]
pub fn set_buffers_and_attributes(
    gl: &WebGlRenderingContext,
    program_info: &ProgramInfo,
    buffer_info: &BufferInfo,
) {
    let variables = &*program_info.variables;
    for attribute in &variables.attributes {
        match buffer_info.position(&attribute.name) {
            Some(index) => feed(gl, variables, attribute, &buffer_info.attribs[index]),
            None => explain_unfed(variables, &attribute.name, buffer_info),
        }
    }
    if !buffer_info.indices.is_null() {
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &buffer_info.indices);
    }
}

/// Records [`set_buffers_and_attributes`] in a new vertex array, and leaves the default one bound.
///
/// # Errors
/// The context is WebGL 1, and lacks `OES_vertex_array_object`.
#[doc(alias("createVAOFromBufferInfo", "createVAOAndSetAttributes"))]
#[track_caller]
pub fn create_vao_from_buffer_info(
    gl: &WebGlRenderingContext,
    program_info: &ProgramInfo,
    buffer_info: &BufferInfo,
) -> Result<WebGlVertexArrayObject> {
    if let Some(gl) = gl.as_webgl2() {
        let array = gl.create_vertex_array();
        gl.bind_vertex_array(&array);
        set_buffers_and_attributes(&gl, program_info, buffer_info);
        gl.bind_vertex_array(None);
        return Ok(array);
    }
    let extension = gl.get_extension::<OesVertexArrayObject>();
    let extension = extension.ok_or("this context has no vertex arrays")?;
    let array = extension.create_vertex_array_oes();
    extension.bind_vertex_array_oes(&array);
    set_buffers_and_attributes(gl, program_info, buffer_info);
    extension.bind_vertex_array_oes(None);
    Ok(array)
}

#[track_caller]
fn explain_unfed(variables: &Variables, name: &str, buffer_info: &BufferInfo) {
    let is_used = |index| {
        let mut attributes = variables.attributes.iter();
        attributes.any(|it| buffer_info.position(&it.name) == Some(index))
    };
    for (index, array) in buffer_info.attribs.iter().enumerate() {
        let array = &array.name;
        if !is_used(index) {
            variables.explain(CALL, &format!("{name} {array}"), || {
                let prefixed = |it: &str| format!("a_{it}");
                let is_near = is_misspelling(array, name)
                    || is_misspelling(&prefixed(array), name)
                    || is_misspelling(array, &prefixed(name));
                is_near.then(|| {
                    format!("no array feeds the attribute `{name}`; rename the array `{array}`")
                })
            });
        }
    }
}

#[track_caller]
fn feed(
    gl: &WebGlRenderingContext,
    variables: &Variables,
    attribute: &Attribute,
    array: &AttribInfo,
) {
    let Attribute { name, shape, .. } = attribute;
    let (columns, components) = (shape.columns as u32, array.num_components);
    let is_constant = !array.value.is_empty();
    let holds_floats = matches!(array.ty, gl::FLOAT | gl::HALF_FLOAT);
    let flaw = if is_constant {
        (columns > 1).then_some("it is a matrix, which needs an array and not a `value`")
    } else if !components.is_multiple_of(columns) || components / columns > 4 {
        Some("its array's `num_components` does not suit its type; a mat4 has 16, a vec4 has 4")
    } else {
        (shape.kind != Kind::Float && holds_floats)
            .then_some("it holds integers, so give its array as u32 or in an `Int32Array`")
    };
    if let Some(flaw) = flaw {
        let message = || Some(format!("the attribute `{name}` is not set: {flaw}"));
        return variables.explain(CALL, name, message);
    }
    if is_constant {
        return set_constant(gl, variables, attribute, &array.value);
    }
    gl.bind_buffer(gl::ARRAY_BUFFER, &array.buffer);
    let (size, ty) = (components / columns, array.ty);
    let stride = if columns > 1 {
        array.step()
    } else {
        array.stride
    };
    for column in 0..columns {
        let index = attribute.index + column;
        let offset = u64::from(array.offset) + u64::from(array.vertex_size() / columns * column);
        gl.enable_vertex_attrib_array(index);
        match &variables.gl2 {
            Some(gl) if shape.kind != Kind::Float => {
                gl.vertex_attrib_i_pointer(index, size, ty, stride, offset);
            }
            _ => gl.vertex_attrib_pointer(index, size, ty, array.normalize, stride, offset),
        }
        if let Some(gl) = &variables.gl2 {
            gl.vertex_attrib_divisor(index, array.divisor);
        } else if let Some(extension) = gl.get_extension::<AngleInstancedArrays>() {
            extension.vertex_attrib_divisor_angle(index, array.divisor);
        } else if array.divisor > 0 {
            let message = "has a divisor, but the driver cannot draw instances";
            variables.explain(CALL, name, || Some(format!("`{name}` {message}")));
        }
    }
}

#[track_caller]
fn set_constant(
    gl: &WebGlRenderingContext,
    variables: &Variables,
    attribute: &Attribute,
    value: &[f64],
) {
    let mut whole = [0.0, 0.0, 0.0, 1.0];
    whole
        .iter_mut()
        .zip(value)
        .for_each(|(to, from)| *to = *from);
    let index = attribute.index;
    gl.disable_vertex_attrib_array(index);
    match (attribute.shape.kind, &variables.gl2) {
        (Kind::Int, Some(gl)) => gl.vertex_attrib_i4iv(index, &whole.map(|it| it as i32)),
        (Kind::Uint, Some(gl)) => gl.vertex_attrib_i4uiv(index, &whole.map(|it| it as u32)),
        _ => gl.vertex_attrib4fv(index, &whole.map(|it| it as f32)),
    }
}
