//! Keywords, and the words and operators that GLSL ES and WebGL reserve.

use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::preprocess::Token;
use crate::glsl::types::Base;

/// Whether a word cannot be an identifier.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "attribute" | "const" | "uniform" | "varying" | "break" | "continue" | "do" | "for"
        | "while" | "if" | "else" | "in" | "out" | "inout" | "true" | "false" | "lowp" | "mediump"
        | "highp" | "precision" | "invariant" | "discard" | "return" | "struct"
    ) || Base::from_keyword(word).is_some() || is_reserved_word(word)
}

#[rustfmt::skip]
fn is_reserved_word(word: &str) -> bool {
    matches!(
        word,
        "asm" | "class" | "union" | "enum" | "typedef" | "template" | "this" | "packed" | "goto"
        | "switch" | "default" | "inline" | "noinline" | "volatile" | "public" | "static"
        | "extern" | "external" | "interface" | "flat" | "long" | "short" | "double" | "half"
        | "fixed" | "unsigned" | "superp" | "input" | "output" | "hvec2" | "hvec3" | "hvec4"
        | "dvec2" | "dvec3" | "dvec4" | "fvec2" | "fvec3" | "fvec4" | "sampler1D" | "sampler3D"
        | "sampler1DShadow" | "sampler2DShadow" | "sampler2DRect" | "sampler3DRect"
        | "sampler2DRectShadow" | "sizeof" | "cast" | "namespace" | "using"
    )
}

/// The error for a word or operator that is reserved for later versions of the language.
pub fn reserved(token: &Token) -> Option<Fault> {
    let operator = || token.fault("GLSL ES 1.00 does not have this operator");
    match token.text {
        "%" | "%=" => Some(operator().with_fix("for floats, write `mod(a, b)`")),
        "~" | "&" | "|" | "^" | "<<" | ">>" | "&=" | "|=" | "^=" | "<<=" | ">>=" => {
            Some(operator())
        }
        word => is_reserved_word(word).then(|| token.fault("this word is reserved")),
    }
}

pub fn check_declarable(name: &Token) -> Result<()> {
    let mut prefixes = ["gl_", "webgl_", "_webgl_"].into_iter();
    match prefixes.find(|prefix| name.text.starts_with(prefix)) {
        Some(prefix) => Err(name.fault(format!("names that start with `{prefix}` are reserved"))),
        None if name.text.contains("__") => {
            Err(name.fault("names with two underscores in a row are reserved"))
        }
        None => Ok(()),
    }
}
