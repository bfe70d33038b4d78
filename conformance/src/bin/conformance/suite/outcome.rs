//! What became of one page.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    Crash,
    Timeout,
    OutOfScope,
}

impl Verdict {
    pub const ALL: [Self; 5] = [
        Self::Pass,
        Self::Fail,
        Self::Crash,
        Self::Timeout,
        Self::OutOfScope,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutOfScope => "out-of-scope",
        }
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    /// The number of assertions that held.
    pub passed: u64,
    /// The number of assertions that did not.
    pub failed: u64,
    /// Failed assertions, errors and other output, in order.
    pub messages: Vec<String>,
}

impl Outcome {
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            passed: 0,
            failed: 0,
            messages: Vec::new(),
        }
    }
}
