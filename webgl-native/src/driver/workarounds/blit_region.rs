//! For drivers that mishandle a blit whose rectangles reach far outside their framebuffers.

use webgl_api::driver::{Blit, Rect};

/// Rectangles that give each pixel of `wanted` the same source, and leave out what they can of the rest.
pub(in crate::driver) fn trimmed(blit: Blit, wanted: Rect) -> [[i32; 4]; 2] {
    let [mut from, mut to] = [blit.from, blit.to];
    let spans = [(wanted.x, wanted.width), (wanted.y, wanted.height)];
    for (axis, (start, length)) in spans.into_iter().enumerate() {
        let [source, target] = [from, to].map(|it| [it[axis], it[axis + 2]].map(i64::from));
        // Corners can move only to where the edges of pixels meet in both: by whole steps.
        let steps = greatest_divisor((source[1] - source[0]).abs(), (target[1] - target[0]).abs());
        let [source_step, step] = [source, target].map(|[first, last]| (last - first) / steps);
        let [near, far] = [i64::from(start), i64::from(start) + i64::from(length)]
            .map(|edge| (edge - target[0]) * step.signum());
        // A linear filter reads one pixel more, which some drivers take only from inside the rectangle.
        let spare = i64::from(blit.filter == glow::LINEAR);
        let first = near.min(far).div_euclid(step.abs()) - spare;
        let last = (near.max(far) - 1).div_euclid(step.abs()) + 1 + spare;
        for (corner, kept) in [(axis, first.max(0)), (axis + 2, last.min(steps))] {
            from[corner] = (source[0] + kept * source_step) as i32;
            to[corner] = (target[0] + kept * step) as i32;
        }
    }
    [from, to]
}

fn greatest_divisor(a: i64, b: i64) -> i64 {
    if b == 0 {
        a
    } else {
        greatest_divisor(b, a % b)
    }
}

#[cfg(test)]
mod tests {
    use webgl_api::driver::FramebufferTarget;

    use super::*;

    /// Trims a blit between rows of 8 pixels.
    fn row([x0, x1]: [i32; 2], [u0, u1]: [i32; 2]) -> [[i32; 2]; 2] {
        let blit = Blit {
            source: FramebufferTarget::DrawingBuffer,
            from: [x0, 0, x1, 1],
            to: [u0, 0, u1, 1],
            sizes: [(8, 1); 2],
            mask: glow::COLOR_BUFFER_BIT,
            filter: glow::NEAREST,
        };
        trimmed(blit, blit.reached().unwrap()).map(|it| [it[0], it[2]])
    }

    #[test]
    fn what_lies_outside_is_cut_off_by_whole_steps() {
        assert_eq!(row([0, i32::MAX], [0, i32::MAX]), [[0, 8], [0, 8]]);
        assert_eq!(row([-2, 8], [0, 10]), [[0, 6], [2, 8]]);
        assert_eq!(row([-1000, 1000], [2008, -1992]), [[0, 4], [8, 0]]);
        assert_eq!(row([-300, 300], [-200, 200]), [[0, 9], [0, 6]]);
        assert_eq!(row([0, 101], [0, 100]), [[0, 101], [0, 100]]);
    }
}
