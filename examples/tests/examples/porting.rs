//! Compiles each row of the guides' tables, which `build.rs` extracts, with the names that
//! they use in scope. Nothing here runs.

#![allow(unused, redundant_semicolons, clippy::all)]

use std::collections::HashSet;

use webgl_native::{helpers::*, prelude::*};

struct Page {
    keys: HashSet<u32>,
    x: f32,
    model: String,
    mesh: Vec<u8>,
    lit: bool,
    index: usize,
    wrap: GLenum,
    color: [f32; 3],
}

fn any<T>() -> T {
    unreachable!()
}

impl Page {
    fn draw(&mut self, now: f64) {}
    fn tick(&mut self) {}
    fn turn(&mut self, degrees: f32) {}
    fn loaded(&mut self, image: Image) {}
    fn failed(&mut self, error: Error) {}

    fn tables(window: Window<Self>, canvas: Canvas, gl: WebGl2RenderingContext) -> Result {
        let (texture, shader, location): (WebGlTexture, WebGlShader, WebGlUniformLocation) = any();
        let (program, image, id, mut pixel): (WebGlProgram, Image, CallbackId, [u8; 4]) = any();
        let [target, usage, format, kind, x, y]: [u32; _] = any();
        let [aspect, near, far, angle]: [f32; _] = any();
        let [eye, center, up, axis]: [Vec3; _] = any();
        let [mut m, a, b]: [Mat4; _] = any();
        let (vs, fs, info, buffers): (&str, &str, ProgramInfo, BufferInfo) = any();
        let (mut uniforms, arrays, mut fbi): (Uniforms, Arrays, FramebufferInfo) = any();
        let (ctx, glow, mut data): (CanvasRenderingContext2d, CanvasGradient, ImageData) = any();
        let (slider, label): (Control<Self>, Label) = any();
        include!(concat!(env!("OUT_DIR"), "/tables.rs"));
        Ok(())
    }
}
