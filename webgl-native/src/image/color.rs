//! The colour space that a file names, and the conversion from it to sRGB.

use std::io::Cursor;

use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ToneReprCurve, TransformOptions,
};

pub(super) fn icc(profile: impl AsRef<[u8]>) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(profile.as_ref()).ok()
}

/// PNG has four ways to name a colour space, and its specification ranks them in this order.
pub(super) fn png_profile(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let named = (info.coding_independent_code_points.and_then(code_points))
        .or_else(|| info.icc_profile.as_ref().and_then(icc));
    if named.is_some() || info.srgb.is_some() {
        return named;
    }
    gamma(info.gama_chunk?.into_value(), info.chrm_chunk)
}

fn code_points(chunk: png::CodingIndependentCodePoints) -> Option<ColorProfile> {
    Some(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: chunk.color_primaries.try_into().ok()?,
        transfer_characteristics: chunk.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: chunk.is_video_full_range_image,
    }))
}

fn gamma(encoding: f32, primaries: Option<png::SourceChromaticities>) -> Option<ColorProfile> {
    // A bare gamma near 1/2.2 is how older programs say "sRGB".
    if encoding <= 0.0 || primaries.is_none() && (encoding * 2.2 - 1.0).abs() < 0.05 {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    if let Some(primaries) = primaries {
        let point = |(x, y): (png::ScaledFloat, png::ScaledFloat)| Chromaticity {
            x: x.into_value(),
            y: y.into_value(),
        };
        let [red, green, blue] = [primaries.red, primaries.green, primaries.blue].map(point);
        let white = point(primaries.white).to_xyyb();
        profile.update_rgb_colorimetry(white, ColorPrimaries { red, green, blue });
    }
    let curve = Some(ToneReprCurve::Parametric(vec![encoding.recip()]));
    profile.red_trc = curve.clone();
    profile.green_trc = curve.clone();
    profile.blue_trc = curve;
    Some(profile)
}

/// The pixels in sRGB, or `None` if the profile does not fit them or changes nothing.
pub(super) fn to_srgb(rgba: &[u8], is_grey: bool, profile: &ColorProfile) -> Option<Vec<u8>> {
    let grey: Vec<u8>;
    let (layout, source) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, rgba),
        DataColorSpace::Gray if is_grey => {
            let pixels = rgba.as_chunks().0.iter();
            grey = pixels.flat_map(|&[y, _, _, alpha]| [y, alpha]).collect();
            (Layout::GrayAlpha, &grey[..])
        }
        _ => return None,
    };
    let srgb = ColorProfile::new_srgb();
    let transform = profile
        .create_transform_8bit(layout, &srgb, Layout::Rgba, TransformOptions::default())
        .ok()?;
    let mut converted = vec![0; rgba.len()];
    transform.transform(source, &mut converted).ok()?;
    // Most embedded profiles are sRGB itself, and differ from ours only by rounding.
    let differs = converted.iter().zip(rgba).any(|(a, b)| a.abs_diff(*b) > 1);
    differs.then_some(converted)
}
