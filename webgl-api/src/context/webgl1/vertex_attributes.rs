//! Vertex attributes: their arrays, and the values that they have without one.

use crate::{
    Float, Float32List, Int, Parameter, WebGlBuffer, WebGlRenderingContext,
    diagnostics::{
        InvalidOperation, InvalidValue, Result, bad_enum, check_aligned, ensure, in_range,
        nothing_bound, one_of,
    },
    driver::{AttributeFormat, Vector},
    formats::Numbers,
    gl::{self, GLenum, Named},
    objects::Pointer,
    recording::record,
    registry::ExtensionId,
    state::State,
};

macro_rules! constant_setters {
    ($($scalar:ident $scalar_alias:literal, $list:ident $list_alias:literal, $count:literal: $($component:ident)*;)*) => {$(
        /// Sets the value that an attribute has while its array is disabled. Components that are
        /// not given come from (0, 0, 0, 1).
        #[doc(alias = $scalar_alias)]
        #[track_caller]
        pub fn $scalar(&self, index: impl Int, $($component: impl Float),*) {
            record!(self; $scalar: index, $($component.narrow()),*);
            let values = [$($component.narrow()),*];
            self.call(stringify!($scalar), |state| set_attribute_value(state, index.to_i64(), Numbers::Float, bytemuck::cast_slice(&values), $count));
        }

        #[doc = concat!("As [`Self::", stringify!($scalar), "`], from the start of a list.")]
        #[doc(alias = $list_alias)]
        #[track_caller]
        pub fn $list(&self, index: impl Int, values: impl Float32List) {
            record!(self; $list: index, values.values());
            let values = values.values();
            self.call(stringify!($list), |state| set_attribute_value(state, index.to_i64(), Numbers::Float, bytemuck::cast_slice(values), $count));
        }
    )*};
}

impl WebGlRenderingContext {
    /// Makes an attribute read from its buffer.
    #[doc(alias = "enableVertexAttribArray")]
    #[track_caller]
    pub fn enable_vertex_attrib_array(&self, index: impl Int) {
        record!(self; enable_vertex_attrib_array: index);
        self.call("enable_vertex_attrib_array", |state| {
            switch_array(state, index.to_i64(), true)
        });
    }

    /// Makes an attribute take its constant value.
    #[doc(alias = "disableVertexAttribArray")]
    #[track_caller]
    pub fn disable_vertex_attrib_array(&self, index: impl Int) {
        record!(self; disable_vertex_attrib_array: index);
        self.call("disable_vertex_attrib_array", |state| {
            switch_array(state, index.to_i64(), false)
        });
    }

    /// Points an attribute at the buffer bound to `ARRAY_BUFFER`. `stride` and `offset` are in
    /// bytes, and must be multiples of the size of `ty`; a stride of 0 means tightly packed.
    #[doc(alias = "vertexAttribPointer")]
    #[track_caller]
    pub fn vertex_attrib_pointer(
        &self,
        index: impl Int,
        size: impl Int,
        ty: GLenum,
        normalized: bool,
        stride: impl Int,
        offset: impl Int,
    ) {
        record!(self; vertex_attrib_pointer: index, size, ty, normalized, stride, offset);
        self.call("vertex_attrib_pointer", |state| {
            vertex_attrib_pointer(
                state,
                index.to_i64(),
                size.to_i64(),
                ty,
                Some(normalized),
                stride.to_i64(),
                offset.to_i64(),
            )
        });
    }

    constant_setters! {
        vertex_attrib1f "vertexAttrib1f", vertex_attrib1fv "vertexAttrib1fv", 1: x;
        vertex_attrib2f "vertexAttrib2f", vertex_attrib2fv "vertexAttrib2fv", 2: x y;
        vertex_attrib3f "vertexAttrib3f", vertex_attrib3fv "vertexAttrib3fv", 3: x y z;
        vertex_attrib4f "vertexAttrib4f", vertex_attrib4fv "vertexAttrib4fv", 4: x y z w;
    }

    /// One of an attribute's `VERTEX_ATTRIB_ARRAY_*` settings, or its `CURRENT_VERTEX_ATTRIB`.
    #[doc(alias = "getVertexAttrib")]
    #[track_caller]
    pub fn get_vertex_attrib(&self, index: impl Int, pname: GLenum) -> Parameter {
        self.call("get_vertex_attrib", |state| {
            get_vertex_attrib(state, index.to_i64(), pname)
        })
    }

    /// An attribute's offset in bytes; `pname` is `VERTEX_ATTRIB_ARRAY_POINTER`.
    #[doc(alias = "getVertexAttribOffset")]
    #[track_caller]
    pub fn get_vertex_attrib_offset(&self, index: impl Int, pname: GLenum) -> i64 {
        self.call("get_vertex_attrib_offset", |state| {
            let index = attribute_index(state, index.to_i64())?;
            one_of!(pname: VERTEX_ATTRIB_ARRAY_POINTER)?;
            Ok(state.vertices.array().bindings().attributes[index]
                .pointer
                .offset)
        })
    }
}

#[inline]
pub(in crate::context) fn attribute_index(state: &State, index: i64) -> Result<usize> {
    ensure!(index != -1, InvalidValue::MissingAttribute);
    Ok(in_range(
        "index",
        index,
        0,
        i64::from(state.device.limits().max_vertex_attribs) - 1,
    )? as usize)
}

fn switch_array(state: &mut State, index: i64, on: bool) -> Result {
    let index = attribute_index(state, index)?;
    state.vertices.array().set_enabled(index, on);
    Ok(())
}

/// `normalized` is `None` for integers that are not converted at all.
#[inline]
pub(in crate::context) fn vertex_attrib_pointer(
    state: &mut State,
    index: i64,
    size: i64,
    ty: GLenum,
    normalized: Option<bool>,
    stride: i64,
    offset: i64,
) -> Result {
    let index = attribute_index(state, index)?;
    let size = in_range("size", size, 1, 4)? as u8;
    let mut elements = size;
    let type_size: u8 = match ty {
        gl::BYTE | gl::UNSIGNED_BYTE => 1,
        gl::SHORT | gl::UNSIGNED_SHORT => 2,
        gl::FLOAT if normalized.is_some() => 4,
        gl::INT | gl::UNSIGNED_INT => state.device.require_webgl2("type", ty).map(|()| 4)?,
        _ if normalized.is_none() => {
            return Err(bad_enum(
                "type",
                ty,
                "BYTE, SHORT or INT, signed or UNSIGNED_",
            ));
        }
        gl::HALF_FLOAT => state.device.require_webgl2("type", ty).map(|()| 2)?,
        gl::INT_2_10_10_10_REV | gl::UNSIGNED_INT_2_10_10_10_REV => {
            state.device.require_webgl2("type", ty)?;
            ensure!(size == 4, InvalidOperation::PackedSize(Named(ty)));
            elements = 1;
            4
        }
        _ => {
            return Err(bad_enum(
                "type",
                ty,
                "FLOAT, BYTE, UNSIGNED_BYTE, SHORT or UNSIGNED_SHORT",
            ));
        }
    };
    in_range("stride", stride, 0, 255)?;
    in_range("offset", offset, 0, i64::MAX)?;
    ensure!(
        state.vertices.has_array_buffer() || offset == 0,
        nothing_bound(gl::ARRAY_BUFFER, "bind_buffer")
    );
    check_aligned("stride", stride, ty, type_size.into())?;
    check_aligned("offset", offset, ty, type_size.into())?;

    let pointer = Pointer {
        format: AttributeFormat {
            size,
            ty,
            normalized: normalized == Some(true),
            stride: stride as u8,
            integer: normalized.is_none(),
        },
        offset,
        length: elements * type_size,
    };
    state.vertices.set_pointer(index, pointer);
    Ok(())
}

/// Components that are not given come from the floats (0, 0, 0, 1).
pub(in crate::context) fn set_attribute_value(
    state: &mut State,
    index: i64,
    numbers: Numbers,
    values: &[u32],
    components: usize,
) -> Result {
    let index = attribute_index(state, index)?;
    ensure!(
        values.len() >= components,
        InvalidValue::ListTooShort {
            length: values.len(),
            components
        }
    );
    let mut words = Vector::default().words;
    words[..components].copy_from_slice(&values[..components]);
    state
        .vertices
        .set_value(&state.device, index, Vector { numbers, words });
    Ok(())
}

fn get_vertex_attrib(state: &State, index: i64, pname: GLenum) -> Result<Parameter> {
    let index = attribute_index(state, index)?;
    let bindings = state.vertices.array().bindings();
    let attribute = &bindings.attributes[index];
    let format = attribute.pointer.format;
    Ok(match pname {
        gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING => {
            WebGlBuffer(attribute.buffer.as_deref().cloned()).into()
        }
        gl::VERTEX_ATTRIB_ARRAY_ENABLED => (bindings.enabled >> index & 1 != 0).into(),
        gl::VERTEX_ATTRIB_ARRAY_SIZE => u32::from(format.size).into(),
        gl::VERTEX_ATTRIB_ARRAY_STRIDE => u32::from(format.stride).into(),
        gl::VERTEX_ATTRIB_ARRAY_TYPE => format.ty.into(),
        gl::VERTEX_ATTRIB_ARRAY_NORMALIZED => format.normalized.into(),
        gl::CURRENT_VERTEX_ATTRIB => match state.vertices.value(index) {
            Vector {
                numbers: Numbers::Float,
                words,
            } => words.map(f32::from_bits)[..].into(),
            Vector {
                numbers: Numbers::Int,
                words,
            } => words.map(u32::cast_signed)[..].into(),
            Vector {
                numbers: Numbers::Uint,
                words,
            } => words[..].into(),
        },
        gl::VERTEX_ATTRIB_ARRAY_INTEGER => {
            state.device.require_webgl2("pname", pname)?;
            format.integer.into()
        }
        gl::VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE => {
            state
                .device
                .require(ExtensionId::AngleInstancedArrays, "pname", pname)?;
            attribute.divisor.into()
        }
        _ => {
            return Err(bad_enum(
                "pname",
                pname,
                "a VERTEX_ATTRIB_ARRAY_* name or CURRENT_VERTEX_ATTRIB",
            ));
        }
    })
}
