//! The transform feedback object that is bound, and how far it has got.

use std::{cell::Ref, iter::zip, rc::Rc};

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
        self.bound.owner().note(Change::Captured);
    }

    #[inline(always)]
    pub fn set_buffer(&mut self, index: usize, binding: Option<IndexedBinding>) {
        self.bound.buffers.borrow_mut()[index] = binding;
        self.has_been_used = true;
        self.bound.owner().note(Change::Captured);
    }

    /// The first index that has `buffer`.
    #[inline]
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
    #[inline(always)]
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
        let bindings = self.bound.buffers.borrow();
        for (index, binding) in bindings.iter().enumerate() {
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
        }
        let mut capture = self.bound.capture.borrow_mut();
        let capture = capture.insert(Capture {
            mode,
            is_paused: false,
            vertices: 0,
            linked,
            _lock: Rc::clone(&program.capture_lock),
            buffers: Default::default(),
        });
        for (kept, binding) in zip(&mut capture.buffers, &*bindings) {
            *kept = binding.as_ref().map(|it| CapturedBuffer::new(&it.buffer));
        }
        self.is_capturing = true;
        Ok(())
    }

    pub fn end(&mut self) -> Result {
        ensure!(self.bound.is_active(), InvalidOperation::FeedbackInactive);
        *self.bound.capture.borrow_mut() = None;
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

    /// Checks that there is room for `vertices` more, from draws in `mode`.
    #[inline]
    pub fn check_room(&self, mode: GLenum, vertices: u64) -> Result {
        let capture = self.bound.capture.borrow();
        let Some(capture) = capture.as_ref() else {
            return Err(InvalidOperation::FeedbackInactive.into());
        };
        ensure!(
            mode == capture.mode,
            InvalidOperation::FeedbackMode {
                begun: Named(capture.mode),
                mode: Named(mode)
            }
        );
        for (index, &stride) in capture.linked.capture_strides.iter().enumerate() {
            let needed = vertices.saturating_mul(stride.into());
            let (index, available) = (index as u32, self.room(capture, index)?.length);
            ensure!(
                needed <= available.into(),
                InvalidOperation::FeedbackFull {
                    index,
                    needed,
                    available
                }
            );
        }
        Ok(())
    }

    /// The part of the range at `index` that has yet to be written.
    #[inline(always)]
    fn room(&self, capture: &Capture, index: usize) -> Result<BufferRange> {
        let whole = self.binding(&capture.linked, index)?.available();
        let used = (capture.vertices).saturating_mul(capture.linked.capture_strides[index].into());
        let used = used.min(whole.length.into()) as u32;
        Ok(BufferRange {
            offset: whole.offset + used,
            length: whole.length - used,
            ..whole
        })
    }

    /// Takes the room for `vertices`, which has been [checked](Self::check_room), and lends `fill`
    /// that of each buffer.
    #[inline]
    pub fn advance(&self, vertices: u64, fill: impl FnOnce(&[BufferRange])) {
        const UNUSED: BufferRange = BufferRange {
            buffer: Name::MAX,
            offset: 0,
            length: 0,
        };
        let mut capture = self.bound.capture.borrow_mut();
        let capture = capture.as_mut().expect("it has been checked");
        let strides = &capture.linked.capture_strides;
        let mut ranges = [UNUSED; Webgl2Limits::CAPTURE_BUFFERS];
        for (index, &stride) in strides.iter().enumerate() {
            let room = self.room(capture, index).expect("it has been checked");
            let length = vertices as u32 * stride;
            ranges[index] = BufferRange { length, ..room };
        }
        fill(&ranges[..strides.len()]);
        capture.vertices += vertices;
    }
}
