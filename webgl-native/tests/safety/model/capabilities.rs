//! Every extension, and limits so low that random programs reach them.

use std::sync::LazyLock;

use webgl_api::{
    WebGlShaderPrecisionFormat,
    driver::{Capabilities, ExtensionSet, Limits},
    extensions::ExtensionId,
    glsl::{CompilerLimits, Dialect, Workarounds},
};

/// Those of the real driver, and the one that only desktop GL has.
static EXTENSIONS: LazyLock<ExtensionSet> = LazyLock::new(|| {
    let gl = webgl_native::create_canvas(1, 1).get_context().unwrap();
    let names = gl.get_supported_extensions().unwrap();
    let offered = names
        .iter()
        .filter_map(|name| gl.get_extension_by_name(name));
    offered
        .map(|info| info.id)
        .chain([ExtensionId::WebglPolygonMode])
        .collect()
});

pub fn everything() -> Capabilities {
    let precision = WebGlShaderPrecisionFormat {
        range_min: 127,
        range_max: 127,
        precision: 23,
    };
    Capabilities {
        dialect: Dialect::Es300,
        vendor: String::new(),
        renderer: "model".to_owned(),
        version: String::new(),
        extensions: *EXTENSIONS,
        astc_hdr: false,
        renders_rgb32f: false,
        reads_buffers: true,
        samples: 0,
        timer_bits: 64,
        timestamp_bits: 64,
        precisions: [[precision; 6]; 2],
        compiler_limits: CompilerLimits::default(),
        shader_workarounds: Workarounds::default(),
        limits: Limits {
            aliased_line_width_range: [1.0; 2],
            aliased_point_size_range: [1.0; 2],
            max_combined_texture_image_units: 8,
            max_cube_map_texture_size: 16,
            max_draw_buffers: 4,
            max_dual_source_draw_buffers: 1,
            max_fragment_uniform_vectors: 64,
            max_renderbuffer_size: 16,
            max_texture_image_units: 8,
            max_texture_max_anisotropy: 2.0,
            max_texture_size: 32,
            max_varying_vectors: 8,
            max_vertex_attribs: 8,
            max_vertex_texture_image_units: 2,
            max_vertex_uniform_vectors: 128,
            max_viewport_dims: [32; 2],
            subpixel_bits: 4,
        },
    }
}
