//! What we need of a config: colour, and nothing else.

use glutin::config::{self, ConfigTemplateBuilder};

use super::Api;

pub(super) const NOT_OFFERED: &str = "the driver does not offer it";

pub(super) fn template(api: Api) -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new()
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0)
        .with_api(match api {
            Api::Gles3 => config::Api::GLES3,
            Api::Gl33 => config::Api::OPENGL,
            Api::Gles2 => config::Api::GLES2,
        })
}
