//! From egui's meshes and glyph atlases to what the driver draws.

use std::rc::Rc;

use egui::epaint::{ImageData, ImageDelta};
use egui::{Mesh, Pos2, Rect, Vec2};

use crate::driver::{Overlay, OverlayBatch, OverlayTexture, OverlayVertex};

/// The side of a glyph atlas, which every driver of the last twenty years can hold.
pub(super) const ATLAS_SIDE: usize = 2048;

/// What is painted on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Viewport {
    pub pixels: (u32, u32),
    /// Its pixels to each CSS pixel.
    pub scale: f32,
}

impl Viewport {
    /// All of it, in CSS pixels.
    pub(super) fn rect(self) -> Rect {
        let size = Vec2::new(self.pixels.0 as f32, self.pixels.1 as f32).max(Vec2::ONE);
        Rect::from_min_size(Pos2::ZERO, size / self.scale)
    }
}

pub(super) fn add_mesh(
    overlay: &mut Overlay,
    viewport: Viewport,
    mesh: &Mesh,
    clip: Rect,
    texture: &Rc<OverlayTexture>,
) {
    let whole = viewport.rect();
    let clip = clip.intersect(whole);
    if mesh.is_empty() || !clip.is_positive() {
        return;
    }
    let [left, top, right, bottom] = [clip.min.x, clip.min.y, clip.max.x, clip.max.y]
        .map(|edge| (edge * viewport.scale).round() as u32);
    let (across, down) = (2.0 / whole.width(), 2.0 / whole.height());
    // Indices are followed here, with checks, so none reaches GL.
    let corner = |&index: &u32| {
        let vertex = mesh.vertices.get(index as usize)?;
        Some(OverlayVertex {
            position: [vertex.pos.x * across - 1.0, 1.0 - vertex.pos.y * down],
            place: [vertex.uv.x, vertex.uv.y],
            color: vertex.color.to_array(),
        })
    };
    overlay.batches.push(Rc::new(OverlayBatch {
        texture: texture.clone(),
        clip: webgl_api::driver::Rect {
            x: left.cast_signed(),
            y: viewport.pixels.1.saturating_sub(bottom).cast_signed(),
            width: right - left,
            height: bottom - top,
        },
        corners: mesh.indices.iter().map_while(corner).collect(),
    }));
}

/// The whole of a glyph atlas. egui sends only changes, and a new context needs it all.
#[derive(Default)]
pub(super) struct Atlas(pub Rc<OverlayTexture>);

impl Atlas {
    pub fn apply(&mut self, delta: &ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.resolution();
        let bytes: Vec<u8> = image.pixels().iter().flat_map(|it| it.to_array()).collect();
        let Some([x, y]) = delta.pos else {
            self.0 = Rc::new(OverlayTexture {
                size: (width as u32, height as u32),
                rgba: bytes,
            });
            return;
        };
        // The driver knows a texture by its address, so a changed one is a new one.
        let mut texture = OverlayTexture::clone(&self.0);
        let rows = texture.rgba.chunks_mut(texture.size.0 as usize * 4).skip(y);
        for (row, patch) in rows.zip(bytes.chunks(width * 4)) {
            row[x * 4..][..patch.len()].copy_from_slice(patch);
        }
        self.0 = Rc::new(texture);
    }
}
