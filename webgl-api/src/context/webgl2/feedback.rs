//! Transform feedback: capturing a vertex shader's outputs in buffers.

use crate::{
    Int, WebGl2RenderingContext, WebGlActiveInfo, WebGlProgram, WebGlTransformFeedback,
    context::webgl1::reflection::{active, check_name},
    diagnostics::{in_range, one_of},
    gl::{self, GLenum},
    glsl::Capture,
    objects::{TransformFeedback, TypeInfo, same},
    recording::record,
    state::Feedback,
};

impl WebGl2RenderingContext {
    /// Makes a transform feedback object with no buffers.
    #[doc(alias = "createTransformFeedback")]
    #[track_caller]
    pub fn create_transform_feedback(&self) -> WebGlTransformFeedback {
        WebGlTransformFeedback(
            self.create("create_transform_feedback", TransformFeedback::default()),
        )
    }

    /// Frees one that is not active. If it was bound, the default one is bound again.
    #[doc(alias = "deleteTransformFeedback")]
    #[track_caller]
    pub fn delete_transform_feedback<'a>(
        &self,
        feedback: impl Into<Option<&'a WebGlTransformFeedback>>,
    ) {
        let Some(object) = WebGlTransformFeedback::of(feedback) else {
            return;
        };
        let is_idle = self.call("delete_transform_feedback", |state| {
            state.device.check_owner(object)?;
            Feedback::check_not_active(object).map(|()| true)
        });
        self.delete(
            "delete_transform_feedback",
            is_idle.then_some(object),
            |state, object| {
                if same(state.feedback.bound_object(), Some(object)) {
                    state.feedback.bind(None);
                }
            },
        );
    }

    /// Whether this is one of this context that has been bound and not deleted.
    #[doc(alias = "isTransformFeedback")]
    pub fn is_transform_feedback<'a>(
        &self,
        feedback: impl Into<Option<&'a WebGlTransformFeedback>>,
    ) -> bool {
        self.is(WebGlTransformFeedback::of(feedback), |it| {
            it.was_bound() && !it.is_deleted()
        })
    }

    /// Binds one to `TRANSFORM_FEEDBACK`, or with `None` the default one.
    #[doc(alias = "bindTransformFeedback")]
    #[track_caller]
    pub fn bind_transform_feedback<'a>(
        &self,
        target: GLenum,
        feedback: impl Into<Option<&'a WebGlTransformFeedback>>,
    ) {
        let feedback = WebGlTransformFeedback::of(feedback);
        record!(self; bind_transform_feedback: target, feedback);
        let object = feedback;
        self.call("bind_transform_feedback", |state| {
            state.device.check_bindable(object)?;
            one_of!(target: TRANSFORM_FEEDBACK)?;
            state.feedback.check_not_capturing()?;
            state.feedback.bind(object);
            Ok(())
        });
    }

    /// Starts to capture what the program in use draws, from the start of each buffer. Each draw must
    /// be of `POINTS`, `LINES` or `TRIANGLES`, as given here, and have no indices.
    #[doc(alias = "beginTransformFeedback")]
    #[track_caller]
    pub fn begin_transform_feedback(&self, primitive_mode: GLenum) {
        record!(self; begin_transform_feedback: primitive_mode);
        self.call("begin_transform_feedback", |state| {
            one_of!(primitive_mode: POINTS | LINES | TRIANGLES)?;
            state.feedback.begin(&state.program, primitive_mode)
        });
    }

    /// Stops capturing.
    #[doc(alias = "endTransformFeedback")]
    #[track_caller]
    pub fn end_transform_feedback(&self) {
        record!(self; end_transform_feedback);
        self.call("end_transform_feedback", |state| state.feedback.end());
    }

    /// Stops capturing for now, and keeps its place in each buffer.
    #[doc(alias = "pauseTransformFeedback")]
    #[track_caller]
    pub fn pause_transform_feedback(&self) {
        record!(self; pause_transform_feedback);
        self.call("pause_transform_feedback", |state| {
            state.feedback.set_paused(&state.program, true)
        });
    }

    /// Goes on capturing, with the program that it was begun with.
    #[doc(alias = "resumeTransformFeedback")]
    #[track_caller]
    pub fn resume_transform_feedback(&self) {
        record!(self; resume_transform_feedback);
        self.call("resume_transform_feedback", |state| {
            state.feedback.set_paused(&state.program, false)
        });
    }

    /// Names the outputs that the next link makes ready to capture: with `INTERLEAVED_ATTRIBS` in one
    /// buffer, or with `SEPARATE_ATTRIBS` each in its own.
    #[doc(alias = "transformFeedbackVaryings")]
    #[track_caller]
    pub fn transform_feedback_varyings(
        &self,
        program: &WebGlProgram,
        varyings: &[impl AsRef<str>],
        buffer_mode: GLenum,
    ) {
        let varyings: Vec<String> = varyings
            .iter()
            .map(|name| name.as_ref().to_owned())
            .collect();
        record!(self; transform_feedback_varyings: program.0.as_ref(), varyings.as_slice(),
            buffer_mode);
        self.call("transform_feedback_varyings", |state| {
            let program = state.device.existing(&program.0)?;
            one_of!(buffer_mode: INTERLEAVED_ATTRIBS | SEPARATE_ATTRIBS)?;
            let separately = buffer_mode == gl::SEPARATE_ATTRIBS;
            if separately {
                let most = state
                    .device
                    .webgl2_limits()
                    .max_transform_feedback_separate_attribs;
                in_range(
                    "the number of varyings",
                    varyings.len().to_i64(),
                    0,
                    most.into(),
                )?;
            }
            varyings
                .iter()
                .try_for_each(|name| check_name(state, name))?;
            program.capture.replace(Capture {
                varyings,
                separately,
            });
            Ok(())
        });
    }

    /// One of a linked program's `TRANSFORM_FEEDBACK_VARYINGS`.
    #[doc(alias = "getTransformFeedbackVarying")]
    #[track_caller]
    pub fn get_transform_feedback_varying(
        &self,
        program: &WebGlProgram,
        index: impl Int,
    ) -> Option<WebGlActiveInfo> {
        self.call("get_transform_feedback_varying", |state| {
            let linked = state
                .device
                .existing(&program.0)?
                .executable(state.device.driver());
            let all = linked.iter().flat_map(|it| &it.interface.captured);
            let varying = active("captured varying", all, index.to_i64())?;
            Ok(Some(WebGlActiveInfo {
                name: varying.name.clone(),
                size: varying.size,
                ty: TypeInfo::of(varying.ty).gl_enum,
            }))
        })
    }
}
