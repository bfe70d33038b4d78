//! What `save` saves.

use std::rc::Rc;

use tiny_skia::{BlendMode, ColorU8, Stroke, Transform};

use super::style::Ink;
use super::surface::Clip;
use super::text::TextStyle;

#[derive(Clone)]
pub struct State {
    pub matrix: Transform,
    pub clip: Option<Rc<Clip>>,
    pub fill: Ink,
    pub stroke: Ink,
    pub alpha: f32,
    pub blend_mode: BlendMode,
    pub is_smooth: bool,
    /// With no dashes, since it could not give them back.
    pub line: Stroke,
    pub dash: Vec<f32>,
    pub dash_offset: f32,
    pub shadow_color: ColorU8,
    pub shadow_blur: f32,
    pub shadow_offset: [f32; 2],
    pub text: TextStyle,
}

impl Default for State {
    fn default() -> Self {
        let black = Ink::Color(ColorU8::from_rgba(0, 0, 0, 255));
        Self {
            matrix: Transform::identity(),
            clip: None,
            fill: black.clone(),
            stroke: black,
            alpha: 1.0,
            blend_mode: BlendMode::SourceOver,
            is_smooth: true,
            line: Stroke {
                miter_limit: 10.0,
                ..Stroke::default()
            },
            dash: Vec::new(),
            dash_offset: 0.0,
            shadow_color: ColorU8::from_rgba(0, 0, 0, 0),
            shadow_blur: 0.0,
            shadow_offset: [0.0; 2],
            text: TextStyle::default(),
        }
    }
}
