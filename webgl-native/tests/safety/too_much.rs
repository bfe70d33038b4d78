//! Asking for more memory than the process may have, as under `ulimit -v`.

use webgl_native::{Alpha, Bitmap, ColorSpace, prelude::*};

use crate::{
    process::{alone, memory},
    scene::{self, ORANGE, TRANSPARENT},
};

const MIB: u64 = 1 << 20;

/// Lets the address space grow by `room` bytes at most while `body` runs.
fn with_room<T>(room: u64, body: impl FnOnce() -> T) -> T {
    let limit = |bytes| {
        let limit = libc::rlimit {
            rlim_cur: bytes,
            rlim_max: libc::RLIM_INFINITY,
        };
        // SAFETY: it only reads `limit`.
        let status = unsafe { libc::setrlimit(libc::RLIMIT_AS, &raw const limit) };
        assert_eq!(status, 0);
    };
    limit(memory("VmSize") + room);
    let result = body();
    limit(libc::RLIM_INFINITY);
    result
}

/// A context whose driver has started its threads and loaded its compiler.
fn warm_context() -> WebGlRenderingContext {
    let gl = scene::context(create_canvas(4, 4));
    scene::assert_works(&gl);
    gl
}

fn limit(gl: &WebGlRenderingContext, name: GLenum) -> u32 {
    gl.get_parameter(name).as_u32().unwrap()
}

#[test]
fn absurd_buffers() {
    alone(|| {
        let gl = &warm_context();
        with_room(128 * MIB, || {
            for target in [gl::ARRAY_BUFFER, gl::ELEMENT_ARRAY_BUFFER] {
                for size in [1 << 30, i32::MAX.into(), 1 << 32, 1 << 40, i64::MAX] {
                    scene::new_corners(gl);
                    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
                    gl.buffer_data_with_size(target, size, gl::STATIC_DRAW);
                    assert_eq!(gl.get_error(), gl::OUT_OF_MEMORY);
                    gl.buffer_sub_data(target, 1 << 20, &[1_u8]);
                    assert_eq!(gl.get_error(), gl::INVALID_VALUE);
                    gl.draw_arrays(gl::POINTS, 1 << 20, 1);
                    assert_eq!(gl.get_error(), gl::INVALID_OPERATION);
                    scene::assert_works(gl);
                }
            }
        });
    });
}

#[test]
fn absurd_textures_and_renderbuffers() {
    alone(|| {
        let gl = &warm_context();
        let texture = |side: u32| scene::define(gl, gl::TEXTURE_2D, 0, side, None);
        let copy =
            |side: u32| gl.copy_tex_image_2d(gl::TEXTURE_2D, 0, gl::RGBA, 0, 0, side, side, 0);
        let face = |side: u32| {
            scene::new_texture(gl, gl::TEXTURE_CUBE_MAP);
            scene::define(gl, gl::TEXTURE_CUBE_MAP_POSITIVE_X, 0, side, None);
        };
        let renderbuffer = |side: u32| {
            gl.bind_renderbuffer(gl::RENDERBUFFER, &gl.create_renderbuffer());
            gl.renderbuffer_storage(gl::RENDERBUFFER, gl::DEPTH_STENCIL, side, side);
        };
        let kinds: [(&dyn Fn(u32), _); 4] = [
            (&texture, gl::MAX_TEXTURE_SIZE),
            (&copy, gl::MAX_TEXTURE_SIZE),
            (&face, gl::MAX_CUBE_MAP_TEXTURE_SIZE),
            (&renderbuffer, gl::MAX_RENDERBUFFER_SIZE),
        ];
        with_room(48 * MIB, || {
            for (allocate, name) in kinds {
                let largest = limit(gl, name);
                for (side, error) in [
                    (largest, gl::OUT_OF_MEMORY),
                    (largest + 1, gl::INVALID_VALUE),
                    (u32::MAX, gl::INVALID_VALUE),
                ] {
                    allocate(side);
                    assert_eq!(gl.get_error(), error, "{side} for {}", gl::Named(name));
                    scene::assert_works(gl);
                }
            }
        });
    });
}

#[test]
fn absurd_layers_immutable_storage_and_samples() {
    alone(|| {
        crate::webgl2::natively(|gl| {
            scene::assert_works(gl);
            let (volume, array, floats) = (gl::TEXTURE_3D, gl::TEXTURE_2D_ARRAY, gl::RGBA32F);
            let names = [
                gl::MAX_3D_TEXTURE_SIZE,
                gl::MAX_TEXTURE_SIZE,
                gl::MAX_ARRAY_TEXTURE_LAYERS,
                gl::MAX_RENDERBUFFER_SIZE,
            ];
            let [cube, side, layers, edge] = names.map(|name| limit(gl, name));
            let blocks = gl::COMPRESSED_RGBA_S3TC_DXT5_EXT;
            let allocations: [&dyn Fn(); 7] = [
                &|| {
                    gl.tex_image_3d(
                        volume,
                        0,
                        floats,
                        cube,
                        cube,
                        cube,
                        0,
                        gl::RGBA,
                        gl::FLOAT,
                        None,
                    )
                },
                &|| {
                    gl.tex_image_3d(
                        array,
                        0,
                        floats,
                        side,
                        side,
                        layers,
                        0,
                        gl::RGBA,
                        gl::FLOAT,
                        None,
                    )
                },
                &|| gl.tex_storage_3d(volume, 3, floats, cube, cube, cube),
                &|| gl.tex_storage_3d(array, 1, gl::R8, 1024, 1024, 256),
                &|| gl.tex_storage_3d(array, 1, blocks, side, side, layers),
                &|| gl.tex_storage_2d(gl::TEXTURE_2D, 3, floats, side, side),
                &|| gl.renderbuffer_storage_multisample(gl::RENDERBUFFER, 4, gl::RGBA8, edge, edge),
            ];
            with_room(48 * MIB, || {
                for (index, allocate) in allocations.into_iter().enumerate() {
                    let _textures =
                        [volume, array, gl::TEXTURE_2D].map(|it| scene::new_texture(gl, it));
                    gl.bind_renderbuffer(gl::RENDERBUFFER, &gl.create_renderbuffer());
                    allocate();
                    assert_eq!(
                        gl.get_error(),
                        gl::OUT_OF_MEMORY,
                        "{index}: {:?}",
                        gl.last_error()
                    );
                    gl.tex_storage_3d(volume, 1, gl::R8, 2, 2, 2);
                    gl.tex_storage_3d(array, 1, gl::R8, 2, 2, 2);
                    scene::assert_works(gl);
                }
            });
        });
    });
}

#[test]
fn absurd_canvases() {
    alone(|| {
        let resized = warm_context();
        for side in [u32::MAX, 40_000] {
            with_room(256 * MIB, || {
                resized.canvas().set_size(side, side);
                assert!((2..side).contains(&resized.drawing_buffer_width()));
                assert_eq!(resized.canvas().width(), side);
                scene::assert_works(&resized);
                resized.canvas().set_size(4, 4);
            });
        }
        // A new context starts threads, whose stacks and heaps take up address space.
        let threads = std::thread::available_parallelism().unwrap().get() as u64;
        with_room((512 + 160 * threads) * MIB, || {
            let gl = scene::context(create_canvas(u32::MAX, u32::MAX));
            assert!((2..40_000).contains(&gl.drawing_buffer_height()));
            gl.viewport(0, 0, 4, 4);
            scene::assert_works(&gl);
        });
    });
}

#[test]
fn a_blank_picture_of_an_absurd_canvas_is_no_larger_than_a_drawing_buffer() {
    let canvas = create_canvas(40_000, 40_000);
    for picture in [canvas.snapshot(), canvas.shown()] {
        assert!((1..=16_384 * 16_384 * 4).contains(&picture.rgba().len()));
    }
}

/// Checks that calls either worked or ran out of memory, and returns whether they worked.
#[track_caller]
fn had_room(gl: &WebGlRenderingContext) -> bool {
    let errors: Vec<_> =
        std::iter::from_fn(|| Some(gl.get_error()).filter(|&error| error != 0)).collect();
    assert!(
        errors
            .first()
            .is_none_or(|&first| first == gl::OUT_OF_MEMORY),
        "{:?}",
        gl.last_error()
    );
    errors.is_empty()
}

/// Runs `work` with more and more room until it has enough, so that memory runs out at each of
/// its allocations in turn. It returns the colour that it finds, which must then be `expected`.
fn squeeze(expected: scene::Color, work: impl Fn(&WebGlRenderingContext) -> scene::Color) {
    let gl = &warm_context();
    let tidy = || {
        gl.canvas().set_size(4, 4);
        scene::assert_works(gl);
    };
    // The driver's compiler aborts if it runs out of memory, so let it finish first.
    assert_eq!(work(gl), expected);
    tidy();
    let mut failures = 0;
    for room in (24..).step_by(24) {
        let found = with_room(room * MIB, || work(gl));
        let worked = had_room(gl);
        tidy();
        if worked {
            assert_eq!(found, expected, "with {room} MiB");
            break;
        }
        failures += 1;
    }
    assert!(failures > 0);
}

/// An RGBA image with this side is 64 MiB, more than `malloc` keeps in reserve.
const SIDE: u32 = 4096;

fn drawn(gl: &WebGlRenderingContext) -> scene::Color {
    scene::draw(gl);
    scene::read(gl, 1)[0]
}

#[test]
fn memory_runs_out_on_the_way_to_mipmaps() {
    alone(|| {
        squeeze(TRANSPARENT, |gl| {
            scene::new_texture(gl, gl::TEXTURE_2D);
            scene::define(gl, gl::TEXTURE_2D, 0, SIDE, None);
            gl.generate_mipmap(gl::TEXTURE_2D);
            gl.tex_parameteri(
                gl::TEXTURE_2D,
                gl::TEXTURE_MIN_FILTER,
                gl::NEAREST_MIPMAP_NEAREST,
            );
            drawn(gl)
        });
    });
}

#[test]
fn memory_runs_out_as_the_driver_joins_levels_for_a_draw() {
    alone(|| {
        squeeze(TRANSPARENT, |gl| {
            scene::new_texture(gl, gl::TEXTURE_2D);
            for level in 0..=SIDE.ilog2() {
                scene::define(gl, gl::TEXTURE_2D, level, SIDE >> level, None);
            }
            gl.tex_parameteri(
                gl::TEXTURE_2D,
                gl::TEXTURE_MIN_FILTER,
                gl::NEAREST_MIPMAP_NEAREST,
            );
            drawn(gl)
        });
    });
}

#[test]
fn memory_runs_out_on_the_way_from_a_picture() {
    alone(|| {
        let picture = Bitmap::new(
            SIDE,
            SIDE,
            vec![255; (SIDE * SIDE * 4) as usize],
            Alpha::Straight,
        )
        .unwrap();
        squeeze([255; 4], |gl| {
            gl.set_unpack_color_space(ColorSpace::DisplayP3);
            scene::new_texture(gl, gl::TEXTURE_2D);
            gl.tex_image_2d_with_image(
                gl::TEXTURE_2D,
                0,
                gl::RGB,
                gl::RGB,
                gl::UNSIGNED_BYTE,
                &picture,
            );
            drawn(gl)
        });
    });
}

#[test]
fn memory_runs_out_on_the_way_through_a_framebuffer() {
    alone(|| {
        squeeze(ORANGE, |gl| {
            let target = scene::new_texture(gl, gl::TEXTURE_2D);
            scene::define(gl, gl::TEXTURE_2D, 0, SIDE, None);
            scene::render_to(gl, &target);
            scene::paint(gl, ORANGE);
            gl.copy_tex_image_2d(gl::TEXTURE_2D, 0, gl::RGB, 0, 0, SIDE, SIDE, 0);
            gl.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, SIDE / 8, SIDE / 8, 0, 0, 4, 4);
            gl.bind_framebuffer(gl::FRAMEBUFFER, None);
            drawn(gl)
        });
    });
}

#[test]
fn memory_runs_out_on_the_way_from_a_canvas() {
    alone(|| {
        let attributes = webgl_native::ContextAttributes {
            antialias: false,
            depth: false,
            ..Default::default()
        };
        let source = create_canvas(SIDE, SIDE)
            .get_context_with(attributes)
            .unwrap();
        source.clear_color(1, 1, 1, 1);
        source.clear(gl::COLOR_BUFFER_BIT);
        squeeze([255; 4], |gl| {
            scene::new_texture(gl, gl::TEXTURE_2D);
            gl.tex_image_2d_with_image(
                gl::TEXTURE_2D,
                0,
                gl::RGBA,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                &source.canvas(),
            );
            drawn(gl)
        });
    });
}
