//! Stacks for drivers, whose compilers recurse once for each step of a shader.
//!
//! A driver may compile in any draw, and the caller's stack may be of any size.

use std::thread;

use super::exit::Pass;

/// Address space, of which only what a driver touches becomes memory. The limits on shaders are
/// set against it.
const BYTES: usize = 64 << 20;

/// Runs `work` on a new thread, and waits for it. `None` if there is no memory for that.
///
/// # Safety
/// `work` need not be `Send`, since this thread waits, but it must use nothing that is tied to a
/// thread, such as a thread-local value or a lock's guard.
pub(super) unsafe fn on_new_thread(pass: &Pass, work: &mut dyn FnMut()) -> Option<()> {
    struct Lent<'a>(&'a mut dyn FnMut());
    // SAFETY: the caller's promise.
    unsafe impl Send for Lent<'_> {}

    let mut work = Lent(work);
    let work = &mut work;
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(BYTES);
        let thread = builder.spawn_scoped(scope, move || {
            pass.lend();
            (work.0)();
        });
        let outcome = thread.ok()?.join();
        outcome.map_err(std::panic::resume_unwind).ok()
    })
}

/// Whether [`on_large_stack`] works on this system.
pub(super) const CAN_SWITCH: bool = !cfg!(all(windows, target_arch = "aarch64"));

/// Runs `work` on this thread with a large stack. `None` if there is no memory for one.
#[cfg(not(all(windows, target_arch = "aarch64")))]
pub(super) fn on_large_stack(work: &mut dyn FnMut()) -> Option<()> {
    use corosensei::stack::DefaultStack;
    use std::sync::{Mutex, PoisonError};

    /// There are as many as there have been threads in drivers at once.
    static SPARE: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());
    let spare = || SPARE.lock().unwrap_or_else(PoisonError::into_inner);

    let reused = spare().pop();
    let mut stack = reused.or_else(|| DefaultStack::new(BYTES).ok())?;
    corosensei::on_stack(&mut stack, work);
    spare().push(stack);
    Some(())
}

#[cfg(all(windows, target_arch = "aarch64"))]
pub(super) fn on_large_stack(_: &mut dyn FnMut()) -> Option<()> {
    None
}

#[cfg(all(test, not(all(windows, target_arch = "aarch64"))))]
mod tests {
    use std::hint::black_box;

    /// Uses at least 16 KiB for each step.
    fn descend(steps: usize) -> usize {
        let frame = black_box([1_u8; 16 << 10]);
        let below = if steps > 1 { descend(steps - 1) } else { 0 };
        below + usize::from(black_box(&frame)[steps])
    }

    #[test]
    fn the_large_stack_grows_each_time_that_it_is_used() {
        for steps in [8, 1024, 1024] {
            let mut taken = 0;
            super::on_large_stack(&mut || taken = descend(steps)).unwrap();
            assert_eq!(taken, steps);
        }
    }
}
