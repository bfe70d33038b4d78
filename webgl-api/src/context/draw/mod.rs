//! The one route of every draw: validate, sync, forward.
//!
//! What depends only on state is cached, and redone where the [owner](crate::owner) says so. With
//! nothing to redo, a draw compares its arguments with a few cached numbers.

mod route;
mod shortage;
mod validate;

pub(crate) use route::{draw, forward, sync};
pub(crate) use validate::{Call, check_mode, check_state, index_type, validate};
