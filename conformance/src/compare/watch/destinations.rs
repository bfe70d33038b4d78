//! Where each of the many uploads and copies writes.

use webgl_native::GLenum;

use super::watcher::any;
use crate::compare::seen::Region;
use crate::recording::{Call, Picture};

/// Where an upload or a copy goes.
pub(super) struct Destination {
    pub target: GLenum,
    pub level: u32,
    pub region: Region,
    /// The internal format, if the call defines the image.
    pub defines: Option<GLenum>,
    pub has_layers: bool,
}

pub(super) fn destination(call: &Call) -> Option<Destination> {
    let size_of = |picture: &Picture| {
        let size = picture.bitmap.as_ref().map(|it| [it.width(), it.height()]);
        size.unwrap_or_default().map(i64::from)
    };
    let (target, level, defines, [x, y], [width, height], layers) = match *call {
        any!(
            TexImage2d
                | TexImage2dWithOffset
                | TexImage2dWithBuffer
                | TexImage2dWithSizedImage
                | CompressedTexImage2d
                | CompressedTexImage2dWithOffset
                | CompressedTexImage2dWithBuffer
                | CopyTexImage2d {
                    target,
                    level,
                    internalformat,
                    width,
                    height
                }
        ) => (
            target,
            level,
            Some(internalformat),
            [0, 0],
            [width, height],
            None,
        ),
        Call::TexImage2dWithImage {
            target,
            level,
            internalformat,
            ref source,
            ..
        } => (
            target,
            level,
            Some(internalformat),
            [0, 0],
            size_of(source),
            None,
        ),
        any!(
            TexImage3d
                | TexImage3dWithOffset
                | TexImage3dWithBuffer
                | TexImage3dWithImage
                | CompressedTexImage3d
                | CompressedTexImage3dWithOffset
                | CompressedTexImage3dWithBuffer {
                    target,
                    level,
                    internalformat,
                    width,
                    height,
                    depth
                }
        ) => (
            target,
            level,
            Some(internalformat),
            [0, 0],
            [width, height],
            Some((0, depth)),
        ),
        any!(
            TexSubImage2d
                | TexSubImage2dWithOffset
                | TexSubImage2dWithBuffer
                | TexSubImage2dWithSizedImage
                | CompressedTexSubImage2d
                | CopyTexSubImage2d
                | CompressedTexSubImage2dWithOffset
                | CompressedTexSubImage2dWithBuffer {
                    target,
                    level,
                    xoffset,
                    yoffset,
                    width,
                    height
                }
        ) => (
            target,
            level,
            None,
            [xoffset, yoffset],
            [width, height],
            None,
        ),
        Call::TexSubImage2dWithImage {
            target,
            level,
            xoffset,
            yoffset,
            ref source,
            ..
        } => (
            target,
            level,
            None,
            [xoffset, yoffset],
            size_of(source),
            None,
        ),
        any!(
            TexSubImage3d
                | TexSubImage3dWithOffset
                | TexSubImage3dWithBuffer
                | TexSubImage3dWithImage
                | CompressedTexSubImage3d
                | CompressedTexSubImage3dWithOffset
                | CompressedTexSubImage3dWithBuffer {
                    target,
                    level,
                    xoffset,
                    yoffset,
                    zoffset,
                    width,
                    height,
                    depth
                }
        ) => (
            target,
            level,
            None,
            [xoffset, yoffset],
            [width, height],
            Some((zoffset, depth)),
        ),
        Call::CopyTexSubImage3d {
            target,
            level,
            xoffset,
            yoffset,
            zoffset,
            width,
            height,
            ..
        } => (
            target,
            level,
            None,
            [xoffset, yoffset],
            [width, height],
            Some((zoffset, 1)),
        ),
        _ => return None,
    };
    let (z, depth) = layers.unwrap_or((0, 1));
    let [origin, size] = [[x, y, z], [width, height, depth]].map(|it| it.map(|it| it as usize));
    let (region, has_layers) = (Region { origin, size }, layers.is_some());
    Some(Destination {
        target,
        level: level as u32,
        region,
        defines,
        has_layers,
    })
}
