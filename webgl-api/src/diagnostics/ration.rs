//! Keeps a line that runs in every frame from filling the log.

use std::{collections::HashMap, fmt, panic::Location};

use log::Level;

use super::output;

/// A line of the user's program gets at most this many different messages, each once.
const MESSAGES_PER_LINE: usize = 8;

/// The messages that each line has had.
pub struct Ration<M>(HashMap<&'static Location<'static>, Vec<M>>);

/// Leave to log one message. It is used after any borrow ends, since a logger is the user's code.
pub struct Permit {
    level: Level,
    caller: &'static Location<'static>,
    is_last: bool,
}

impl<M> Default for Ration<M> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<M: Clone + PartialEq> Ration<M> {
    /// Counts a message against its line, if it is due and would reach anyone.
    pub fn admit(
        &mut self,
        level: Level,
        caller: &'static Location<'static>,
        message: &M,
    ) -> Option<Permit> {
        if !output::is_wanted(level) {
            return None;
        }
        let logged = self.0.entry(caller).or_default();
        if logged.len() == MESSAGES_PER_LINE || logged.contains(message) {
            return None;
        }
        logged.push(message.clone());
        Some(Permit {
            level,
            caller,
            is_last: logged.len() == MESSAGES_PER_LINE,
        })
    }
}

impl Permit {
    /// Logs the message, after its file, its line and the name of the call.
    pub fn log(self, call: &str, message: impl fmt::Display) {
        let (file, line) = (self.caller.file(), self.caller.line());
        let ending = match self.is_last {
            true => " (further messages from this line are left out)",
            false => "",
        };
        output::report(
            self.level,
            format_args!("{file}:{line}: {call}: {message}{ending}"),
        );
    }
}
