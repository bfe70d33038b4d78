//! A textured cube under ambient, diffuse and specular light.

use webgl_native::prelude::*;

const VSHADER_SOURCE: &str = "
    attribute vec4 a_position;
    attribute vec3 a_normal;
    attribute vec2 a_TexCoord;

    uniform mat4 uModelViewMatrix;
    uniform mat4 uProjectionMatrix;

    varying lowp vec3 v_normal;
    varying lowp vec3 v_fragpos;
    varying vec2 v_TexCoord;

    void main() {
        gl_Position = uProjectionMatrix * uModelViewMatrix * a_position;
        v_normal = mat3(uModelViewMatrix) * a_normal;
        v_fragpos = vec3(uModelViewMatrix * a_position);
        v_TexCoord = a_TexCoord;
    }";

const FSHADER_SOURCE: &str = "
    precision mediump float;

    uniform lowp vec3 u_light; // towards the light
    uniform lowp vec3 u_eyePos;
    uniform lowp vec3 u_lightColor;
    uniform sampler2D u_Sampler;

    varying lowp vec3 v_normal;
    varying lowp vec3 v_fragpos;
    varying vec2 v_TexCoord;

    void main() {
        vec3 normal = normalize(v_normal);

        gl_FragColor = texture2D(u_Sampler, v_TexCoord);
        vec3 ambientLight = gl_FragColor.rgb * u_lightColor * 0.4;

        float light = max(dot(normal, u_light), 0.0);
        vec3 diffuseLight = gl_FragColor.rgb * light;

        float specularStrength = 0.8;
        vec3 eyeDir = normalize(u_eyePos - v_fragpos);
        vec3 reflectDir = reflect(-u_light, normal);
        float spec = pow(max(dot(eyeDir, reflectDir), 0.0), 32.0);
        vec3 specular = specularStrength * spec * u_lightColor;
        vec3 specularLight = gl_FragColor.rgb * specular;

        gl_FragColor.rgb = ambientLight + diffuseLight + specularLight;
    }";

// Each table has a row for each face: front, right, top, left, bottom, back.

#[rustfmt::skip]
const TEX_COORDS: [f32; 48] = [
    1.0, 1.0,  0.0, 1.0,  0.0, 0.0,  1.0, 0.0,
    0.0, 1.0,  0.0, 0.0,  1.0, 0.0,  1.0, 1.0,
    1.0, 0.0,  1.0, 1.0,  0.0, 1.0,  0.0, 0.0,
    1.0, 1.0,  0.0, 1.0,  0.0, 0.0,  1.0, 0.0,
    0.0, 0.0,  1.0, 0.0,  1.0, 1.0,  0.0, 1.0,
    0.0, 0.0,  1.0, 0.0,  1.0, 1.0,  0.0, 1.0,
];

#[rustfmt::skip]
const POSITIONS: [f32; 72] = [
     1.0,  1.0,  1.0,  -1.0,  1.0,  1.0,  -1.0, -1.0,  1.0,   1.0, -1.0,  1.0,
     1.0,  1.0,  1.0,   1.0, -1.0,  1.0,   1.0, -1.0, -1.0,   1.0,  1.0, -1.0,
     1.0,  1.0,  1.0,   1.0,  1.0, -1.0,  -1.0,  1.0, -1.0,  -1.0,  1.0,  1.0,
    -1.0,  1.0,  1.0,  -1.0,  1.0, -1.0,  -1.0, -1.0, -1.0,  -1.0, -1.0,  1.0,
    -1.0, -1.0, -1.0,   1.0, -1.0, -1.0,   1.0, -1.0,  1.0,  -1.0, -1.0,  1.0,
     1.0, -1.0, -1.0,  -1.0, -1.0, -1.0,  -1.0,  1.0, -1.0,   1.0,  1.0, -1.0,
];

const FACE_NORMALS: [[f32; 3]; 6] = [
    [0.0, 0.0, 1.0],
    [1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [-1.0, 0.0, 0.0],
    [0.0, -1.0, 0.0],
    [0.0, 0.0, -1.0],
];

struct LitCube {
    window: Window<Self>,
    gl: WebGlRenderingContext,
    program: WebGlProgram,
}

impl LitCube {
    fn image_loaded(&mut self, image: Image) {
        let gl = &self.gl;
        let texture = gl.create_texture();
        gl.active_texture(gl::TEXTURE0);
        gl.bind_texture(gl::TEXTURE_2D, &texture);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::LINEAR);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
        gl.tex_image_2d_with_image(
            gl::TEXTURE_2D,
            0,
            gl::RGB,
            gl::RGB,
            gl::UNSIGNED_BYTE,
            &image,
        );
        gl.uniform1i(&gl.get_uniform_location(&self.program, "u_Sampler"), 0);
        self.window.request_animation_frame(Self::draw);
    }

    fn draw(&mut self, now: f64) {
        let gl = &self.gl;
        let projection = perspective(45_f32.to_radians(), 500.0 / 400.0, 0.1, 100.0);
        let mut model_view = Mat4::IDENTITY;
        model_view *= Mat4::from_translation(vec3(0.0, 0.0, -5.5));
        model_view *= Mat4::from_rotation_x(0.5);
        model_view *= Mat4::from_rotation_y((now / 1000.0) as f32);
        let uniform = |name| gl.get_uniform_location(&self.program, name);
        gl.uniform_matrix4fv(&uniform("uProjectionMatrix"), false, &projection);
        gl.uniform_matrix4fv(&uniform("uModelViewMatrix"), false, &model_view);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        gl.draw_elements(gl::TRIANGLES, 36, gl::UNSIGNED_SHORT, 0);
        self.window.request_animation_frame(Self::draw);
    }
}

fn main() -> Result {
    let normals = FACE_NORMALS.map(|n| [n, n, n, n]).concat().concat();
    let indices = [0_u16, 4, 8, 12, 16, 20].map(|i| [i, i + 1, i + 2, i, i + 2, i + 3]);

    let window = Window::new("Lit cube", 500, 400)?;
    let gl = window.canvas().get_context()?;
    let program = create_program_from_sources(&gl, VSHADER_SOURCE, FSHADER_SOURCE)?;
    gl.use_program(&program);
    for (name, size, data) in [
        ("a_position", 3, &POSITIONS[..]),
        ("a_normal", 3, &normals),
        ("a_TexCoord", 2, &TEX_COORDS),
    ] {
        let location = gl.get_attrib_location(&program, name);
        gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
        gl.buffer_data(gl::ARRAY_BUFFER, data, gl::STATIC_DRAW);
        gl.vertex_attrib_pointer(location, size, gl::FLOAT, false, 0, 0);
        gl.enable_vertex_attrib_array(location);
    }
    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
    gl.uniform3fv(
        &gl.get_uniform_location(&program, "u_light"),
        &[0.36, 0.48, 0.8],
    );
    gl.uniform3f(&gl.get_uniform_location(&program, "u_eyePos"), 0, 0, 0);
    gl.uniform3f(&gl.get_uniform_location(&program, "u_lightColor"), 1, 1, 1);
    gl.enable(gl::DEPTH_TEST);
    gl.clear_color(0, 0, 0, 1);

    window.load_image(asset!("assets/cube.png"), LitCube::image_loaded);
    window.run(LitCube {
        window: window.clone(),
        gl,
        program,
    })
}
