//! Draws an [`Overlay`], and leaves the user's state as it was.

use std::mem::offset_of;
use std::{cell::Cell, rc::Rc};

use webgl_api::{
    driver::{
        AttributeFormat, Buffers, ClearValues, Drawing, DrawingBuffer, FramebufferTarget,
        Framebuffers, Layout, Name, Packing, Pixels, PixelsMut, Raster, ResourceKind,
        StorageFormat, TextureImage, TextureParameter, TextureTarget, Textures,
    },
    gl,
    glsl::VariableType,
};

use super::gl_driver::GlDriver;
use super::overlay::{Overlay, OverlayBatch, OverlayProgram, OverlayTexture, OverlayVertex};
use super::own_draws::describe;

const VERTEX_SHADER: &str = "
attribute vec2 position, inPlace;
attribute vec4 inColor;
varying vec2 place;
varying vec4 color;
void main() {
    place = inPlace;
    color = inColor;
    gl_Position = vec4(position, 0.0, 1.0);
}";

// It clips by itself, since a scissor box sets off a workaround that is for the drawing buffer.
const FRAGMENT_SHADER: &str = "
uniform sampler2D picture;
uniform vec4 clip;
varying vec2 place;
varying vec4 color;
void main() {
    vec2 inside = step(clip.xy, gl_FragCoord.xy) * step(gl_FragCoord.xy, clip.xy + clip.zw);
    gl_FragColor = texture2D(picture, place) * color * (inside.x * inside.y);
}";

/// Each attribute's size, type and offset.
const ATTRIBUTES: [(u8, u32, usize); 3] = [
    (2, gl::FLOAT, offset_of!(OverlayVertex, position)),
    (2, gl::FLOAT, offset_of!(OverlayVertex, place)),
    (4, gl::UNSIGNED_BYTE, offset_of!(OverlayVertex, color)),
];

/// The most corners in one draw, which is a whole number of triangles in far fewer than 2³¹ bytes.
const MOST_CORNERS: usize = 3 << 16;

type Outcome<T = ()> = Result<T, String>;

impl GlDriver {
    /// Draws into the bound framebuffer, which has this size. It goes on after a failure.
    pub(super) fn paint_overlay(&self, overlay: &Overlay, size: (u32, u32)) -> Outcome {
        self.overlay
            .textures
            .borrow_mut()
            .retain(|(texture, name)| {
                let is_used = (overlay.batches.iter()).any(|it| Rc::ptr_eq(&it.texture, texture));
                if !is_used {
                    self.delete(ResourceKind::Texture, *name);
                }
                is_used
            });
        if overlay.batches.is_empty() {
            return Ok(());
        }
        let program = self.overlay.program.get_or_init(|| self.overlay_program());
        let program = program.as_ref()?;
        let mut raster = Raster::new(size);
        raster.switches = (raster.switches.with(gl::DITHER, false)).with(gl::BLEND, true);
        let (source, destination) = (gl::ONE, gl::ONE_MINUS_SRC_ALPHA);
        raster.blend.factors = [source, destination, source, destination];
        let mut outcome = Ok(());
        let paint = || {
            let outcomes = (overlay.batches.iter()).map(|it| self.paint_batch(program, it));
            outcome = outcomes.fold(Ok(()), Result::and);
        };
        self.with_raster(|_| raster, || self.borrowing_bindings(paint));
        outcome
    }

    fn overlay_program(&self) -> Outcome<OverlayProgram> {
        let attributes = ["position", "inPlace", "inColor"];
        let (name, [clip]) =
            self.own_program([VERTEX_SHADER, FRAGMENT_SHADER], &attributes, ["clip"])?;
        let corners = self.create(ResourceKind::Buffer).map_err(describe)?;
        Ok(OverlayProgram {
            name,
            corners,
            most_bytes: Cell::new(0),
            clip,
        })
    }

    fn paint_batch(&self, program: &OverlayProgram, batch: &OverlayBatch) -> Outcome {
        let texture = self.overlay_texture(&batch.texture)?;
        self.bind_texture(0, TextureTarget::Texture2d, texture);
        let clip = batch.clip;
        let (corner, size) = ([clip.x, clip.y], [clip.width, clip.height]);
        let clip = [corner.map(|it| it as f32), size.map(|it| it as f32)];
        let words = bytemuck::cast_slice(&clip);
        self.set_uniform(program.name, program.clip, VariableType::Vec4, words);
        for corners in batch.corners.chunks(MOST_CORNERS) {
            // *Fetchable*: the draw reads what has just been stored. If that failed, it is skipped,
            // or else the context is robust.
            let bytes = bytemuck::cast_slice(corners);
            let store = |gl: &Self| {
                gl.buffer_data(program.corners, gl::ARRAY_BUFFER, bytes, gl::STREAM_DRAW)
            };
            let most = program.most_bytes.get();
            match self.is_robust && bytes.len() <= most {
                true => self.defining(store),
                false => store(self).map_err(describe)?,
            }
            program.most_bytes.set(most.max(bytes.len()));
            for (index, (size, ty, offset)) in (0..).zip(ATTRIBUTES) {
                let format = AttributeFormat {
                    size,
                    ty,
                    normalized: ty != gl::FLOAT,
                    stride: size_of::<OverlayVertex>() as _,
                    integer: false,
                };
                self.set_attribute_array(index, program.corners, format, offset as u32, 0);
            }
            self.enable_attribute_arrays((1 << ATTRIBUTES.len()) - 1);
            self.draw_arrays(gl::TRIANGLES, 0, corners.len() as u32, 1);
        }
        Ok(())
    }

    fn overlay_texture(&self, texture: &Rc<OverlayTexture>) -> Outcome<Name> {
        let mut textures = self.overlay.textures.borrow_mut();
        if let Some((_, name)) = textures.iter().find(|it| Rc::ptr_eq(&it.0, texture)) {
            return Ok(*name);
        }
        let layout = self.checked_layout(texture.size)?;
        let pixels = Pixels::new(layout, &texture.rgba).map_err(|error| error.to_string())?;
        let name = self.create(ResourceKind::Texture).map_err(describe)?;
        let image = TextureImage {
            texture: name,
            face: gl::TEXTURE_2D,
            level: 0,
            layer: 0,
        };
        if let Err(failure) = self.tex_image(image, StorageFormat::RGBA8, pixels) {
            self.delete(ResourceKind::Texture, name);
            return Err(describe(failure));
        }
        for (parameter, value) in [
            (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
            (gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE),
            (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE),
        ] {
            let mode = TextureParameter::Mode(parameter, value);
            self.tex_parameter(name, TextureTarget::Texture2d, mode);
        }
        textures.push((texture.clone(), name));
        Ok(name)
    }

    /// The layout of a picture whose size is *Legal*.
    fn checked_layout(&self, (width, height): (u32, u32)) -> Outcome<Layout> {
        let most = self.capabilities.limits.max_texture_size;
        if width.min(height) == 0 || width.max(height) > most {
            return Err(format!(
                "a picture is {width}x{height}, but each side must be from 1 to {most}"
            ));
        }
        Ok(Layout::tight(Packing::RGBA_BYTES, (width, height)))
    }

    /// What a white window of this size would show, top row first. It takes over the drawing
    /// buffer, so it is for a driver that no canvas has.
    pub(super) fn overlay_picture(&self, overlay: &Overlay, size: (u32, u32)) -> Outcome<Vec<u8>> {
        let layout = self.checked_layout(size)?;
        let mut rgba = layout.zeroed().map_err(describe)?;
        (self.allocate_drawing_buffer(StorageFormat::RGBA8, size, 0)).map_err(describe)?;
        self.bind_framebuffer(FramebufferTarget::DrawingBuffer);
        self.restore_framebuffer();
        let white = ClearValues {
            color: [1.0; 4],
            ..ClearValues::default()
        };
        self.clear(gl::COLOR_BUFFER_BIT, &white);
        self.paint_overlay(overlay, size)?;
        let pixels = PixelsMut::new(layout, &mut rgba).map_err(|error| error.to_string())?;
        self.read_pixels((0, 0), pixels);
        self.collect_errors().map_err(describe)?;
        let rows = rgba.rchunks(size.0 as usize * 4);
        Ok(rows.collect::<Vec<_>>().concat())
    }
}
