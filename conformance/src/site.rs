//! Which files a page may read, and what their URLs are.

use std::path::{Component, Path, PathBuf};
use std::{env, fmt, fs, io};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;
use url::Url;

pub(crate) const ORIGIN: &str = "http://localhost/";
/// A segment that leads out of the root. A plain `..` would vanish from the start of a URL's path.
const ABOVE_ROOT: &str = "/..%2F";
/// A segment that names no file.
const PADDING: &str = "/%00";

/// A page, and the root folder that it is served from. The root is `/` in the page's URLs, and the
/// page can read nothing outside it.
#[derive(Clone, Debug)]
pub struct Site {
    root: PathBuf,
    is_root_given: bool,
    page: PathBuf,
    query: Option<String>,
}

/// Why a file was not read.
pub(crate) enum ReadError {
    Refused { file: PathBuf, root: PathBuf },
    Absent { file: PathBuf, root: PathBuf },
    Unreadable(io::Error),
}

impl Site {
    /// The site of the HTML file `page`. With no `root`, it is the working folder if the page lies
    /// under it, and otherwise the page's own folder.
    ///
    /// # Errors
    /// The page or the root does not exist, or the page is not a file under the root.
    pub fn new(page: &Path, root: Option<&Path>) -> Result<Self> {
        let find = |path: &Path| {
            fs::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))
        };
        let page = find(page)?;
        ensure!(page.is_file(), "{} is not a file", page.display());
        let is_root_given = root.is_some();
        let root = match root {
            Some(root) => find(root)?,
            None => (env::current_dir().and_then(fs::canonicalize).ok())
                .filter(|folder| page.starts_with(folder))
                .unwrap_or_else(|| page.ancestors().nth(1).unwrap_or(&page).to_owned()),
        };
        ensure!(
            root.is_dir() && page.starts_with(&root),
            "{} is not under {}",
            page.display(),
            root.display()
        );
        Ok(Self {
            root,
            is_root_given,
            page,
            query: None,
        })
    }

    /// Sets what follows the `?` in the page's URL. There is no query by default.
    pub fn with_query(self, query: Option<&str>) -> Self {
        let query = query.map(str::to_owned);
        Self { query, ..self }
    }

    /// The folder that the page may read.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The page's HTML file.
    pub fn page(&self) -> &Path {
        &self.page
    }

    pub(crate) fn page_url(&self) -> Url {
        let mut url = self.url_of(&self.page).expect("the page is under the root");
        url.set_query(self.query.as_deref());
        url
    }

    fn url_of(&self, file: &Path) -> Option<Url> {
        let names = file.strip_prefix(&self.root).ok()?.iter();
        let mut url = Url::parse(ORIGIN).ok()?;
        (url.path_segments_mut().ok()?).extend(names.map(|name| name.to_string_lossy()));
        Some(url)
    }

    /// Whether `url` stands for a file, though perhaps one that is absent or refused.
    pub(crate) fn serves(url: &Url) -> bool {
        url.scheme() == "file" || url.as_str().starts_with(ORIGIN)
    }

    /// Joins as a browser does, except that a reference which climbs out of the root still names
    /// the file that its author meant, so that no other file is taken for it.
    pub(crate) fn resolve(&self, base: &Url, reference: &str) -> Option<Url> {
        let mut url = base.join(reference).ok()?;
        if !url.as_str().starts_with(ORIGIN) {
            return Some(url);
        }
        let Some(path) = path_above_root(base, reference) else {
            return Some(url);
        };
        // A root that the user chose is a server's, where a `..` too many does no harm.
        if self.is_root_given && self.file_at(&url).is_file() {
            return Some(url);
        }
        url.set_path(&path);
        if let Some(back_inside) = self.url_of(&self.file_at(&url)) {
            let slash = if path.ends_with('/') { "/" } else { "" };
            url.set_path(&[back_inside.path().trim_end_matches('/'), slash].concat());
        }
        Some(url)
    }

    fn file_at(&self, url: &Url) -> PathBuf {
        let top = self.root.ancestors().last().unwrap_or(&self.root);
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let absolute = follow(top, &*path);
        if url.scheme() == "file" {
            return url.to_file_path().map_or(absolute, |it| follow(top, it));
        }
        let served = follow(&self.root, &*path);
        // The page may have meant a path from the top of the file system.
        match served.starts_with(&self.root) && !served.exists() && absolute.is_file() {
            true => absolute,
            false => served,
        }
    }

    /// Every file that a page gets comes through here.
    pub(crate) fn read(&self, url: &Url) -> Result<Vec<u8>, ReadError> {
        let confine = |file: PathBuf| match file.starts_with(&self.root) {
            true => Ok(file),
            false => Err(ReadError::Refused {
                file,
                root: self.root.clone(),
            }),
        };
        let file = confine(self.file_at(url))?;
        let real = fs::canonicalize(&file).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => ReadError::Absent {
                file,
                root: self.root.clone(),
            },
            _ => ReadError::Unreadable(error),
        })?;
        let real = confine(real)?;
        // A pipe or a device might never end.
        if !real.is_file() {
            return Err(ReadError::Unreadable(io::Error::other("it is not a file")));
        }
        fs::read(real).map_err(ReadError::Unreadable)
    }
}

/// Where `path` leads from `folder`, by its names alone. A drive or a leading `/` counts for nothing.
fn follow(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let mut file = folder.to_owned();
    for part in path.as_ref().components() {
        match part {
            Component::Normal(name) => file.push(name),
            Component::ParentDir => drop(file.pop()),
            _ => {}
        }
    }
    file
}

/// The URL path of a relative `reference` that has more `..` than `base` has folders.
fn path_above_root(base: &Url, reference: &str) -> Option<String> {
    let depth = reference.matches(['/', '\\']).count() + 2;
    let mut deep = base.clone();
    deep.set_path(&(PADDING.repeat(depth) + base.path()));
    let joined = deep.join(reference).ok()?;
    let rest = joined.path().trim_start_matches(PADDING);
    let kept = (joined.path().len() - rest.len()) / PADDING.len();
    (1..depth)
        .contains(&kept)
        .then(|| ABOVE_ROOT.repeat(depth - kept) + rest)
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, root, problem) = match self {
            Self::Refused { file, root } => (file, root, "is refused"),
            Self::Absent { file, root } => (file, root, "does not exist"),
            Self::Unreadable(error) => return error.fmt(f),
        };
        write!(
            f,
            "{} {problem}. The page may read only {}; --root names another folder",
            file.display(),
            root.display()
        )
    }
}
