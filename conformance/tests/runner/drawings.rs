//! The 2D canvas: beside Chromium's pictures, beside a port, and its binding.

use std::f64::consts::PI;
use std::path::Path;

use image::RgbaImage;
use webgl_native::prelude::*;

use crate::{Folder, Run};

const TILE: u32 = 64;

/// For each tile, the differences between its premultiplied pixels.
fn differences(ours: &RgbaImage, theirs: &RgbaImage) -> Vec<Vec<u32>> {
    assert_eq!(ours.dimensions(), theirs.dimensions());
    let columns = ours.width() / TILE;
    let mut tiles = vec![Vec::new(); (columns * ours.height() / TILE) as usize];
    for (x, y, _) in ours.enumerate_pixels() {
        let [a, b] = [ours, theirs].map(|image| {
            let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
            [red, green, blue, 255].map(|level| level * alpha / 255)
        });
        let difference = (0..4).map(|i| a[i].abs_diff(b[i])).max().unwrap();
        tiles[(y / TILE * columns + x / TILE) as usize].push(difference);
    }
    tiles
}

#[test]
fn each_drawing_is_close_to_chromiums() {
    // The greatest difference in any pixel, and the greatest mean in any tile. Edges are sampled
    // here and exact in Chromium, and its blur is another.
    for (name, most, mean) in [
        ("operations", 1, 0.2),
        ("paints", 32, 3.0),
        ("paths", 100, 2.0),
        ("text", 100, 2.0),
    ] {
        let page =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/drawings/{name}.html"));
        let folder = Folder::new();
        let run = Run::of(folder.command("page --capture out.png").arg(&page));
        assert_eq!((run.code, run.text.as_str()), (Some(0), ""));
        let [ours, theirs] = [folder.path("out.png"), page.with_extension("expected.png")]
            .map(|file| image::open(file).unwrap().into_rgba8());
        for (index, tile) in differences(&ours, &theirs).iter().enumerate() {
            let found = (
                *tile.iter().max().unwrap(),
                f64::from(tile.iter().sum::<u32>()) / tile.len() as f64,
            );
            assert!(
                found.0 <= most && found.1 <= mean,
                "tile {index} of {name}: {found:?}"
            );
        }
    }
}

#[test]
fn a_port_has_the_pixels_of_its_page() {
    let folder = Folder::new();
    folder.write(
        "page.html",
        "<canvas width=90 height=60></canvas><script>
            const ctx = document.querySelector('canvas').getContext('2d');
            const glow = ctx.createRadialGradient(45, 30, 2, 45, 30, 40.1);
            glow.addColorStop(0, 'gold');
            glow.addColorStop(1, 'hsla(210, 80%, 40%, 0.3)');
            ctx.fillStyle = glow;
            ctx.arc(45, 30, 28, 0.1, Math.PI * 1.7);
            ctx.fill();
            ctx.rotate(Math.PI / 20);
            ctx.shadowColor = 'red';
            ctx.shadowBlur = 3;
            ctx.font = 'bold 20px Georgia';
            ctx.textAlign = 'center';
            ctx.strokeText(1234, 45, 30);
        </script>",
    );
    folder
        .run("page page.html --capture page.png")
        .assert(0, &[]);

    let ctx = create_canvas_2d(90, 60).get_context();
    let glow = ctx.create_radial_gradient(45, 30, 2, 45, 30, 40.1);
    glow.add_color_stop(0, "gold");
    glow.add_color_stop(1, "hsla(210, 80%, 40%, 0.3)");
    ctx.set_fill_style(&glow);
    ctx.arc(45, 30, 28, 0.1, PI * 1.7);
    ctx.fill();
    ctx.rotate(PI / 20.0);
    ctx.set_shadow_color("red");
    ctx.set_shadow_blur(3);
    ctx.set_font("bold 20px Georgia");
    ctx.set_text_align("center");
    ctx.stroke_text(1234, 45, 30);

    let page = Image::open(folder.path("page.png")).unwrap();
    assert!(page.data().iter().any(|&level| level > 0));
    assert!(page.data() == Image::from(ctx.canvas().snapshot()).data());
}

#[test]
fn the_context_answers_and_throws_as_chromiums_does() {
    let run = Folder::new().run_page(
        "<script>
            const c = first.getContext('2d'), gradient = c.createLinearGradient(0, 0, 1, 1);
            const after = (name, values) => values.map((value) => (c[name] = value, c[name])).join('|');
            console.log(after('fillStyle', [' BLUE ', 'bad', '#f008', 'rgb(1.5,300,-4', 'rgba(1,2,3,.3)']));
            console.log(after('font', ['20px', 'Bold 12PT \"A B\",serif', '20px Arial;', 'large a']));
            c.strokeStyle = gradient;
            c.rect(10, 10, 10, 10);
            console.log(c.strokeStyle === gradient, c.isPointInPath(20, 20), c.isPointInPath(20.1, 15));
            const thrown = (misuse) => { try { misuse() } catch (e) { return e.name + (e instanceof DOMException) } };
            console.log([() => c.arc(0, 0, -1, 0, 1), () => gradient.addColorStop(0, 'x'), () => c.fill('x'), () => c.fill()].map(thrown).join());
        </script>",
    );
    run.assert(
        0,
        &[
            "#0000ff|#0000ff|rgba(255, 0, 0, 0.533)|#02ff00|rgba(1, 2, 3, 0.3)\n",
            "10px sans-serif|bold 16px \"A B\", serif|bold 16px \"A B\", serif|18px a\n",
            "true true false\n",
            "IndexSizeErrortrue,SyntaxErrortrue,TypeErrorfalse,\n",
        ],
    );
}
