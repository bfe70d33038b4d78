//! The system's libraries, which are loaded at run time so that none is needed to build.

/// Declares a struct of functions, whose names in their library all begin with `$prefix`.
macro_rules! functions {
    (
        $(#[$about:meta])* $visibility:vis struct $table:ident: $prefix:literal;
        $($name:ident($($argument:ty),*) $(-> $result:ty)?;)*
    ) => {
        $(#[$about])*
        #[allow(non_snake_case, reason = "these are the library's names")]
        $visibility struct $table {
            $(pub $name: unsafe extern "system" fn($($argument),*) $(-> $result)?,)*
        }

        impl $table {
            /// # Safety
            /// The library's functions must have these signatures.
            unsafe fn load(library: &'static libloading::Library) -> Result<Self, String> {
                Ok(Self {$(
                    // SAFETY: the caller's promise.
                    $name: *unsafe { library.get(concat!($prefix, stringify!($name)).as_bytes()) }
                        .map_err(|_| concat!("the library has no ", $prefix, stringify!($name)))?,
                )*})
            }
        }
    };
}
pub(super) use functions;

/// The first of the system's libraries with these `names` that loads. It stays loaded for good.
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) fn open(names: &[&'static str]) -> Result<&'static libloading::Library, String> {
    // SAFETY: they are the system's libraries.
    let library = (names.iter()).find_map(|name| unsafe { libloading::Library::new(name) }.ok());
    let library = library.ok_or_else(|| format!("{} could not be loaded", names[0]))?;
    Ok(Box::leak(Box::new(library)))
}
