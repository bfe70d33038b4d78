//! The names that the driver sees.
//!
//! Each starts with `_` and a tag for its kind, so that none is a keyword or a built-in of any
//! dialect, and none hides another. What the emitter adds starts with `webgl_`.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::glsl::limits::TOKEN_LENGTH;
use crate::glsl::tree::{FunctionId, Module};
use crate::glsl::types::{Struct, StructId, StructName};

/// The uniform that stands for `gl_DrawID`.
pub const DRAW_ID: &str = "webgl_DrawID";
/// The uniform that turns off clipping by `gl_ClipDistance`.
pub const UNCLIPPED: &str = "webgl_Unclipped";

#[derive(Clone, Copy)]
pub struct Name<'a> {
    tag: &'static str,
    number: Option<u32>,
    text: &'a str,
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.tag)?;
        if let Some(number) = self.number {
            number.fmt(f)?;
        }
        if self.text.len() <= TOKEN_LENGTH {
            return f.write_str(self.text);
        }
        // With its tag, the longest name in WebGL 2 would be too long for the driver.
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(self.text);
        write!(f, "{}{hash:016x}", &self.text[..TOKEN_LENGTH])
    }
}

fn tagged<'a>(tag: &'static str, text: &'a str) -> Name<'a> {
    let number = None;
    Name { tag, number, text }
}

/// The number makes the name unique, so the text is there only to be read, and can be cut short.
fn numbered<'a>(tag: &'static str, number: u32, text: &'a str) -> Name<'a> {
    Name {
        number: Some(number),
        ..tagged(tag, &text[..text.len().min(32)])
    }
}

pub fn verbatim(name: &str) -> Name<'_> {
    tagged("", name)
}

pub fn attribute(name: &str) -> Name<'_> {
    tagged("_a", name)
}

pub fn uniform(name: &str) -> Name<'_> {
    tagged("_u", name)
}

pub fn varying(name: &str) -> Name<'_> {
    tagged("_v", name)
}

pub fn output(name: &str) -> Name<'_> {
    tagged("_o", name)
}

pub fn wide_output(name: &str) -> Name<'_> {
    tagged("_w", name)
}

pub fn block(name: &str) -> Name<'_> {
    tagged("_b", name)
}

/// Every block has an instance, which is named after it.
pub fn instance(block: &str) -> Name<'_> {
    tagged("_i", block)
}

/// A field of the user's structure or block.
pub fn member(name: &str) -> Name<'_> {
    tagged("_m", name)
}

/// A variable that only its own shader knows.
pub fn private(number: u32, name: &str) -> Name<'_> {
    numbered("_", number, name)
}

pub fn function(module: &Module, id: FunctionId) -> Name<'_> {
    numbered("_f", id.0, &module[id].declared.name)
}

pub fn field<'a>(of: &Struct, name: &'a str) -> Name<'a> {
    match of.name {
        StructName::DepthRange => verbatim(name),
        _ => member(name),
    }
}

/// The type of a uniform or varying must have the same name in both stages. If it has none of
/// its own, it is named after `user`, the first that has it.
pub fn structure<'a>(module: &'a Module, id: StructId, user: Option<&'a str>) -> Name<'a> {
    match (&module[id].name, user) {
        (StructName::DepthRange, _) => verbatim(crate::glsl::builtins::DEPTH_RANGE_TYPE),
        (StructName::Global(name), _) => tagged("_s", name),
        (StructName::Block(name), _) => block(name),
        (StructName::Local(name), _) => numbered("_l", id.0, name),
        (StructName::Anonymous, Some(user)) => tagged("_t", user),
        (StructName::Anonymous, None) => numbered("_l", id.0, ""),
    }
}
