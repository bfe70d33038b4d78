//! Tells a viewport that was left behind from one that is meant to cover part of its target.

use std::rc::Rc;

use super::targets::{Binding, Targets};
use crate::{diagnostics::Warning, driver::Rect};

/// What the viewport was last set for, or seen to fit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ViewportFit {
    /// Only compared, and 0 for the canvas.
    framebuffer: usize,
    canvas: (u32, u32),
    /// Whether it is known to have covered all of some target.
    is_whole: bool,
}

fn covers(viewport: Rect, size: (u32, u32)) -> bool {
    (viewport.x, viewport.y, (viewport.width, viewport.height)) == (0, 0, size)
}

impl ViewportFit {
    /// For a viewport that is set now.
    #[inline]
    pub fn new(viewport: Rect, targets: &Targets) -> Self {
        let (framebuffer, canvas) = (targets.framebuffer(Binding::Draw), targets.canvas().size());
        Self {
            framebuffer: framebuffer.map_or(0, |it| Rc::as_ptr(it).addr()),
            canvas,
            is_whole: covers(viewport, canvas),
        }
    }

    /// Looks at a draw to a target that has been checked.
    pub fn review(&mut self, viewport: Rect, targets: &Targets) -> Option<Warning> {
        let (size, Rect { width, height, .. }) = (targets.checked().size, viewport);
        let now = Self {
            is_whole: true,
            ..Self::new(viewport, targets)
        };
        if width == 0 || height == 0 {
            return Some(Warning::EmptyViewport { width, height });
        }
        if covers(viewport, size) {
            *self = now;
        }
        // One texel can stand for a whole picture, and a texture may be padded to a power of two.
        let padded = (width.next_power_of_two(), height.next_power_of_two());
        let is_canvas = now.framebuffer == 0;
        if !self.is_whole || *self == now || size == (1, 1) || !is_canvas && size == padded {
            return None;
        }
        Some(Warning::StaleViewport {
            viewport: (width, height),
            change: match self.framebuffer == now.framebuffer {
                true => "the resize",
                false => "bind_framebuffer",
            },
            target: if is_canvas { "canvas" } else { "framebuffer" },
            size,
        })
    }
}
