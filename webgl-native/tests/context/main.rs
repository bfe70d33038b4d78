//! WebGL's rules, topic by topic, through the public API and on a real driver.

mod buffers;
mod compressed;
mod copies;
mod drawing_buffer;
mod drivers;
mod errors;
mod extensions;
mod framebuffers;
mod helpers;
mod large_canvas;
mod loss;
mod messages;
mod mistakes;
mod objects;
mod programs;
mod quirks;
mod recorder;
mod rerun;
mod sampling;
mod settings;
mod support;
mod uniforms;
mod uploads;
mod vertices;
