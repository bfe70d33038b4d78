//! Reading the files that a page loads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::cancel::Cancellation;
use crate::{Error, Result};

const MAX_BYTES: u64 = 1 << 30;

/// The path of a file in the calling crate, so that it is found from any working folder.
///
/// The path is relative to the crate's `Cargo.toml`, where that was at build time. A program that
/// is copied to other machines should use `include_bytes!` or a path of its own instead.
///
/// ```
/// assert!(webgl_native::asset!("src/lib.rs").is_file());
/// ```
#[macro_export]
macro_rules! asset {
    ($path:expr) => {
        ::std::path::Path::new(::std::env!("CARGO_MANIFEST_DIR")).join($path)
    };
}

pub(crate) fn read(path: &Path, cancellation: &Cancellation) -> Result<Vec<u8>> {
    read_within_limit(path, cancellation).map_err(|why| Error::load(path, why))
}

fn read_within_limit(path: &Path, cancellation: &Cancellation) -> io::Result<Vec<u8>> {
    let check = |length| match length {
        ..=MAX_BYTES => Ok(length),
        _ => Err(io::Error::other("it is larger than the limit of 1 GiB")),
    };
    cancellation.check()?;
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(check(file.metadata()?.len())? as usize)?;
    // A pipe or a device has no length to check beforehand.
    (cancellation.watch(file).take(MAX_BYTES + 1)).read_to_end(&mut bytes)?;
    check(bytes.len() as u64)?;
    Ok(bytes)
}
