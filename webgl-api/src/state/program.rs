//! The program in use.

use std::rc::Rc;

use super::Device;
use crate::{
    diagnostics::{InvalidOperation, Result},
    objects::{Executable, Held, Object, Program, same},
    owner::{Change, Owner},
};

pub(crate) struct ProgramInUse {
    owner: Owner,
    program: Option<Held<Program>>,
    /// What `program` last linked to; `None` too if that link failed.
    executable: Option<Rc<Executable>>,
}

impl ProgramInUse {
    pub fn new(owner: &Owner) -> Self {
        Self {
            owner: owner.clone(),
            program: None,
            executable: None,
        }
    }

    pub fn get(&self) -> Option<&Rc<Object<Program>>> {
        self.program.as_deref()
    }

    /// What draws now, if anything can.
    #[inline]
    pub fn linked(&self) -> Option<&Executable> {
        self.executable.as_deref()
    }

    /// The program in use and what it linked to, for something that outlasts the call.
    #[inline]
    pub fn shared(&self) -> Result<(&Object<Program>, Rc<Executable>)> {
        self.executable()?;
        let both = self.get().zip(self.executable.clone());
        both.map(|(program, linked)| (&**program, linked))
            .ok_or_else(|| InvalidOperation::NoProgram.into())
    }

    /// As [`Self::linked`], for a call that needs it.
    #[inline]
    pub fn executable(&self) -> Result<&Executable> {
        self.linked().ok_or_else(|| match self.program {
            Some(_) => InvalidOperation::NotLinked.into(),
            None => InvalidOperation::NoProgram.into(),
        })
    }

    #[inline]
    pub fn set(&mut self, device: &Device, program: Option<&Rc<Object<Program>>>) -> Result {
        device.check_bindable(program)?;
        if same(self.get(), program) && self.executable.is_some() {
            return Ok(());
        }
        let executable = program.map(|it| {
            it.executable(device.driver())
                .ok_or_else(|| it.blame(InvalidOperation::NotLinked))
        });
        self.set_executable(executable.transpose()?);
        self.program = program.map(Held::new);
        Ok(())
    }

    /// Takes up what a program has just been linked to, if it is the one in use.
    pub fn follow_link(&mut self, device: &Device, program: &Rc<Object<Program>>) {
        if same(self.get(), Some(program)) {
            self.set_executable(program.executable(device.driver()));
        }
    }

    #[inline]
    fn set_executable(&mut self, executable: Option<Rc<Executable>>) {
        self.executable = executable;
        self.owner.note(Change::Program);
    }
}
