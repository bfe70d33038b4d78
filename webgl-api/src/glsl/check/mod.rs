//! The meaning of what the parser reads: builds the typed tree, and refuses what GLSL ES or WebGL
//! forbids.

mod access;
mod calls;
mod checker;
mod constructors;
mod declarations;
mod fixes;
mod functions;
mod loops;
mod names;
mod operators;
mod scopes;

pub use checker::Checker;
pub use declarations::{Declarator, Qualifiers, Specifier};
