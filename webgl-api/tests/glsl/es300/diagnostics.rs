//! What the user is told.

use webgl_api::glsl::{Stage, compile};

use super::webgl2;

fn messages(sources: &[&str], start: &str) -> String {
    let message =
        |source| compile(&format!("{start}{source}"), Stage::Fragment, &webgl2()).unwrap_err();
    let all: Vec<_> = sources.iter().map(|it| message(it).to_string()).collect();
    all.join("\n\n")
}

#[test]
fn mistakes_in_the_newer_language_come_with_their_fixes() {
    let sources = [
        "varying vec2 uv;\nvoid main() {\n  gl_FragColor = vec4(1);\n  uv;\n}",
        "uniform sampler2D s;\nvoid main() {\n  texture2D(s, vec2(0));\n  texture(s, vec3(0));\n}",
        "in int id;\nlayout(location = 0) in vec2 uv;\nuniform sampler3D s;",
        "layout(binding = 0) uniform Camera { mat4 view; };\nvoid main() { view; }",
        "uniform Camera { mat4 view; };\nvoid main() { Camera.view; }",
        "void main() {\n  uint a = 1;\n  a * 2;\n  1.5 % 1.0;\n  1f;\n}",
        "float weights[2] = {0.5, 0.5};",
        "void main() {\n  vec4 sample = vec4(0);\n}",
        "mat3 transpose(mat3 m) { return m; }",
    ];
    insta::assert_snapshot!(messages(
        &sources,
        "#version 300 es\nprecision highp float;\n"
    ));
}

#[test]
fn mistakes_about_the_version_come_with_their_fixes() {
    let sources = [
        "\n    #version 300 es\nvoid main() {}",
        "// Blurs.\n#version 300 es\nvoid main() {}",
        "#version 300\n",
        "#version 330 core\n",
        "#version 300 es\nout vec4 color;",
        "#version 300 es\n#extension GL_OES_standard_derivatives : require\n",
        "out lowp vec4 color;\nvoid main() {\n  uint a;\n  while (true) {}\n  round(0.5);\n}",
        "void main() {\n  gl_FragData[1] = vec4(0);\n  dFdx(1.0);\n}",
    ];
    insta::assert_snapshot!(messages(&sources, ""));
}
