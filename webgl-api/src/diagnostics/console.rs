//! The one place where an error becomes a flag and a message.

use std::{collections::HashMap, fmt, panic::Location};

use log::Level;

use super::{Error, Subject, Warning, output};
use crate::gl::{self, GLenum, Named};

/// A line of the user's program gets at most this many different messages, each once.
const MESSAGES_PER_LINE: usize = 8;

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
    logged: HashMap<&'static Location<'static>, Vec<(Message, Option<Subject>)>>,
}

/// A message that is due. It is logged after the console's borrow ends, since a logger is the
/// user's code.
pub(crate) struct Entry {
    level: Level,
    message: (Message, Option<Subject>),
    caller: &'static Location<'static>,
    is_last: bool,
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
        if !output::is_wanted(level) {
            return None;
        }
        let logged = self.logged.entry(caller).or_default();
        if logged.len() == MESSAGES_PER_LINE || logged.contains(&message) {
            return None;
        }
        logged.push(message.clone());
        Some(Entry {
            level,
            message,
            caller,
            is_last: logged.len() == MESSAGES_PER_LINE,
        })
    }
}

impl Entry {
    pub fn log(self, call: &str) {
        let Self {
            level,
            message: (message, subject),
            caller,
            is_last,
        } = self;
        let mut message = message.to_string();
        subject.inspect(|it| it.name_in(&mut message));
        let (file, line) = (caller.file(), caller.line());
        let ending = if is_last {
            " (further messages from this line are left out)"
        } else {
            ""
        };
        output::report(
            level,
            format_args!("{file}:{line}: {call}: {message}{ending}"),
        );
    }
}
