//! What a page drops is freed.

use std::process::Stdio;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::Folder;

const SET_UP: &str = "
    const gl = document.querySelector('canvas').getContext('webgl');
    const canvas = () => Object.assign(document.createElement('canvas'), { width: 1024, height: 1024 });
    const bytes = new Uint8Array(4 << 20).fill(1);
    const inCycle = (object) => (object.self = object);
    const texture = () => {
        const made = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, made);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1024, 1024, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        return made;
    };
    const framebuffer = () => {
        const made = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, made);
        return made;
    };
    const buffer = () => {
        const made = gl.createBuffer();
        gl.bindBuffer(gl.ARRAY_BUFFER, made);
        gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
        return made;
    };
    const paint = (target) => target.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(bytes.buffer, 0, 4096), 1), 0, 0);";

/// The most memory, in MB, of a run that calls `script` in each frame.
#[expect(clippy::zombie_processes, reason = "`wait4` reaps it")]
fn peak(folder: &Folder, script: &str, frames: u32) -> i64 {
    let page = format!(
        "<canvas></canvas><script>{SET_UP}
        requestAnimationFrame(async function draw(time) {{ {script}; requestAnimationFrame(draw) }})</script>"
    );
    folder.write("page.html", page);
    let mut command = folder.command(&format!("page page.html --frame {frames}"));
    if script.contains("webgl2") {
        command.env_remove("MESA_GLES_VERSION_OVERRIDE");
    }
    let child = command.stdin(Stdio::null()).spawn().unwrap();
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers are to locals that outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert!(libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage) > 0);
        usage
    };
    assert_eq!(status, 0);
    usage.ru_maxrss / 1024
}

/// 1024 × 1024, in the form that is quickest to decode.
fn blank_png() -> Vec<u8> {
    let mut file = Vec::new();
    PngEncoder::new_with_quality(
        &mut file,
        CompressionType::Uncompressed,
        FilterType::NoFilter,
    )
    .write_image(&vec![0; 4 << 20], 1024, 1024, ExtendedColorType::Rgba8)
    .unwrap();
    file
}

/// `script` drops about 4 MB, so keeping them would add 240 MB.
#[track_caller]
fn assert_flat(script: &str) {
    assert_flat_in(&Folder::new(), script);
}

#[track_caller]
fn assert_flat_in(folder: &Folder, script: &str) {
    let (early, late) = (peak(folder, script, 20), peak(folder, script, 80));
    assert!(late < early + 60, "from {early} MB to {late} MB");
}

#[test]
fn textures() {
    assert_flat("texture()");
    assert_flat("inCycle(texture())");
}

#[test]
fn textures_with_layers() {
    assert_flat(
        "const gl = (window.kept ??= document.createElement('canvas').getContext('webgl2'));
        gl.bindTexture(gl.TEXTURE_3D, inCycle(gl.createTexture()));
        gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, 128, 128, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes)",
    );
}

#[test]
fn attachments_that_know_their_framebuffers() {
    assert_flat(
        "const made = Object.assign(texture(), { framebuffer: framebuffer() });
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, made, 0)",
    );
    assert_flat(
        "const made = Object.assign(gl.createRenderbuffer(), { framebuffer: framebuffer() });
        gl.bindRenderbuffer(gl.RENDERBUFFER, made);
        gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGB565, 2048, 1024);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, made);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.finish()",
    );
}

#[test]
fn buffers_in_vertex_arrays() {
    assert_flat(
        "const arrays = gl.getExtension('OES_vertex_array_object');
        arrays.bindVertexArrayOES(buffer().array = arrays.createVertexArrayOES());
        gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0)",
    );
}

#[test]
fn programs_and_their_shaders() {
    assert_flat(
        "const program = gl.createProgram(), shader = gl.createShader(gl.VERTEX_SHADER);
        gl.shaderSource(shader, window.source ??= ' '.repeat(4 << 20));
        gl.attachShader(shader.program = program, shader)",
    );
}

#[test]
fn canvases() {
    assert_flat("paint(canvas())");
    assert_flat("paint(Object.assign(canvas(), { id: 'canvas' + time }))");
}

#[test]
fn contexts() {
    assert_flat(
        "const target = Object.assign(canvas(), { id: 'again', height: 512 });
        const other = target.getContext('webgl', { antialias: false });
        other.getExtension('WEBGL_lose_context').texture = other.createTexture();
        other.clear(other.COLOR_BUFFER_BIT)",
    );
}

#[test]
fn images() {
    let folder = Folder::new();
    folder.write("big.png", blank_png());
    assert_flat_in(
        &folder,
        "const image = Object.assign(new Image(), { id: 'picture', src: 'big.png' });
        image.onload = () => image",
    );
}

#[test]
fn blobs_and_cancelled_timers() {
    assert_flat(
        "const blob = inCycle(new Blob([bytes]));
        URL.revokeObjectURL(URL.createObjectURL(blob));
        clearTimeout(setTimeout(() => blob, 1e9))",
    );
}
