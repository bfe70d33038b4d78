//! The GL calls of a page or a program, as typed values that can be played again.
//!
//! ```
//! use conformance::recording::{Call, Player};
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
//! let host = Host::new(Site::new(&file, None)?, |_| ());
//! let recording = host.open(|page| page.record_to_frame(1))?;
//! let clear = recording.frame(1).iter().find(|it| matches!(it.call, Call::Clear { .. }));
//! assert_eq!(&*clear.unwrap().place, "green.html:4");
//!
//! let mut player = Player::default();
//! for entry in recording.entries() {
//!     player.play(entry)?;
//! }
//! assert_eq!(player.context(0).unwrap().canvas().shown().rgba(), [0, 255, 0, 255]);
//! # anyhow::Ok(())
//! ```

mod arguments;
mod calls;
mod definition;
mod entries;
mod objects;
mod player;
mod receivers;
mod stack;

pub use arguments::{Array, Picture};
pub use calls::Call;
pub use entries::{Entry, Recording};
pub use objects::{Handle, Id, Objects};
pub use player::Player;
