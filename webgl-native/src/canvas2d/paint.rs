//! The drawing model: a shape and its shadow are composited onto the surface, within the clip.

use image::{GrayImage, imageops};
use tiny_skia::{
    BlendMode, Color, ColorU8, FillRule, FilterQuality, IntRect, Path, PathBuilder, Pattern,
    Pixmap, Rect, Shader, SpreadMode, Transform,
};

use super::shape::{Brush, Shape};
use super::state::State;
use super::stroke;
use super::style::{Ink, image_shader};
use super::surface::{Surface, touched};

const MAX_SHADOW_SIGMA: f32 = 128.0;
/// Past this, three box blurs stand in for a Gaussian, whose cost grows with its width.
const MAX_EXACT_SIGMA: f32 = 4.0;

pub struct Painter<'a> {
    pub surface: &'a mut Surface,
    pub state: &'a State,
}

fn shift_to(area: IntRect) -> Transform {
    Transform::from_translate(-area.x() as f32, -area.y() as f32)
}

/// A brush that has `layer`'s pixels at `area`.
fn layer_brush(layer: &Pixmap, area: IntRect) -> Brush<'_> {
    let place = Transform::from_translate(area.x() as f32, area.y() as f32);
    let (spread, quality) = (SpreadMode::Pad, FilterQuality::Nearest);
    Pattern::new(layer.as_ref(), spread, quality, 1.0, place).into()
}

impl Painter<'_> {
    pub fn fill(&mut self, shape: &Shape) -> Option<()> {
        self.draw_with(shape, &self.state.fill, 1.0)
    }

    pub fn stroke(&mut self, path: Path) -> Option<()> {
        let (outline, strength) = stroke::outline(path, self.state)?;
        let shape = Shape::of(outline, FillRule::Winding);
        self.draw_with(&shape, &self.state.stroke, strength)
    }

    pub fn erase(&mut self, shape: Shape) -> Option<()> {
        let eraser = Shader::SolidColor(Color::BLACK);
        self.blend(&shape.snapped()?, &eraser.into(), BlendMode::DestinationOut)
    }

    /// Draws `to` of an image that `placement` puts in the user's coordinates.
    pub fn draw_image(&mut self, image: &Pixmap, placement: Transform, to: Rect) -> Option<()> {
        let State { matrix, .. } = *self.state;
        let outline = PathBuilder::from_rect(to).transform(matrix)?;
        let shape = Shape::of(outline, FillRule::Winding).snapped()?;
        let place = matrix.pre_concat(placement);
        let shader = image_shader(image, SpreadMode::Pad, place, self.state.is_smooth);
        self.draw(&shape, shader.into(), 1.0)
    }

    fn draw_with(&mut self, shape: &Shape, ink: &Ink, strength: f32) -> Option<()> {
        self.draw(
            shape,
            ink.brush(self.state.matrix, self.state.is_smooth),
            strength,
        )
    }

    fn draw(&mut self, shape: &Shape, mut brush: Brush, strength: f32) -> Option<()> {
        let state = self.state;
        state.matrix.invert()?;
        brush.shader.apply_opacity(state.alpha * strength);
        let is_apart = state.shadow_blur > 0.0 || state.shadow_offset != [0.0; 2];
        if is_apart
            && state.shadow_color.alpha() > 0
            && let Some((shadow, area)) = self.shadow(shape, &brush)
        {
            self.composite(&Shape::Rect(area.to_rect()), &layer_brush(&shadow, area));
        }
        self.composite(shape, &brush)
    }

    /// The part of the shadow that bears on the canvas, and where that is.
    fn shadow(&self, shape: &Shape, brush: &Brush) -> Option<(Pixmap, IntRect)> {
        let (color, [x, y]) = (self.state.shadow_color, self.state.shadow_offset);
        let sigma = (self.state.shadow_blur / 2.0).min(MAX_SHADOW_SIGMA);
        let reach = (3.0 * sigma).ceil();
        let canvas = self.surface.bounds()?;
        let limit = canvas.to_rect().outset(reach, reach)?;
        let [left, top, right, bottom] =
            [limit.left(), limit.top(), limit.right(), limit.bottom()].map(|edge| edge as i32);
        let bounds = shape.bounds()?.transform(Transform::from_translate(x, y))?;
        let limit = IntRect::from_ltrb(left, top, right, bottom)?;
        let area = touched(bounds.outset(reach, reach)?, limit)?;

        let mut layer = Pixmap::new(area.width(), area.height())?;
        let shift = shift_to(area).pre_translate(x, y);
        shape.fill(&mut layer.as_mut(), shift, brush, BlendMode::SourceOver)?;
        let alpha = layer.pixels().iter().map(|pixel| pixel.alpha()).collect();
        let mut alpha = GrayImage::from_raw(area.width(), area.height(), alpha)?;
        if sigma > MAX_EXACT_SIGMA {
            alpha = imageops::fast_blur(&alpha, sigma);
        } else if sigma >= 0.1 {
            alpha = imageops::blur(&alpha, sigma);
        }
        let shades: [_; 256] = std::array::from_fn(|level| {
            let alpha = (level * usize::from(color.alpha()) + 127) / 255;
            ColorU8::from_rgba(color.red(), color.green(), color.blue(), alpha as u8).premultiply()
        });
        for (pixel, &level) in layer.pixels_mut().iter_mut().zip(alpha.as_raw()) {
            *pixel = shades[usize::from(level)];
        }
        Some((layer, area))
    }

    fn composite(&mut self, shape: &Shape, brush: &Brush) -> Option<()> {
        use BlendMode::{DestinationAtop, DestinationIn, Source, SourceIn, SourceOut};
        let mode = self.state.blend_mode;
        if !matches!(
            mode,
            Source | SourceIn | SourceOut | DestinationIn | DestinationAtop
        ) {
            return self.blend(shape, brush, mode);
        }
        // These also change what the shape does not cover.
        let canvas = self.surface.bounds()?;
        let mut layer = Pixmap::new(canvas.width(), canvas.height())?;
        shape.fill(
            &mut layer.as_mut(),
            Transform::identity(),
            brush,
            BlendMode::SourceOver,
        );
        self.blend(
            &Shape::Rect(canvas.to_rect()),
            &layer_brush(&layer, canvas),
            mode,
        )
    }

    fn blend(&mut self, shape: &Shape, brush: &Brush, mode: BlendMode) -> Option<()> {
        let clip = self.state.clip.as_deref();
        self.surface.paint(shape.bounds()?, clip, |target, area| {
            shape.fill(target, shift_to(area), brush, mode);
        })
    }
}
