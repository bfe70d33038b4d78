//! The context's methods, by topic.

// They have as many arguments as in JavaScript.
#![allow(clippy::too_many_arguments)]

mod images;
mod paths;
mod properties;
mod styles;
mod text;
mod transforms;
