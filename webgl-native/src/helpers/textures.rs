//! A texture that is ready to sample, in one call.

use webgl_api::{
    ArrayBufferView, ArrayData, Bitmap, GLenum, TexImageSource, WebGl2RenderingContext,
    WebGlRenderingContext, WebGlTexture, gl,
};

use super::arrays::gl_type;
use super::texture_formats::{format_and_type, has_mipmaps, is_filterable, pixel_size};
use crate::Result;

/// How a texture is stored and sampled. A field that is 0 is not given. End a literal with
/// `..Default::default()`.
///
/// A texture gets mipmaps if it can have them. If not, it is clamped, and its filters are `LINEAR`,
/// or `NEAREST` where that is all it can have. The filters and wraps given here come after that.
#[derive(Clone, Debug)]
pub struct TextureOptions {
    /// By default `TEXTURE_2D`.
    pub target: GLenum,
    /// With data, a side that is not given is worked out: a square if it can be, or else one row.
    pub width: u32,
    /// As `width`.
    pub height: u32,
    /// The layers of a 3D texture or an array.
    pub depth: u32,
    /// By default `format`, or else `RGBA`.
    #[doc(alias = "internalFormat")]
    pub internal_format: GLenum,
    /// By default what suits `internal_format`.
    pub format: GLenum,
    /// By default what suits the data, or else `internal_format`.
    #[doc(alias = "type")]
    pub ty: GLenum,
    /// Both filters.
    #[doc(alias = "minMag")]
    pub min_mag: GLenum,
    /// The minification filter.
    pub min: GLenum,
    /// The magnification filter.
    pub mag: GLenum,
    /// The wrap mode in every direction.
    pub wrap: GLenum,
    /// The wrap mode across.
    pub wrap_s: GLenum,
    /// The wrap mode up.
    pub wrap_t: GLenum,
    /// Turns on `UNPACK_FLIP_Y_WEBGL` for this upload.
    #[doc(alias = "flipY")]
    pub flip_y: bool,
    /// Turns on `UNPACK_PREMULTIPLY_ALPHA_WEBGL` for this upload.
    pub premultiply_alpha: bool,
    /// Whether to make mipmaps, or else choose filters and wraps, which is the default.
    pub auto: bool,
    /// For a framebuffer, a texture to attach in the place of a new one.
    pub attachment: WebGlTexture,
}

impl Default for TextureOptions {
    fn default() -> Self {
        Self {
            target: gl::TEXTURE_2D,
            width: 0,
            height: 0,
            depth: 0,
            internal_format: 0,
            format: 0,
            ty: 0,
            min_mag: 0,
            min: 0,
            mag: 0,
            wrap: 0,
            wrap_s: 0,
            wrap_t: 0,
            flip_y: false,
            premultiply_alpha: false,
            auto: true,
            attachment: WebGlTexture::default(),
        }
    }
}

/// The first that is not 0.
pub(super) fn first_given<const N: usize>(choices: [u32; N]) -> u32 {
    choices.into_iter().find(|&it| it != 0).unwrap_or(0)
}

impl TextureOptions {
    /// The `internalformat`, `format` and `type` of an upload.
    pub(super) fn formats(&self, data: Option<ArrayBufferView<'_>>) -> [GLenum; 3] {
        let internal_format = first_given([self.internal_format, self.format, gl::RGBA]);
        let (format, usual) = format_and_type(internal_format);
        let of_data = match data.and_then(|it| gl_type(it.element_type())) {
            Some(gl::UNSIGNED_SHORT) if usual == gl::HALF_FLOAT => usual,
            Some(gl::UNSIGNED_INT) if usual == gl::UNSIGNED_INT_2_10_10_10_REV => usual,
            other => other.unwrap_or(usual),
        };
        let format = first_given([self.format, format]);
        [internal_format, format, first_given([self.ty, of_data])]
    }

    /// The context, if the texture has layers.
    fn layered(&self, gl: &WebGlRenderingContext) -> Result<Option<WebGl2RenderingContext>> {
        match self.target {
            gl::TEXTURE_2D | gl::TEXTURE_CUBE_MAP => Ok(None),
            gl::TEXTURE_3D | gl::TEXTURE_2D_ARRAY => {
                let gl = gl.as_webgl2();
                Ok(Some(gl.ok_or("a texture with layers needs WebGL 2")?))
            }
            other => Err(format!("{} is no target for a texture", gl::Named(other)).into()),
        }
    }

    /// The targets of its 2D images.
    fn faces(&self) -> std::ops::RangeInclusive<GLenum> {
        match self.target {
            gl::TEXTURE_CUBE_MAP => {
                gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z
            }
            target => target..=target,
        }
    }

    /// The sides of a face that has so many pixels.
    fn size_for(&self, pixels: usize, has_layers: bool) -> Option<[u32; 3]> {
        let pixels = u32::try_from(pixels).ok()?;
        let depth = if has_layers { self.depth } else { 1 };
        let mut sides = [self.width, self.height, depth];
        let mut given = sides.iter().filter(|&&it| it != 0);
        let missing = 3 - given.clone().count() as u32;
        let known = given.try_fold(1_u32, |all, &it| all.checked_mul(it))?;
        if missing == 0 {
            return (known <= pixels).then_some(sides);
        }
        let rest = (pixels > 0 && pixels.is_multiple_of(known)).then_some(pixels / known)?;
        let root = f64::from(rest).powf(1.0 / f64::from(missing)).round() as u32;
        let mut guesses = match root.checked_pow(missing) == Some(rest) {
            true => [root; 3].into_iter(),
            false if missing == 2 => [rest, 1, 1].into_iter(),
            false => return None,
        };
        for side in sides.iter_mut().filter(|it| **it == 0) {
            *side = guesses.next()?;
        }
        Some(sides)
    }
}

/// Makes a texture from a typed array with no padding, or with `None` an empty one, and leaves it
/// bound. A cube map's data is its six faces, one after another.
///
/// # Errors
/// The size is not given and cannot be worked out, or the data does not fill it.
#[doc(alias("createTexture", "createTextures"))]
#[track_caller]
pub fn create_texture(
    gl: &WebGlRenderingContext,
    data: impl ArrayData,
    options: TextureOptions,
) -> Result<WebGlTexture> {
    from_data(gl, data.view(), &options)
}

#[track_caller]
fn from_data(
    gl: &WebGlRenderingContext,
    data: Option<ArrayBufferView<'_>>,
    options: &TextureOptions,
) -> Result<WebGlTexture> {
    let layered = options.layered(gl)?;
    let [internal_format, format, ty] = options.formats(data);
    let (pixel, faces) = (pixel_size(format, ty), options.faces().count());
    let length = data.map_or(0, |it| it.bytes().len());
    let size = match data {
        None if options.width == 0 || options.height == 0 => {
            return Err("a texture with no data needs a width and a height".into());
        }
        None => Some([options.width, options.height, options.depth.max(1)]),
        Some(_) if !length.is_multiple_of(pixel * faces) => None,
        Some(_) => options.size_for(length / pixel / faces, layered.is_some()),
    };
    let [width, height, depth] = size.ok_or_else(|| {
        let sides = [options.width, options.height, options.depth].map(|side| match side {
            0 => "?".to_owned(),
            side => side.to_string(),
        });
        let sides = sides[..2 + usize::from(layered.is_some())].join("x");
        let (target, format, ty) = (gl::Named(options.target), gl::Named(format), gl::Named(ty));
        format!(
            "{length} bytes do not make a {sides} {target} of {format} and {ty}, whose pixels \
             have {pixel} bytes each"
        )
    })?;

    let upload = Upload::begin(gl, options);
    for (index, face) in options.faces().enumerate() {
        let part = index * length / faces..(index + 1) * length / faces;
        let data = data.map(|it| ArrayBufferView::new(it.element_type(), &it.bytes()[part]));
        let internal = internal_format;
        match &layered {
            Some(gl) => {
                gl.tex_image_3d(face, 0, internal, width, height, depth, 0, format, ty, data)
            }
            None => gl.tex_image_2d(face, 0, internal, width, height, 0, format, ty, data),
        }
    }
    Ok(upload.finish(gl, options, [width, height], ty))
}

/// Makes a 2D texture from an image or a canvas, and leaves it bound.
///
/// # Errors
/// The picture is empty, or the target is not `TEXTURE_2D`.
#[doc(alias("createTexture", "createTextures"))]
#[track_caller]
pub fn create_texture_with_image(
    gl: &WebGlRenderingContext,
    image: &impl TexImageSource,
    options: TextureOptions,
) -> Result<WebGlTexture> {
    create_texture_with_images(gl, std::slice::from_ref(image), options)
}

/// Makes a cube map from its faces, in the order +X, -X, +Y, -Y, +Z, -Z, or a 3D texture or an
/// array from its layers, and leaves it bound.
///
/// # Errors
/// The number of pictures does not suit the target, or they are empty or differ in size.
#[doc(alias = "createTexture")]
#[track_caller]
pub fn create_texture_with_images(
    gl: &WebGlRenderingContext,
    images: &[impl TexImageSource],
    options: TextureOptions,
) -> Result<WebGlTexture> {
    let converts = gl.get_parameter(gl::UNPACK_COLORSPACE_CONVERSION_WEBGL) != gl::NONE;
    let bitmaps: Option<Vec<_>> = images.iter().map(|it| it.bitmap(converts)).collect();
    from_bitmaps(gl, &bitmaps.ok_or("there is not enough memory")?, &options)
}

#[track_caller]
fn from_bitmaps(
    gl: &WebGlRenderingContext,
    bitmaps: &[Bitmap<'_>],
    options: &TextureOptions,
) -> Result<WebGlTexture> {
    let layered = options.layered(gl)?;
    let (count, faces) = (bitmaps.len(), options.faces().count());
    if layered.is_none() && count != faces {
        let target = gl::Named(options.target);
        return Err(format!("the pictures for a {target} must number {faces}, not {count}").into());
    }
    let mut sizes = bitmaps.iter().map(|it| [it.width(), it.height()]);
    let size = sizes.next().filter(|size| !size.contains(&0));
    let size @ [width, height] = size.ok_or("the picture is empty; has it loaded?")?;
    if let Some([other_width, other_height]) = sizes.find(|&it| it != size) {
        let sizes = format!("{width}x{height} and {other_width}x{other_height}");
        return Err(format!("a texture's pictures must be of one size, but are {sizes}").into());
    }

    let [internal, format, ty] = options.formats(None);
    let (upload, target) = (Upload::begin(gl, options), options.target);
    if let Some(gl) = &layered {
        gl.tex_image_3d(
            target, 0, internal, width, height, count, 0, format, ty, None,
        );
        for (z, it) in bitmaps.iter().enumerate() {
            gl.tex_sub_image_3d_with_image(target, 0, 0, 0, z, width, height, 1, format, ty, it);
        }
    } else {
        for (face, bitmap) in options.faces().zip(bitmaps) {
            gl.tex_image_2d_with_image(face, 0, internal, format, ty, bitmap);
        }
    }
    Ok(upload.finish(gl, options, size, ty))
}

/// A new texture that is bound, and the pixel store settings to put back once it is filled.
struct Upload {
    texture: WebGlTexture,
    settings: Vec<(GLenum, i64)>,
}

impl Upload {
    #[track_caller]
    fn begin(gl: &WebGlRenderingContext, options: &TextureOptions) -> Self {
        let (texture, mut settings) = (gl.create_texture(), Vec::new());
        gl.bind_texture(options.target, &texture);
        for (setting, is_wanted) in [
            (gl::UNPACK_ALIGNMENT, true),
            (gl::UNPACK_FLIP_Y_WEBGL, options.flip_y),
            (
                gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL,
                options.premultiply_alpha,
            ),
        ] {
            if is_wanted {
                let before = gl.get_parameter(setting);
                settings.push((setting, before.as_i64().unwrap_or(before.is_true().into())));
                gl.pixel_storei(setting, 1);
            }
        }
        Self { texture, settings }
    }

    #[track_caller]
    fn finish(
        self,
        gl: &WebGlRenderingContext,
        options: &TextureOptions,
        size: [u32; 2],
        ty: GLenum,
    ) -> WebGlTexture {
        for (setting, before) in self.settings {
            gl.pixel_storei(setting, before);
        }
        let (target, [internal_format, ..]) = (options.target, options.formats(None));
        let min = first_given([options.min, options.min_mag]);
        let can_have_mipmaps = match gl.as_webgl2() {
            Some(_) => has_mipmaps(internal_format),
            None => size.iter().all(|it| it.is_power_of_two()) && is_filterable(internal_format),
        };
        let (mut filter, mut wrap) = (0, 0);
        if options.auto && !can_have_mipmaps {
            wrap = gl::CLAMP_TO_EDGE;
            filter = match is_filterable(internal_format) {
                true => gl::LINEAR,
                false => gl::NEAREST,
            };
        } else if options.auto {
            // Mipmaps of floats take extensions, which a texture that never reads them can do without.
            let is_float = matches!(ty, gl::FLOAT | gl::HALF_FLOAT_OES);
            if !(is_float && matches!(min, gl::NEAREST | gl::LINEAR)) {
                gl.generate_mipmap(target);
            }
        }
        if target == gl::TEXTURE_CUBE_MAP {
            wrap = gl::CLAMP_TO_EDGE;
        }
        let wrap_r = if target == gl::TEXTURE_3D {
            options.wrap
        } else {
            0
        };
        for (parameter, choices) in [
            (gl::TEXTURE_MIN_FILTER, [min, 0, filter]),
            (
                gl::TEXTURE_MAG_FILTER,
                [options.mag, options.min_mag, filter],
            ),
            (gl::TEXTURE_WRAP_S, [options.wrap_s, options.wrap, wrap]),
            (gl::TEXTURE_WRAP_T, [options.wrap_t, options.wrap, wrap]),
            (gl::TEXTURE_WRAP_R, [wrap_r, 0, 0]),
        ] {
            if let value @ 1.. = first_given(choices) {
                gl.tex_parameteri(target, parameter, value);
            }
        }
        self.texture
    }
}
