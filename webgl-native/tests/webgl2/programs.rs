use crate::support::*;

const TWO_BLOCKS: &str =
    "uniform Light { float unused; vec3 tint; }; uniform Fog { vec4 color; } fog;
    out vec4 color; void main() { color = vec4(tint, 0) + fog.color; }";

#[test]
fn a_block_follows_each_change_at_its_binding_however_high() {
    with_webgl2(|t, gl| {
        let program = t.quad300(TWO_BLOCKS);
        let fog = gl.get_uniform_block_index(&program, "Fog");
        let count = gl.get_parameter(gl::MAX_UNIFORM_BUFFER_BINDINGS);
        let buffer = |floats: &[f32]| t.buffer(gl::UNIFORM_BUFFER, bytemuck::cast_slice(floats));
        gl.bind_buffer_base(gl::UNIFORM_BUFFER, 0, &buffer(&[0.0; 8]));
        for binding in 1..count.as_u32().unwrap() {
            gl.uniform_block_binding(&program, fog, binding);
            for color in [GREEN, RED] {
                let floats = color.map(|it| f32::from(it) / 255.0);
                gl.bind_buffer_base(gl::UNIFORM_BUFFER, binding, &buffer(&floats));
                assert_eq!(t.drawn(), color);
            }
            gl.bind_buffer_base(gl::UNIFORM_BUFFER, binding, &buffer(&[0.0; 3]));
            t.draw_quad();
            t.raised(gl::INVALID_OPERATION);
        }
    });
}

#[test]
fn each_block_reads_the_range_at_its_binding() {
    with_webgl2(|t, gl| {
        let program = t.quad300(TWO_BLOCKS);
        let [light, fog] = ["Light", "Fog"].map(|name| gl.get_uniform_block_index(&program, name));
        let size =
            gl.get_active_uniform_block_parameter(&program, light, gl::UNIFORM_BLOCK_DATA_SIZE);
        assert_eq!(size, 32);
        let indices = gl
            .get_uniform_indices(&program, &["tint", "Fog.color"])
            .unwrap();
        let offsets = gl.get_active_uniforms(&program, &indices, gl::UNIFORM_OFFSET);
        assert_eq!(offsets.as_int_list(), Some(&[16, 0][..]));

        let step = gl
            .get_parameter(gl::UNIFORM_BUFFER_OFFSET_ALIGNMENT)
            .as_u32()
            .unwrap()
            * 8;
        let (target, buffer) = (
            gl::UNIFORM_BUFFER,
            t.buffer(gl::UNIFORM_BUFFER, &vec![0; step as usize + 16]),
        );
        gl.buffer_sub_data(target, 16, &[0.0, 1.0, 0.0]);
        gl.buffer_sub_data(target, step, &[0.0, 0.0, 0.0, 1.0]);
        gl.bind_buffer_base(target, 0, &buffer);
        gl.bind_buffer_range(target, 7, &buffer, step, 16);
        gl.uniform_block_binding(&program, fog, 7);
        assert_eq!(t.drawn(), GREEN);
        gl.buffer_sub_data(target, 16, &[1.0, 0.0, 0.0]);
        assert_eq!(t.drawn(), RED);

        // The range now reaches past the end of its buffer.
        gl.buffer_data_with_size(target, step + 12, gl::STATIC_DRAW);
        t.draw_quad();
        t.explained(
            gl::INVALID_OPERATION,
            &["`Fog` is 16 bytes", "binding 7 has only 12"],
        );
        gl.delete_buffer(&buffer);
        t.draw_quad();
        t.explained(
            gl::INVALID_OPERATION,
            &["has no buffer", "bind_buffer_base(UNIFORM_BUFFER, 0"],
        );
    });
}

#[test]
fn matrices_of_any_shape_can_be_given_row_by_row() {
    with_webgl2(|t, gl| {
        let program = t.quad300(
            "uniform mat3x2 wide; uniform uint flags; out vec4 color;
            void main() { color = vec4(wide[0].y, wide[2].x, flags != 0xFFFFFFFFu, 1); }",
        );
        let [wide, flags] = ["wide", "flags"].map(|name| gl.get_uniform_location(&program, name));
        gl.uniform1ui(&flags, u32::MAX);
        gl.uniform_matrix3x2fv_with_offset(&wide, true, &[9.0, 0.0, 0.5, 1.0, 0.0, 2.0, 3.0], 1, 0);
        let columns = [0.0, 0.0, 0.5, 2.0, 1.0, 3.0];
        assert_eq!(
            gl.get_uniform(&program, &wide).as_floats(),
            Some(&columns[..])
        );
        assert_eq!(t.drawn(), GREEN);

        gl.uniform_matrix2x3fv(&wide, false, &columns);
        t.explained(
            gl::INVALID_OPERATION,
            &["is a mat3x2", "uniform_matrix3x2fv"],
        );
        gl.uniform1i(&flags, 1);
        t.explained(gl::INVALID_OPERATION, &["is a uint", "uniform1ui"]);
    });
}

#[test]
fn a_clip_distance_clips_only_while_it_is_enabled() {
    with_webgl2(|t, gl| {
        gl.get_extension::<WebglClipCullDistance>().unwrap();
        let vertex = "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require
            in vec2 corner;
            void main() { gl_Position = vec4(corner, 0, 1); gl_ClipDistance[0] = corner.x; }";
        t.quad(SOLID_GREEN);
        t.program(
            vertex,
            &es300("out vec4 color; void main() { color = vec4(1); }"),
        );
        gl.enable(gl::CLIP_DISTANCE0_WEBGL);
        assert_eq!(t.drawn_corners(), [CLEAR, WHITE, CLEAR, WHITE]);
        gl.disable(gl::CLIP_DISTANCE0_WEBGL);
        assert_eq!(t.drawn_corners(), [WHITE; 4]);
    });
}
