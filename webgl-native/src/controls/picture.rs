//! A picture over the canvas.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};
use webgl_api::TexImageSource;

use super::meshes::{Viewport, add_mesh};
use super::value::Number;
use crate::driver::{Overlay, OverlayTexture};

/// An image or another canvas, laid over the canvas. `Window::add_picture` makes one.
///
/// It is stretched over the window, as the canvas is, until it has a position or a size. The mouse
/// goes through it.
///
/// Clones are the same picture, and it stays until it is [removed](Self::remove). The default is in
/// no window.
#[derive(Clone, Default)]
#[doc(alias = "HUD")]
pub struct Picture(Rc<Placed>);

#[derive(Default)]
struct Placed {
    source: RefCell<Option<Rc<dyn TexImageSource>>>,
    /// What the source last held.
    texture: Cell<Option<Rc<OverlayTexture>>>,
    position: Cell<Option<Pos2>>,
    size: Cell<Option<Vec2>>,
    is_hidden: Cell<bool>,
}

impl Picture {
    pub(crate) fn new(source: impl TexImageSource + 'static) -> Self {
        Self(Rc::new(Placed {
            source: RefCell::new(Some(Rc::new(source))),
            ..Placed::default()
        }))
    }

    /// Puts its top left corner this many CSS pixels from the window's. Unless it is given a size,
    /// each of its pixels is then one CSS pixel.
    pub fn set_position(&self, x: impl Number, y: impl Number) {
        let position = pos2(x.to_f64() as f32, y.to_f64() as f32);
        self.0.position.set(Some(position));
    }

    /// Stretches it to this many CSS pixels.
    pub fn set_size(&self, width: impl Number, height: impl Number) {
        let size = vec2(width.to_f64() as f32, height.to_f64() as f32);
        self.0.size.set(Some(size));
    }

    /// Shows or hides it.
    pub fn set_visible(&self, is_visible: bool) {
        self.0.is_hidden.set(!is_visible);
    }

    /// Takes it out of its window for good.
    pub fn remove(&self) {
        self.0.texture.take();
        self.0.source.take();
    }

    pub(super) fn is_removed(&self) -> bool {
        self.0.source.borrow().is_none()
    }

    pub(crate) fn paint(&self, viewport: Viewport, overlay: &mut Overlay) {
        let placed = &self.0;
        let source = placed.source.borrow().clone();
        let source = source.filter(|_| !placed.is_hidden.get());
        let Some(bitmap) = source.as_ref().and_then(|source| source.bitmap(true)) else {
            return;
        };
        let size = (bitmap.width(), bitmap.height());
        if size.0.min(size.1) == 0 {
            return;
        }
        let rgba = bitmap.into_premultiplied_rgba();
        let same = (placed.texture.take()).filter(|old| old.size == size && old.rgba == rgba);
        let texture = same.unwrap_or_else(|| Rc::new(OverlayTexture { size, rgba }));

        let rect = match (placed.position.get(), placed.size.get()) {
            (None, None) => viewport.rect(),
            (position, stretched) => Rect::from_min_size(
                position.unwrap_or_default(),
                stretched.unwrap_or(vec2(size.0 as f32, size.1 as f32)),
            ),
        };
        // On whole pixels, as in a browser, so that it is sharp.
        let rect = rect.round_to_pixels(viewport.scale);
        if rect.is_finite() && rect.is_positive() {
            let mut mesh = Mesh::default();
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            mesh.add_rect_with_uv(rect, whole, Color32::WHITE);
            add_mesh(overlay, viewport, &mesh, viewport.rect(), &texture);
        }
        placed.texture.set(Some(texture));
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Picture")
    }
}
