//! The context that is current on this thread before we take it, which may be other code's.

mod egl;
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "glx.rs")]
#[cfg_attr(windows, path = "wgl.rs")]
mod system;

use std::cell::Cell;

pub(super) use egl::keeping_bound_api;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) use system::Vouched;

thread_local! {
    /// The handle of the context of ours that last stayed current here. It has no destructor, so
    /// it still works while the thread is exiting.
    static STAYER: Cell<Option<usize>> = const { Cell::new(None) };
}

/// EGL and the system's own interface each keep a current context.
pub(super) struct Occupant {
    egl: Option<egl::Occupant>,
    system: Option<system::Occupant>,
}

impl Occupant {
    /// A context of ours that has stayed does not count, since nobody needs it back.
    pub fn find() -> Option<Self> {
        let system = system::Occupant::find().filter(|it| Some(it.handle()) != STAYER.get());
        let egl = egl::Occupant::find();
        (egl.is_some() || system.is_some()).then_some(Self { egl, system })
    }

    /// Notes that the context that is current is ours, and is staying.
    pub fn note_stayer() {
        STAYER.set(system::Occupant::find().map(|it| it.handle()));
    }

    /// For when one of ours is destroyed, since other code's may then get its handle.
    pub fn forget_stayer() {
        STAYER.set(None);
    }

    /// Makes way for another context, if this one can be put back.
    pub fn step_aside(&self) -> bool {
        self.system.as_ref().is_none_or(|it| it.step_aside())
            && self.egl.as_ref().is_none_or(|it| it.step_aside())
    }

    pub fn come_back(&self) {
        self.egl.iter().for_each(egl::Occupant::come_back);
        self.system.iter().for_each(system::Occupant::come_back);
    }
}
