//! Finds what a call's formats and types ask for, or says why they cannot be had.

use super::{
    Availability::{self, Always, Any, Webgl2, With},
    Packing, StorageFormat,
    availability::require_any,
    pairs::{PAIRS, Pair},
};
use crate::{
    diagnostics::{InvalidEnum, InvalidOperation, InvalidValue, Refusal, Result, bad_enum},
    gl::{self, GLenum, Named},
    registry::{ExtensionId::*, ExtensionSet},
};

fn pairs(enabled: ExtensionSet) -> impl Iterator<Item = &'static Pair> + Clone {
    PAIRS.iter().filter(move |it| it.available.holds(enabled))
}

/// The first row that `matches` and that the context may use.
#[inline]
fn find(enabled: ExtensionSet, matches: impl Fn(&Pair) -> bool) -> Option<&'static Pair> {
    PAIRS
        .iter()
        .find(|it| matches(it) && it.available.holds(enabled))
}

/// Checks that some row which the context may use has `value` in this column.
fn check_column(
    column: fn(&Pair) -> GLenum,
    argument: &'static str,
    value: GLenum,
    enabled: ExtensionSet,
) -> Option<Result> {
    let rows = PAIRS.iter().filter(|it| column(it) == value);
    require_any(rows.map(|it| it.available), enabled, argument, value)
}

/// "RGBA and FLOAT, or RGBA and HALF_FLOAT"
pub(crate) fn list_packings<'a>(packings: impl IntoIterator<Item = &'a Packing>) -> String {
    let name = |it: &Packing| format!("{} and {}", Named(it.format), Named(it.ty));
    packings
        .into_iter()
        .map(name)
        .collect::<Vec<_>>()
        .join(", or ")
}

impl Packing {
    /// The packing with this format and type, or the error that `tex_image_2d` gives for them.
    #[inline]
    pub(crate) fn find(format: GLenum, ty: GLenum, enabled: ExtensionSet) -> Result<&'static Self> {
        if let Some(row) = find(enabled, |it| {
            (it.packing.format, it.packing.ty) == (format, ty)
        }) {
            return Ok(&row.packing);
        }
        Self::check_format("format", format, enabled)?;
        Self::check_type(ty, enabled)?;
        Err(InvalidOperation::FormatAndType {
            format: Named(format),
            ty: Named(ty),
        }
        .into())
    }

    /// Checks that `format` goes with some type.
    pub(crate) fn check_format(
        argument: &'static str,
        format: GLenum,
        enabled: ExtensionSet,
    ) -> Result {
        let expected = match enabled.is_webgl2() {
            true => "an unsized format, such as RGBA, RED or RGBA_INTEGER",
            false => "RGBA, RGB, LUMINANCE_ALPHA, LUMINANCE or ALPHA",
        };
        check_column(|it| it.packing.format, argument, format, enabled)
            .unwrap_or_else(|| Err(bad_enum(argument, format, expected)))
    }

    /// Checks that `ty` goes with some format.
    pub(crate) fn check_type(ty: GLenum, enabled: ExtensionSet) -> Result {
        let expected = match enabled.is_webgl2() {
            true => "a type of pixel, such as UNSIGNED_BYTE, FLOAT or HALF_FLOAT",
            false => "UNSIGNED_BYTE, or UNSIGNED_SHORT_5_6_5, _4_4_4_4 or _5_5_5_1",
        };
        check_column(|it| it.packing.ty, "type", ty, enabled)
            .unwrap_or_else(|| Err(bad_enum("type", ty, expected)))
    }
}

/// Checks that a texture may be defined with `internal_format`. The error is `INVALID_ENUM`.
pub(crate) fn check_internal_format(internal_format: GLenum, enabled: ExtensionSet) -> Result {
    check_column(
        |it| it.internal_format,
        "internalformat",
        internal_format,
        enabled,
    )
    .unwrap_or_else(|| {
        Err(bad_enum(
            "internalformat",
            internal_format,
            "a texture format",
        ))
    })
}

/// The error that `tex_image_2d` gives where [`check_internal_format`] fails.
pub(crate) fn unknown_internal_format(
    internal_format: GLenum,
    enabled: ExtensionSet,
) -> Box<Refusal> {
    match enabled.is_webgl2() {
        true => InvalidValue::SizedInternalFormat(Named(internal_format)).into(),
        false => InvalidValue::InternalFormat(Named(internal_format)).into(),
    }
}

/// How a texture is stored that is defined with this `internalformat`, `format` and `type`.
pub(crate) fn texture_storage_of(
    [internal_format, format, ty]: [GLenum; 3],
    enabled: ExtensionSet,
) -> Result<(&'static StorageFormat, &'static Packing)> {
    let is_wanted = |it: &Pair| {
        (it.internal_format, it.packing.format, it.packing.ty) == (internal_format, format, ty)
    };
    if let Some(row) = find(enabled, is_wanted) {
        return Ok((row.storage, &row.packing));
    }
    let rows = pairs(enabled).filter(|it| it.internal_format == internal_format);
    let [internal_format, format, ty] = [internal_format, format, ty].map(Named);
    Err(if enabled.is_webgl2() {
        let expected = list_packings(rows.map(|it| &it.packing));
        InvalidOperation::FormatPair {
            internal_format,
            format,
            ty,
            expected,
        }
    } else if internal_format != format {
        InvalidOperation::FormatsDiffer {
            internal_format,
            format,
        }
    } else {
        InvalidOperation::FormatAndType { format, ty }
    }
    .into())
}

/// How an unsized format is stored with this type, whichever extensions are enabled.
pub(crate) fn unsized_storage(format: GLenum, ty: GLenum) -> Option<&'static StorageFormat> {
    let is_wanted =
        |it: &&Pair| (it.internal_format, it.packing.format, it.packing.ty) == (format, format, ty);
    PAIRS.iter().find(is_wanted).map(|it| it.storage)
}

/// Checks that an image which was defined with `internal_format`, and is stored as `storage`, may
/// be updated from `packing`. Gives what the driver is to be sent.
pub(crate) fn check_update(
    internal_format: GLenum,
    storage: &StorageFormat,
    packing: &'static Packing,
    enabled: ExtensionSet,
) -> Result<&'static Packing> {
    let is_wanted = |it: &Pair| it.internal_format == internal_format && it.packing == *packing;
    match find(enabled, is_wanted) {
        Some(row) if row.storage == storage => Ok(packing),
        // An unsized format takes any of its types in WebGL 2.
        _ if enabled.is_webgl2() => {
            texture_storage_of([internal_format, packing.format, packing.ty], enabled)?;
            Ok(storage.packing())
        }
        _ => {
            let own = storage.packing();
            let [defined, given] = match own.format == packing.format {
                true => [own.ty, packing.ty].map(Named),
                false => [own.format, packing.format].map(Named),
            };
            Err(InvalidOperation::ImageFormat { defined, given }.into())
        }
    }
}

impl StorageFormat {
    /// A packing that fills a texture of this format with no conversion.
    ///
    /// # Panics
    /// If only renderbuffers have this format.
    pub fn packing(&self) -> &'static Packing {
        let row = PAIRS.iter().find(|row| row.storage == self);
        &row.expect("a texture's format has a pair").packing
    }

    /// As [`Self::packing`], by the names that this context has.
    pub(crate) fn packing_in(&self, enabled: ExtensionSet) -> &'static Packing {
        find(enabled, |it| it.storage == self).map_or_else(|| self.packing(), |it| &it.packing)
    }

    /// The format with this sized name, or the error that `tex_storage_2d` gives for it.
    pub(crate) fn sized(internal_format: GLenum, enabled: ExtensionSet) -> Result<&'static Self> {
        check_internal_format(internal_format, enabled)?;
        let row = find(enabled, |it| {
            (it.internal_format, it.storage.sized) == (internal_format, internal_format)
        });
        Ok(row
            .ok_or(InvalidEnum::UnsizedFormat(Named(internal_format)))?
            .storage)
    }
}

/// When a renderbuffer may have a format that can be rendered to.
fn renderbuffer_availability(format: GLenum) -> Availability {
    match format {
        gl::RGBA4 | gl::RGB5_A1 | gl::RGB565 => Always,
        gl::DEPTH_COMPONENT16 | gl::STENCIL_INDEX8 | gl::DEPTH_STENCIL => Always,
        gl::SRGB8_ALPHA8 => Any(&[Webgl2, With(ExtSrgb)]),
        gl::RGBA16F | gl::RGB16F | gl::RGBA32F => Always,
        _ => Webgl2,
    }
}

/// How a renderbuffer is stored, or the error that `renderbuffer_storage` gives for its format.
pub(crate) fn renderbuffer_storage_of(
    format: GLenum,
    enabled: ExtensionSet,
) -> Result<&'static StorageFormat> {
    let expected = match enabled.is_webgl2() {
        true => "a sized format that can be rendered to, such as RGBA8 or DEPTH24_STENCIL8",
        false => "RGBA4, RGB5_A1, RGB565, DEPTH_COMPONENT16, STENCIL_INDEX8 or DEPTH_STENCIL",
    };
    let unknown = || bad_enum("internalformat", format, expected);
    let sized = if format == gl::DEPTH_STENCIL {
        gl::DEPTH24_STENCIL8
    } else {
        format
    };
    let mut renderable = StorageFormat::ALL
        .iter()
        .filter(|it| !matches!(it.renderable, Availability::Never));
    let storage = renderable
        .find(|it| it.sized == sized)
        .ok_or_else(unknown)?;
    for needed in [renderbuffer_availability(format), storage.renderable] {
        require_any([needed].into_iter(), enabled, "internalformat", format).transpose()?;
    }
    Ok(storage)
}
