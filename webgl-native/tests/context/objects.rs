use crate::support::*;

#[test]
fn an_object_exists_from_its_first_binding_to_its_deletion() {
    let gl = Gl::new();
    let texture = gl.create_texture();
    assert!(!gl.is_texture(&texture));
    gl.bind_texture(gl::TEXTURE_2D, &texture);
    assert!(gl.is_texture(&texture));
    gl.delete_texture(&texture);
    gl.delete_texture(&texture);
    gl.delete_texture(None);
    assert!(!gl.is_texture(&texture) && gl.get_parameter(gl::TEXTURE_BINDING_2D).is_null());
    gl.raised(gl::NO_ERROR);
    gl.bind_texture(gl::TEXTURE_2D, &texture);
    gl.refused(InvalidOperation::DeletedObject("texture"));
}

#[test]
fn an_object_belongs_to_one_context() {
    let (gl, other) = (Gl::new(), Gl::new());
    let buffer = other.indices(&[0]);
    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &buffer);
    gl.refused(InvalidOperation::ForeignObject("buffer"));
    gl.delete_buffer(&buffer);
    gl.raised(gl::INVALID_OPERATION);
    assert!(!gl.is_buffer(&buffer) && other.is_buffer(&buffer));
}

#[test]
fn deletion_detaches_from_the_bound_framebuffer_and_waits_for_the_others() {
    let gl = Gl::new();
    let (first, texture) = gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    gl.fill(GREEN);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.attach(gl::COLOR_ATTACHMENT0, &texture);
    gl.delete_texture(&texture);
    assert_eq!(gl.status(), gl::FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &first);
    assert_eq!(gl.pixel(0, 0), GREEN);
}

#[test]
fn a_deleted_program_and_its_shaders_last_while_it_is_in_use() {
    let gl = Gl::new();
    let program = gl.quad(SOLID_GREEN);
    let shader = gl.get_attached_shaders(&program).unwrap().remove(0);
    gl.delete_shader(&shader);
    gl.delete_program(&program);
    assert!(gl.is_program(&program) && gl.is_shader(&shader));
    assert_eq!(gl.get_program_parameter(&program, gl::DELETE_STATUS), true);
    assert_eq!(gl.drawn(), GREEN);
    gl.use_program(None);
    assert!(!gl.is_program(&program) && !gl.is_shader(&shader));
    gl.link_program(&program);
    gl.refused(InvalidValue::Deleted("program"));
}

#[test]
fn interleaved_contexts_keep_their_own_state() {
    let contexts = [RED, GREEN, BLUE].map(|color| (Gl::new(), color));
    contexts.iter().for_each(|(gl, _)| drop(gl.quad(TEXTURED)));
    contexts.iter().for_each(|(gl, _)| drop(gl.texture()));
    contexts
        .iter()
        .for_each(|(gl, color)| gl.solid(gl::TEXTURE_2D, 0, (1, 1), *color));
    contexts.iter().for_each(|(gl, _)| gl.draw_quad());
    contexts
        .iter()
        .for_each(|(gl, color)| assert_eq!(gl.pixel(0, 0), *color));
}
