//! Runs a WebGL page on `webgl-native`, in a JavaScript engine with a small DOM.
//!
//! A [`Site`] is a page and the folder that it may read. A [`Host`] runs it, and tells of what
//! happens as [`Event`]s. The caller drives the open [`Page`], and looks at its canvas.
//!
//! ```
//! use conformance::{Host, Site};
//!
//! let folder = tempfile::tempdir()?;
//! let file = folder.path().join("green.html");
//! std::fs::write(&file, "<canvas width=1 height=1></canvas><script>
//!     const gl = document.querySelector('canvas').getContext('webgl');
//!     gl.clearColor(0, 1, 0, 1);
//!     gl.clear(gl.COLOR_BUFFER_BIT);
//! </script>")?;
//!
//! let host = Host::new(Site::new(&file, None)?, |event| eprintln!("{event:?}"));
//! let picture = host.open(|page| {
//!     page.run_to_frame(2)?;
//!     page.picture()
//! })?;
//! assert_eq!(picture.unwrap().data(), [0, 255, 0, 255]);
//! # anyhow::Ok(())
//! ```
//!
//! The DOM and the event loop are the ES modules in `js/`. What they cannot do in JavaScript they
//! import from `native.js`, whose functions are the tables in `natives` and `webgl`.

pub mod compare;
mod engine;
mod event;
mod host;
mod modules;
mod natives;
mod page;
pub mod recording;
mod site;
mod view;
mod webgl;

pub use event::Event;
pub use host::Host;
pub use page::{Page, Usage};
pub use site::Site;
pub use view::{Rehearsal, Viewer};
