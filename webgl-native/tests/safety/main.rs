//! Tries to make safe calls crash the library, leak, or read memory that is not the caller's.
//!
//! `docs/safety.md` has the commands for the long runs and for valgrind.

#[cfg(target_os = "linux")]
mod backlog;
mod exit;
#[cfg(target_os = "linux")]
mod foreign;
mod fresh_storage;
mod handles;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod leaks;
mod model;
#[cfg(target_os = "linux")]
mod other_gl;
mod process;
mod random;
mod resets;
mod scene;
mod threads;
#[cfg(target_os = "linux")]
mod too_much;
mod webgl2;
