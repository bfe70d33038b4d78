//! Formats, mostly sized, and the pixels that go with each.

use webgl_api::driver::{Numbers, StorageFormat};
use webgl_native::{ElementType, extensions::ExtensionId, gl::*};

use crate::random::{run::Run, steps::formats};

/// What an image holds, as far as shaders and attachment points care.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Float,
    Int,
    Uint,
    Depth,
    DepthStencil,
}

impl Kind {
    pub const COLORS: [Self; 3] = [Self::Float, Self::Int, Self::Uint];

    pub fn any(run: &Run) -> Self {
        use Kind::{Depth, DepthStencil, Float, Int, Uint};
        run.dice
            .pick(&[Float, Float, Float, Float, Int, Uint, Depth, DepthStencil])
    }

    fn of(format: &StorageFormat) -> Option<Self> {
        let channels = format.channels;
        Some(match (channels.attachment(), channels.encoding.numbers()) {
            (STENCIL_ATTACHMENT, _) => return None,
            (DEPTH_ATTACHMENT, _) => Self::Depth,
            (DEPTH_STENCIL_ATTACHMENT, _) => Self::DepthStencil,
            (_, Numbers::Float) => Self::Float,
            (_, Numbers::Int) => Self::Int,
            (_, Numbers::Uint) => Self::Uint,
        })
    }
}

/// An `internalformat`, and a `format` and `type` that go with it. The last is `NONE` if it is
/// compressed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Format {
    pub kind: Kind,
    pub internal: GLenum,
    pub format: GLenum,
    pub ty: GLenum,
}

impl Format {
    /// One that the context has, as a rule.
    pub fn any(run: &Run, kind: Kind, renderable: bool) -> Self {
        let (gl, dice) = run.parts();
        if kind == Kind::Float && !renderable && dice.one_in(6) {
            let format = ALPHA + dice.below(5) as GLenum;
            return Self {
                kind,
                internal: format,
                format,
                ty: UNSIGNED_BYTE,
            };
        }
        loop {
            let storage = dice.pick(StorageFormat::ALL);
            if Kind::of(storage) != Some(kind) || storage.is_luminance_or_alpha() {
                continue;
            }
            let (internal, packing) = (storage.sized, storage.packing());
            let is_norm16 = kind == Kind::Float && matches!(packing.ty, SHORT | UNSIGNED_SHORT);
            let samples = || gl.get_internalformat_parameter(RENDERBUFFER, internal, SAMPLES);
            if is_norm16 && !run.may_use(ExtensionId::ExtTextureNorm16)
                || renderable && run.peek(|_| samples().is_null()) && !dice.errs()
            {
                continue;
            }
            let format = match packing.format {
                SRGB_EXT => RGB,
                SRGB_ALPHA_EXT => RGBA,
                format => format,
            };
            let ty = if packing.ty == HALF_FLOAT_OES {
                HALF_FLOAT
            } else {
                packing.ty
            };
            return Self {
                kind,
                internal,
                format,
                ty,
            };
        }
    }

    pub fn any_compressed(run: &Run) -> Option<Self> {
        formats::any_compressed(run).map(|internal| Self {
            internal,
            format: internal,
            ..Self::default()
        })
    }

    pub fn is_compressed(self) -> bool {
        self.ty == NONE
    }

    /// The same, or with another type that is converted to it.
    pub fn varied(self, run: &Run) -> Self {
        let ty = match self.ty {
            ty if run.dice.flip() => ty,
            HALF_FLOAT => FLOAT,
            UNSIGNED_INT_10F_11F_11F_REV | UNSIGNED_INT_5_9_9_9_REV => {
                run.dice.pick(&[HALF_FLOAT, FLOAT])
            }
            UNSIGNED_SHORT_5_5_5_1 => run.dice.pick(&[UNSIGNED_BYTE, UNSIGNED_INT_2_10_10_10_REV]),
            UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 => UNSIGNED_BYTE,
            UNSIGNED_SHORT if self.kind == Kind::Depth => UNSIGNED_INT,
            ty => ty,
        };
        Self { ty, ..self }
    }

    /// The typed array that holds its pixels, and the bytes in an element and in a pixel.
    pub fn elements(self) -> (ElementType, i64, i64) {
        let channels = match self.format {
            RGBA | RGBA_INTEGER => 4,
            RGB | RGB_INTEGER => 3,
            RG | RG_INTEGER | LUMINANCE_ALPHA => 2,
            _ => 1,
        };
        let (ty, size, count) = match self.ty {
            NONE | UNSIGNED_BYTE => (ElementType::U8, 1, channels),
            BYTE => (ElementType::I8, 1, channels),
            SHORT => (ElementType::I16, 2, channels),
            UNSIGNED_SHORT | HALF_FLOAT => (ElementType::U16, 2, channels),
            INT => (ElementType::I32, 4, channels),
            UNSIGNED_INT => (ElementType::U32, 4, channels),
            FLOAT => (ElementType::F32, 4, channels),
            UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1 => {
                (ElementType::U16, 2, 1)
            }
            FLOAT_32_UNSIGNED_INT_24_8_REV => (ElementType::Other, 8, 1),
            _ => (ElementType::U32, 4, 1),
        };
        (ty, size, size * count)
    }
}
