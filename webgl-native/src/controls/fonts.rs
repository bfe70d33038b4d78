//! The system's fonts, for characters that egui's own lack.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontData, FontInsert, FontProvider};
use egui_skrifa::{FontRef, MetadataProvider};
use fontdb::{Database, FaceInfo, Style, Weight};

/// No more of one text than this is laid out, in bytes.
const MOST_TEXT: usize = 16 << 10;

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The part of a text that is shown.
pub(super) fn shown(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_TEXT)]
}

pub(super) fn providers() -> Vec<Arc<dyn FontProvider>> {
    vec![Arc::new(find)]
}

fn find(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let character = request.cluster.chars().next()?;
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| plainness(face));
    faces.into_iter().find_map(|face| {
        let read = |bytes: &[u8], index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            font.outline_glyphs().get(font.charmap().map(character)?)?;
            let data = FontData::from_blob(Arc::new(bytes.to_vec()), index);
            Some(FontInsert::new(&face.post_script_name, data, Vec::new()))
        };
        INSTALLED.with_face_data(face.id, read)?
    })
}

/// Puts upright sans-serif faces of normal weight first.
fn plainness(face: &FaceInfo) -> impl Ord {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        !face.post_script_name.contains("Sans"),
        &face.post_script_name,
    )
}
