//! Where attributes' values lie.

use std::collections::HashMap;

use webgl_api::{
    GLenum,
    driver::{AttributeArray, AttributeArrays, AttributeFormat, Name, Numbers},
    gl,
};

#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub buffer: Name,
    pub format: AttributeFormat,
    pub offset: u32,
    pub divisor: u32,
}

pub fn size_of(ty: GLenum) -> usize {
    match ty {
        gl::BYTE | gl::UNSIGNED_BYTE => 1,
        gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT => 2,
        gl::FLOAT | gl::INT | gl::UNSIGNED_INT => 4,
        gl::INT_2_10_10_10_REV | gl::UNSIGNED_INT_2_10_10_10_REV => 4,
        _ => panic!("{} is no type", gl::Named(ty)),
    }
}

impl Array {
    pub fn new(
        AttributeArray {
            buffer,
            format,
            offset,
            divisor,
        }: AttributeArray,
    ) -> Self {
        let size = size_of(format.ty) as u32;
        assert!(offset.is_multiple_of(size) && u32::from(format.stride).is_multiple_of(size));
        Self {
            buffer,
            format,
            offset,
            divisor,
        }
    }

    /// The bytes of one value.
    pub fn length(self) -> usize {
        match self.format.ty {
            gl::INT_2_10_10_10_REV | gl::UNSIGNED_INT_2_10_10_10_REV => 4,
            ty => usize::from(self.format.size) * size_of(ty),
        }
    }

    pub fn numbers(self) -> Numbers {
        match self.format.ty {
            _ if !self.format.integer => Numbers::Float,
            gl::BYTE | gl::SHORT | gl::INT => Numbers::Int,
            _ => Numbers::Uint,
        }
    }
}

#[derive(Clone)]
pub struct VertexArray {
    pub arrays: HashMap<u32, Array>,
    pub indices: Option<Name>,
}

impl VertexArray {
    pub fn new(arrays: &AttributeArrays, indices: Option<Name>) -> Self {
        let arrays = (0..)
            .zip(arrays)
            .filter_map(|(index, it)| Some((index, Array::new((*it)?))));
        Self {
            arrays: arrays.collect(),
            indices,
        }
    }

    pub fn has(&self, buffer: Name) -> bool {
        self.indices == Some(buffer) || self.arrays.values().any(|it| it.buffer == buffer)
    }
}
