use crate::support::*;

/// Dispatches events, and returns whether each was a loss.
fn events(gl: &Gl, allow_restore: bool) -> Vec<bool> {
    let mut seen = Vec::new();
    gl.canvas().dispatch_events(|event| {
        seen.push(event.is_lost());
        if allow_restore {
            event.prevent_default();
        }
    });
    seen
}

#[test]
fn a_lost_context_reports_it_once_and_then_does_nothing() {
    let gl = Gl::new();
    let loser = gl.get_extension::<WebglLoseContext>().unwrap();
    gl.enable(0);
    loser.lose_context();
    gl.raised(gl::CONTEXT_LOST_WEBGL);
    gl.enable(0);
    assert!(gl.is_context_lost() && gl.get_parameter(gl::VIEWPORT).is_null());
    assert!(!gl.create_texture().is_null());
    assert_eq!(gl.status(), gl::FRAMEBUFFER_UNSUPPORTED);
    assert_eq!(events(&gl, false), [true]);
    gl.raised(gl::NO_ERROR);
    loser.restore_context();
    gl.refused(InvalidOperation::NotRestorable);
}

#[test]
fn a_restored_context_starts_afresh() {
    let gl = Gl::new();
    let (loser, arrays) = (
        gl.get_extension::<WebglLoseContext>().unwrap(),
        gl.get_extension::<OesVertexArrayObject>().unwrap(),
    );
    let texture = gl.texture();
    gl.enable(gl::BLEND);
    loser.lose_context();
    assert_eq!(events(&gl, true), [true]);
    loser.restore_context();
    assert!(gl.is_context_lost() && gl.canvas().has_events());
    assert_eq!(events(&gl, true), [false]);
    assert!(!gl.is_enabled(gl::BLEND));
    gl.bind_texture(gl::TEXTURE_2D, &texture);
    gl.refused(InvalidOperation::ForeignObject("texture"));
    arrays.bind_vertex_array_oes(None);
    gl.refused(InvalidOperation::ExtensionLost("OES_vertex_array_object"));
    gl.quad(SOLID_GREEN);
    drop(texture);
    assert_eq!(gl.drawn(), GREEN);
}
