//! The one route of every draw: validate, sync, forward.
//!
//! What depends only on state is cached, and redone where the [owner](crate::owner) says so. With
//! nothing to redo, a draw compares its arguments with a few cached numbers.

mod based;
mod call;
mod capture;
mod review;
mod route;
mod shortage;
mod validate;

pub(crate) use call::{Base, Call};
pub(crate) use capture::check_room;
pub(crate) use route::{draw, forward, sync};
pub(crate) use validate::{check_mode, check_state, index_type, validate};
