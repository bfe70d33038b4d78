//! A window that one canvas has to itself, and keeps alive.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};

use super::PlatformError;

/// Tells a window from all others: the address of its connection if it is on X11, and its handle.
type Key = (usize, usize);

fn claimed() -> MutexGuard<'static, Vec<Key>> {
    static CLAIMED: Mutex<Vec<Key>> = Mutex::new(Vec::new());
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The handles are valid for as long as this lives: they last while their source is borrowed, and
/// it is never again moved or changed.
pub(super) struct Claim {
    #[cfg_attr(windows, expect(dead_code, reason = "it has no connections"))]
    pub display: RawDisplayHandle,
    pub window: RawWindowHandle,
    key: Key,
    _source: Box<dyn Any>,
}

impl Claim {
    pub fn new(
        source: impl HasWindowHandle + HasDisplayHandle + 'static,
    ) -> Result<Self, PlatformError> {
        let source = Box::new(source);
        let no_handle = |error| PlatformError::Unusable(format!("it gives no handle: {error}"));
        let display = source.display_handle().map_err(no_handle)?.as_raw();
        let window = source.window_handle().map_err(no_handle)?.as_raw();
        let key = key(display, window).ok_or_else(|| {
            let kinds = format!("{window:?} on {display:?}");
            PlatformError::Unusable(format!("this kind is not supported here: {kinds}"))
        })?;
        let mut claimed = claimed();
        if claimed.contains(&key) {
            return Err(PlatformError::Taken);
        }
        claimed.push(key);
        Ok(Self {
            display,
            window,
            key,
            _source: source,
        })
    }
}

fn key(display: RawDisplayHandle, window: RawWindowHandle) -> Option<Key> {
    use {RawDisplayHandle as D, RawWindowHandle as W};

    let address = |pointer: Option<std::ptr::NonNull<_>>| pointer.map_or(0, |it| it.addr().get());
    let is_unix = !cfg!(any(windows, target_os = "macos"));
    Some(match (display, window) {
        (D::Xlib(on), W::Xlib(it)) if is_unix => (address(on.display), it.window as usize),
        (D::Xcb(on), W::Xcb(it)) if is_unix => (address(on.connection), it.window.get() as usize),
        (D::Wayland(_), W::Wayland(it)) if is_unix => (0, it.surface.addr().get()),
        (_, W::Win32(it)) if cfg!(windows) => (0, it.hwnd.get().cast_unsigned()),
        (_, W::AppKit(it)) if cfg!(target_os = "macos") => (0, it.ns_view.addr().get()),
        _ => return None,
    })
}

impl Drop for Claim {
    fn drop(&mut self) {
        claimed().retain(|key| *key != self.key);
    }
}
