//! `WEBGL_compressed_texture_astc`

use super::types::WebglCompressedTextureAstc;

impl WebglCompressedTextureAstc {
    /// The profiles that the driver decodes: `"ldr"`, and perhaps `"hdr"`.
    #[doc(alias = "getSupportedProfiles")]
    #[track_caller]
    pub fn get_supported_profiles(&self) -> Option<Vec<&'static str>> {
        self.0.call("get_supported_profiles", |state| {
            Ok(Some(if state.device.capabilities().astc_hdr {
                vec!["ldr", "hdr"]
            } else {
                vec!["ldr"]
            }))
        })
    }
}
