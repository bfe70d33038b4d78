//! The depth test and the stencil test.

use crate::{
    Float, Int, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, ensure, int, one_of},
    driver::StencilSide,
    gl::{self, GLenum},
    recording::record,
    state::State,
    state::clamp_unit,
};

impl WebGlRenderingContext {
    /// Chooses how a fragment's depth is compared with the stored one.
    #[doc(alias = "depthFunc")]
    #[track_caller]
    pub fn depth_func(&self, func: GLenum) {
        record!(self; depth_func: func);
        self.call("depth_func", |state| {
            check_comparison(func)?;
            state.raster.set(|raster| &mut raster.depth_func, func)
        });
    }

    /// Chooses whether draws and clears write depth.
    #[doc(alias = "depthMask")]
    #[track_caller]
    pub fn depth_mask(&self, flag: bool) {
        record!(self; depth_mask: flag);
        self.call("depth_mask", |state| {
            state.raster.set(|raster| &mut raster.depth_mask, flag)
        });
    }

    /// Sets the depths, from 0 to 1, that the near and far planes map to.
    #[doc(alias = "depthRange")]
    #[track_caller]
    pub fn depth_range(&self, z_near: impl Float, z_far: impl Float) {
        record!(self; depth_range: z_near.narrow(), z_far.narrow());
        let (near, far) = (z_near.narrow(), z_far.narrow());
        self.call("depth_range", |state| {
            let reversed = near > far;
            ensure!(!reversed, InvalidOperation::DepthRange { near, far });
            state.raster.set(
                |raster| &mut raster.depth_range,
                [near, far].map(clamp_unit),
            )
        });
    }

    /// Sets the stencil test: its comparison, its reference value, and the bits that it looks at.
    #[doc(alias = "stencilFunc")]
    #[track_caller]
    pub fn stencil_func(&self, func: GLenum, reference: impl Int, mask: u32) {
        record!(self; stencil_func: func, reference, mask);
        self.call("stencil_func", |state| {
            stencil_func(state, gl::FRONT_AND_BACK, func, reference.to_i64(), mask)
        });
    }

    /// As [`Self::stencil_func`], for `FRONT`, `BACK` or `FRONT_AND_BACK`. When a draw comes, the
    /// two sides may differ only in their comparison.
    #[doc(alias = "stencilFuncSeparate")]
    #[track_caller]
    pub fn stencil_func_separate(
        &self,
        face: GLenum,
        func: GLenum,
        reference: impl Int,
        mask: u32,
    ) {
        record!(self; stencil_func_separate: face, func, reference, mask);
        self.call("stencil_func_separate", |state| {
            stencil_func(state, face, func, reference.to_i64(), mask)
        });
    }

    /// Chooses the stencil bits that draws and clears write.
    #[doc(alias = "stencilMask")]
    #[track_caller]
    pub fn stencil_mask(&self, mask: u32) {
        record!(self; stencil_mask: mask);
        self.call("stencil_mask", |state| {
            set_stencil(state, gl::FRONT_AND_BACK, |side| side.write_mask = mask)
        });
    }

    /// As [`Self::stencil_mask`], for one side. When a draw comes, the two must agree.
    #[doc(alias = "stencilMaskSeparate")]
    #[track_caller]
    pub fn stencil_mask_separate(&self, face: GLenum, mask: u32) {
        record!(self; stencil_mask_separate: face, mask);
        self.call("stencil_mask_separate", |state| {
            set_stencil(state, face, |side| side.write_mask = mask)
        });
    }

    /// Chooses what happens to the stencil value when the stencil test fails, when the depth test
    /// fails, and when both pass.
    #[doc(alias = "stencilOp")]
    #[track_caller]
    pub fn stencil_op(&self, fail: GLenum, zfail: GLenum, zpass: GLenum) {
        record!(self; stencil_op: fail, zfail, zpass);
        self.call("stencil_op", |state| {
            stencil_op(state, gl::FRONT_AND_BACK, [fail, zfail, zpass])
        });
    }

    /// As [`Self::stencil_op`], for one side.
    #[doc(alias = "stencilOpSeparate")]
    #[track_caller]
    pub fn stencil_op_separate(&self, face: GLenum, fail: GLenum, zfail: GLenum, zpass: GLenum) {
        record!(self; stencil_op_separate: face, fail, zfail, zpass);
        self.call("stencil_op_separate", |state| {
            stencil_op(state, face, [fail, zfail, zpass])
        });
    }
}

pub(super) fn check_comparison(func: GLenum) -> Result {
    one_of!(func: NEVER | LESS | EQUAL | LEQUAL | GREATER | NOTEQUAL | GEQUAL | ALWAYS)
}

fn set_stencil(state: &mut State, face: GLenum, change: impl Fn(&mut StencilSide)) -> Result {
    one_of!(face: FRONT | BACK | FRONT_AND_BACK)?;
    let mut sides = state.raster.settings().stencil;
    for (side, other) in sides.iter_mut().zip([gl::BACK, gl::FRONT]) {
        if face != other {
            change(side);
        }
    }
    state.raster.set(|raster| &mut raster.stencil, sides)
}

fn stencil_func(
    state: &mut State,
    face: GLenum,
    func: GLenum,
    reference: i64,
    value_mask: u32,
) -> Result {
    check_comparison(func)?;
    let reference = int("ref", reference)?;
    set_stencil(state, face, |side| {
        *side = StencilSide {
            func,
            reference,
            value_mask,
            ..*side
        }
    })
}

fn stencil_op(state: &mut State, face: GLenum, operations: [GLenum; 3]) -> Result {
    for operation in operations {
        one_of!(operation: KEEP | ZERO | REPLACE | INCR | INCR_WRAP | DECR | DECR_WRAP | INVERT)?;
    }
    set_stencil(state, face, |side| side.operations = operations)
}
