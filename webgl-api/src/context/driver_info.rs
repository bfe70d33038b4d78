//! What a bug report needs to say about the driver.

use std::fmt;

use super::WebGlRenderingContext;
use crate::{Parameter, driver::Capabilities, glsl::Dialect};

/// The native driver under a context. It prints as a report, with one fact to a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DriverInfo {
    /// The kind of GL: `OpenGL ES 3`, `OpenGL ES 2` or `desktop OpenGL`.
    pub backend: &'static str,
    /// The driver's `GL_VENDOR`.
    pub vendor: String,
    /// The driver's `GL_RENDERER`.
    pub renderer: String,
    /// The driver's `GL_VERSION`.
    pub version: String,
    /// Whether it can back WebGL 2.
    pub webgl2: bool,
    /// Samples in each pixel of the canvas; 0 without antialiasing.
    pub samples: u32,
    /// Each limit under its `get_parameter` name, as it is with every extension enabled. The main
    /// ones of WebGL 2 are there if it can back that.
    pub limits: Vec<(String, Parameter)>,
    /// The WebGL extensions that are offered.
    pub extensions: Vec<&'static str>,
    /// The workarounds that are in force, under the names that `WEBGL_QUIRKS` takes.
    pub workarounds: Vec<&'static str>,
}

impl WebGlRenderingContext {
    /// Describes the native driver, or gives `None` while the context is lost. It changes no state
    /// and enables no extension, but may take a moment to try the driver for its faults.
    pub fn driver_info(&self) -> Option<DriverInfo> {
        let extensions = self.get_supported_extensions()?;
        self.peek(|state| {
            let driver = state.device.capabilities();
            Some(DriverInfo {
                backend: match driver.dialect {
                    Dialect::Es100 => "OpenGL ES 2",
                    Dialect::Es300 => "OpenGL ES 3",
                    Dialect::Core330 => "desktop OpenGL",
                },
                vendor: driver.vendor.clone(),
                renderer: driver.renderer.clone(),
                version: driver.version.clone(),
                webgl2: driver.webgl2.is_some(),
                samples: state.targets.canvas().samples(),
                limits: limits_of(driver),
                extensions,
                workarounds: state.device.driver().workarounds(),
            })
        })
    }
}

fn limits_of(driver: &Capabilities) -> Vec<(String, Parameter)> {
    macro_rules! rows {
        ($limits:ident: $($field:ident $([$all:tt])?),* $(,)?) => {
            vec![$((stringify!($field).to_uppercase(), $limits.$field$([$all])?.into())),*]
        };
    }
    let limits = &driver.limits;
    let mut rows = rows![limits:
        aliased_line_width_range[..],
        aliased_point_size_range[..],
        max_combined_texture_image_units,
        max_cube_map_texture_size,
        max_draw_buffers,
        max_dual_source_draw_buffers,
        max_fragment_uniform_vectors,
        max_renderbuffer_size,
        max_texture_image_units,
        max_texture_max_anisotropy,
        max_texture_size,
        max_varying_vectors,
        max_vertex_attribs,
        max_vertex_texture_image_units,
        max_vertex_uniform_vectors,
        subpixel_bits,
    ];
    if let Some(limits) = &driver.webgl2 {
        rows.extend(rows![limits:
            max_3d_texture_size,
            max_array_texture_layers,
            max_combined_uniform_blocks,
            max_element_index,
            max_samples,
            max_uniform_block_size,
            max_uniform_buffer_bindings,
            uniform_buffer_offset_alignment,
        ]);
    }
    let viewport = limits.max_viewport_dims.map(u32::cast_signed);
    rows.push(("MAX_VIEWPORT_DIMS".to_owned(), viewport[..].into()));
    rows.sort_by(|(a, _), (b, _)| a.cmp(b));
    rows
}

impl fmt::Display for DriverInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Backend:  {}", self.backend)?;
        writeln!(f, "Vendor:   {}", self.vendor)?;
        writeln!(f, "Renderer: {}", self.renderer)?;
        writeln!(f, "Version:  {}", self.version)?;
        writeln!(f, "WebGL 2:  {}", if self.webgl2 { "yes" } else { "no" })?;
        write!(f, "Samples:  {}\n\nLimits:", self.samples)?;
        for (name, value) in &self.limits {
            write!(f, "\n  {name:<33} {value}")?;
        }
        for (title, names) in [
            ("Extensions", &self.extensions),
            ("Workarounds", &self.workarounds),
        ] {
            write!(f, "\n\n{title} ({}):", names.len())?;
            names.iter().try_for_each(|name| write!(f, "\n  {name}"))?;
        }
        Ok(())
    }
}
