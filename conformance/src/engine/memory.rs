//! Collects garbage for the sake of memory that the engine cannot see.
//!
//! The engine frees an object with its last reference, but looks for cycles only as its own heap
//! grows. A cycle of a few hundred bytes can hold a texture or a whole context.

use rquickjs::{Ctx, qjs};

use super::environment::environment;

const BYTES_BETWEEN_COLLECTIONS: u64 = 32 << 20;

/// Notes that one of the page's objects has taken about this much native memory.
pub fn charge(ctx: &Ctx, bytes: u64) {
    let recent = environment(ctx).recent_bytes.get().saturating_add(bytes);
    environment(ctx).recent_bytes.set(recent);
    // SAFETY: both functions only read a field, of a context and a runtime that `ctx` keeps alive.
    let heap_limit = unsafe { qjs::JS_GetGCThreshold(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) };
    // A larger heap takes longer to search, so it is searched less often.
    if recent > BYTES_BETWEEN_COLLECTIONS + heap_limit as u64 {
        collect(ctx);
    }
}

/// [`charge`] for a picture. A size that is negative was refused, and took nothing.
pub fn charge_pixels(ctx: &Ctx, width: impl Into<i64>, height: impl Into<i64>, bytes_each: u64) {
    let [width, height] = [width.into(), height.into()].map(|it| it.max(0).cast_unsigned());
    charge(ctx, (width * height).saturating_mul(bytes_each));
}

pub fn collect(ctx: &Ctx) {
    environment(ctx).recent_bytes.set(0);
    ctx.run_gc();
}
