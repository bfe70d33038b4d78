//! Paints labels. It has its own fonts, so that labels that move do not make the panel run.

use egui::epaint::text::{FontDefinitions, Fonts, TextOptions, ViewportKey};
use egui::epaint::{TessellationOptions, Tessellator};
use egui::{Color32, FontId, Mesh, Rect, Shape, Vec2, pos2};

use super::fonts;
use super::label::Label;
use super::meshes::{ATLAS_SIDE, Atlas, Viewport, add_mesh};
use crate::driver::Overlay;

const FONT_SIZE: f32 = 16.0;
const READ_OUT_MARGIN: f32 = 8.0;
const READ_OUT_PADDING: f32 = 4.0;
const READ_OUT_BACKGROUND: Color32 = Color32::from_black_alpha(180);

pub(super) struct Lettering {
    fonts: Fonts,
    atlas: Atlas,
}

fn options() -> TextOptions {
    TextOptions {
        max_texture_side: ATLAS_SIDE,
        ..TextOptions::default()
    }
}

impl Default for Lettering {
    fn default() -> Self {
        let fonts = Fonts::new(options(), FontDefinitions::default());
        Self {
            fonts: fonts.with_font_providers(fonts::providers()),
            atlas: Atlas::default(),
        }
    }
}

impl Lettering {
    pub fn paint(&mut self, labels: &[Label], viewport: Viewport, overlay: &mut Overlay) {
        self.fonts.begin_pass(options(), ViewportKey::default());
        let shapes = self.lay_out(labels, viewport);
        if let Some(delta) = self.fonts.font_image_delta() {
            self.atlas.apply(&delta);
        }
        let (options, size) = (
            TessellationOptions::default(),
            self.fonts.font_image_resolution(),
        );
        let mut tessellator = Tessellator::new(viewport.scale, options, size, Vec::new());
        tessellator.set_clip_rect(viewport.rect());
        let mut mesh = Mesh::default();
        for shape in shapes {
            tessellator.tessellate_shape(shape, &mut mesh);
        }
        add_mesh(overlay, viewport, &mesh, viewport.rect(), &self.atlas.0);
    }

    fn lay_out(&mut self, labels: &[Label], viewport: Viewport) -> Vec<Shape> {
        let mut fonts = self.fonts.with_pixels_per_point(viewport.scale);
        let mut next_read_out = pos2(READ_OUT_MARGIN, READ_OUT_MARGIN);
        let mut shapes = Vec::new();
        for label in labels.iter().map(|label| label.0.borrow()) {
            if label.is_hidden || label.text.is_empty() {
                continue;
            }
            let (color, background, padding) = match label.position {
                Some(_) => (Color32::BLACK, Color32::TRANSPARENT, 0.0),
                None => (Color32::WHITE, READ_OUT_BACKGROUND, READ_OUT_PADDING),
            };
            let color = label.color.unwrap_or(color);
            let padding = Vec2::splat(label.padding.unwrap_or(padding));
            let size = label.font_size.unwrap_or(FONT_SIZE);
            let font = match label.is_monospace {
                true => FontId::monospace(size),
                false => FontId::proportional(size),
            };
            let text = fonts::shown(&label.text).replace('\r', "");
            let galley = fonts.layout_no_wrap(text, font, color);
            let size = galley.size() + 2.0 * padding;
            let corner = match label.position {
                Some(position) => position - label.anchor * size,
                None => {
                    let corner = next_read_out;
                    next_read_out.y += size.y.round();
                    corner
                }
            };
            let rect = Rect::from_min_size(corner, size);
            if rect.is_finite() && rect.intersects(viewport.rect()) {
                let background = label.background.unwrap_or(background);
                if background != Color32::TRANSPARENT {
                    shapes.push(Shape::rect_filled(rect, 0, background));
                }
                shapes.push(Shape::galley(corner + padding, galley, color));
            }
        }
        shapes
    }
}
