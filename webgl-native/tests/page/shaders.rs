use webgl_native::prelude::*;

#[test]
fn a_program_that_cannot_be_made_says_which_step_failed_and_why() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    let empty = "void main() {}";
    for (vertex, fragment, step) in [
        ("void main() { oops; }", empty, "vertex shader"),
        (empty, "void main() { oops; }", "fragment shader"),
        (
            empty,
            "varying lowp vec4 oops; void main() { gl_FragColor = oops; }",
            "link",
        ),
    ] {
        let error = create_program_from_sources(&gl, vertex, fragment)
            .unwrap_err()
            .to_string();
        assert!(error.contains(step) && error.contains("oops"), "{error}");
    }
    Ok(())
}
