//! The two colour spaces that a context can work in.

use glam::{Mat3, Vec3};

/// The primaries of a drawing buffer, or of uploaded pictures. Both use the sRGB curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "PredefinedColorSpace")]
#[non_exhaustive]
pub enum ColorSpace {
    /// `"srgb"`
    #[default]
    Srgb,
    /// `"display-p3"`
    DisplayP3,
}

impl ColorSpace {
    /// The matrix that takes linear light in this space to linear sRGB.
    pub fn to_srgb(self) -> Mat3 {
        match self {
            Self::Srgb => Mat3::IDENTITY,
            Self::DisplayP3 => Mat3::from_cols(
                Vec3::new(1.224_94, -0.042_057, -0.019_638),
                Vec3::new(-0.224_94, 1.042_057, -0.078_636),
                Vec3::new(0.0, 0.0, 1.098_274),
            ),
        }
    }

    fn matrix_from_other(self) -> Mat3 {
        match self {
            Self::Srgb => Self::DisplayP3.to_srgb(),
            Self::DisplayP3 => Self::DisplayP3.to_srgb().inverse(),
        }
    }

    /// Converts straight RGBA8 to this space from the other one.
    pub(crate) fn convert_from_other(self, rgba: &mut [u8]) {
        let matrix = self.matrix_from_other();
        let linear: [f32; 256] = std::array::from_fn(|byte| to_light(byte as f32 / 255.0));
        for pixel in rgba.as_chunks_mut::<4>().0 {
            let light = matrix * Vec3::from([0, 1, 2].map(|i| linear[usize::from(pixel[i])]));
            for (byte, light) in pixel.iter_mut().zip(light.to_array()) {
                *byte = (to_signal(light) * 255.0 + 0.5) as u8;
            }
        }
    }

    /// Converts RGBA16 to this space from the other one.
    pub(crate) fn convert_shorts_from_other(self, rgba: &mut [u16], is_premultiplied: bool) {
        let matrix = self.matrix_from_other();
        for pixel in rgba.as_chunks_mut::<4>().0 {
            let one = f32::from(if is_premultiplied {
                pixel[3].max(1)
            } else {
                u16::MAX
            });
            let light = matrix * Vec3::from([0, 1, 2].map(|i| to_light(f32::from(pixel[i]) / one)));
            for (short, light) in pixel.iter_mut().zip(light.to_array()) {
                *short = (to_signal(light.min(1.0)) * one + 0.5) as u16;
            }
        }
    }
}

/// Decodes a value by the curve of sRGB, which Display P3 shares.
pub fn to_light(signal: f32) -> f32 {
    match signal {
        ..=0.04045 => signal / 12.92,
        _ => ((signal + 0.055) / 1.055).powf(2.4),
    }
}

/// The inverse of [`to_light`].
pub fn to_signal(light: f32) -> f32 {
    match light {
        ..=0.003_130_8 => light * 12.92,
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    }
}
