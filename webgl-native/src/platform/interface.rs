//! The two ways to GL on Windows and macOS.

#[cfg(target_os = "macos")]
use super::cgl as system;
#[cfg(windows)]
use super::wgl as system;
use super::{Api, Attempts, NativeContext, choice, egl::angle};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interface {
    Angle,
    System,
}

impl Interface {
    /// ANGLE comes first, since it is there only if someone has put it there.
    fn choose(apis: &[Api], attempts: &mut Attempts) -> Option<(Self, NativeContext)> {
        let create = |interface: &Self, apis: &[Api]| match interface {
            Self::Angle => angle::create(apis, attempts),
            Self::System => system::create(apis, attempts),
        };
        let (&interface, context) = choice::best(&[Self::Angle, Self::System], apis, create)?;
        Some((interface, context))
    }

    /// A window cannot change interfaces, so where there is a choice it is tried without one.
    pub fn for_window(apis: &[Api], attempts: &mut Attempts) -> Option<Self> {
        match super::libegl::beside_program::find() {
            Some(_) => Self::choose(apis, attempts).map(|(interface, _)| interface),
            None => Some(Self::System),
        }
    }
}

pub(super) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    Interface::choose(apis, attempts).map(|(_, context)| context)
}
