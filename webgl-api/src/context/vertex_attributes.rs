//! Vertex attributes: their arrays, and the values that they have without one.

use super::{Dirty, State, WebGlRenderingContext, lifetimes::nothing_bound};
use crate::{
    Float, Float32List, Int, Parameter, WebGlBuffer,
    arguments::in_range,
    diagnostics::{InvalidOperation, InvalidValue, Result, bad_enum, ensure, one_of},
    driver::AttributeFormat,
    extensions::ExtensionId,
    gl::{self, GLenum, Named},
    objects::{Held, Pointer, same},
};

const DEFAULT_VALUE: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

macro_rules! constant_setters {
    ($($scalar:ident $scalar_alias:literal, $list:ident $list_alias:literal, $count:literal: $($component:ident)*;)*) => {$(
        /// Sets the value that an attribute has while its array is disabled. Components that are
        /// not given come from (0, 0, 0, 1).
        #[doc(alias = $scalar_alias)]
        #[track_caller]
        pub fn $scalar(&self, index: impl Int, $($component: impl Float),*) {
            let values = [$($component.narrow()),*];
            self.call(stringify!($scalar), |state| state.set_attribute_value(index.to_i64(), &values, $count));
        }

        #[doc = concat!("As [`Self::", stringify!($scalar), "`], from the start of a list.")]
        #[doc(alias = $list_alias)]
        #[track_caller]
        pub fn $list(&self, index: impl Int, values: impl Float32List) {
            let values = values.values();
            self.call(stringify!($list), |state| state.set_attribute_value(index.to_i64(), values, $count));
        }
    )*};
}

impl WebGlRenderingContext {
    /// Makes an attribute read from its buffer.
    #[doc(alias = "enableVertexAttribArray")]
    #[track_caller]
    pub fn enable_vertex_attrib_array(&self, index: impl Int) {
        self.call("enable_vertex_attrib_array", |state| {
            state.switch_array(index.to_i64(), true)
        });
    }

    /// Makes an attribute take its constant value.
    #[doc(alias = "disableVertexAttribArray")]
    #[track_caller]
    pub fn disable_vertex_attrib_array(&self, index: impl Int) {
        self.call("disable_vertex_attrib_array", |state| {
            state.switch_array(index.to_i64(), false)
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
        self.call("vertex_attrib_pointer", |state| {
            state.vertex_attrib_pointer(
                index.to_i64(),
                size.to_i64(),
                ty,
                normalized,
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
            state.get_vertex_attrib(index.to_i64(), pname)
        })
    }

    /// An attribute's offset in bytes; `pname` is `VERTEX_ATTRIB_ARRAY_POINTER`.
    #[doc(alias = "getVertexAttribOffset")]
    #[track_caller]
    pub fn get_vertex_attrib_offset(&self, index: impl Int, pname: GLenum) -> i64 {
        self.call("get_vertex_attrib_offset", |state| {
            let index = state.attribute_index(index.to_i64())?;
            one_of!(pname: VERTEX_ATTRIB_ARRAY_POINTER)?;
            Ok(state.vertex_array.bindings.borrow().attributes[index]
                .pointer
                .offset)
        })
    }
}

impl State {
    #[inline]
    pub fn attribute_index(&self, index: i64) -> Result<usize> {
        ensure!(index != -1, InvalidValue::MissingAttribute);
        Ok(in_range(
            "index",
            index,
            0,
            i64::from(self.limits.max_vertex_attribs) - 1,
        )? as usize)
    }

    fn switch_array(&mut self, index: i64, on: bool) -> Result {
        let bit = 1 << self.attribute_index(index)?;
        let enabled = &mut self.vertex_array.bindings.borrow_mut().enabled;
        if (*enabled & bit != 0) != on {
            *enabled ^= bit;
            self.dirty |= Dirty::VERTICES;
        }
        Ok(())
    }

    #[inline]
    fn vertex_attrib_pointer(
        &mut self,
        index: i64,
        size: i64,
        ty: GLenum,
        normalized: bool,
        stride: i64,
        offset: i64,
    ) -> Result {
        let index = self.attribute_index(index)?;
        let size = in_range("size", size, 1, 4)? as u8;
        let type_size: u8 = match ty {
            gl::BYTE | gl::UNSIGNED_BYTE => 1,
            gl::SHORT | gl::UNSIGNED_SHORT => 2,
            gl::FLOAT => 4,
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
            self.array_buffer.is_some() || offset == 0,
            nothing_bound(gl::ARRAY_BUFFER, "bind_buffer")
        );
        check_aligned("stride", stride, ty, type_size.into())?;
        check_aligned("offset", offset, ty, type_size.into())?;

        let pointer = Pointer {
            format: AttributeFormat {
                size,
                ty,
                normalized,
                stride: stride as u8,
            },
            offset,
            length: size * type_size,
        };
        let attribute = &mut self.vertex_array.bindings.borrow_mut().attributes[index];
        if attribute.pointer != pointer
            || !same(attribute.buffer.as_deref(), self.array_buffer.as_ref())
        {
            attribute.pointer = pointer;
            attribute.buffer = self.array_buffer.as_ref().map(Held::new);
            self.dirty |= Dirty::VERTICES;
        }
        Ok(())
    }

    fn set_attribute_value(&mut self, index: i64, values: &[f32], components: usize) -> Result {
        let index = self.attribute_index(index)?;
        ensure!(
            values.len() >= components,
            InvalidValue::ListTooShort {
                length: values.len(),
                components
            }
        );
        let mut value = DEFAULT_VALUE;
        value[..components].copy_from_slice(&values[..components]);
        let bits = |value: [f32; 4]| value.map(f32::to_bits);
        if self.attribute_values[index].replace(value).map(bits) != Some(bits(value)) {
            self.driver.set_attribute_value(index as u32, value);
        }
        Ok(())
    }

    fn get_vertex_attrib(&self, index: i64, pname: GLenum) -> Result<Parameter> {
        let index = self.attribute_index(index)?;
        let bindings = self.vertex_array.bindings.borrow();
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
            gl::CURRENT_VERTEX_ATTRIB => {
                self.attribute_values[index].unwrap_or(DEFAULT_VALUE)[..].into()
            }
            gl::VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE => {
                self.require(ExtensionId::AngleInstancedArrays, "pname", pname)?;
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
}

/// The rule of "Buffer Offset and Stride Requirements". `size` is a power of two.
#[inline]
pub(super) fn check_aligned(argument: &'static str, value: i64, ty: GLenum, size: u32) -> Result {
    ensure!(
        value & i64::from(size - 1) == 0,
        InvalidOperation::Misaligned {
            argument,
            value,
            ty: Named(ty),
            size
        }
    );
    Ok(())
}
