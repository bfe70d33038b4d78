//! The system's fonts, which are looked for when an SVG first has text.

use std::sync::{Arc, LazyLock};

use resvg::usvg::FontdbResolver;
use resvg::usvg::fontdb::Database;

use crate::image::error::DecodeError;

static INSTALLED: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(load()));
pub(super) static FONTS: LazyLock<FontdbResolver> =
    LazyLock::new(|| FontdbResolver::new(|| INSTALLED.clone()));

pub(super) fn check_installed() -> Result<(), DecodeError> {
    match INSTALLED.is_empty() {
        true => Err(DecodeError::Unsupported(
            "it has text, and no font is installed".into(),
        )),
        false => Ok(()),
    }
}

fn load() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Text in a family that is not installed would be left out, so each generic name gets one that is.
    let families: Vec<_> = fonts
        .faces()
        .flat_map(|face| &face.families)
        .map(|it| it.0.clone())
        .collect();
    let installed = |wanted: [&str; 3]| {
        let found = wanted
            .iter()
            .find_map(|name| families.iter().find(|it| it == name));
        found.or(families.first()).cloned().unwrap_or_default()
    };
    fonts.set_serif_family(installed([
        "Times New Roman",
        "Liberation Serif",
        "DejaVu Serif",
    ]));
    fonts.set_sans_serif_family(installed(["Arial", "Liberation Sans", "DejaVu Sans"]));
    fonts.set_monospace_family(installed([
        "Courier New",
        "DejaVu Sans Mono",
        "Liberation Mono",
    ]));
    fonts
}
