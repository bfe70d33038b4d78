//! Things that have the traits of a window, and are none that we can use.

use std::num::NonZeroIsize;

use webgl_native::WindowCanvas;
use webgl_native::raw_window_handle::*;

struct Fake(Option<RawWindowHandle>);

impl HasWindowHandle for Fake {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: these handles hold no pointer.
        Ok(unsafe { WindowHandle::borrow_raw(self.0.ok_or(HandleError::Unavailable)?) })
    }
}

impl HasDisplayHandle for Fake {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

#[test]
fn the_error_says_what_is_wrong_with_the_handle() {
    let cases: [(Option<RawWindowHandle>, _); 4] = [
        (None, "gives no handle"),
        (
            Some(WebWindowHandle::new(1).into()),
            "not supported here: Web",
        ),
        (
            Some(Win32WindowHandle::new(NonZeroIsize::MAX).into()),
            "not supported here: Win32",
        ),
        (Some(XlibWindowHandle::new(1).into()), "on Web"),
    ];
    for (handle, words) in cases {
        let error = WindowCanvas::new(Fake(handle), 1, 1)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}
