//! Keeps the process from exiting while another thread is inside a GL driver.
//!
//! A driver tears itself down in exit handlers, under whichever thread is still using it. So every
//! use holds a [`Pass`], and exiting waits for the passes that are out and gives no more.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

struct Gate {
    passes: usize,
    is_closed: bool,
}

static GATE: Mutex<Gate> = Mutex::new(Gate {
    passes: 0,
    is_closed: false,
});
static PASS_RETURNED: Condvar = Condvar::new();

/// A driver adds exit handlers as it loads and as it first compiles. Both are slow, so ours is
/// [renewed](renew_handler) after each slow pass, up to this many times.
///
/// On Windows a driver's handlers all run after the program's. Adding one there also waits for any
/// that is running, which would be ours, waiting for the pass.
const RENEWALS: u32 = if cfg!(windows) { 1 } else { 64 };
const SLOW: Duration = Duration::from_millis(1);
static RENEWED: AtomicU32 = AtomicU32::new(0);

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Inside,
    Exiting,
}

thread_local! {
    /// It has no destructor, so it still works while the thread is exiting.
    static PLACE: Cell<Place> = const { Cell::new(Place::Outside) };
}

fn driver_is_young() -> bool {
    RENEWED.load(Ordering::Relaxed) < RENEWALS
}

/// Windows ends a process without running exit handlers: it stops the other threads wherever they
/// are, locks and all, and only then runs the last one's destructors.
#[cfg(windows)]
fn others_are_dead() -> bool {
    #[link(name = "ntdll", kind = "raw-dylib")]
    // SAFETY: this is the function's signature, and it only reads a flag.
    unsafe extern "system" {
        safe fn RtlDllShutdownInProgress() -> u8;
    }
    RtlDllShutdownInProgress() != 0
}

#[cfg(not(windows))]
fn others_are_dead() -> bool {
    false
}

fn gate() -> MutexGuard<'static, Gate> {
    GATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The right to call into a driver on this thread, until it is dropped.
pub(crate) struct Pass {
    /// False if the thread already had one.
    is_counted: bool,
    taken: Option<Instant>,
}

impl Pass {
    /// A pass, unless the process is exiting.
    pub(crate) fn try_take() -> Option<Self> {
        if others_are_dead() {
            PLACE.set(Place::Exiting);
            return None;
        }
        let is_counted = PLACE.get() != Place::Inside;
        if is_counted {
            let mut gate = gate();
            if gate.is_closed {
                return None;
            }
            gate.passes += 1;
            PLACE.set(Place::Inside);
        }
        let renews = is_counted && driver_is_young();
        let taken = renews.then(Instant::now);
        Some(Self { is_counted, taken })
    }

    /// As [`Self::try_take`], but only the exiting thread is refused. Any other stops here, since
    /// it would otherwise go on to use, or to save, pictures that were never drawn.
    pub(crate) fn take() -> Option<Self> {
        let pass = Self::try_take();
        while pass.is_none() && PLACE.get() != Place::Exiting {
            std::thread::sleep(Duration::from_secs(1));
        }
        pass
    }

    /// Lets a new thread, which the holder of this pass waits for, work under it.
    pub(super) fn lend(&self) {
        PLACE.set(Place::Inside);
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if !self.is_counted {
            return;
        }
        if self.taken.is_some_and(|taken| taken.elapsed() > SLOW) {
            renew_handler();
        }
        PLACE.set(Place::Outside);
        let mut gate = gate();
        gate.passes -= 1;
        if gate.is_closed {
            PASS_RETURNED.notify_all();
        }
    }
}

/// Puts our exit handler ahead of any that a driver has added, since they run newest first.
pub(super) fn renew_handler() {
    if driver_is_young() && RENEWED.fetch_add(1, Ordering::Relaxed) < RENEWALS {
        hooks::add_handler();
    }
}

/// Gives no more passes. `when_busy` is called if other threads have some, which are then waited for.
fn close(when_busy: impl FnOnce()) {
    // A driver, or Xlib under it, may itself call `exit`, and then keeps its pass.
    let own = usize::from(PLACE.replace(Place::Exiting) == Place::Inside);
    let mut gate = gate();
    if !std::mem::replace(&mut gate.is_closed, true) && gate.passes > own {
        when_busy();
        drop(PASS_RETURNED.wait_while(gate, |gate| gate.passes > own));
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod hooks {
    // SAFETY: this is the function's signature in every C library, and it only stores its argument.
    unsafe extern "C" {
        safe fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
    }

    pub fn add_handler() {
        extern "C" fn handler() {
            super::close(|| ());
        }
        atexit(handler);
    }
}

/// glibc lets us do better where a driver is adding handlers at the very moment of the exit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod hooks {
    use std::ffi::{c_int, c_void};
    use std::ptr;

    type Handler = extern "C" fn(*mut c_void, c_int);

    // SAFETY: this is what `atexit` calls. glibc gives the handler the exit status too.
    unsafe extern "C" {
        static __dso_handle: u8;
        fn __cxa_atexit(handler: Handler, argument: *mut c_void, library: *const u8) -> c_int;
    }

    /// This runs only if the exiting thread is not the main one. Handlers that a young driver has
    /// just added have run by now, so a thread that is inside it must not be left to go on.
    extern "C" fn handler(_: *mut c_void, status: c_int) {
        super::close(|| {
            if super::driver_is_young() {
                // SAFETY: null means every stream, and `_exit` has no precondition.
                unsafe {
                    libc::fflush(ptr::null_mut());
                    libc::_exit(status);
                }
            }
        });
    }

    pub fn add_handler() {
        // SAFETY: the handler ignores its argument, and is removed if this library is unloaded.
        unsafe { __cxa_atexit(handler, ptr::null_mut(), &raw const __dso_handle) };
    }

    /// The exiting thread's destructors run before any handler. So the main thread gets one,
    /// although it may never call us.
    struct Closer;

    impl Drop for Closer {
        fn drop(&mut self) {
            super::close(|| ());
        }
    }

    thread_local! {
        static CLOSER: Closer = const { Closer };
    }

    extern "C" fn at_load() {
        // SAFETY: neither function has a precondition. A library may be loaded on any thread.
        if unsafe { libc::gettid() == libc::getpid() } {
            CLOSER.with(|_| ());
        }
    }

    // SAFETY: the section holds C functions, which are called before `main`. This one needs
    // nothing that Rust's runtime sets up.
    #[used]
    #[unsafe(link_section = ".init_array")]
    static AT_LOAD: extern "C" fn() = at_load;
}
