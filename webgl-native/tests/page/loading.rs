use std::fs;

use webgl_native::prelude::*;

use crate::fixture;

#[test]
fn files_call_back_later_in_order_and_before_the_first_frame() -> Result {
    let window = Window::<Vec<usize>>::headless(1, 1);
    window.request_animation_frame(|log, _| log.push(0));
    let same = window.clone();
    window.load_image(fixture("files/rgba.png"), move |log, image| {
        log.push(image.data().len());
        same.load_bytes(fixture("files/grey.png"), |log, bytes| {
            log.push(bytes.len())
        });
    });
    window.load_bytes(fixture("files/rgba.png"), |log, bytes| {
        log.push(bytes.len())
    });
    let mut log = Vec::new();
    window.step(&mut log, 1)?;
    assert_eq!(log, [37 * 23 * 4, 257, 195, 0]);
    Ok(())
}

#[test]
fn a_missing_image_ends_the_run_with_its_name() {
    let window = Window::headless(1, 1);
    window.load_image("absent.png", |_, _| Err("it loaded".into()));
    let error = window.run(()).unwrap_err().to_string();
    assert!(error.starts_with("cannot load absent.png: "), "{error}");
}

#[test]
fn a_failure_can_be_handled() -> Result {
    let window = Window::<String>::headless(1, 1);
    window
        .load_image(fixture("README.md"), |_, _| Err("it loaded".into()))
        .on_error(|seen, error| *seen = error.to_string());
    let mut seen = String::new();
    window.step(&mut seen, 1)?;
    assert!(seen.contains("README.md: it is not a PNG"), "{seen}");
    Ok(())
}

#[test]
fn text_is_the_same_however_an_editor_saved_it() -> Result {
    let text = "// é\r\nvoid main() {}";
    let marked = format!("\u{FEFF}{text}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir()?;
    let window = Window::<Vec<String>>::headless(1, 1);
    for (name, bytes) in [
        ("plain", Vec::from(text)),
        ("marked", marked.into()),
        ("utf-16", utf16),
    ] {
        fs::write(folder.path().join(name), bytes)?;
        window.load_text(folder.path().join(name), Vec::push);
    }
    let mut loaded = Vec::new();
    window.step(&mut loaded, 1)?;
    assert_eq!(loaded, [text; 3]);
    Ok(())
}

#[test]
fn a_file_past_the_limit_is_refused_unread() -> Result {
    let file = tempfile::NamedTempFile::new()?;
    file.as_file().set_len((1 << 30) + 1)?;
    let window = Window::headless(1, 1);
    window.load_bytes(file.path(), |_, _| Err("it loaded".into()));
    let error = window.run(()).unwrap_err().to_string();
    assert!(error.contains("limit of 1 GiB"), "{error}");
    Ok(())
}

/// Opening a named pipe waits for a writer, which shows which loads have begun.
#[cfg(target_os = "linux")]
#[test]
fn loads_that_are_waiting_never_start_once_the_window_has_gone() {
    use std::os::unix::fs::OpenOptionsExt;

    fn count_threads() -> usize {
        fs::read_dir("/proc/self/task").unwrap().count()
    }
    crate::process::alone(|| {
        let (folder, threads) = (tempfile::tempdir().unwrap(), count_threads());
        let pipes: Vec<_> = (0..300)
            .map(|n| folder.path().join(n.to_string()))
            .collect();
        let made = std::process::Command::new("mkfifo").args(&pipes).status();
        assert!(made.unwrap().success());

        let window = Window::<()>::headless(1, 1);
        for pipe in &pipes {
            window.load_image(pipe, |_, _| ());
        }
        let loaders = count_threads() - threads;
        drop(window);

        let mut options = fs::File::options();
        options.write(true).custom_flags(libc::O_NONBLOCK);
        let mut begun = std::collections::HashSet::new();
        while count_threads() > threads {
            begun.extend(pipes.iter().filter(|pipe| options.open(pipe).is_ok()));
        }
        assert!(begun.len() <= loaders, "{} of {loaders}", begun.len());
    });
}
