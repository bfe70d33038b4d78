//! Why a texture cannot be sampled, or a framebuffer used.

use crate::{
    Extent,
    gl::{self, GLenum, Named},
};

/// Why a texture samples as opaque black.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum IncompleteTexture {
    #[error("nothing is bound to {target} there")]
    Unbound { target: Named },
    #[error("it has no image; call tex_image_2d while it is bound")]
    NoImage,
    #[error("its face {face} is missing, or differs in size or format from the others")]
    CubeFace { face: Named },
    #[error(
        "it is {width}x{height}, not a power of two, and {parameter} is {wrap}; \
         set it to CLAMP_TO_EDGE"
    )]
    NonPowerOfTwoWrap {
        width: u32,
        height: u32,
        parameter: Named,
        wrap: Named,
    },
    #[error(
        "it is {width}x{height}, not a power of two, and TEXTURE_MIN_FILTER is {filter}; \
         set it to LINEAR or NEAREST"
    )]
    NonPowerOfTwoMipmap {
        width: u32,
        height: u32,
        filter: Named,
    },
    #[error(
        "TEXTURE_MIN_FILTER is {filter}, but level {level} is not a {width}x{height} image in the \
         format of level 0; call generate_mipmap, or set the filter to LINEAR"
    )]
    MissingLevel {
        filter: Named,
        level: u32,
        width: u32,
        height: u32,
    },
    #[error("its type is {ty}, which needs NEAREST filters or the extension {extension}")]
    NotFilterable { ty: Named, extension: &'static str },
    #[error("its TEXTURE_BASE_LEVEL is {0}, and that level has no image")]
    NoBaseImage(u32),
    #[error("TEXTURE_MIN_FILTER is {filter}, but TEXTURE_MAX_LEVEL is below TEXTURE_BASE_LEVEL")]
    NoLevels { filter: Named },
    #[error(
        "TEXTURE_MIN_FILTER is {filter}, but level {level} is not a {size} image in the format of \
         the base level; call generate_mipmap, or set the filter to LINEAR or NEAREST"
    )]
    MissingMipmap {
        filter: Named,
        level: u32,
        size: Extent,
    },
    #[error(
        "{format} holds integers, which cannot be filtered; set both TEXTURE_MIN_FILTER and \
         TEXTURE_MAG_FILTER to NEAREST"
    )]
    FilteredIntegers { format: Named },
    #[error(
        "{format} is filtered only when TEXTURE_COMPARE_MODE is on; set both TEXTURE_MIN_FILTER \
         and TEXTURE_MAG_FILTER to NEAREST"
    )]
    FilteredDepth { format: Named },
}

/// Why a framebuffer cannot be drawn to or read from.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum IncompleteFramebuffer {
    #[error("nothing is attached to it")]
    NoAttachments,
    #[error("the image at {attachment} has no storage, or a size of zero")]
    EmptyImage { attachment: Named },
    #[error("{attachment} cannot render to an image whose format is {format}")]
    WrongFormat { attachment: Named, format: Named },
    #[error("the cube map at {attachment} needs six faces of one size and format")]
    IncompleteCube { attachment: Named },
    #[error("{attachment} is {}x{}, but an earlier attachment is {}x{}", size.0, size.1, expected.0, expected.1)]
    SizesDiffer {
        attachment: Named,
        size: (u32, u32),
        expected: (u32, u32),
    },
    #[error(
        "only one of DEPTH_ATTACHMENT, STENCIL_ATTACHMENT and DEPTH_STENCIL_ATTACHMENT may be used"
    )]
    DepthStencilConflict,
    #[error("the image at {attachment} is at another colour attachment too")]
    AttachedTwice { attachment: Named },
    #[error(
        "{attachment} is {format}, which can be rendered to only with the extension {extension}; call get_extension first"
    )]
    NeedsExtension {
        attachment: Named,
        format: Named,
        extension: &'static str,
    },
    #[error("{attachment} is layer {layer} of an image that has {layers}")]
    MissingLayer {
        attachment: Named,
        layer: u32,
        layers: u32,
    },
    #[error(
        "{attachment} is level {level}, which is neither its texture's base level nor part of a \
         whole chain of mipmaps from there; allocate the texture with tex_storage"
    )]
    StrayLevel { attachment: Named, level: u32 },
    #[error("{attachment} has {samples} samples, but an earlier attachment has {expected}")]
    SamplesDiffer {
        attachment: Named,
        samples: u32,
        expected: u32,
    },
    #[error(
        "DEPTH_ATTACHMENT and STENCIL_ATTACHMENT must be one image, such as a DEPTH24_STENCIL8"
    )]
    SeparateDepthStencil,
    #[error("the driver does not support this combination of attachments")]
    Unsupported,
}

impl IncompleteFramebuffer {
    /// What `check_framebuffer_status` returns for this.
    pub fn status(&self) -> GLenum {
        match self {
            Self::NoAttachments => gl::FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT,
            Self::EmptyImage { .. }
            | Self::WrongFormat { .. }
            | Self::IncompleteCube { .. }
            | Self::NeedsExtension { .. }
            | Self::MissingLayer { .. }
            | Self::StrayLevel { .. } => gl::FRAMEBUFFER_INCOMPLETE_ATTACHMENT,
            Self::SizesDiffer { .. } => gl::FRAMEBUFFER_INCOMPLETE_DIMENSIONS,
            Self::SamplesDiffer { .. } => gl::FRAMEBUFFER_INCOMPLETE_MULTISAMPLE,
            Self::SeparateDepthStencil
            | Self::DepthStencilConflict
            | Self::AttachedTwice { .. }
            | Self::Unsupported => gl::FRAMEBUFFER_UNSUPPORTED,
        }
    }
}
