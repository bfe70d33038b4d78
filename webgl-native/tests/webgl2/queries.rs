use crate::support::*;

#[test]
fn a_result_arrives_only_after_the_task_that_asked_for_it() {
    with_webgl2(|t, gl| {
        t.quad(SOLID_GREEN);
        let queries = [4, 0].map(|count| {
            let query = gl.create_query();
            gl.begin_query(gl::ANY_SAMPLES_PASSED, &query);
            gl.draw_arrays(gl::TRIANGLE_STRIP, 0, count);
            gl.end_query(gl::ANY_SAMPLES_PASSED);
            query
        });
        let sync = gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
        gl.finish();
        assert!(!gl.get_query_parameter(&queries[0], gl::QUERY_RESULT_AVAILABLE));
        assert_eq!(gl.client_wait_sync(&sync, 0, 0), gl::TIMEOUT_EXPIRED);
        assert!(gl.canvas().has_events());

        gl.wait_for_results();
        assert_eq!(
            queries.map(|it| gl.get_query_parameter(&it, gl::QUERY_RESULT)),
            [1, 0]
        );
        assert_eq!(gl.client_wait_sync(&sync, 0, 0), gl::ALREADY_SIGNALED);
        assert_eq!(gl.get_sync_parameter(&sync, gl::SYNC_STATUS), gl::SIGNALED);
    });
}

#[test]
fn the_two_kinds_of_occlusion_query_share_one_counter() {
    with_webgl2(|t, gl| {
        let (exact, loose) = (gl::ANY_SAMPLES_PASSED, gl::ANY_SAMPLES_PASSED_CONSERVATIVE);
        let query = gl.create_query();
        gl.begin_query(loose, &query);
        gl.begin_query(exact, &gl.create_query());
        t.refused(InvalidOperation::QueryRunning);
        gl.end_query(exact);
        t.refused(InvalidOperation::NoQueryRunning);
        assert_eq!(gl.get_query(loose, gl::CURRENT_QUERY), query);
        gl.delete_query(&query);
        assert!(gl.get_query(loose, gl::CURRENT_QUERY).is_null());
    });
}
