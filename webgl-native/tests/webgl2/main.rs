//! What WebGL 2 adds, topic by topic, through the public API and on a real driver.

#[path = "../context/recorder.rs"]
mod recorder;
#[path = "../context/rerun.rs"]
mod rerun;
#[path = "../context/support.rs"]
#[allow(dead_code, unused_imports, reason = "it serves WebGL 1's tests too")]
mod shared;

mod buffers;
mod drivers;
mod feedback;
mod framebuffers;
mod messages;
mod pictures;
mod programs;
mod queries;
mod support;
mod textures;
mod transfers;
mod versions;
mod vertices;
