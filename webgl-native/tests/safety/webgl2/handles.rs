//! Handles of the new kinds outlive their context, work in no other, and are freed.

use std::any::Any;

use webgl_native::prelude::*;

use super::{assert_refused, capture_points, context, natively, new_buffer};
use crate::{
    model::Machine,
    scene::{self, ORANGE},
};

/// One of each, bound and running.
pub struct Handles {
    array: WebGlVertexArrayObject,
    feedback: WebGlTransformFeedback,
    query: WebGlQuery,
    sampler: WebGlSampler,
    sync: WebGlSync,
    buffers: [WebGlBuffer; 2],
}

impl Handles {
    pub fn new(gl: &WebGl2RenderingContext) -> Self {
        let (array, feedback) = (gl.create_vertex_array(), gl.create_transform_feedback());
        let (query, sampler) = (gl.create_query(), gl.create_sampler());
        gl.bind_vertex_array(&array);
        scene::new_corners(gl);
        gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, &feedback);
        gl.begin_query(gl::ANY_SAMPLES_PASSED, &query);
        gl.sampler_parameteri(&sampler, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
        gl.bind_sampler(0, &sampler);
        let buffers = [
            new_buffer(gl, gl::UNIFORM_BUFFER, &[0; 16]),
            capture_points(gl, 64),
        ];
        gl.bind_buffer_base(gl::UNIFORM_BUFFER, 1, &buffers[0]);
        scene::new_texture(gl, gl::TEXTURE_2D);
        scene::define(gl, gl::TEXTURE_2D, 0, 4, Some(ORANGE));
        gl.draw_arrays(gl::POINTS, 0, 3);
        let sync = gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
        assert_eq!(gl.get_error(), gl::NO_ERROR, "{:?}", gl.last_error());
        Self {
            array,
            feedback,
            query,
            sampler,
            sync,
            buffers,
        }
    }

    pub fn stop(gl: &WebGl2RenderingContext) {
        gl.end_transform_feedback();
        gl.end_query(gl::ANY_SAMPLES_PASSED);
    }

    fn assert_refused_by(&self, gl: &WebGl2RenderingContext) {
        let Self {
            array,
            feedback,
            query,
            sampler,
            sync,
            buffers,
        } = self;
        let calls: [&dyn Fn(); 15] = [
            &|| gl.bind_vertex_array(array),
            &|| gl.delete_vertex_array(array),
            &|| gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, feedback),
            &|| gl.delete_transform_feedback(feedback),
            &|| gl.begin_query(gl::ANY_SAMPLES_PASSED, query),
            &|| _ = gl.get_query_parameter(query, gl::QUERY_RESULT),
            &|| gl.delete_query(query),
            &|| gl.bind_sampler(0, sampler),
            &|| gl.sampler_parameteri(sampler, gl::TEXTURE_MIN_FILTER, gl::LINEAR),
            &|| gl.delete_sampler(sampler),
            &|| _ = gl.client_wait_sync(sync, 0, 0),
            &|| gl.wait_sync(sync, 0, gl::TIMEOUT_IGNORED),
            &|| _ = gl.get_sync_parameter(sync, gl::SYNC_STATUS),
            &|| gl.delete_sync(sync),
            &|| gl.bind_buffer_base(gl::UNIFORM_BUFFER, 0, &buffers[0]),
        ];
        for call in calls {
            call();
            assert_refused(gl);
        }
        assert!(!gl.is_vertex_array(array) && !gl.is_transform_feedback(feedback));
        assert!(!gl.is_query(query) && !gl.is_sampler(sampler) && !gl.is_sync(sync));
        scene::assert_works(gl);
    }
}

#[test]
fn another_context_refuses_them_before_and_after_their_own_is_dropped() {
    natively(|other| {
        let gl = context(create_canvas(4, 4)).unwrap();
        let handles = Handles::new(&gl);
        handles.assert_refused_by(other);
        drop(gl);
        handles.assert_refused_by(other);
    });
}

#[test]
fn a_restored_context_refuses_them() {
    natively(|gl| {
        let (handles, loser) = (
            Handles::new(gl),
            gl.get_extension::<WebglLoseContext>().unwrap(),
        );
        loser.lose_context();
        gl.canvas().dispatch_events(ContextEvent::prevent_default);
        loser.restore_context();
        gl.canvas().dispatch_events(ContextEvent::prevent_default);
        while gl.get_error() != gl::NO_ERROR {}
        scene::set_up(gl);
        handles.assert_refused_by(gl);
    });
}

#[test]
fn any_order_of_dropping_spares_another_context() {
    natively(|bystander| {
        let _own = Handles::new(bystander);
        Handles::stop(bystander);
        for seed in 0..6 {
            let gl = context(create_canvas(4, 4)).unwrap();
            let Handles {
                array,
                feedback,
                query,
                sampler,
                sync,
                buffers,
            } = Handles::new(&gl);
            let mut things: [Box<dyn Any>; 7] = [
                Box::new(gl),
                Box::new(array),
                Box::new(feedback),
                Box::new(query),
                Box::new(sampler),
                Box::new(sync),
                Box::new(buffers),
            ];
            fastrand::Rng::with_seed(seed).shuffle(&mut things);
            for thing in things {
                drop(thing);
                scene::assert_works(bystander);
            }
        }
    });
}

#[test]
fn they_are_freed_with_their_last_handle_or_binding_and_keep_no_driver_alive() {
    let machine = Machine::new();
    let gl = context(machine.canvas(4, 4)).unwrap();
    let objects = [(); 3].map(|()| {
        Handles::new(&gl);
        Handles::stop(&gl);
        machine.objects()
    });
    assert_eq!(objects, [objects[0]; 3]);
    let _handles = Handles::new(&gl);
    drop(gl);
    assert_eq!(machine.drivers(), 0);
}
