//! Keywords, and the words and operators that GLSL ES and WebGL reserve.

use crate::glsl::check::Checker;
use crate::glsl::diagnostics::{Fault, Result};
use crate::glsl::environment::Version;
use crate::glsl::preprocess::Token;
use crate::glsl::types::Base;

/// Whether a word cannot be an identifier.
#[rustfmt::skip]
pub fn is_keyword(word: &str, version: Version) -> bool {
    matches!(
        word,
        "attribute" | "const" | "uniform" | "varying" | "break" | "continue" | "do" | "for"
        | "while" | "if" | "else" | "in" | "out" | "inout" | "true" | "false" | "lowp" | "mediump"
        | "highp" | "precision" | "invariant" | "discard" | "return" | "struct"
    ) || Base::from_keyword(word, version).is_some()
        || is_reserved(word, version)
        || (version == Version::Es300 && is_es300_keyword(word))
}

fn is_es300_keyword(word: &str) -> bool {
    matches!(
        word,
        "layout" | "centroid" | "flat" | "smooth" | "switch" | "case" | "default"
    ) || Base::from_keyword(word, Version::Es300).is_some()
}

fn is_reserved(word: &str, version: Version) -> bool {
    match version {
        Version::Es100 => is_reserved_word(word),
        Version::Es300 => {
            (is_reserved_word(word) && word != "packed" && !is_es300_keyword(word))
                || is_reserved_in_es300(word)
        }
    }
}

#[rustfmt::skip]
fn is_reserved_in_es300(word: &str) -> bool {
    matches!(
        word,
        "coherent" | "restrict" | "readonly" | "writeonly" | "resource" | "atomic_uint" | "patch"
        | "noperspective" | "sample" | "subroutine" | "common" | "partition" | "active" | "filter"
        | "image1DShadow" | "image2DShadow" | "image1DArrayShadow" | "image2DArrayShadow"
        | "sampler1DArrayShadow"
    ) || [Some(word), word.strip_prefix(['i', 'u'])].into_iter().flatten().any(|word| matches!(
        word,
        "image1D" | "image2D" | "image3D" | "imageCube" | "image1DArray" | "image2DArray"
        | "imageBuffer" | "sampler1D" | "sampler1DArray" | "sampler2DRect" | "samplerBuffer"
        | "sampler2DMS" | "sampler2DMSArray"
    ))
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
pub fn reserved(token: &Token, checker: &Checker) -> Option<Fault> {
    let version = checker.module.version();
    let operator = || token.fault("GLSL ES 1.00 does not have this operator");
    match (token.text, version) {
        ("%" | "%=", Version::Es100) => Some(operator().with_fix("for floats, write `mod(a, b)`")),
        (
            "~" | "&" | "|" | "^" | "<<" | ">>" | "&=" | "|=" | "^=" | "<<=" | ">>=",
            Version::Es100,
        ) => Some(checker.or_use_es300(operator())),
        (word, _) if !is_reserved(word, version) => None,
        (word, _) => {
            let fault = token.fault("this word is reserved");
            Some(match version {
                Version::Es100 if is_es300_keyword(word) => checker.or_use_es300(fault),
                Version::Es300 if is_reserved_in_es300(word) => {
                    fault.with_fix("GLSL ES 3.00 keeps it for later versions: choose another name")
                }
                _ => fault,
            })
        }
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
