//! What the user is told.

use webgl_api::glsl::Stage;

use crate::refused;

#[test]
fn beginners_mistakes_come_with_their_fixes() {
    let messages = [
        "varying vec2 uv;\nvoid main() {}",
        "void main() {\n\tgl_FragColor.r = 1;\n}",
        "void main() {\n  /* 颜色 */ gl_FragColor = gl_FragCoord * 2;\n}",
        "void main() {\n  gl_FragColor = pow(gl_FragCoord, ivec4(2));\n}",
        "void main() {\n  gl_FragColor = mix(gl_FragCoord, 0.5);\n}",
        "void main() {\n  gl_FragColor = gl_FragCoord.rgb;\n}",
        "uniform int count;\nvoid main() {\n  for (int i = 0; i < count; i++) {}\n}",
        "#version 300 es\nvoid main() {}",
        "out lowp vec4 color;",
        "void main() {\n  gl_FragColor = vec4(1.0f);\n}",
        "void main() {\n  gl_FragColor = vec4(1.0)\n}",
        "void main() {\n  gl_FragColor = vec4(1.0)；\n}",
        "void main() {\n  gl_fragColor = vec4(1.0);\n}",
        "void main() {\n  int odd = 3 % 2;\n}",
        "void main() {\n  gl_FragColor = fwidth(gl_FragCoord);\n}",
        "#define __X 1\n#error stop \u{1b}[2J here",
        "void Main() {}",
    ]
    .map(|source| refused(source, Stage::Fragment).to_string());
    insta::assert_snapshot!(messages.join("\n\n"));
}

#[test]
fn the_info_log_has_the_browsers_form_and_the_users_lines() {
    for (source, place) in [
        ("/* one\ntwo */\n\nvoid main() { x; }", "0:4"),
        ("#define A \\\n x\nvoid main() {\n A; }", "0:4"),
        ("void main() \\\n{ \\\r\n x; }", "0:3"),
        ("#line 40 2\n\nvoid main() { x; }", "2:41"),
    ] {
        let log = refused(source, Stage::Vertex).info_log();
        assert_eq!(
            log,
            format!("ERROR: {place}: 'x' : undeclared identifier\n")
        );
    }
}

#[test]
fn a_long_line_is_cut_around_the_caret() {
    let filler = "0;".repeat(5000);
    let error = refused(
        &format!("void main() {{ {filler} x; {filler} }}"),
        Stage::Vertex,
    );
    let message = error.to_string();
    let lines: Vec<_> = message.lines().collect();
    assert!(lines[1].len() < 200);
    assert_eq!(lines[1].find('x'), lines[2].find('^'));
}
