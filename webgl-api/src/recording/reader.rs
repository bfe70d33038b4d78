//! Reads a recording back.

use super::tags;
use crate::{Alpha, Bitmap, ColorSpace, ElementType};

/// One recorded call.
#[derive(Debug)]
pub struct Entry<'a> {
    /// Which context it was made on. The end of a frame has 0.
    pub context: u64,
    /// The method's name.
    pub name: &'a str,
    /// The caller's file.
    pub file: &'a str,
    /// The caller's line.
    pub line: u64,
    /// Its arguments, and then what it made, if it makes anything.
    pub arguments: Vec<Value<'a>>,
}

/// One recorded argument.
#[derive(Debug)]
pub enum Value<'a> {
    /// No object, array or picture.
    Null,
    /// An integer, a constant or a `bool`.
    Int(i64),
    /// A floating-point number.
    Float(f32),
    /// An object or a uniform's location. The number may be reused by a call that makes another.
    Object(u64),
    /// A string.
    Text(&'a str),
    /// A typed array or a list.
    Array(ElementType, &'a [u8]),
    /// A picture, after any conversion of its colour space.
    Picture {
        /// Its pixels.
        bitmap: Bitmap<'static>,
        /// Whether an upload may flip and premultiply it.
        obeys_unpack_settings: bool,
    },
}

/// Why a recording cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// Its header is not ours.
    #[error("it was not made by this version of webgl-native")]
    OtherVersion,
    /// It ends within a call, or holds something that is none.
    #[error("it is cut short or damaged")]
    Damaged,
}

/// The calls in a file. A listener is given only those.
pub fn without_header(file: &[u8]) -> Result<&[u8], Unreadable> {
    (file.strip_prefix(tags::HEADER.as_bytes())).ok_or(Unreadable::OtherVersion)
}

/// Takes the first call from `calls`.
pub fn read<'a>(calls: &mut &'a [u8]) -> Result<Entry<'a>, Unreadable> {
    entry(calls).ok_or(Unreadable::Damaged)
}

fn entry<'a>(rest: &mut &'a [u8]) -> Option<Entry<'a>> {
    let (context, name, file, line) = (number(rest)?, text(rest)?, text(rest)?, number(rest)?);
    let mut arguments = Vec::new();
    for _ in 0..number(rest)? {
        arguments.push(value(rest)?);
    }
    Some(Entry {
        context,
        name,
        file,
        line,
        arguments,
    })
}

fn number(rest: &mut &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(*rest.split_off(..8)?.first_chunk()?))
}

fn bytes<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length: usize = number(rest)?.try_into().ok()?;
    rest.split_off(..length)
}

fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(bytes(rest)?).ok()
}

fn value<'a>(rest: &mut &'a [u8]) -> Option<Value<'a>> {
    Some(match *rest.split_off_first()? {
        tags::NULL => Value::Null,
        tags::INT => Value::Int(number(rest)?.cast_signed()),
        tags::FLOAT => Value::Float(f32::from_bits(number(rest)? as u32)),
        tags::OBJECT => Value::Object(number(rest)?),
        tags::TEXT => Value::Text(text(rest)?),
        tags::ARRAY => {
            let kind = tags::ELEMENT_TYPES.get(number(rest)? as usize)?;
            Value::Array(*kind, bytes(rest)?)
        }
        tags::PICTURE => picture(rest)?,
        _ => return None,
    })
}

fn picture<'a>(rest: &mut &[u8]) -> Option<Value<'a>> {
    let (width, height) = (number(rest)? as u32, number(rest)? as u32);
    let &[is_premultiplied, is_display_p3, obeys] = rest.split_off(..3)?.first_chunk()?;
    let alpha = Alpha::premultiplied_if(is_premultiplied != 0);
    let mut bitmap = Bitmap::new(width, height, bytes(rest)?.to_vec(), alpha).ok()?;
    if let deep @ [_, ..] = bytes(rest)? {
        let deep: Vec<u16> = bytemuck::pod_collect_to_vec(deep);
        bitmap = bitmap.with_rgba16(deep).ok()?;
    }
    if is_display_p3 != 0 {
        bitmap.color_space = ColorSpace::DisplayP3;
    }
    bitmap.obeys_unpack_settings = obeys != 0;
    Some(Value::Picture {
        bitmap,
        obeys_unpack_settings: obeys != 0,
    })
}
