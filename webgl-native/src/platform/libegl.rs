//! EGL's functions: the system's on Linux and the BSDs, and ANGLE's on Windows and macOS.
//!
//! glutin has no EGL on macOS, and cannot open a display that has neither a device nor a server.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::LazyLock;

use super::library::functions;

/// A display, device, config, context or surface. Null is none.
pub(super) type Handle = *const c_void;
pub(super) const NULL: Handle = ptr::null();

/// Ends a list of attributes.
pub(super) const NONE: i32 = 0x3038;
pub(super) const EXTENSIONS: i32 = 0x3055;

/// Whether EGL is something that a program brings, and not a part of the system.
pub(super) const IS_ANGLE: bool = cfg!(any(windows, target_os = "macos"));

functions! {
    /// The part of EGL 1.4 that we use. A `u32` result is zero on failure.
    #[allow(dead_code, reason = "ANGLE's one display is never terminated")]
    pub(super) struct Egl: "egl";
    BindAPI(u32) -> u32;
    ChooseConfig(Handle, *const i32, *mut Handle, i32, *mut i32) -> u32;
    CreateContext(Handle, Handle, Handle, *const i32) -> Handle;
    CreatePbufferSurface(Handle, Handle, *const i32) -> Handle;
    CreateWindowSurface(Handle, Handle, Handle, *const i32) -> Handle;
    DestroyContext(Handle, Handle) -> u32;
    DestroySurface(Handle, Handle) -> u32;
    GetConfigAttrib(Handle, Handle, i32, *mut i32) -> u32;
    GetCurrentContext() -> Handle;
    GetCurrentDisplay() -> Handle;
    GetCurrentSurface(i32) -> Handle;
    GetDisplay(Handle) -> Handle;
    GetError() -> i32;
    GetProcAddress(*const c_char) -> *const c_void;
    Initialize(Handle, *mut i32, *mut i32) -> u32;
    MakeCurrent(Handle, Handle, Handle, Handle) -> u32;
    QueryAPI() -> u32;
    QueryContext(Handle, Handle, i32, *mut i32) -> u32;
    QueryString(Handle, i32) -> *const c_char;
    QuerySurface(Handle, Handle, i32, *mut i32) -> u32;
    SwapBuffers(Handle, Handle) -> u32;
    SwapInterval(Handle, i32) -> u32;
    Terminate(Handle) -> u32;
}

impl Egl {
    /// The library, which stays loaded for good.
    pub fn get() -> Result<&'static Self, &'static str> {
        static EGL: LazyLock<Result<Egl, String>> =
            // SAFETY: this is the library of EGL's name.
            LazyLock::new(|| unsafe { Egl::load(open()?) });
        EGL.as_ref().map_err(String::as_str)
    }

    /// Why the last call failed, if it did.
    pub fn check(&self, succeeded: bool) -> Result<(), String> {
        if succeeded {
            return Ok(());
        }
        // SAFETY: it only reads this thread's error code.
        let code = unsafe { (self.GetError)() };
        Err(format!("the driver refused it (EGL error {code:#x})"))
    }

    /// Whether a display has an extension, or with [`NULL`] the library.
    pub fn has(&self, display: Handle, extension: &str) -> bool {
        // SAFETY: EGL checks its handles, and gives null or a string that lasts.
        unsafe { is_listed((self.QueryString)(display, EXTENSIONS), extension) }
    }

    /// A function that comes with any one of the library's `extensions`.
    ///
    /// # Safety
    /// `F` must be a pointer to a function with that one's signature.
    pub unsafe fn extra<F>(&self, name: &CStr, extensions: &[&str]) -> Option<F> {
        extensions.iter().find(|it| self.has(NULL, it))?;
        // SAFETY: the name ends in NUL, and the caller gives the type.
        unsafe {
            let address = (self.GetProcAddress)(name.as_ptr());
            (!address.is_null()).then(|| std::mem::transmute_copy(&address))
        }
    }
}

/// # Safety
/// `list` must be null or a C string.
pub(super) unsafe fn is_listed(list: *const c_char, name: &str) -> bool {
    // SAFETY: the caller's promise.
    let list = (!list.is_null()).then(|| unsafe { CStr::from_ptr(list) }.to_string_lossy());
    list.is_some_and(|list| list.split(' ').any(|it| it == name))
}

#[cfg(not(any(windows, target_os = "macos")))]
fn open() -> Result<&'static libloading::Library, String> {
    super::library::open(&["libEGL.so.1", "libEGL.so"])
}

#[cfg(any(windows, target_os = "macos"))]
use beside_program::open;

/// The libraries are named by their whole paths. A bare name would be looked for in the working
/// folder and along `PATH`, where anyone may have left one.
#[cfg(any(windows, target_os = "macos"))]
pub(super) mod beside_program {
    use std::env::{self, consts::DLL_SUFFIX};
    use std::error::Error;
    use std::path::{Path, PathBuf};

    use libloading::Library;

    /// Where the program's `libEGL` is, if it has one.
    pub fn find() -> Option<PathBuf> {
        let program = env::current_exe().ok()?;
        // It may be the link that the program was started through.
        #[cfg(target_os = "macos")]
        let program = program.canonicalize().ok()?;
        let folder = program.parent()?;
        let is_bundle = cfg!(target_os = "macos") && folder.ends_with("Contents/MacOS");
        let frameworks = is_bundle.then(|| folder.with_file_name("Frameworks"));
        (frameworks.as_deref().into_iter().chain([folder]))
            .map(|folder| folder.join(format!("libEGL{DLL_SUFFIX}")))
            .find(|path| path.is_file())
    }

    pub fn open() -> Result<&'static Library, String> {
        let egl = find().ok_or(format!("there is no libEGL{DLL_SUFFIX} beside the program"))?;
        // ANGLE's libEGL only forwards to this one, and does not survive its absence.
        std::mem::forget(load(&egl.with_file_name(format!("libGLESv2{DLL_SUFFIX}")))?);
        Ok(Box::leak(Box::new(load(&egl)?)))
    }

    fn load(path: &Path) -> Result<Library, String> {
        // SAFETY: it is a part of the program, and what it needs comes from there or the system.
        #[cfg(windows)]
        let library = unsafe {
            use libloading::os::windows as os;
            let places = os::LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | os::LOAD_LIBRARY_SEARCH_SYSTEM32;
            os::Library::load_with_flags(path, places).map(Library::from)
        };
        // SAFETY: it is a part of the program.
        #[cfg(target_os = "macos")]
        let library = unsafe { Library::new(path) };
        library.map_err(|error| {
            let cause = error.source().unwrap_or(&error);
            format!("{} could not be loaded: {cause}", path.display())
        })
    }
}
