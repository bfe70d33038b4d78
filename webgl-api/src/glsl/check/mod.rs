//! The meaning of what the parser reads: builds the typed tree, and refuses what GLSL ES or WebGL
//! forbids.

mod access;
mod blocks;
mod calls;
mod checker;
mod constructors;
mod declarations;
mod fixes;
mod folding;
mod functions;
mod loops;
mod names;
mod operators;
mod qualifiers;
mod redeclarations;
mod scopes;
mod switches;

pub use checker::Checker;
pub use declarations::{Declarator, Specifier};
pub use qualifiers::{Layout, Qualifiers};
pub use switches::Switch;
