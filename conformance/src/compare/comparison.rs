//! A whole comparison, frame by frame.

use std::cmp::Reverse;

use anyhow::{Result, ensure};
use webgl_native::Image;

use super::align::{Mismatch, Pairing};
use super::judge::{Tolerance, contrast};
use super::pictures::Frames;
use super::replay::Replay;
use super::report;
use super::watch::kinds_of;
use crate::recording::Recording;

/// What [`compare`] found.
pub struct Comparison {
    /// Lines for a reader: the first difference and the calls behind it, or what agreed.
    pub report: String,
    /// `None` if the two agree. Otherwise the page's last frame, the port's and their difference,
    /// from left to right.
    pub difference: Option<Image>,
    /// How many frames agree in every draw, and how many pixels of the last frame do not.
    closeness: (usize, Reverse<usize>),
}

impl Comparison {
    /// Whether its two sides agree for longer than those of `other`, or else in more pixels.
    pub fn is_closer_than(&self, other: &Self) -> bool {
        (self.difference.is_none(), self.closeness) > (other.difference.is_none(), other.closeness)
    }
}

/// Compares a port with its page, from the start to the end of frame `frames`, which is at least 1.
///
/// It is an error if either side never tries to draw or clear, as there is then nothing to compare.
pub fn compare(
    page: &Recording,
    port: &Recording,
    frames: usize,
    tolerance: Tolerance,
) -> Result<Comparison> {
    ensure!(frames > 0, "frames count from 1");
    let mut sides = [page, port].map(|it| Replay::new(it, frames));
    for (side, name) in sides.iter().zip(["page", "port"]) {
        ensure!(
            side.calls().iter().any(|it| !kinds_of(&it.call).is_empty()),
            "the {name} does not draw or clear by frame {frames}"
        );
    }
    if let Some((frame, context, mismatch)) = first_mismatch(&mut sides, frames, tolerance)? {
        let mut report = report::describe(&mismatch, &sides);
        if sides.iter().any(|it| it.drawing_contexts() > 1) {
            report += &format!(
                "\n  this is on canvas {}, counting in the order that they are first drawn on",
                context + 1
            );
        }
        if !sides[1].has_frames && frames > 1 {
            report +=
                "\n  the port has no frames, so it may draw all of the page's, or only the last";
        }
        let pictures = pictures_of(&mut sides, context)?;
        report += &format!("\nframe {frames}: {}", summary(&pictures));
        return Ok(Comparison {
            report,
            difference: Some(pictures.side_by_side()),
            closeness: (frame - 1, Reverse(pictures.difference().0)),
        });
    }
    ensure!(
        sides[0].operations() > 0,
        "every draw and clear fails, in the page and in the port"
    );
    for context in 0..sides[0].drawing_contexts() {
        let pictures = pictures_of(&mut sides, context)?;
        if !pictures.are_alike() {
            let hint = match pictures.sizes() {
                [page, port] if page != port => "a canvas is resized after its last draw",
                _ => {
                    "a shader may magnify a difference that is within the tolerance; try --tolerance 0"
                }
            };
            let report = format!(
                "frame {frames}: every draw agrees, but {}
  {hint}",
                summary(&pictures)
            );
            return Ok(Comparison {
                report,
                difference: Some(pictures.side_by_side()),
                closeness: (frames, Reverse(pictures.difference().0)),
            });
        }
    }
    let report = format!(
        "no difference: the port agrees with the page in every draw up to frame {frames}, and in that frame's pixels"
    );
    Ok(Comparison {
        report,
        difference: None,
        closeness: (frames, Reverse(0)),
    })
}

/// With its frame, and the place of its context among those that draw.
fn first_mismatch(
    sides: &mut [Replay; 2],
    frames: usize,
    tolerance: Tolerance,
) -> Result<Option<(usize, usize, Mismatch)>> {
    let has_frames = sides.iter().all(|it| it.has_frames);
    let mut pairings = Vec::new();
    for frame in 1..=frames {
        sides.iter_mut().try_for_each(|it| it.watch(frame))?;
        if !has_frames && frame < frames {
            continue;
        }
        let contexts = sides[0].drawing_contexts().max(sides[1].drawing_contexts());
        pairings.resize_with(contexts, || Pairing::new(tolerance));
        for (context, pairing) in pairings.iter_mut().enumerate() {
            let work = sides.each_mut().map(|it| it.take_work(context));
            let mismatch = if has_frames {
                pairing.compare_frame(work)
            } else {
                pairing.compare_unframed(work)
            };
            if let Some(mismatch) = mismatch {
                return Ok(Some((frame, context, mismatch)));
            }
        }
    }
    Ok(None)
}

fn pictures_of([page, port]: &mut [Replay; 2], context: usize) -> Result<Frames> {
    Ok(Frames::new([
        page.picture(context)?,
        port.picture(context)?,
    ]))
}

fn summary(pictures: &Frames) -> String {
    match (pictures.sizes(), pictures.difference()) {
        ([page, port], _) if page != port => contrast(
            "the picture",
            [page, port].map(|(width, height)| format!("{width}x{height}")),
        ),
        (_, (0, _)) => "the pixels are the same".into(),
        (_, (differing, all)) => format!("{differing} of the {all} pixels differ"),
    }
}
