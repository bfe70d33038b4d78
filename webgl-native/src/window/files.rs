//! The window's methods for loading files.

use std::path::PathBuf;

use super::Window;
use super::callback::Outcome;
use super::loader::Decode;
use super::loading::Loading;
use crate::Image;

impl<S: 'static> Window<S> {
    /// Decodes an image on another thread, and calls `on_load` with it later.
    ///
    /// A relative path starts at the working folder; [`asset!`](crate::asset) starts it at the
    /// crate. [`Image::open`] is the counterpart of `await`.
    #[doc(alias = "loadImage", alias = "onload", alias = "src")]
    pub fn load_image<R: Outcome>(
        &self,
        path: impl Into<PathBuf>,
        on_load: impl FnOnce(&mut S, Image) -> R + 'static,
    ) -> Loading<S> {
        self.load(path.into(), Image::from_file, on_load)
    }

    /// Reads a file of up to 1 GiB on another thread, and calls `on_load` with its bytes later.
    #[doc(alias = "fetch", alias = "arrayBuffer")]
    pub fn load_bytes<R: Outcome>(
        &self,
        path: impl Into<PathBuf>,
        on_load: impl FnOnce(&mut S, Vec<u8>) -> R + 'static,
    ) -> Loading<S> {
        self.load(path.into(), |_, bytes, _| Ok(bytes), on_load)
    }

    /// [`load_bytes`](Self::load_bytes), decoded as `XMLHttpRequest` does: as UTF-8 unless a byte
    /// order mark says UTF-16, without the mark, and with U+FFFD for bad bytes.
    #[doc(alias = "fetch", alias = "XMLHttpRequest", alias = "responseText")]
    pub fn load_text<R: Outcome>(
        &self,
        path: impl Into<PathBuf>,
        on_load: impl FnOnce(&mut S, String) -> R + 'static,
    ) -> Loading<S> {
        let decode: Decode<_> = |_, bytes, _| Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        self.load(path.into(), decode, on_load)
    }

    fn load<T: Send + 'static, R: Outcome>(
        &self,
        path: PathBuf,
        decode: Decode<T>,
        on_load: impl FnOnce(&mut S, T) -> R + 'static,
    ) -> Loading<S> {
        let page = self.page();
        let loading = Loading::new(page.census.clone());
        let on_error = loading.error_callback();
        let deliver = move |state: &mut S, loaded| match loaded {
            Ok(contents) => on_load(state, contents).into_result(),
            Err(error) => on_error(state, error),
        };
        self.add(deliver, |ticket, deliver| {
            page.loader.start(ticket, path, decode, deliver);
            page.note_loading();
        });
        loading
    }
}
