//! Controls, labels and pictures over the canvas.

mod labels;
mod mouse_and_keys;
#[cfg(target_os = "linux")]
mod on_screen;
mod pictures;
mod values;

use webgl_native::prelude::*;

const WHITE: [u8; 4] = [255; 4];

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.data().as_chunks().0[(y * image.width() + x) as usize]
}

/// The left, top, right and bottom of the pixels that pass, the last two just outside them.
fn bounds(image: &Image, passes: impl Fn([u8; 4]) -> bool) -> Option<[u32; 4]> {
    let places = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let passing = places.filter(|&(x, y)| passes(pixel(image, x, y)));
    (passing.map(|(x, y)| [x, y, x + 1, y + 1]))
        .reduce(|[a, b, c, d], [e, f, g, h]| [a.min(e), b.min(f), c.max(g), d.max(h)])
}

fn seen<S: 'static>(window: &Window<S>) -> Image {
    window.screenshot_with_overlay().unwrap()
}

/// Where anything is drawn over a blank canvas.
fn ink<S: 'static>(window: &Window<S>) -> Option<[u32; 4]> {
    bounds(&seen(window), |pixel| pixel != WHITE)
}
