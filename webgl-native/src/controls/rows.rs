//! The panel's layout, and the widget for each kind of control.
//!
//! Every column has a fixed width, so that a slider never moves under the mouse that drags it.

use std::rc::Rc;

use egui::style::HandleShape;
use egui::{
    Align, Align2, Area, Button, CollapsingHeader, Color32, ComboBox, Context, DragValue, Frame,
    Id, Label, Layout, Popup, PopupCloseBehavior, Rect, RichText, ScrollArea, Sense, Slider,
    SliderClamping, TextEdit, TextStyle, Ui, UiBuilder, vec2,
};

use super::entry::{Change, Entry, Model};
use super::fonts::shown;
use super::kind::{Kind, Numbers};
use super::value::ControlValue as Value;

const MARGIN: f32 = 8.0;
const PADDING: f32 = 6.0;
const GAP: f32 = 6.0;
const ROW_HEIGHT: f32 = 18.0;
const MOST_NAME_WIDTH: f32 = 180.0;
const SLIDER_WIDTH: f32 = 112.0;
const NUMBER_WIDTH: f32 = 52.0;
const MOST_NUMBER_WIDTH: f32 = 96.0;
const WIDGET_WIDTH: f32 = SLIDER_WIDTH + GAP + NUMBER_WIDTH;

/// What came of showing the panel.
#[derive(Default)]
pub(super) struct Shown {
    pub changes: Vec<Change>,
    pub slider_has_focus: bool,
}

pub(super) fn set_style(style: &mut egui::Style) {
    // Nothing moves by itself, so an idle window can sleep.
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.visuals.text_cursor.blink = false;
    style.interaction.tooltip_delay = 0.0;
    style.interaction.show_tooltips_only_when_still = false;
    style.interaction.selectable_labels = false;
    style.visuals.override_text_color = Some(Color32::from_gray(235));
    style.visuals.widgets.inactive.bg_fill = Color32::from_gray(85);
    style.visuals.slider_trailing_fill = true;
    style.visuals.handle_shape = HandleShape::Circle;
    style.spacing.item_spacing = vec2(GAP, 4.0);
    style.spacing.interact_size = vec2(NUMBER_WIDTH, ROW_HEIGHT);
    style.spacing.slider_width = SLIDER_WIDTH;
    style.spacing.slider_rail_height = 6.0;
}

pub(super) fn show(context: &Context, viewport: Rect, entries: &[Rc<Entry>]) -> Shown {
    let mut result = Shown::default();
    let visible = || entries.iter().filter(|entry| entry.model().is_visible);
    if visible().next().is_none() {
        return result;
    }
    let font = TextStyle::Body.resolve(&context.global_style());
    let measure = |entry: &Rc<Entry>| {
        let model = entry.model();
        let name = shown(&model.name).to_owned();
        let galley = context.fonts_mut(|it| it.layout_no_wrap(name, font.clone(), Color32::WHITE));
        match model.kind {
            Kind::Button | Kind::Heading => galley.size().x + 2.0 * GAP - WIDGET_WIDTH,
            _ => galley.size().x,
        }
    };
    let widest = visible().map(measure).fold(0.0, f32::max).ceil();
    let room = viewport.width() - 2.0 * (MARGIN + PADDING) - GAP - WIDGET_WIDTH;
    let name_width = widest.min(MOST_NAME_WIDTH).min(room.max(0.0));

    let rows = |ui: &mut Ui| {
        for entry in visible() {
            let (_, rect) = ui.allocate_space(vec2(name_width + GAP + WIDGET_WIDTH, ROW_HEIGHT));
            let mut row = Row {
                ui,
                id: Id::unique(Rc::as_ptr(entry)),
                slider_has_focus: &mut result.slider_has_focus,
            };
            if let Some(value) = row.show(rect, &entry.model()) {
                let entry = entry.clone();
                result.changes.push(Change { entry, value });
            }
        }
    };
    let height = (viewport.height() - 2.0 * (MARGIN + PADDING) - ROW_HEIGHT - GAP).max(ROW_HEIGHT);
    let list = |ui: &mut Ui| {
        let area = ScrollArea::vertical().max_height(height);
        area.min_scrolled_height(height).show(ui, rows);
    };
    // The panel may cover most of a small canvas, and whoever drags a slider is watching the scene.
    let alpha = context.dragged_id().map_or(216, |_| 48);
    let frame = (Frame::new().fill(Color32::from_rgba_unmultiplied(24, 24, 24, alpha)))
        .corner_radius(4)
        .inner_margin(PADDING);
    let header = CollapsingHeader::new("Controls").default_open(true);
    Area::new(Id::unique("panel"))
        .anchor(Align2::RIGHT_TOP, [-MARGIN, MARGIN])
        .fade_in(false)
        .show(context, |ui| {
            frame.show(ui, |ui| header.show_unindented(ui, list))
        });
    result
}

struct Row<'a> {
    ui: &'a mut Ui,
    id: Id,
    slider_has_focus: &'a mut bool,
}

impl Row<'_> {
    /// A part of the row, whose contents cannot change the panel's size.
    fn cell(&mut self, rect: Rect, name: &str) -> Ui {
        let builder = UiBuilder::new().id_salt((self.id, name)).max_rect(rect);
        (self.ui).new_child(builder.layout(Layout::left_to_right(Align::Center)))
    }

    /// Shows a control, and gives its new value if the user has changed it.
    fn show(&mut self, rect: Rect, model: &Model) -> Option<Value> {
        let name = shown(&model.name);
        let right = rect.with_min_x(rect.max.x - WIDGET_WIDTH);
        let left = rect.with_max_x((right.min.x - GAP).max(rect.min.x));
        let (mut names, ui) = (self.cell(left, "name"), &mut self.cell(right, "widget"));
        ui.shrink_clip_rect(right.expand(2.0));
        let label = Label::new(name).truncate();
        let is_name_clicked = match model.kind {
            Kind::Button | Kind::Heading => false,
            Kind::Checkbox => names.add(label.sense(Sense::CLICK)).clicked(),
            _ => names.add(label).clicked(),
        };
        let changed = match (&model.kind, &model.value) {
            (Kind::Button, _) => {
                let button = Button::new(name).truncate();
                let response = self.cell(rect, "button").put(rect, button);
                return response.clicked().then_some(Value::None);
            }
            (Kind::Heading, _) => {
                let text = RichText::new(name).color(Color32::LIGHT_BLUE);
                self.cell(rect, "heading").add(Label::new(text).truncate());
                None
            }
            (Kind::Slider(numbers), &Value::Number(number)) => {
                let slid = self.slider(ui, numbers, number);
                let typed = number_field(ui, numbers, slid.unwrap_or(number), Numbers::snap);
                typed.or(slid).map(Value::Number)
            }
            (Kind::Number(numbers), &Value::Number(number)) => {
                ui.spacing_mut().interact_size.x = SLIDER_WIDTH;
                number_field(ui, numbers, number, Numbers::fit).map(Value::Number)
            }
            (Kind::Checkbox, &Value::Bool(mut is_on)) => {
                ui.checkbox(&mut is_on, "");
                Some((is_on != is_name_clicked).into())
            }
            (Kind::Menu(options), value) => menu(ui, options, value),
            (Kind::Text, Value::Text(text)) => {
                // Editing the part of a text that is shown would lose the rest.
                let mut edited = shown(text).to_owned();
                let is_whole = edited.len() == text.len();
                let field = TextEdit::singleline(&mut edited).interactive(is_whole);
                let response = ui.add_sized(right.size(), field);
                response.changed().then_some(edited.into())
            }
            (&Kind::Color { has_alpha }, &Value::Color(color)) => color_field(ui, color, has_alpha),
            _ => None,
        };
        changed.filter(|value| *value != model.value)
    }

    fn slider(&mut self, ui: &mut Ui, numbers: &Numbers, number: f64) -> Option<f64> {
        // egui takes the difference of the ends, which must be finite.
        let [start, end] = numbers.ends().map(|end| end.clamp(-1e300, 1e300));
        // The rail gives up room for the longest number.
        let font = TextStyle::Button.resolve(ui.style());
        let [low, high] = [start, end].map(|end| {
            let text = numbers.write(end);
            ui.painter()
                .layout_no_wrap(text, font.clone(), Color32::WHITE)
                .size()
                .x
        });
        let width = (low.max(high).ceil() + 2.0 * GAP).clamp(NUMBER_WIDTH, MOST_NUMBER_WIDTH);
        ui.spacing_mut().slider_width = WIDGET_WIDTH - GAP - width;
        ui.spacing_mut().interact_size.x = width;

        let mut slid = None;
        let access = |new: Option<f64>| {
            slid = new.filter(|new| new.is_finite()).or(slid);
            let number = slid.map_or(number, |slid| numbers.snap(slid));
            if number.is_nan() { start } else { number }
        };
        let slider = Slider::from_get_set(start..=end, access)
            .show_value(false)
            .clamping(SliderClamping::Edits)
            .step_by(numbers.step.unwrap_or(0.0));
        let response = ui.add(slider);
        // As in a browser, the arrow keys then move it.
        if response.is_pointer_button_down_on() || response.drag_stopped() {
            response.request_focus();
        }
        *self.slider_has_focus |= response.has_focus();
        slid.map(|slid| numbers.snap(slid))
    }
}

fn number_field(
    ui: &mut Ui,
    numbers: &Numbers,
    number: f64,
    fit: fn(&Numbers, f64) -> f64,
) -> Option<f64> {
    let mut typed = None;
    let access = |new: Option<f64>| {
        let new = new.filter(|new| new.is_finite());
        typed = new.map(|new| fit(numbers, new)).or(typed);
        typed.unwrap_or(number)
    };
    let field = DragValue::from_get_set(access)
        .clamp_existing_to_range(false)
        .clip_text(true)
        .speed(numbers.step.unwrap_or(0.01))
        .custom_formatter(|number, _| numbers.write(number))
        // Text that has not been edited is rounded, and must not replace the value.
        .custom_parser(|text| numbers.read(text).filter(|_| text != numbers.write(number)));
    ui.add(field);
    typed
}

fn menu(ui: &mut Ui, options: &[String], value: &Value) -> Option<Value> {
    let selected = (0..options.len()).find(|index| value == index);
    let text = selected.map_or("", |index| shown(&options[index]));
    let mut chosen = None;
    let menu = ComboBox::from_id_salt("menu").width(WIDGET_WIDTH);
    menu.truncate().selected_text(text).show_ui(ui, |ui| {
        for (index, option) in options.iter().enumerate() {
            if (ui.selectable_label(selected == Some(index), shown(option))).clicked() {
                chosen = Some(index.into());
            }
        }
    });
    chosen
}

/// egui's own picker is taller than many a tutorial's canvas.
fn color_field(ui: &mut Ui, color: [f32; 4], has_alpha: bool) -> Option<Value> {
    let bytes = color.map(|channel| (channel * 255.0).round() as u8);
    let patch = Color32::from_rgba_unmultiplied(bytes[0], bytes[1], bytes[2], bytes[3]);
    let button = Button::new("").fill(patch).stroke((1.0, Color32::GRAY));
    let response = ui.add_sized([SLIDER_WIDTH, ROW_HEIGHT], button);
    let names = &["Red", "Green", "Blue", "Alpha"][..3 + usize::from(has_alpha)];
    let mut edited = None;
    let popup = Popup::from_toggle_button_response(&response);
    (popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside)).show(|ui| {
        for (channel, (mut byte, name)) in bytes.into_iter().zip(names).enumerate() {
            let slider = Slider::new(&mut byte, 0..=255).smart_aim(false);
            if ui.add(slider.text(*name)).changed() {
                edited.get_or_insert(color)[channel] = f32::from(byte) / 255.0;
            }
        }
    });
    edited.map(Value::Color)
}
