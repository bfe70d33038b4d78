//! The part of an array that WebGL 2's `srcOffset` and `length` choose.

use std::ops::Range;

use crate::{
    ArrayBufferView, ElementType,
    diagnostics::{InvalidValue, Result},
};

/// `length` of `available` elements from `offset`, where a length of 0 stands for all the rest.
#[inline]
pub(super) fn elements(available: usize, offset: i64, length: i64) -> Result<Range<usize>> {
    let range = || {
        let start = usize::try_from(offset).ok()?;
        let end = match usize::try_from(length).ok()? {
            0 => available,
            length => start.checked_add(length)?,
        };
        (start <= end && end <= available).then_some(start..end)
    };
    Ok(range().ok_or(InvalidValue::ArrayRange {
        offset,
        length,
        available,
    })?)
}

/// As [`elements`], in the bytes of a typed array that has `available` of those.
pub(super) fn bytes(
    ty: ElementType,
    available: usize,
    offset: i64,
    length: i64,
) -> Result<Range<usize>> {
    let range = elements(available / ty.size(), offset, length)?;
    Ok(range.start * ty.size()..range.end * ty.size())
}

/// That part of an array, which must not be null.
pub(super) fn part(
    view: Option<ArrayBufferView<'_>>,
    offset: i64,
    length: i64,
) -> Result<ArrayBufferView<'_>> {
    let view = view.ok_or(InvalidValue::Null("data"))?;
    let range = bytes(view.element_type, view.bytes.len(), offset, length)?;
    Ok(ArrayBufferView {
        bytes: &view.bytes[range],
        ..view
    })
}
