//! The context, and the one way into its state: a failure there becomes a flag and a message.

use std::{
    cell::{OnceCell, RefCell},
    fmt,
    panic::Location,
    rc::Rc,
};

use super::subjects;
use crate::{
    Error,
    diagnostics::{Console, InvalidOperation, Refusal, Result, Subject, Warning, ensure},
    driver::Driver,
    host::{Host, Loss},
    objects::{Kind, Slot},
    recording::Recorder,
    state::State,
};

/// What every clone of a context, and its canvas, point to.
#[derive(Default)]
pub(crate) struct Shared {
    /// `None` before the context is made, and while it is lost.
    pub state: RefCell<Option<State>>,
    /// Set when the context is made, if its calls are to be recorded.
    pub recorder: OnceCell<Recorder>,
    pub host: Host,
    pub console: RefCell<Console>,
    /// What drivers that have since been lost reported.
    pub driver_faults: RefCell<Vec<String>>,
}

/// A WebGL 1.0 context. Get one from [`Canvas::get_context`](crate::Canvas::get_context).
///
/// A [`WebGl2RenderingContext`](crate::WebGl2RenderingContext) derefs to this type, whose methods
/// then follow the rules of WebGL 2.
///
/// A call that breaks a rule returns normally and changes nothing. It sets the flag that
/// [`get_error`](Self::get_error) reads, and logs why.
///
/// Clones refer to the same context. It stays on the thread that made it, and there is no need
/// to make it current. The default value stands for JavaScript's `var gl;`: it is always lost.
#[derive(Clone, Default)]
#[doc(alias = "WebGLRenderingContext")]
pub struct WebGlRenderingContext(pub(crate) Rc<Shared>);

impl WebGlRenderingContext {
    /// A context that has yet to be given its state.
    pub(crate) fn lost(host: Host) -> Self {
        Self(Rc::new(Shared {
            host,
            ..Shared::default()
        }))
    }

    #[inline(always)]
    pub(crate) fn recorder(&self) -> Option<&Recorder> {
        self.0.recorder.get()
    }

    /// Runs the body of the entry point `name`. If it fails or the context is lost, the result is
    /// the default value: null, zero, false or empty.
    #[inline]
    #[track_caller]
    pub(crate) fn call<T: Default>(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut State) -> Result<T>,
    ) -> T {
        let result = self.0.state.borrow_mut().as_mut().map(body);
        match result {
            Some(Ok(value)) => return value,
            Some(Err(error)) => self.report(name, error),
            None => self.note_missing_context(name),
        }
        T::default()
    }

    /// As [`Self::call`], for a body that may leave warnings.
    #[inline]
    #[track_caller]
    pub(crate) fn call_and_warn(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut State) -> Result,
    ) {
        if self.call(name, |state| {
            body(state).map(|()| !state.warnings.is_empty())
        }) {
            self.log_warnings(name);
        }
    }

    /// As [`Self::call_and_warn`], where the warnings are about the call's `object`.
    #[track_caller]
    pub(crate) fn call_and_warn_of<T: Kind>(
        &self,
        name: &'static str,
        object: &Slot<T>,
        body: impl FnOnce(&mut State) -> Result,
    ) {
        if self.call(name, |state| {
            body(state).map(|()| !state.warnings.is_empty())
        }) {
            self.log_warnings_about(name, object.as_ref().map(|it| it.subject()));
        }
    }

    /// As [`Self::call_and_warn`], for a body that has an answer.
    #[track_caller]
    pub(crate) fn ask_and_warn<T: Default>(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut State) -> Result<T>,
    ) -> T {
        let answer = self.call(name, body);
        self.log_warnings(name);
        answer
    }

    /// Changes something, where that cannot fail. `None` while the context is lost.
    pub(crate) fn with_state<T>(&self, body: impl FnOnce(&mut State) -> T) -> Option<T> {
        self.0.state.borrow_mut().as_mut().map(body)
    }

    /// Reads something that cannot fail.
    pub(crate) fn peek<T: Default>(&self, read: impl FnOnce(&State) -> T) -> T {
        self.0.state.borrow().as_ref().map(read).unwrap_or_default()
    }

    #[cold]
    #[track_caller]
    #[expect(
        clippy::boxed_local,
        reason = "unboxing would be inlined into every call"
    )]
    pub(crate) fn report(&self, name: &'static str, refusal: Box<Refusal>) {
        if refusal.error == Error::ContextLost {
            return self.lose_by_accident(name);
        }
        let Refusal { error, subject } = *refusal;
        let subject = subject.or_else(|| self.peek(|state| subjects::of_error(state, &error)));
        self.raise(name, error, subject);
    }

    /// Sets an error's flag, and logs it with any warnings that are waiting.
    #[track_caller]
    pub(crate) fn raise(&self, name: &'static str, error: Error, subject: Option<Subject>) {
        let entry = self
            .0
            .console
            .borrow_mut()
            .error(Location::caller(), error, subject);
        entry.into_iter().for_each(|entry| entry.log(name));
        self.log_warnings(name);
    }

    #[cold]
    #[track_caller]
    pub(crate) fn log_warnings(&self, name: &'static str) {
        self.log_warnings_about(name, None);
    }

    #[track_caller]
    fn log_warnings_about(&self, name: &'static str, subject: Option<Subject>) {
        let next = || self.0.state.borrow_mut().as_mut()?.warnings.pop_front();
        while let Some(warning) = next() {
            if self.0.host.loading.get() && warning.is_missing_image() {
                self.peek(|state| {
                    state
                        .program
                        .linked()
                        .map(|it| it.probation.forget_mentions())
                });
            } else {
                let in_state = || self.peek(|state| subjects::of_warning(state, &warning));
                let subject = subject.clone().or_else(in_state);
                self.warn_about(name, warning, subject);
            }
        }
    }

    #[cold]
    #[track_caller]
    pub(super) fn note_missing_context(&self, name: &'static str) {
        if self.0.host.platform.is_none() {
            self.warn(name, Warning::NoContext);
        }
    }

    #[track_caller]
    pub(crate) fn warn(&self, name: &'static str, warning: Warning) {
        self.warn_about(name, warning, None);
    }

    #[track_caller]
    pub(crate) fn warn_about(
        &self,
        name: &'static str,
        warning: Warning,
        subject: Option<Subject>,
    ) {
        let entry = self
            .0
            .console
            .borrow_mut()
            .warn(Location::caller(), warning, subject);
        entry.into_iter().for_each(|entry| entry.log(name));
    }

    #[track_caller]
    pub(crate) fn lose(&self, call: &'static str, on_purpose: bool) -> Result {
        let state = self.0.state.take().ok_or(InvalidOperation::AlreadyLost)?;
        self.0
            .driver_faults
            .borrow_mut()
            .extend(state.device.driver().take_faults());
        self.0.host.loss.set(Loss::Unreported { on_purpose });
        if on_purpose {
            // The flag is set, but there is no mistake to explain.
            let mut console = self.0.console.borrow_mut();
            console.error(Location::caller(), Error::ContextLost, None);
        } else {
            self.raise(call, Error::ContextLost, None);
        }
        Ok(())
    }

    #[track_caller]
    pub(crate) fn lose_by_accident(&self, call: &'static str) {
        // A context that is already lost stays as it is.
        self.lose(call, false).ok();
    }

    /// Reports what only the driver knows. Asking may wait for the GPU, so only calls that do so
    /// anyway ask.
    #[track_caller]
    pub(crate) fn notice_failure(&self, call: &'static str) {
        if let Some(failure) = self.peek(|state| state.device.driver().take_failure()) {
            self.report(call, failure.into());
        }
    }

    /// Gives the driver a command, and then reports what it can tell without waiting any longer.
    #[track_caller]
    pub(crate) fn poll_failure_after(&self, call: &'static str, command: fn(&dyn Driver)) {
        let failure = self.peek(|state| {
            command(state.device.driver());
            state.device.driver().poll_failure()
        });
        if let Some(failure) = failure {
            self.report(call, failure.into());
        }
    }

    pub(crate) fn request_restore(&self) -> Result {
        ensure!(
            matches!(
                self.0.host.loss.get(),
                Loss::Restorable | Loss::Restoring | Loss::Retrying(_)
            ),
            InvalidOperation::NotRestorable
        );
        self.0.host.loss.set(Loss::Restoring);
        Ok(())
    }

    /// Gives the drawing buffer the canvas's new size.
    #[track_caller]
    pub(crate) fn reallocate(&self, call: &'static str, size: (u32, u32)) {
        self.0.host.size.set(size);
        let resize = |state: &mut State| {
            (state.targets.canvas_mut()).resize(&state.device, size, &mut state.warnings)
        };
        if let Some(Err(_)) = self.with_state(resize) {
            self.lose_by_accident(call);
        }
        self.log_warnings(call);
        self.notice_failure(call);
    }
}

impl PartialEq for WebGlRenderingContext {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for WebGlRenderingContext {}

impl fmt::Debug for WebGlRenderingContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("WebGlRenderingContext");
        fields
            .field("canvas", &self.0.host)
            .field("lost", &self.0.state.borrow().is_none())
            .finish()
    }
}
