//! Internal formats, as far as they decide what a sampler returns.

use std::rc::Rc;

use webgl_native::gl::{self, GLenum, Named};

/// The name of a sized format, such as `RGBA8`. The rest is read from that name.
#[derive(Clone, PartialEq)]
pub struct Format(pub Rc<str>);

impl Format {
    /// `ty` gives a format with no size its size.
    pub fn new(internal_format: GLenum, ty: GLenum) -> Self {
        let name = Named(internal_format).to_string();
        let name = name.trim_end_matches("_EXT");
        let sized = match (internal_format, ty) {
            (gl::RGB, gl::UNSIGNED_SHORT_5_6_5) => "RGB565",
            (gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4) => "RGBA4",
            (gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1) => "RGB5_A1",
            (gl::ALPHA..=gl::LUMINANCE_ALPHA, gl::FLOAT) => &format!("{name}32F"),
            (gl::ALPHA..=gl::LUMINANCE_ALPHA, gl::HALF_FLOAT_OES) => &format!("{name}16F"),
            (gl::ALPHA..=gl::LUMINANCE_ALPHA | gl::SRGB_EXT, _) => &format!("{name}8"),
            (gl::SRGB_ALPHA_EXT, _) => "SRGB8_ALPHA8",
            (gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT) => "DEPTH_COMPONENT16",
            (gl::DEPTH_COMPONENT, _) => "DEPTH_COMPONENT24",
            (gl::DEPTH_STENCIL, _) => "DEPTH24_STENCIL8",
            _ => name,
        };
        Self(sized.into())
    }

    /// Formats of one family differ only in which channels they have, so the same texels in each
    /// give a sampler the same values.
    pub fn family(&self) -> &str {
        match &*self.0 {
            name if name.starts_with("SRGB") => "sRGB",
            name if name.starts_with(['R', 'L', 'A']) => {
                name.trim_start_matches(|it: char| !it.is_ascii_digit())
            }
            name => name,
        }
    }

    pub fn is_depth(&self) -> bool {
        self.0.starts_with("DEPTH")
    }

    pub fn is_integer(&self) -> bool {
        self.0.ends_with('I')
    }

    /// Whether each channel is a byte that stands for 0 to 1.
    pub fn has_bytes(&self) -> bool {
        matches!(self.family(), "8" | "sRGB")
    }

    /// Whether it holds only values from 0 to 1.
    pub fn is_clamped(&self) -> bool {
        !self.is_integer() && !self.0.ends_with('F')
    }

    /// What a sampler returns where nothing has been written.
    pub fn blank(&self) -> [f64; 4] {
        let has_alpha = ["RGBA", "ALPHA", "_A"].iter().any(|it| self.0.contains(it));
        [0.0, 0.0, 0.0, f64::from(!has_alpha)]
    }

    /// How far rounding to this format can part two texels of about this size.
    pub fn rounding(&self, size: f64) -> f64 {
        let step = match self.family() {
            "8" | "sRGB" => 1.0 / 255.0,
            "8_SNORM" => 1.0 / 127.0,
            "4" => 1.0 / 15.0,
            "565" | "5_A1" => 1.0 / 31.0,
            "10_A2" => 1.0 / 1023.0,
            "16F" => size / 1024.0,
            _ => 0.0,
        };
        step * 1.01
    }
}
