//! PQ and HLG pictures, by the formulas of ITU-R BT.2100.
//!
//! As in Chromium's uploads there is no tone mapping: what is brighter than white is clipped.

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics,
};

/// The luminance that becomes sRGB's white, in cd/m².
const WHITE: f64 = 203.0;
const PQ_PEAK: f64 = 10_000.0;
const HLG_PEAK: f64 = 1_000.0;
/// The least number of steps between black and white in the table that encodes sRGB.
const STEPS: u16 = 8191;

/// `max` is the value of a full sample.
pub(super) fn to_srgb<S: Copy + Into<u16>>(
    rgba: &[S],
    max: u16,
    from_fraction: impl Fn(f64) -> S,
    transfer: TransferCharacteristics,
    profile: &ColorProfile,
) -> Vec<S> {
    let is_hlg = transfer == TransferCharacteristics::Hlg;
    let light: Vec<_> = fractions(max).map(if is_hlg { hlg } else { pq }).collect();
    let steps = STEPS.max(max);
    let encoded: Vec<_> = fractions(steps).map(srgb).map(from_fraction).collect();
    // Not `new_srgb`, whose primaries are rounded: highlights would magnify that.
    let target = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: CicpColorPrimaries::Bt709,
        transfer_characteristics: TransferCharacteristics::Srgb,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    let to_srgb_primaries = profile.transform_matrix(&target).v;
    let pixels = rgba.as_chunks::<4>().0.iter().flat_map(|pixel| {
        let [r, g, b, _] = pixel.map(|sample| usize::from(sample.into()));
        let rgb = [light[r], light[g], light[b]];
        let gain = match is_hlg {
            true => dot([0.2627, 0.678, 0.0593], rgb).powf(0.2) * HLG_PEAK / WHITE,
            false => PQ_PEAK / WHITE,
        };
        let [r, g, b] = to_srgb_primaries.map(|row| {
            let linear = (dot(row, rgb) * gain).clamp(0.0, 1.0);
            encoded[(linear * f64::from(steps) + 0.5) as usize]
        });
        [r, g, b, pixel[3]]
    });
    pixels.collect()
}

fn fractions(max: u16) -> impl Iterator<Item = f64> {
    (0..=max).map(move |step| f64::from(step) / f64::from(max))
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn pq(signal: f64) -> f64 {
    let root = signal.powf(32.0 / 2523.0);
    ((root - 0.8359375).max(0.0) / (18.8515625 - 18.6875 * root)).powf(8192.0 / 1305.0)
}

fn hlg(signal: f64) -> f64 {
    match signal {
        ..=0.5 => signal * signal / 3.0,
        _ => (((signal - 0.55991073) / 0.17883277).exp() + 0.28466892) / 12.0,
    }
}

fn srgb(linear: f64) -> f64 {
    match linear {
        ..=0.0031308 => linear * 12.92,
        _ => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
    }
}
