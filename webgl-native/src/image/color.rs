//! The colour space that a file names, and the conversion from it to sRGB.

use std::borrow::Cow;
use std::sync::Arc;

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ToneReprCurve, TransferCharacteristics, TransformExecutor,
    TransformOptions,
};

use super::hdr;

/// How many samples are converted at a time.
const BATCH: usize = 1 << 16;

/// Browsers ignore a profile that is broken, or is for other samples than the file has.
pub(super) fn icc(profile: &[u8], samples: DataColorSpace) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let is_grey_as_rgb =
        (samples, profile.color_space) == (DataColorSpace::Gray, DataColorSpace::Rgb);
    (profile.color_space == samples || is_grey_as_rgb).then_some(profile)
}

/// The colour space that two code points of ITU-T H.273 name, if Chromium knows it.
pub(super) fn code_points(primaries: u8, transfer: u8) -> Option<ColorProfile> {
    let color_primaries = CicpColorPrimaries::try_from(primaries).ok()?;
    ColorPrimaries::try_from(color_primaries).ok()?;
    // The library's matrix for these is wrong: two of the primaries have no luminance.
    if color_primaries == CicpColorPrimaries::Xyz {
        return None;
    }
    let mut profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries,
        transfer_characteristics: transfer.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    match transfer {
        // These are cameras' curves. The picture is meant for a display as in ITU-R BT.1886.
        1 | 6 | 11 | 14 | 15 => set_curve(&mut profile, vec![2.4]),
        17 => set_curve(
            &mut profile,
            vec![2.6, (52.37_f32 / 48.0).powf(1.0 / 2.6), 0.0],
        ),
        4 | 5 | 7 | 8 | 13 | 16 | 18 => {}
        _ => return None,
    }
    Some(profile)
}

/// Gives every channel one of ICC's parametric curves.
pub(super) fn set_curve(profile: &mut ColorProfile, parameters: Vec<f32>) {
    let curve = Some(ToneReprCurve::Parametric(parameters));
    profile.cicp = None;
    profile.red_trc = curve.clone();
    profile.green_trc = curve.clone();
    profile.blue_trc = curve;
}

type Transform<S> = Arc<dyn TransformExecutor<S> + Send + Sync>;

/// One channel of a pixel, in 8 or 16 bits.
pub(super) trait Sample: Copy + Default + Into<u16> {
    const MAX: Self;
    fn to_srgb(profile: &ColorProfile, layout: Layout) -> Option<Transform<Self>>;

    fn to_byte(self) -> u8 {
        let max = u32::from(Self::MAX.into());
        ((u32::from(self.into()) * 255 + max / 2) / max) as u8
    }

    fn inverted(self) -> Self;
    fn from_fraction(fraction: f64) -> Self;
}

macro_rules! sample {
    ($type:ty, $create:ident) => {
        impl Sample for $type {
            const MAX: Self = <$type>::MAX;

            fn to_srgb(profile: &ColorProfile, layout: Layout) -> Option<Transform<Self>> {
                let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
                profile.$create(layout, &srgb, Layout::Rgba, options).ok()
            }

            fn inverted(self) -> Self {
                !self
            }

            fn from_fraction(fraction: f64) -> Self {
                (fraction * f64::from(Self::MAX) + 0.5) as Self
            }
        }
    };
}
sample!(u8, create_transform_8bit);
sample!(u16, create_transform_16bit);

/// The pixels in sRGB, or `None` if the profile is of no use.
pub(super) fn to_srgb<S: Sample>(rgba: &[S], profile: &ColorProfile) -> Option<Vec<S>> {
    if let Some(transfer @ (TransferCharacteristics::Smpte2084 | TransferCharacteristics::Hlg)) =
        profile.cicp.map(|cicp| cicp.transfer_characteristics)
    {
        return Some(hdr::to_srgb(
            rgba,
            S::MAX.into(),
            S::from_fraction,
            transfer,
            profile,
        ));
    }
    let layout = match profile.color_space {
        DataColorSpace::Gray => Layout::GrayAlpha,
        _ => Layout::Rgba,
    };
    let transform = S::to_srgb(profile, layout)?;
    let mut converted = Vec::with_capacity(rgba.len());
    for batch in rgba.chunks(BATCH) {
        let pixels = batch.as_chunks().0.iter();
        let source: Cow<[S]> = match profile.color_space {
            DataColorSpace::Gray => pixels.flat_map(|&[y, _, _, alpha]| [y, alpha]).collect(),
            // Chromium mixes the black into the other inks first, and then applies the profile.
            DataColorSpace::Cmyk => pixels.flat_map(|pixel| pixel.map(S::inverted)).collect(),
            _ => batch.into(),
        };
        let mut srgb = vec![S::MAX; batch.len()];
        transform.transform(&source, &mut srgb).ok()?;
        converted.extend(srgb);
    }
    Some(converted)
}
