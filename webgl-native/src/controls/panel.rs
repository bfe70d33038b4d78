//! Runs egui for a window's controls, and only when they or the input have changed.

use std::mem;
use std::rc::Rc;
use std::time::Instant;

use egui::epaint::{ClippedShape, Primitive};
use egui::{Context, Event, Key, Order, Popup, Pos2, RawInput, TextureId, Theme, ViewportId};

use super::entry::{Change, Entry};
use super::meshes::{ATLAS_SIDE, Atlas, Viewport, add_mesh};
use super::{fonts, rows};
use crate::driver::Overlay;

/// egui lays out with the sizes from its last pass, so a change can take this many to show.
const MOST_PASSES: usize = 4;

pub(super) struct Panel {
    context: Context,
    started: Instant,
    atlas: Atlas,
    /// The input that egui has yet to see.
    pub events: Vec<Event>,
    /// What it was last laid out for, unless that needs doing again.
    settled_on: Option<Viewport>,
    shapes: Option<Vec<ClippedShape>>,
    painted: Overlay,
    slider_has_focus: bool,
}

impl Default for Panel {
    fn default() -> Self {
        let context = Context::default();
        context.set_font_providers(fonts::providers());
        context.set_theme(Theme::Dark);
        context.global_style_mut(rows::set_style);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.input_options.max_click_duration = f64::INFINITY;
        });
        Self {
            context,
            started: Instant::now(),
            atlas: Atlas::default(),
            events: Vec::new(),
            settled_on: None,
            shapes: None,
            painted: Overlay::default(),
            slider_has_focus: false,
        }
    }
}

impl Panel {
    pub fn unsettle(&mut self) {
        self.settled_on = None;
    }

    pub fn has_layout(&self) -> bool {
        self.context.cumulative_pass_nr() > 0
    }

    /// Gives egui the input that is waiting, and returns what the user changed with it.
    pub fn react(&mut self, entries: &[Rc<Entry>], viewport: Viewport) -> Vec<Change> {
        let events = mem::take(&mut self.events);
        self.run(entries, viewport, events)
    }

    /// Brings the layout up to date.
    pub fn settle(&mut self, entries: &[Rc<Entry>], viewport: Viewport) {
        let stale = entries.iter().filter(|entry| entry.is_stale.take()).count();
        if stale == 0 && self.settled_on == Some(viewport) {
            return;
        }
        for _ in 0..MOST_PASSES {
            // With no input nothing has changed, though a slider that is held would say so.
            self.run(entries, viewport, Vec::new());
            if !self.context.has_requested_repaint() {
                break;
            }
        }
        self.settled_on = Some(viewport);
    }

    fn run(
        &mut self,
        entries: &[Rc<Entry>],
        viewport: Viewport,
        events: Vec<Event>,
    ) -> Vec<Change> {
        let mut input = RawInput {
            screen_rect: Some(viewport.rect()),
            max_texture_side: Some(ATLAS_SIDE),
            time: Some(self.started.elapsed().as_secs_f64()),
            events,
            ..RawInput::default()
        };
        let root = input.viewports.entry(ViewportId::ROOT).or_default();
        root.native_pixels_per_point = Some(viewport.scale);
        let mut changes = Vec::new();
        let mut output = self.context.run_pass(input, |context| {
            let shown = rows::show(context, viewport.rect(), entries);
            changes.extend(shown.changes);
            self.slider_has_focus = shown.slider_has_focus;
        });
        let deltas = output.textures_delta.set.get(&TextureId::default());
        (deltas.into_iter().flatten()).for_each(|delta| self.atlas.apply(delta));
        output.textures_delta.clear();
        self.shapes = Some(output.shapes);
        self.settled_on = None;
        changes
    }

    /// Adds the last layout to an overlay.
    pub fn paint(&mut self, viewport: Viewport, overlay: &mut Overlay) {
        if let Some(shapes) = self.shapes.take() {
            self.painted = Overlay::default();
            for part in self.context.tessellate(shapes, viewport.scale) {
                if let Primitive::Mesh(mesh) = &part.primitive {
                    add_mesh(
                        &mut self.painted,
                        viewport,
                        mesh,
                        part.clip_rect,
                        &self.atlas.0,
                    );
                }
            }
        }
        overlay.batches.extend_from_slice(&self.painted.batches);
    }

    pub fn covers(&self, position: Pos2) -> bool {
        let layer = self.context.layer_id_at(position);
        layer.is_some_and(|layer| layer.order != Order::Background)
    }

    pub fn has_open_menu(&self) -> bool {
        Popup::is_any_open(&self.context)
    }

    pub fn has_focus(&self) -> bool {
        self.context.egui_wants_keyboard_input()
    }

    pub fn drop_focus(&mut self) {
        if let Some(focused) = self.context.memory(|memory| memory.focused()) {
            (self.context).memory_mut(|memory| memory.surrender_focus(focused));
            self.unsettle();
        }
    }

    /// Whether a control that has the keyboard has a use for this key.
    pub fn wants_key(&self, key: Option<Key>) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space, Tab};
        let (has_focus, is_open) = (self.has_focus(), self.has_open_menu());
        self.context.text_edit_focused()
            || match key {
                Some(Tab) => has_focus || is_open,
                Some(Escape | ArrowUp | ArrowDown) => is_open,
                Some(ArrowLeft | ArrowRight) => self.slider_has_focus && has_focus,
                Some(Space | Enter) => has_focus && !self.slider_has_focus,
                _ => false,
            }
    }
}
