//! The `page` command.

use std::fs;

use crate::Folder;

fn captured(folder: &Folder) -> (u32, u32, [u8; 4]) {
    let image = image::open(folder.path("out.png")).unwrap().into_rgba8();
    (image.width(), image.height(), image.get_pixel(0, 0).0)
}

#[test]
fn a_tutorial_is_captured_at_its_frame() {
    let folder = Folder::new();
    folder.write(
        "common/paint.js",
        "export const paint = (gl, ...rgb) => {
        gl.clearColor(...rgb.map((byte) => byte / 255), 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
    };",
    );
    let picture = image::RgbImage::new(77, 1);
    picture.save(folder.path("common/wide.png")).unwrap();
    folder.write(
        "lesson #1/index.html",
        r#"<style>canvas { width: 30px; height: 20px }</style>
        <script type="module">
            import { paint } from "../common/paint.js";
            window.start = () => {
                const canvas = document.querySelector("canvas");
                [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
                const gl = canvas.getContext("webgl");
                const image = new Image();
                image.src = "../common/wide.png";
                image.onload = function draw() {
                    requestAnimationFrame(draw);
                    paint(gl, new Date().getTime(), document.getElementById("green").value, image.width);
                };
            };
        </script>
        <body onload="start()"><canvas></canvas><input id="green" value="40">"#,
    );
    let mut command = folder.command("page --frame 12 --capture out.png");
    assert!(
        command
            .arg("lesson #1/index.html")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(captured(&folder), (30, 20, [200, 40, 77, 255]));
}

#[test]
fn a_page_that_draws_once_keeps_its_picture() {
    let folder = Folder::new();
    folder.write(
        "once.html",
        "<canvas width=3 height=2></canvas><script>
            const gl = document.querySelector('canvas').getContext('experimental-webgl');
            gl.clearColor(0, 0, 1, 1);
            gl.clear(gl.COLOR_BUFFER_BIT);
        </script>",
    );
    folder
        .run("page once.html --frame 40 --capture out.png")
        .assert(0, &[]);
    assert_eq!(captured(&folder), (3, 2, [0, 0, 255, 255]));
}

#[test]
fn problems_are_named() {
    let folder = Folder::new();
    folder.write(
        "throws.html",
        "<script src=gone.js></script><script>draw()</script>",
    );
    folder.write("hangs.html", "<script>for (;;);</script>");
    folder.write("empty.html", "");
    folder
        .run("page throws.html")
        .assert(1, &["gone.js", "draw is not defined"]);
    folder
        .run("page hangs.html --timeout 1")
        .assert(2, &["did not reach frame 1 in 1 s"]);
    folder
        .run("page empty.html --capture out.png")
        .assert(2, &["no canvas"]);
    folder
        .run("page absent.html")
        .assert(2, &["cannot open absent.html"]);
    assert!(!folder.path("out.png").exists());
}

#[test]
fn dates_are_whole_milliseconds_of_the_virtual_clock() {
    let run = Folder::new().run_page(
        "<script>requestAnimationFrame(() => console.log(
            Date.now(), +new Date(), +new (new Date().constructor)(), performance.now().toFixed(1)
        ))</script>",
    );
    run.assert(0, &["16 16 16 16.7"]);
}

#[test]
fn a_missing_script_fails_the_run_and_a_missing_picture_does_not() {
    let folder = Folder::new();
    folder.write("imports.js", "import './gone.js'");
    for markup in [
        "<script src=gone.js></script>",
        "<script src=gone.js defer></script>",
        "<script src=https://example.invalid/gone.js></script>",
        "<script type=module src=gone.js></script>",
        "<script type=module src=imports.js></script>",
        "<script>import('./gone.js').catch(() => {})</script>",
        "<script>document.write('<script src=gone.js><\\/script>')</script>",
        "<script>document.head.appendChild(document.createElement('script')).src = 'gone.js'</script>",
    ] {
        folder
            .run_page(markup)
            .assert(1, &["cannot load", "gone.js"]);
    }
    let run = folder.run_page("<img src=gone.png><script type=x-shader src=gone.glsl></script>");
    run.assert(0, &["gone.png does not exist"]);
}

#[test]
fn a_page_with_no_context_fails_and_leaves_the_old_capture() {
    let folder = Folder::new();
    folder.write("out.png", "old");
    for (script, problem) in [
        ("", "made no WebGL context"),
        ("other.getContext('2d')", "made no WebGL context"),
        ("first.getContext('webgl3')", "and got none"),
        (
            "first.getContext('webgl3') ?? first.getContext('2d')",
            "and got none",
        ),
        (
            "other.getContext('webgl')",
            "the first canvas had no context",
        ),
    ] {
        let canvases = "<canvas id=first></canvas><canvas id=other></canvas>";
        folder.write("page.html", format!("{canvases}<script>{script}</script>"));
        folder
            .run("page page.html --capture out.png")
            .assert(1, &[problem]);
        assert_eq!(fs::read(folder.path("out.png")).unwrap(), b"old");
    }
    folder.run("page page.html").assert(0, &[]);
    let run = folder.run_page(
        "<canvas id=c></canvas><script>c.getContext('webgl3') ?? c.getContext('webgl')</script>",
    );
    run.assert(0, &[]);
    folder.write("page.html", "");
    folder
        .run("page page.html")
        .assert(1, &["made no WebGL context"]);
}

#[cfg(unix)]
#[test]
fn a_capture_that_cannot_be_written_leaves_the_old_one() {
    let folder = Folder::new();
    folder.write("page.html", crate::CONTEXT);
    folder.write("out.png", "old");
    let run = folder.run_with_no_room("page page.html --capture out.png");
    run.assert(2, &["out.png"]);
    assert_eq!(fs::read(folder.path("out.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}
