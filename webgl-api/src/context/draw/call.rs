//! The arguments of a draw.

use crate::GLenum;

/// The arguments of any draw call.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub(super) mode: GLenum,
    pub(super) count: i64,
    pub(super) instances: i64,
    pub(super) vertices: Vertices,
    pub(super) base: Base,
}

/// How far into its arrays a draw starts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Base {
    /// What is added to each index.
    pub vertex: i32,
    pub instance: u32,
}

impl Call {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.count == 0 || self.instances == 0
    }

    pub fn with_base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    #[inline(always)]
    pub fn arrays(mode: GLenum, first: i64, count: i64, instances: i64) -> Self {
        let vertices = Vertices::InOrder { first };
        Self {
            mode,
            count,
            instances,
            vertices,
            base: Base::default(),
        }
    }

    #[inline(always)]
    pub fn elements(mode: GLenum, count: i64, ty: GLenum, offset: i64, instances: i64) -> Self {
        let vertices = Vertices::Indexed { ty, offset };
        Self {
            mode,
            count,
            instances,
            vertices,
            base: Base::default(),
        }
    }
}

/// Which vertices a call draws.
#[derive(Clone, Copy)]
pub(super) enum Vertices {
    InOrder { first: i64 },
    Indexed { ty: GLenum, offset: i64 },
}
