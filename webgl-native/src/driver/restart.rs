//! Primitive restart, which WebGL 2 always has on.
//!
//! It makes some drivers search every draw's indices, and few programs use it. So GL has it off
//! until a draw could meet an index that restarts, and on from then.

use glow::{HasContext, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use webgl_api::glsl::Dialect;

use super::{gl_driver::GlDriver, mirror::Restart};

/// Whether writing `bytes` at `offset` could leave an index of `SIZE` bytes with every bit set.
#[inline(always)]
fn may_write_largest<const SIZE: usize>(offset: u32, bytes: &[u8]) -> bool {
    let (indices, rest) = bytes.as_chunks::<SIZE>();
    // With no early exit, this is vectorised.
    let has_largest = (indices.iter()).fold(false, |found, it| found | (*it == [0xFF; SIZE]));
    has_largest || !rest.is_empty() || !(offset as usize).is_multiple_of(SIZE)
}

impl GlDriver {
    /// Makes it come on when it is first needed. Indices of one byte are not watched.
    pub(super) fn allow_restarts(&self) {
        self.bound.restart.set(Restart::NeededUpTo(UNSIGNED_BYTE));
    }

    /// To be called with all that is written to a buffer.
    #[inline(always)]
    pub(super) fn watch_for_restarts(&self, target: u32, offset: u32, bytes: &[u8]) {
        if target == glow::ELEMENT_ARRAY_BUFFER
            && let Restart::NeededUpTo(widest) = self.bound.restart.get()
        {
            let widest = widest_restarting(widest, offset, bytes);
            self.bound.restart.set(Restart::NeededUpTo(widest));
        }
    }

    /// Readies GL for a draw. `ty` is `None` for one without indices, which some drivers that are
    /// told an index restart too.
    #[inline(always)]
    pub(super) fn restart_for(&self, ty: Option<u32>) {
        match self.bound.restart.get() {
            // The constants are in order of width.
            Restart::NeededUpTo(widest) if ty.is_some_and(|ty| ty <= widest) => {
                self.enable_restart(ty)
            }
            Restart::At(old) => self.restart_at(old, ty),
            _ => {}
        }
    }

    /// What turns it on in this driver, and how it then is.
    pub(super) fn restart_switch(&self) -> (u32, Restart) {
        match self.dialect() != Dialect::Core330 || self.lists("GL_ARB_ES3_compatibility") {
            true => (glow::PRIMITIVE_RESTART_FIXED_INDEX, Restart::Fixed),
            false => (glow::PRIMITIVE_RESTART, Restart::At(0)),
        }
    }

    #[cold]
    fn enable_restart(&self, ty: Option<u32>) {
        let (switch, restart) = self.restart_switch();
        // SAFETY: GL ES 3 and that extension have the first switch, and desktop GL 3.3 the second.
        unsafe { self.functions.enable(switch) };
        self.bound.restart.set(restart);
        self.restart_for(ty);
    }

    /// Gives a driver that restarts at one index for every type the one for the next draw.
    fn restart_at(&self, old: u32, ty: Option<u32>) {
        let index = match ty {
            Some(UNSIGNED_BYTE) => u8::MAX.into(),
            Some(UNSIGNED_SHORT) => u16::MAX.into(),
            _ => u32::MAX,
        };
        if index != old {
            let set = (self.extra.primitive_restart_index).expect("desktop GL 3.3 has it");
            self.bound.restart.set(Restart::At(index));
            // SAFETY: it takes any index. *Fetchable* counts on this one naming no vertex.
            unsafe { set(index) }
        }
    }
}

/// The widest type of index that may restart, once these bytes too have been written. The largest
/// index of each type is made of those of the narrower ones.
#[inline(never)]
fn widest_restarting(mut widest: u32, offset: u32, bytes: &[u8]) -> u32 {
    if widest == UNSIGNED_BYTE && may_write_largest::<2>(offset, bytes) {
        widest = UNSIGNED_SHORT;
    }
    if widest == UNSIGNED_SHORT && may_write_largest::<4>(offset, bytes) {
        widest = UNSIGNED_INT;
    }
    widest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_writes_make_a_largest_index_unnoticed() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (mut buffer, mut widest) = ([0_u8; 8], UNSIGNED_BYTE);
            for _ in 0..4 {
                let unit = 1 << random.usize(..3);
                let start = random.usize(..8) / unit * unit;
                let end = (start + random.usize(1..3) * unit).min(8);
                buffer[start..end].fill_with(|| if random.u8(..3) > 0 { 0xFF } else { 0 });
                widest = widest_restarting(widest, start as u32, &buffer[start..end]);
                for (ty, size) in [(UNSIGNED_SHORT, 2), (UNSIGNED_INT, 4)] {
                    let restarts = buffer
                        .chunks(size)
                        .any(|it| it.iter().all(|&it| it == 0xFF));
                    assert!(ty <= widest || !restarts, "{buffer:?}");
                }
            }
        }
    }

    #[test]
    fn plain_indices_leave_it_off() {
        let shorts = bytemuck::bytes_of(&[0x00FF_u16, 0xFF00, 0x00FF]);
        assert_eq!(widest_restarting(UNSIGNED_BYTE, 2, shorts), UNSIGNED_BYTE);
        let ints = bytemuck::bytes_of(&[0xFFFF_u32, 0x1_0000]);
        assert_eq!(widest_restarting(UNSIGNED_BYTE, 0, ints), UNSIGNED_SHORT);
    }
}
