//! A file is replaced whole or left alone, and keeps all that it had apart from its contents.

use std::fs::{self, File, Permissions};
use std::io::{Read, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use tempfile::tempdir;
use webgl_native::prelude::*;

use crate::process::alone;

/// A picture whose file has some 16 KiB.
fn noise() -> Image {
    let mut dice = fastrand::Rng::with_seed(1);
    image::RgbaImage::from_fn(64, 64, |_, _| image::Rgba(dice.u32(..).to_le_bytes())).into()
}

fn is_noise(bytes: &[u8]) -> bool {
    bytes.ends_with(b"IEND\xAE\x42\x60\x82")
        && Image::from_bytes(bytes).unwrap().data() == noise().data()
}

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

#[test]
fn a_save_that_fails_part_way_changes_nothing() {
    alone(|| {
        let folder = tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let long = ["a", "b"].map(|letter| letter.repeat(255));
        let old = [
            ("plain", 100),
            ("big", 9000),
            ("shared", 100),
            ("big, shared", 9000),
            (&long[0], 100),
        ];
        for (name, length) in old {
            fs::write(path(name), vec![7; length]).unwrap();
        }
        fs::hard_link(path("shared"), path("twin")).unwrap();
        fs::hard_link(path("big, shared"), path("big twin")).unwrap();
        symlink("plain", path("link")).unwrap();
        let limit = libc::rlimit {
            rlim_cur: 4096,
            rlim_max: 4096,
        };
        // SAFETY: the arguments are valid, and the process is this test's alone.
        unsafe {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
        }
        for name in old
            .map(|it| it.0)
            .into_iter()
            .chain(["link", "new", &long[1]])
        {
            let error = noise().save_png(path(name)).unwrap_err().to_string();
            assert!(
                error.contains(name) && error.contains("too large"),
                "{error}"
            );
        }
        for (name, length) in old {
            assert!(fs::read(path(name)).unwrap() == vec![7; length], "{name}");
        }
        assert_eq!(count_files(folder.path()), 8);
    });
}

#[test]
fn an_old_file_keeps_its_permissions_and_a_new_one_gets_the_usual() -> Result {
    let folder = tempdir()?;
    let [old, new, usual] = ["old", "new", "usual"].map(|name| folder.path().join(name));
    File::create(&usual)?;
    File::create(&old)?.set_permissions(Permissions::from_mode(0o604))?;
    noise().save_png(&old)?;
    noise().save_png(&new)?;
    assert_eq!((mode(&old), mode(&new)), (0o604, mode(&usual)));
    assert!(is_noise(&fs::read(old)?));
    assert_eq!(count_files(folder.path()), 3);
    Ok(())
}

#[test]
fn links_and_long_names_lead_to_the_picture() -> Result {
    let folder = tempdir()?;
    let path = |name: &str| folder.path().join(name);
    let long = "a".repeat(255);
    fs::create_dir(path("inner"))?;
    symlink("../not yet", path("inner/link"))?;
    symlink("inner/link", path("link"))?;
    fs::write(path("longer"), vec![7; 100_000])?;
    fs::hard_link(path("longer"), path("twin"))?;
    for (saved, seen) in [("link", "not yet"), ("twin", "longer"), (&long, &long)] {
        for _ in 0..2 {
            noise().save_png(path(saved))?;
            assert!(is_noise(&fs::read(path(seen))?), "{saved}");
        }
    }
    assert!(path("link").is_symlink() && path("inner/link").is_symlink());
    symlink("loop", path("loop"))?;
    for refused in ["loop", "inner", "absent/", "absent/picture"] {
        assert!(noise().save_png(path(refused)).is_err(), "{refused}");
    }
    assert_eq!(count_files(folder.path()), 7);
    Ok(())
}

#[test]
fn an_open_file_or_pipe_is_written_to() -> Result {
    let name = |file: &dyn AsRawFd| format!("/dev/fd/{}", file.as_raw_fd());
    let (mut reader, writer) = std::io::pipe()?;
    noise().save_png(name(&writer))?;
    drop(writer);
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    assert!(is_noise(&bytes));

    let mut file = tempfile::NamedTempFile::new()?;
    noise().save_png(name(&file))?;
    file.rewind()?;
    bytes.clear();
    file.read_to_end(&mut bytes)?;
    assert!(is_noise(&bytes));
    Ok(())
}

#[test]
fn the_files_own_permissions_decide_and_not_its_folders() {
    alone(|| {
        // SAFETY: the process is this test's alone. It stops being root, if it was.
        unsafe { libc::setuid(65_534) };
        let folder = tempdir().unwrap();
        let [locked, open] = ["locked", "open"].map(|name| folder.path().join(name));
        let set_mode = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode));
        fs::write(&locked, "before").unwrap();
        fs::write(&open, "before").unwrap();
        set_mode(&locked, 0o444).unwrap();
        assert!(noise().save_png(&locked).is_err());
        assert_eq!(fs::read(&locked).unwrap(), b"before");

        set_mode(folder.path(), 0o555).unwrap();
        noise().save_png(&open).unwrap();
        assert!(is_noise(&fs::read(&open).unwrap()));
        set_mode(folder.path(), 0o755).unwrap();
    });
}
