//! The transform feedback object that is bound, and how far it has got.

use std::{cell::Ref, rc::Rc};

use super::program::ProgramInUse;
use crate::{
    diagnostics::{InvalidOperation, Result, ensure},
    driver::{BufferRange, Name, Webgl2Limits},
    gl::{self, GLenum, Named},
    objects::{
        Buffer, Capture, CapturedBuffer, Executable, IndexedBinding, Object, Resource,
        TransformFeedback,
    },
    owner::{Change, Owner},
};

/// A range for each buffer that is captured to, and how many those are.
pub(crate) struct Ranges([BufferRange; Webgl2Limits::CAPTURE_BUFFERS], usize);

impl Ranges {
    const UNUSED: BufferRange = BufferRange {
        buffer: Name::MAX,
        offset: 0,
        length: 0,
    };

    pub fn as_slice(&self) -> &[BufferRange] {
        &self.0[..self.1]
    }
}

#[repr(C)]
pub(crate) struct Feedback {
    /// Whether `bound` is active and not paused.
    is_capturing: bool,
    /// Whether any index of any object has ever had a buffer.
    has_been_used: bool,
    bound: Rc<Object<TransformFeedback>>,
    default: Rc<Object<TransformFeedback>>,
}

impl Feedback {
    pub fn new(owner: &Owner) -> Self {
        let default = Object::new(owner, Resource::default(), TransformFeedback::default());
        Self {
            is_capturing: false,
            has_been_used: false,
            bound: Rc::clone(&default),
            default,
        }
    }

    #[inline(always)]
    pub fn is_capturing(&self) -> bool {
        self.is_capturing
    }

    /// Whether it may have any buffers.
    #[inline(always)]
    pub fn has_been_used(&self) -> bool {
        self.has_been_used
    }

    /// The object in use, which may be the default one.
    pub fn object(&self) -> &Rc<Object<TransformFeedback>> {
        &self.bound
    }

    /// The object that the user has bound.
    pub fn bound_object(&self) -> Option<&Rc<Object<TransformFeedback>>> {
        Some(&self.bound).filter(|it| !Rc::ptr_eq(it, &self.default))
    }

    /// Checks that nothing is being captured, for a call that would disturb that.
    #[inline]
    pub fn check_not_capturing(&self) -> Result {
        let remedy = "end_transform_feedback or pause_transform_feedback";
        ensure!(!self.is_capturing, InvalidOperation::FeedbackActive(remedy));
        Ok(())
    }

    pub fn check_not_active(object: &TransformFeedback) -> Result {
        ensure!(
            !object.is_active(),
            InvalidOperation::FeedbackActive("end_transform_feedback")
        );
        Ok(())
    }

    /// Nothing may be being captured. So whichever object is chosen is inactive or paused.
    pub fn bind(&mut self, object: Option<&Rc<Object<TransformFeedback>>>) {
        self.bound = Rc::clone(object.unwrap_or(&self.default));
        self.bound.note_bound();
        self.bound.owner().note(Change::IndexedBuffers);
    }

    #[inline(always)]
    pub fn set_buffer(&mut self, index: usize, binding: Option<IndexedBinding>) {
        self.bound.buffers.borrow_mut()[index] = binding;
        self.has_been_used = true;
        self.bound.owner().note(Change::IndexedBuffers);
    }

    /// The first index that has `buffer`.
    pub fn index_of(&self, buffer: &Rc<Object<Buffer>>) -> Option<usize> {
        let has_it = |it: &Option<IndexedBinding>| {
            it.as_ref().is_some_and(|it| Rc::ptr_eq(&it.buffer, buffer))
        };
        self.bound.buffers.borrow().iter().position(has_it)
    }

    pub fn unbind_buffer(&mut self, buffer: &Rc<Object<Buffer>>) {
        while let Some(index) = self.index_of(buffer) {
            self.set_buffer(index, None);
        }
    }

    /// The binding that a program captures to at `index`.
    pub fn binding(&self, linked: &Executable, index: usize) -> Result<Ref<'_, IndexedBinding>> {
        Ref::filter_map(self.bound.buffers.borrow(), |all| all[index].as_ref()).map_err(|_| {
            let name = linked.interface.captured[index].name.clone();
            InvalidOperation::FeedbackWithoutBuffer {
                name,
                index: index as u32,
            }
            .into()
        })
    }

    pub fn begin(&mut self, program: &ProgramInUse, mode: GLenum) -> Result {
        Self::check_not_active(&self.bound)?;
        let (program, linked) = program.shared()?;
        ensure!(
            !linked.capture_strides.is_empty(),
            InvalidOperation::NothingCaptured
        );
        for index in 0..linked.capture_strides.len() {
            self.binding(&linked, index)?;
        }
        let mut _buffers = [const { None }; Webgl2Limits::CAPTURE_BUFFERS];
        for (index, binding) in self.bound.buffers.borrow().iter().enumerate() {
            let Some(IndexedBinding { buffer, .. }) = binding else {
                continue;
            };
            let (first, other) = (
                self.index_of(buffer).unwrap_or(index),
                Named(gl::TRANSFORM_FEEDBACK_BUFFER),
            );
            ensure!(
                first == index,
                InvalidOperation::FeedbackBufferShared {
                    index: first as u32,
                    other
                }
            );
            _buffers[index] = Some(CapturedBuffer::new(buffer));
        }
        let _lock = Rc::clone(&program.capture_lock);
        let capture = Capture {
            mode,
            is_paused: false,
            vertices: 0,
            linked,
            _lock,
            _buffers,
        };
        self.bound.capture.replace(Some(capture));
        self.is_capturing = true;
        Ok(())
    }

    pub fn end(&mut self) -> Result {
        self.bound
            .capture
            .take()
            .ok_or(InvalidOperation::FeedbackInactive)?;
        self.is_capturing = false;
        Ok(())
    }

    pub fn set_paused(&mut self, program: &ProgramInUse, is_paused: bool) -> Result {
        let mut capture = self.bound.capture.borrow_mut();
        let capture = capture.as_mut().ok_or(InvalidOperation::FeedbackInactive)?;
        if is_paused {
            ensure!(!capture.is_paused, InvalidOperation::FeedbackPaused);
        } else {
            ensure!(capture.is_paused, InvalidOperation::FeedbackNotPaused);
            let is_same = program
                .linked()
                .is_some_and(|it| it.link == capture.linked.link);
            ensure!(is_same, InvalidOperation::FeedbackProgram);
        }
        (capture.is_paused, self.is_capturing) = (is_paused, !is_paused);
        Ok(())
    }

    /// Where the next `vertices` of a draw in `mode` go, if there is room for them.
    pub fn ranges(&self, mode: GLenum, vertices: u64) -> Result<Ranges> {
        let capture = self.bound.capture.borrow();
        let capture = capture.as_ref().ok_or(InvalidOperation::FeedbackInactive)?;
        ensure!(
            mode == capture.mode,
            InvalidOperation::FeedbackMode {
                begun: Named(capture.mode),
                mode: Named(mode)
            }
        );
        let range = |index: usize, stride: u32| -> Result<_> {
            let whole = self.binding(&capture.linked, index)?.available();
            let [used, needed] =
                [capture.vertices, vertices].map(|it| it.saturating_mul(stride.into()));
            let used = used.min(whole.length.into()) as u32;
            let (index, available) = (index as u32, whole.length - used);
            ensure!(
                needed <= available.into(),
                InvalidOperation::FeedbackFull {
                    index,
                    needed,
                    available
                }
            );
            Ok(BufferRange {
                offset: whole.offset + used,
                length: needed as u32,
                ..whole
            })
        };
        let strides = &capture.linked.capture_strides;
        let mut ranges = Ranges([Ranges::UNUSED; _], strides.len());
        for (index, &stride) in strides.iter().enumerate() {
            ranges.0[index] = range(index, stride)?;
        }
        Ok(ranges)
    }

    pub fn note_captured(&self, vertices: u64) {
        if let Some(capture) = &mut *self.bound.capture.borrow_mut() {
            capture.vertices += vertices;
        }
    }
}
