//! `WAYLAND_DISPLAY` outlives its compositor in a shell that tmux keeps, and is passed into
//! containers that have only X11.

use std::env;
use std::os::unix::net::UnixStream;
use std::path::Path;

/// Whether the environment names a compositor that we can talk to.
pub(super) fn answers() -> bool {
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
    let listens = |name| {
        // A name that is a whole path needs no folder.
        let path = Path::new(&setting("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
        path.is_absolute() && UnixStream::connect(path).is_ok()
    };
    (setting("WAYLAND_SOCKET").is_some() || setting("WAYLAND_DISPLAY").is_some_and(listens))
        // SAFETY: it is the system's library, which winit would load next.
        && unsafe { libloading::Library::new("libwayland-client.so.0") }.is_ok()
}
