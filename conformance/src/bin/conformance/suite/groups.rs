//! Sorts pages into the groups of the summary table.

use super::text::entries;

/// What a page tests.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Group {
    /// The API, its errors and its rendering
    Core,
    /// The shading language
    Shaders,
    /// The extensions
    Extensions,
    /// Uploads from images, canvases, ImageData and ImageBitmap
    Images,
    /// Features of a browser, which are out of scope
    Browser,
}

const OUT_OF_SCOPE: &str = include_str!("../../../../out-of-scope.txt");

/// The first folder that a page is under gives its group.
const FOLDERS: &[(&str, Group)] = &[
    ("conformance/glsl/", Group::Shaders),
    ("conformance/ogles/", Group::Shaders),
    ("deqp/", Group::Shaders),
    ("conformance/extensions/", Group::Extensions),
    ("conformance/textures/misc/", Group::Core),
    ("conformance/textures/", Group::Images),
];

impl Group {
    pub fn of(page: &str) -> Self {
        if entries(OUT_OF_SCOPE).any(|(_, prefix)| page.starts_with(prefix)) {
            return Self::Browser;
        }
        let folder = FOLDERS.iter().find(|(folder, _)| page.starts_with(folder));
        folder.map_or(Self::Core, |&(_, group)| group)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Core => "core",
            Self::Shaders => "shaders",
            Self::Extensions => "extensions",
            Self::Images => "images",
            Self::Browser => "browser",
        }
    }
}
