//! Turns a path into the outline of its line.

use tiny_skia::{Path, PathStroker, StrokeDash};

use super::state::State;

/// The stroker multiplies coordinates, so larger ones overflow.
const MAX_REACH: f32 = 1e12;
/// The stroker halves a curve until it is true to within a step, which an `f32` must be able to show.
const MAX_STEPS: f32 = 5e4;
const MAX_DASHES: f32 = 5e4;

/// The outline, and how strongly to paint it. Both paths are in the canvas's pixels.
pub fn outline(path: Path, state: &State) -> Option<(Path, f32)> {
    let scale = PathStroker::compute_resolution_scale(&state.matrix);
    let mut path = path.transform(state.matrix.invert()?)?;
    // A line that is thinner than a pixel is drawn fainter instead, so that it has no gaps.
    let mut line = state.line.clone();
    let mut strength = (line.width * scale).min(1.0);
    line.width = line.width.max(scale.recip());

    let distances = path.points().iter().map(|it| it.x.abs().max(it.y.abs()));
    let reach = Some(distances.fold(line.width, f32::max)).filter(|&it| it <= MAX_REACH)?;
    let resolution = scale.min(MAX_STEPS / reach);
    if let Some(dash) = StrokeDash::new(state.dash.clone(), state.dash_offset) {
        let period: f32 = state.dash.iter().sum();
        let length: f32 = path
            .points()
            .windows(2)
            .map(|it| it[0].distance(it[1]))
            .sum();
        // So is one whose dashes are too fine to see, or too many to make.
        match period * scale < 0.5 || length / period > MAX_DASHES {
            true => strength *= state.dash.iter().step_by(2).sum::<f32>() / period,
            false => path = path.dash(&dash, resolution)?,
        }
    }
    let outline = path.stroke(&line, resolution)?.transform(state.matrix)?;
    Some((outline, strength))
}
