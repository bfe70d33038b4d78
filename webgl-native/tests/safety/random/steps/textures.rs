//! Textures: defining, updating and copying into their images, and how they are sampled.

use std::{cell::Cell, rc::Rc};

use webgl_native::{
    Alpha, ArrayBufferView, Bitmap, ColorSpace, GLenum, TexImageSource, WebGlTexture,
    extensions::ExtensionId, gl,
};

use super::formats::{self, Format};
use crate::random::{
    observer::TEXTURE_NAMES,
    run::{Run, call},
};

#[derive(Clone, Default)]
pub struct Texture {
    pub handle: WebGlTexture,
    pub is_cube: bool,
    /// What level 0 was last defined as, unless that went wrong.
    base: Rc<Cell<(Format, [i64; 2])>>,
}

impl Texture {
    pub fn of(handle: WebGlTexture) -> Self {
        Self {
            handle,
            ..Self::default()
        }
    }

    pub fn target(&self) -> GLenum {
        [gl::TEXTURE_2D, gl::TEXTURE_CUBE_MAP][usize::from(self.is_cube)]
    }

    fn faces(&self) -> Vec<GLenum> {
        match self.is_cube {
            true => (gl::TEXTURE_CUBE_MAP_POSITIVE_X..).take(6).collect(),
            false => vec![gl::TEXTURE_2D],
        }
    }

    pub fn any_face(&self, run: &Run) -> GLenum {
        run.dice.name_of(&self.faces())
    }

    /// A level, mostly the first, and the size that it has in a complete texture.
    fn any_level(&self, run: &Run) -> (i64, [i64; 2]) {
        let level = run.dice.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 4]);
        let size = self.base.get().1.map(|side| (side >> level).max(1));
        (level, size)
    }

    pub fn bind(&self, run: &Run) {
        let gl = &run.gl;
        call!(
            run,
            gl.bind_texture(run.dice.name(self.target()), &self.handle)
        );
    }
}

pub fn any_size(run: &Run) -> [i64; 2] {
    let sides: &[i64] = if run.dice.one_in(3) {
        &[0, 1, 3, 5, 7, 12, 13]
    } else {
        &[1, 2, 4, 4, 8, 8, 16]
    };
    [run.dice.pick(sides), run.dice.pick(sides)]
}

fn bind_any(run: &Run) -> Texture {
    let (gl, dice) = (&run.gl, &run.dice);
    if dice.one_in(4) {
        let unit = dice.int_in(0..=3) as u32;
        call!(run, gl.active_texture(gl::TEXTURE0.wrapping_add(unit)));
    }
    let texture = run.objects.textures.pick(dice);
    texture.bind(run);
    texture
}

/// Something to upload, which may be a canvas of any size.
pub struct Picture(Box<dyn TexImageSource>);

impl Picture {
    pub fn new(run: &Run, size: [i64; 2]) -> Self {
        let dice = &run.dice;
        let [width, height] = size.map(|side| side as u32);
        let alpha = dice.pick(&[Alpha::Straight, Alpha::Premultiplied]);
        let bytes = dice.bytes(width as usize * height as usize * 4).into_vec();
        Self(match Bitmap::new(width, height, bytes, alpha) {
            _ if dice.one_in(8) => Box::new(run.gl.canvas()),
            Ok(bitmap) if dice.one_in(4) => Box::new(bitmap.ignoring_unpack_settings()),
            Ok(bitmap) => Box::new(bitmap),
            Err(_) => Box::new(run.neighbour.clone()),
        })
    }
}

impl TexImageSource for Picture {
    fn bitmap(&self, convert_color_space: bool) -> Option<Bitmap<'_>> {
        self.0.bitmap(convert_color_space)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.bitmap(false).fmt(f)
    }
}

/// Defines the image at `origin`, or with an origin overwrites part of it.
fn upload(
    run: &Run,
    face: GLenum,
    level: i64,
    origin: Option<[i64; 2]>,
    format: Format,
    size: [i64; 2],
) {
    let (gl, dice) = (&run.gl, &run.dice);
    let (face, level, border) = (dice.name(face), dice.int(level), dice.int(0));
    let origin = origin.map(|origin| origin.map(|offset| dice.int(offset)));
    let [width, height] = size.map(|side| dice.int(side));
    let (internal, name, ty) = (
        dice.name(format.0),
        dice.name(format.0),
        dice.name(format.1),
    );
    let alignment = formats::alignment(run, gl::UNPACK_ALIGNMENT);
    let bytes = dice.bytes(formats::length(format, [width, height], alignment));
    let element_type = dice.element_type(formats::element_type(format));
    let data = dice.nullable(ArrayBufferView::new(element_type, &bytes));
    let is_depth = formats::DEPTH.contains(&format);
    match origin {
        None if format.1 == gl::NONE => {
            call!(
                run,
                gl.compressed_tex_image_2d(face, level, name, width, height, border, data)
            );
        }
        Some([x, y]) if format.1 == gl::NONE => {
            call!(
                run,
                gl.compressed_tex_sub_image_2d(face, level, x, y, width, height, name, data)
            );
        }
        None if !is_depth && dice.one_in(6) => {
            let picture = Picture::new(run, size);
            call!(
                run,
                gl.tex_image_2d_with_image(face, level, internal, name, ty, &picture)
            );
        }
        Some([x, y]) if dice.one_in(4) => {
            let picture = Picture::new(run, size);
            call!(
                run,
                gl.tex_sub_image_2d_with_image(face, level, x, y, name, ty, &picture)
            );
        }
        None => {
            let data = data.filter(|_| if is_depth { dice.errs() } else { dice.flip() });
            call!(
                run,
                gl.tex_image_2d(face, level, internal, width, height, border, name, ty, data)
            );
        }
        Some([x, y]) => {
            call!(
                run,
                gl.tex_sub_image_2d(face, level, x, y, width, height, name, ty, data)
            );
        }
    }
}

/// Defines level 0 of every face of the bound texture, and perhaps every other level too.
fn define(run: &Run, texture: &Texture, format: Format, [width, height]: [i64; 2]) {
    let size = [width, if texture.is_cube { width } else { height }];
    let can_have_levels = size.iter().all(|side| side.count_ones() == 1);
    let levels = match can_have_levels && run.dice.one_in(5) {
        true => size[0].max(size[1]).ilog2() + 1,
        false => 1,
    };
    for face in texture.faces() {
        upload(run, face, 0, None, format, size);
        for level in 1..levels {
            let size = size.map(|side| (side >> level).max(1));
            upload(run, face, level.into(), None, format, size);
        }
    }
    texture.base.set((format, size));
}

pub fn create_as(run: &Run, format: Format, size: [i64; 2], is_cube: bool) -> Texture {
    let (gl, dice) = (&run.gl, &run.dice);
    let texture = Texture {
        is_cube,
        ..Texture::of(call!(run, gl.create_texture()))
    };
    run.objects.textures.add(dice, &texture);
    texture.bind(run);
    define(run, &texture, format, size);
    if !dice.one_in(4) {
        let modes = [
            gl::NEAREST,
            gl::NEAREST,
            gl::CLAMP_TO_EDGE,
            gl::CLAMP_TO_EDGE,
        ];
        for (name, mode) in TEXTURE_NAMES.into_iter().zip(modes) {
            call!(run, gl.tex_parameteri(texture.target(), name, mode));
        }
    }
    texture
}

pub fn create(run: &Run) {
    create_as(run, formats::any(run), any_size(run), run.dice.one_in(5));
}

pub fn redefine(run: &Run) {
    let (texture, dice) = (bind_any(run), &run.dice);
    let (format, size) = texture.base.get();
    let format = if dice.flip() {
        format
    } else {
        formats::any(run)
    };
    if dice.flip() {
        define(
            run,
            &texture,
            format,
            if dice.flip() { size } else { any_size(run) },
        );
    } else {
        let (level, size) = texture.any_level(run);
        upload(run, texture.any_face(run), level, None, format, size);
    }
}

/// The origin and size of all or part of an image.
pub fn any_part(run: &Run, size: [i64; 2], grain: i64) -> ([i64; 2], [i64; 2]) {
    if run.dice.one_in(3) {
        return ([0, 0], size);
    }
    let up_to = |limit: i64| run.dice.between(0..=limit / grain) * grain;
    let origin = size.map(|side| up_to(side / 2));
    (origin, [0, 1].map(|axis| up_to(size[axis] - origin[axis])))
}

pub fn update(run: &Run) {
    let texture = bind_any(run);
    let (format, (level, size)) = (texture.base.get().0, texture.any_level(run));
    let (origin, size) = any_part(run, size, if format.1 == gl::NONE { 4 } else { 1 });
    upload(
        run,
        texture.any_face(run),
        level,
        Some(origin),
        format,
        size,
    );
}

pub fn copy(run: &Run) {
    let (gl, dice, texture) = (&run.gl, &run.dice, bind_any(run));
    let (face, (level, size)) = (texture.any_face(run), texture.any_level(run));
    let (level, x, y) = (dice.int(level), dice.int_in(-2..=4), dice.int_in(-2..=4));
    if dice.flip() {
        let (origin, size) = any_part(run, size, 1);
        let [[left, bottom], [width, height]] =
            [origin, size].map(|pair| pair.map(|n| dice.int(n)));
        call!(
            run,
            gl.copy_tex_sub_image_2d(face, level, left, bottom, x, y, width, height)
        );
        return;
    }
    let format = dice.name(match dice.below(4) {
        0 => formats::any(run).0,
        _ => dice.pick(&[
            gl::RGBA,
            gl::RGB,
            gl::LUMINANCE,
            gl::LUMINANCE_ALPHA,
            gl::ALPHA,
        ]),
    });
    let [width, height] = size.map(|side| dice.int(side));
    call!(
        run,
        gl.copy_tex_image_2d(face, level, format, x, y, width, height, dice.int(0))
    );
    if run.succeeded() && level == 0 && !texture.is_cube {
        texture.base.set(((format, gl::UNSIGNED_BYTE), size));
    }
}

pub fn set_parameter(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let target = dice.name(bind_any(run).target());
    let wraps = [
        (None, gl::CLAMP_TO_EDGE),
        (None, gl::REPEAT),
        (None, gl::MIRRORED_REPEAT),
        (
            Some(ExtensionId::ExtTextureMirrorClampToEdge),
            gl::MIRROR_CLAMP_TO_EDGE_EXT,
        ),
    ];
    let name = dice.name_of(&TEXTURE_NAMES);
    let value = match name {
        gl::TEXTURE_MAX_ANISOTROPY_EXT => {
            call!(
                run,
                gl.tex_parameterf(target, name, 1.0 + dice.float() * 20.0)
            );
            // With a wild coordinate, llvmpipe's anisotropic filter runs for many minutes.
            1
        }
        gl::TEXTURE_WRAP_S | gl::TEXTURE_WRAP_T => run.pick_usable(&wraps),
        gl::TEXTURE_MIN_FILTER if dice.flip() => gl::NEAREST_MIPMAP_NEAREST + dice.below(4) as u32,
        _ => dice.pick(&[gl::NEAREST, gl::LINEAR]),
    };
    call!(
        run,
        gl.tex_parameteri(target, name, dice.int(dice.name(value).into()))
    );
}

pub fn generate_mipmap(run: &Run) {
    let gl = &run.gl;
    call!(
        run,
        gl.generate_mipmap(run.dice.name(bind_any(run).target()))
    );
}

pub fn set_pixel_store(run: &Run) {
    let (gl, dice) = (&run.gl, &run.dice);
    let (name, values): (_, &[u32]) = match dice.below(6) {
        0 => (gl::PACK_ALIGNMENT, &[1, 2, 4, 8]),
        1 => (gl::UNPACK_ALIGNMENT, &[1, 2, 4, 8]),
        2 => (gl::UNPACK_FLIP_Y_WEBGL, &[0, 0, 1]),
        3 => (gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, &[0, 0, 1]),
        4 => (
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL,
            &[gl::NONE, gl::BROWSER_DEFAULT_WEBGL],
        ),
        _ => {
            let space = dice.pick(&[ColorSpace::Srgb, ColorSpace::DisplayP3]);
            return call!(run, gl.set_unpack_color_space(space));
        }
    };
    call!(
        run,
        gl.pixel_storei(dice.name(name), dice.int(dice.pick(values).into()))
    );
}
