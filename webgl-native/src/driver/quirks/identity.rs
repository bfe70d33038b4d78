//! What a driver's names tell about it.

use webgl_api::{driver::Capabilities, glsl::Dialect};

/// A driver as it names itself, and the system that it runs on.
#[derive(Clone, Copy)]
pub(super) struct Identity<'a> {
    pub vendor: &'a str,
    pub renderer: &'a str,
    pub version: &'a str,
    pub is_desktop_gl: bool,
    /// As [`std::env::consts::OS`] has it.
    pub system: &'a str,
}

impl<'a> Identity<'a> {
    pub fn of(capabilities: &'a Capabilities) -> Self {
        Self {
            vendor: &capabilities.vendor,
            renderer: &capabilities.renderer,
            version: &capabilities.version,
            is_desktop_gl: capabilities.dialect == Dialect::Core330,
            system: std::env::consts::OS,
        }
    }

    /// Whole words only, since "Corporation" has "ati" in it.
    fn mentions(self, names: &[&str]) -> bool {
        let mut words = [self.vendor, self.renderer]
            .into_iter()
            .flat_map(|text| text.split(|it: char| !it.is_ascii_alphanumeric()));
        words.any(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
    }

    fn is_mesa(self) -> bool {
        self.version.contains("Mesa")
    }

    pub fn is_mesa_before(self, release: (u32, u32)) -> bool {
        let number = self
            .version
            .split_once("Mesa ")
            .map_or("", |(_, number)| number);
        let mut parts = number.split('.').map(|part| part.parse().ok());
        parts
            .next()
            .flatten()
            .zip(parts.next().flatten())
            .is_some_and(|own| own < release)
    }

    pub fn is_software_mesa(self) -> bool {
        self.mentions(&["llvmpipe", "softpipe"])
    }

    pub fn is_angle(self) -> bool {
        self.renderer.starts_with("ANGLE")
    }

    /// Whether GL is implemented by its maker, and not by a layer that names the GPU under it.
    fn is_makers_own(self) -> bool {
        !self.is_mesa() && !self.is_angle()
    }

    fn has_intel_gpu(self) -> bool {
        self.mentions(&["Intel"])
    }

    pub fn has_amd_gpu(self) -> bool {
        self.mentions(&["AMD", "ATI", "Radeon"])
    }

    fn has_nvidia_gpu(self) -> bool {
        self.mentions(&["NVIDIA", "nouveau"])
    }

    /// Such a GPU has no decoder for the compressed formats of phones.
    fn has_graphics_card(self) -> bool {
        self.has_amd_gpu() || self.has_nvidia_gpu() && !self.mentions(&["Tegra"])
    }

    pub fn is_nvidia(self) -> bool {
        self.has_nvidia_gpu() && self.is_makers_own()
    }

    pub fn is_mesa_on_amd(self) -> bool {
        self.is_mesa() && self.has_amd_gpu()
    }

    pub fn is_windows_driver(self) -> bool {
        self.system == "windows" && self.is_makers_own()
    }

    pub fn is_apple(self) -> bool {
        self.system == "macos" && self.is_makers_own()
    }

    pub fn is_apple_on_intel(self) -> bool {
        self.is_apple() && self.has_intel_gpu()
    }

    pub fn is_desktop_gl_on_amd_or_intel(self) -> bool {
        self.is_desktop_gl && (self.has_amd_gpu() || self.has_intel_gpu())
    }

    /// GL ES 3 and GL 4.3 must take ETC2, so no extension tells. Intel decodes it after Haswell.
    pub fn unpacks_etc(self) -> bool {
        if self.has_intel_gpu() {
            return self.mentions(&["SNB", "IVB", "HSW", "Sandybridge", "Ivybridge", "Haswell"]);
        }
        self.is_desktop_gl || self.has_graphics_card()
    }

    /// Mesa lists ASTC for every GPU. Intel decodes it from Skylake until Arc.
    pub fn unpacks_astc(self) -> bool {
        let is_outside = || self.mentions(&["BDW", "Arc", "DG2"]);
        self.is_mesa() && (self.unpacks_etc() || self.has_intel_gpu() && is_outside())
    }
}
