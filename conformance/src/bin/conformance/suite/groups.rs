//! Sorts pages into the groups of the summary table.

use super::text::entries;
use super::version::WebGl;

/// What a page tests.
#[derive(Clone, Copy, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Group {
    /// The API, its errors and its rendering
    Core,
    /// The shading language
    Shaders,
    /// The extensions
    Extensions,
    /// Uploads from images, canvases, ImageData and ImageBitmap
    Images,
    /// The functional tests of dEQP, for WebGL 2, which take hours
    Deqp,
    /// Features of a browser, which are out of scope
    Browser,
}

const OUT_OF_SCOPE: &str = include_str!("../../../../out-of-scope.txt");

/// The first of these folders that a page is under gives its group. Each is in `conformance` or
/// `conformance2`, but for dEQP's.
const FOLDERS: &[(&str, Group)] = &[
    ("glsl/", Group::Shaders),
    ("glsl3/", Group::Shaders),
    ("ogles/", Group::Shaders),
    ("extensions/", Group::Extensions),
    ("textures/misc/", Group::Core),
    ("textures/", Group::Images),
    ("deqp/framework/", Group::Core),
    ("deqp/functional/", Group::Deqp),
    ("deqp/", Group::Shaders),
];

impl Group {
    pub fn of(page: &str, webgl: WebGl) -> Self {
        if entries(OUT_OF_SCOPE).any(|(_, prefix)| page.starts_with(prefix)) {
            return Self::Browser;
        }
        let path = match page.split_once('/') {
            Some(("conformance" | "conformance2", path)) => path,
            _ => page,
        };
        // WebGL 1's published counts have this folder in `core`.
        if webgl == WebGl::Two && path.starts_with("more/glsl/") {
            return Self::Shaders;
        }
        let folder = FOLDERS.iter().find(|(folder, _)| path.starts_with(folder));
        folder.map_or(Self::Core, |&(_, group)| group)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Core => "core",
            Self::Shaders => "shaders",
            Self::Extensions => "extensions",
            Self::Images => "images",
            Self::Deqp => "deqp",
            Self::Browser => "browser",
        }
    }
}
