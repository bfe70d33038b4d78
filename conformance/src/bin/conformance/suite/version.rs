//! The two suites, and what differs between their runs.

/// The version of WebGL that pages test.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum WebGl {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

impl WebGl {
    /// The version by which the suite's lists select pages.
    pub fn suite_version(self) -> [u32; 3] {
        match self {
            Self::One => [1, 0, 4],
            Self::Two => [2, 0, 1],
        }
    }

    /// The query of each page's URL. `quiet` stops a page from listing its passes in its document.
    pub fn query(self) -> Option<&'static str> {
        (self == Self::Two).then_some("webglVersion=2&quiet=1")
    }
}
