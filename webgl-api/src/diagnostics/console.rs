//! The one place where an error becomes a flag and a message.

use std::{fmt, panic::Location};

use log::Level;

use super::{
    Error, Subject, Warning,
    ration::{Permit, Ration},
};
use crate::gl::{self, GLenum, Named};

#[derive(Clone, PartialEq)]
enum Message {
    Error(Error),
    Warning(Warning),
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error(error) => write!(f, "{}: {error}", Named(error.code())),
            Self::Warning(warning) => warning.fmt(f),
        }
    }
}

/// The error flags of one context, and the messages that it has logged.
#[derive(Default)]
pub(crate) struct Console {
    /// Each code at most once, oldest first.
    flags: Vec<GLenum>,
    last: Option<Error>,
    logged: Ration<(Message, Option<Subject>)>,
}

/// A message that is due. It is logged after the console's borrow ends, since a logger is the
/// user's code.
pub(crate) struct Entry {
    permit: Permit,
    message: (Message, Option<Subject>),
}

impl Console {
    pub fn error(
        &mut self,
        caller: &'static Location<'static>,
        error: Error,
        subject: Option<Subject>,
    ) -> Option<Entry> {
        if error == Error::ContextLost {
            self.flags.clear();
        }
        if !self.flags.contains(&error.code()) {
            self.flags.push(error.code());
        }
        self.last = Some(error.clone());
        self.entry(Level::Error, caller, (Message::Error(error), subject))
    }

    pub fn warn(
        &mut self,
        caller: &'static Location<'static>,
        warning: Warning,
        subject: Option<Subject>,
    ) -> Option<Entry> {
        self.entry(Level::Warn, caller, (Message::Warning(warning), subject))
    }

    pub fn take_flag(&mut self) -> GLenum {
        if self.flags.is_empty() {
            gl::NO_ERROR
        } else {
            self.flags.remove(0)
        }
    }

    pub fn clear_flags(&mut self) {
        self.flags.clear();
    }

    pub fn last(&self) -> Option<Error> {
        self.last.clone()
    }

    fn entry(
        &mut self,
        level: Level,
        caller: &'static Location<'static>,
        message: (Message, Option<Subject>),
    ) -> Option<Entry> {
        let permit = self.logged.admit(level, caller, &message)?;
        Some(Entry { permit, message })
    }
}

impl Entry {
    pub fn log(self, call: &str) {
        let (message, subject) = self.message;
        let mut message = message.to_string();
        subject.inspect(|it| it.name_in(&mut message));
        self.permit.log(call, message);
    }
}
