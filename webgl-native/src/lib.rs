//! WebGL 1.0 outside the browser.
