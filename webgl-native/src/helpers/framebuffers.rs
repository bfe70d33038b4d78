//! A framebuffer with its attachments, in one call.

use webgl_api::extensions::WebglDrawBuffers;
use webgl_api::{
    GLenum, Int, WebGlFramebuffer, WebGlRenderbuffer, WebGlRenderingContext, WebGlTexture, gl,
};

use super::textures::{TextureOptions, create_texture, first_given};
use crate::Result;

/// A framebuffer, and what it draws to.
#[derive(Clone, Debug, Default)]
pub struct FramebufferInfo {
    /// The framebuffer.
    pub framebuffer: WebGlFramebuffer,
    /// The texture of each attachment, which is null where that is a renderbuffer.
    pub attachments: Vec<WebGlTexture>,
    /// The width of each attachment.
    pub width: u32,
    /// The height of each attachment.
    pub height: u32,
    storage: Vec<(TextureOptions, WebGlRenderbuffer)>,
}

/// Makes a framebuffer of the drawing buffer's size, with an RGBA texture and a depth and stencil
/// buffer, and leaves it bound.
///
/// # Errors
/// The context is lost.
#[doc(alias = "createFramebufferInfo")]
#[track_caller]
pub fn create_framebuffer_info(gl: &WebGlRenderingContext) -> Result<FramebufferInfo> {
    let attachments = [gl::RGBA, gl::DEPTH_STENCIL].map(|format| TextureOptions {
        format,
        ..TextureOptions::default()
    });
    create_framebuffer_info_with(gl, &attachments, 0, 0)
}

/// As [`create_framebuffer_info`], with these attachments. A side of 0 is the drawing buffer's.
///
/// A `format` of `DEPTH_STENCIL`, `DEPTH_COMPONENT16`, `STENCIL_INDEX8`, `RGBA4`, `RGB5_A1` or
/// `RGB565` makes a renderbuffer. Any other makes a 2D texture with no mipmaps, which by default
/// is `LINEAR` and clamped. All the colour attachments are drawn to.
///
/// # Errors
/// A side is negative, or WebGL 1 lacks `WEBGL_draw_buffers` for a second colour attachment.
#[doc(alias = "createFramebufferInfo")]
#[track_caller]
pub fn create_framebuffer_info_with(
    gl: &WebGlRenderingContext,
    attachments: &[TextureOptions],
    width: impl Int,
    height: impl Int,
) -> Result<FramebufferInfo> {
    create(gl, attachments, size(gl, width.to_i64(), height.to_i64())?)
}

fn size(gl: &WebGlRenderingContext, width: i64, height: i64) -> Result<[u32; 2]> {
    let side = |given, default| Some(first_given([u32::try_from(given).ok()?, default]));
    let sides =
        side(width, gl.drawing_buffer_width()).zip(side(height, gl.drawing_buffer_height()));
    Ok(sides
        .ok_or(format!("a framebuffer cannot be {width}x{height}"))?
        .into())
}

#[track_caller]
fn create(
    gl: &WebGlRenderingContext,
    attachments: &[TextureOptions],
    [width, height]: [u32; 2],
) -> Result<FramebufferInfo> {
    let mut colors = Vec::new();
    let mut point_for = |options: &TextureOptions| {
        depth_or_stencil_point(options).unwrap_or_else(|| {
            colors.push(gl::COLOR_ATTACHMENT0 + colors.len() as u32);
            colors[colors.len() - 1]
        })
    };
    let points: Vec<_> = attachments.iter().map(&mut point_for).collect();
    let mut draw_buffers = None;
    if colors.len() > 1 && gl.as_webgl2().is_none() {
        let extension = gl.get_extension::<WebglDrawBuffers>();
        draw_buffers = Some(extension.ok_or("this driver draws to only one colour attachment")?);
    }
    if let Some(other) = attachments.iter().find(|it| it.target != gl::TEXTURE_2D) {
        let target = gl::Named(other.target);
        return Err(format!("an attachment's target must be TEXTURE_2D, not {target}").into());
    }

    let mut info = FramebufferInfo {
        framebuffer: gl.create_framebuffer(),
        width,
        height,
        ..FramebufferInfo::default()
    };
    gl.bind_framebuffer(gl::FRAMEBUFFER, &info.framebuffer);
    for (options, point) in attachments.iter().zip(points) {
        let mut texture = options.attachment.clone();
        let mut renderbuffer = WebGlRenderbuffer::default();
        if texture.is_null() && makes_renderbuffer(options.format) {
            renderbuffer = gl.create_renderbuffer();
            gl.bind_renderbuffer(gl::RENDERBUFFER, &renderbuffer);
            gl.renderbuffer_storage(gl::RENDERBUFFER, options.format, width, height);
            gl.framebuffer_renderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, &renderbuffer);
        } else {
            if texture.is_null() {
                let options = TextureOptions {
                    width,
                    height,
                    auto: false,
                    min_mag: first_given([options.min_mag, gl::LINEAR]),
                    wrap: first_given([options.wrap, gl::CLAMP_TO_EDGE]),
                    ..options.clone()
                };
                texture = create_texture(gl, None, options)?;
            }
            gl.framebuffer_texture_2d(gl::FRAMEBUFFER, point, gl::TEXTURE_2D, &texture, 0);
        }
        info.attachments.push(texture);
        info.storage.push((options.clone(), renderbuffer));
    }
    match (gl.as_webgl2(), draw_buffers) {
        (Some(gl), _) => gl.draw_buffers(&colors),
        (None, Some(extension)) => extension.draw_buffers_webgl(&colors),
        (None, None) => {}
    }
    Ok(info)
}

fn depth_or_stencil_point(options: &TextureOptions) -> Option<GLenum> {
    match options.formats(None) {
        [_, gl::DEPTH_COMPONENT | gl::DEPTH_COMPONENT16, _] => Some(gl::DEPTH_ATTACHMENT),
        [_, gl::DEPTH_STENCIL, _] => Some(gl::DEPTH_STENCIL_ATTACHMENT),
        [_, gl::STENCIL_INDEX8, _] => Some(gl::STENCIL_ATTACHMENT),
        _ => None,
    }
}

fn makes_renderbuffer(format: GLenum) -> bool {
    let is_color = matches!(format, gl::RGBA4 | gl::RGB5_A1 | gl::RGB565);
    is_color
        || matches!(
            format,
            gl::DEPTH_STENCIL | gl::DEPTH_COMPONENT16 | gl::STENCIL_INDEX8
        )
}

/// Gives each attachment the drawing buffer's size, which clears it.
#[doc(alias = "resizeFramebufferInfo")]
#[track_caller]
pub fn resize_framebuffer_info(gl: &WebGlRenderingContext, info: &mut FramebufferInfo) {
    let size = [gl.drawing_buffer_width(), gl.drawing_buffer_height()];
    resize(gl, info, size);
}

/// As [`resize_framebuffer_info`], to this size. A side of 0 is the drawing buffer's.
///
/// # Errors
/// A side is negative.
#[doc(alias = "resizeFramebufferInfo")]
#[track_caller]
pub fn resize_framebuffer_info_with(
    gl: &WebGlRenderingContext,
    info: &mut FramebufferInfo,
    width: impl Int,
    height: impl Int,
) -> Result {
    resize(gl, info, size(gl, width.to_i64(), height.to_i64())?);
    Ok(())
}

#[track_caller]
fn resize(gl: &WebGlRenderingContext, info: &mut FramebufferInfo, [width, height]: [u32; 2]) {
    (info.width, info.height) = (width, height);
    for (texture, (options, renderbuffer)) in info.attachments.iter().zip(&info.storage) {
        if renderbuffer.is_null() {
            let [internal, format, ty] = options.formats(None);
            gl.bind_texture(gl::TEXTURE_2D, texture);
            gl.tex_image_2d(
                gl::TEXTURE_2D,
                0,
                internal,
                width,
                height,
                0,
                format,
                ty,
                None,
            );
        } else {
            gl.bind_renderbuffer(gl::RENDERBUFFER, renderbuffer);
            gl.renderbuffer_storage(gl::RENDERBUFFER, options.format, width, height);
        }
    }
}

/// Binds a framebuffer, or with `None` the canvas, and sets the viewport to all of it.
#[doc(alias = "bindFramebufferInfo")]
#[track_caller]
pub fn bind_framebuffer_info<'a>(
    gl: &WebGlRenderingContext,
    info: impl Into<Option<&'a FramebufferInfo>>,
) {
    let info = info.into().filter(|it| !it.framebuffer.is_null());
    gl.bind_framebuffer(gl::FRAMEBUFFER, info.map(|it| &it.framebuffer));
    match info {
        Some(info) => gl.viewport(0, 0, info.width, info.height),
        None => gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height()),
    }
}
