//! Formats, and how many bytes an image in each needs.

use webgl_native::{
    ElementType, GLenum,
    extensions::ExtensionId::{self, *},
    gl::{self, *},
};

use crate::random::run::Run;

/// A format and a type. A compressed format has the type `NONE`.
pub type Format = (GLenum, GLenum);

const PLAIN: Option<ExtensionId> = None;

pub const RENDERABLE: [(Option<ExtensionId>, Format); 11] = [
    (PLAIN, (RGBA, UNSIGNED_BYTE)),
    (PLAIN, (RGBA, UNSIGNED_BYTE)),
    (PLAIN, (RGB, UNSIGNED_BYTE)),
    (PLAIN, (RGB, UNSIGNED_SHORT_5_6_5)),
    (PLAIN, (RGBA, UNSIGNED_SHORT_4_4_4_4)),
    (PLAIN, (RGBA, UNSIGNED_SHORT_5_5_5_1)),
    (Some(ExtSrgb), (SRGB_ALPHA_EXT, UNSIGNED_BYTE)),
    (Some(OesTextureFloat), (RGBA, FLOAT)),
    (Some(OesTextureFloat), (RGB, FLOAT)),
    (Some(OesTextureHalfFloat), (RGBA, HALF_FLOAT_OES)),
    (Some(OesTextureHalfFloat), (RGB, HALF_FLOAT_OES)),
];

pub const DEPTH: [Format; 3] = [
    (DEPTH_COMPONENT, UNSIGNED_SHORT),
    (DEPTH_COMPONENT, UNSIGNED_INT),
    (DEPTH_STENCIL, UNSIGNED_INT_24_8_WEBGL),
];

pub const COLOR_RENDERBUFFERS: [(Option<ExtensionId>, GLenum); 7] = [
    (PLAIN, RGBA4),
    (PLAIN, RGB5_A1),
    (PLAIN, RGB565),
    (Some(ExtSrgb), SRGB8_ALPHA8_EXT),
    (Some(ExtColorBufferHalfFloat), RGBA16F_EXT),
    (Some(ExtColorBufferHalfFloat), RGB16F_EXT),
    (Some(WebglColorBufferFloat), RGBA32F_EXT),
];

pub fn any_compressed(run: &Run) -> Option<GLenum> {
    let (dice, mut extensions) = (&run.dice, run.extensions.enabled());
    extensions.retain(|info| info.name.contains("compress"));
    (!extensions.is_empty()).then(|| dice.pick(dice.pick(&extensions).constants).1)
}

pub fn any(run: &Run) -> Format {
    let dice = &run.dice;
    match dice.below(16) {
        0..=3 => {
            let types = [
                (PLAIN, UNSIGNED_BYTE),
                (Some(OesTextureFloat), FLOAT),
                (Some(OesTextureHalfFloat), HALF_FLOAT_OES),
            ];
            let format = dice.pick(&[ALPHA, LUMINANCE, LUMINANCE_ALPHA]);
            (format, run.pick_usable(&types))
        }
        4 if run.may_use(ExtSrgb) => (SRGB_EXT, UNSIGNED_BYTE),
        5 if run.may_use(WebglDepthTexture) => dice.pick(&DEPTH),
        6..=8 => any_compressed(run).map_or((RGBA, UNSIGNED_BYTE), |format| (format, NONE)),
        _ => run.pick_usable(&RENDERABLE),
    }
}

pub fn element_type((_, ty): Format) -> ElementType {
    match ty {
        NONE | UNSIGNED_BYTE => ElementType::U8,
        FLOAT => ElementType::F32,
        UNSIGNED_INT | UNSIGNED_INT_24_8_WEBGL => ElementType::U32,
        _ => ElementType::U16,
    }
}

/// The sides of a compressed format's blocks, and the bytes in each.
pub fn block(format: GLenum) -> (usize, usize, usize) {
    let name = gl::Named(format).to_string();
    let astc = name.split('_').find_map(|part| part.split_once('x'));
    let halved = ["DXT1", "RGTC1", "ETC1", "R11", "RGB8_ETC2", "PUNCHTHROUGH"];
    match astc {
        Some((width, height)) => (width.parse().unwrap(), height.parse().unwrap(), 16),
        None if halved.iter().any(|part| name.contains(part)) => (4, 4, 8),
        None => (4, 4, 16),
    }
}

/// Exactly the bytes that an image needs, or too few if it is huge.
pub fn length((format, ty): Format, size: [i64; 2], alignment: u32) -> usize {
    let [width, height] = size.map(|side| side.clamp(0, 1 << 15) as usize);
    let channels = match format {
        RGBA | SRGB_ALPHA_EXT => 4,
        RGB | SRGB_EXT => 3,
        LUMINANCE_ALPHA => 2,
        _ => 1,
    };
    let row = match ty {
        NONE => {
            let (block_width, block_height, bytes) = block(format);
            let blocks = width.div_ceil(block_width) * height.div_ceil(block_height);
            return (blocks * bytes).min(1 << 20);
        }
        UNSIGNED_BYTE => width * channels,
        HALF_FLOAT_OES => width * channels * 2,
        FLOAT | UNSIGNED_INT | UNSIGNED_INT_24_8_WEBGL => width * channels * 4,
        _ => width * 2,
    };
    let stride = row.next_multiple_of(alignment as usize);
    (stride * height).saturating_sub(stride - row).min(1 << 20)
}

/// The value of `PACK_ALIGNMENT` or `UNPACK_ALIGNMENT`.
pub fn alignment(run: &Run, name: GLenum) -> u32 {
    run.gl.get_parameter(name).as_u32().unwrap_or(1)
}
