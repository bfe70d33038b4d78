//! Stands in for `x11` on the systems that never use it.

#[derive(Clone)]
pub(super) enum XWindow {}

impl XWindow {
    pub(super) fn watch<T>(_: &T) -> Option<Self> {
        None
    }

    pub(super) fn stop_watching(&self) {}

    pub(super) fn measure(&self) -> Option<(u32, u32)> {
        match *self {}
    }

    pub(super) fn confine_pointer(&self) -> Result<(), Box<dyn std::error::Error>> {
        match *self {}
    }

    pub(super) fn release_pointer(&self) {}

    pub(super) fn is_display_lost(&self) -> bool {
        match *self {}
    }
}
