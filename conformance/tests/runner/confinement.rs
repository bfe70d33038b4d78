//! Which files `page` lets a page read.

use crate::{CONTEXT, Folder};

/// A page's markup for each way to load the file at `URL`, and that file's name. Each prints
/// `LEAKED` if it gets the file.
const LOADS: &[(&str, &str)] = &[
    ("secret.js", "<script src='URL'></script>"),
    ("secret.js", "<script type=module src='URL'></script>"),
    ("secret.js", "<script type=module>import 'URL'</script>"),
    (
        "secret.js",
        "<script>import('URL').catch(() => {})</script>",
    ),
    (
        "secret.js",
        r#"<script type=importmap>{ "imports": { "name": "URL" } }</script>
        <script type=module>import "name"</script>"#,
    ),
    (
        "secret.png",
        "<img src='URL' onload=\"console.log('LEAKED')\">",
    ),
    (
        "secret.js",
        "<script>fetch(new URL('URL', location)).then((it) => it.text()).then(console.log)</script>",
    ),
    (
        "secret.js",
        "<script>const request = new XMLHttpRequest(); request.open('GET', 'URL', false);
        request.send(); console.log(request.responseText)</script>",
    ),
    (
        "secret.css",
        "<link rel=stylesheet href='URL'><p id=p></p>
        <script>if (p.clientWidth === 7) console.log('LEAKED')</script>",
    ),
];

/// `site/` for a page, with secrets in `private/` beside it.
fn folder_with_secrets() -> Folder {
    let folder = Folder::new();
    folder.write("private/secret.js", "console.log('LEAKED')");
    folder.write("private/secret.css", "p { width: 7px }");
    let picture = image::RgbImage::new(1, 1);
    picture.save(folder.path("private/secret.png")).unwrap();
    folder.write("site/page.html", "");
    folder
}

/// Loads the secrets from the folder with the URL `prefix`, in every way.
fn assert_refused(folder: &Folder, prefix: &str) {
    for (file, markup) in LOADS {
        let markup = markup.replace("URL'", &format!("{prefix}{file}'"));
        let markup = markup.replace("URL\"", &format!("{prefix}{file}\""));
        folder.write("site/page.html", format!("{CONTEXT}{markup}"));
        let run = folder.run_in("site", "page page.html");
        assert!(!run.text.contains("LEAKED"), "{markup}");
        run.assert(1, &[&format!("{file} is refused"), "--root"]);
    }
}

#[test]
fn every_way_to_load_works_within_the_root() {
    let folder = folder_with_secrets();
    for (file, markup) in LOADS {
        let markup = markup.replace("URL'", &format!("../private/{file}'"));
        let markup = markup.replace("URL\"", &format!("../private/{file}\""));
        folder.write("site/page.html", format!("{CONTEXT}{markup}"));
        folder.run("page site/page.html").assert(0, &["LEAKED"]);
    }
}

#[test]
fn a_parent_folder_is_refused_though_the_root_has_the_same_names() {
    let folder = folder_with_secrets();
    for (file, _) in LOADS {
        folder.write(&format!("site/private/{file}"), "");
    }
    assert_refused(&folder, "../private/");
}

#[test]
fn escapes_are_refused() {
    let folder = folder_with_secrets();
    assert_refused(&folder, "%2e%2E/private/");
    assert_refused(&folder, "a%2f..%2f..%2Fprivate%2f");
}

#[cfg(unix)]
#[test]
fn absolute_paths_and_file_urls_are_refused() {
    let folder = folder_with_secrets();
    let private = folder.path("private");
    assert_refused(&folder, &format!("{}/", private.display()));
    assert_refused(&folder, &format!("file://{}/", private.display()));
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_root() {
    use std::os::unix::fs::symlink;

    let folder = folder_with_secrets();
    symlink("../private", folder.path("site/link")).unwrap();
    assert_refused(&folder, "link/");
    symlink("../private/secret.js", folder.path("site/a.js")).unwrap();
    folder.write(
        "site/page.html",
        format!("{CONTEXT}<script src=a.js></script>"),
    );
    let confined = folder.run("page site/page.html --root site");
    confined.assert(1, &["secret.js is refused"]);
    folder.run("page site/page.html").assert(0, &["LEAKED"]);
}

#[test]
fn the_root_is_the_pages_own_folder_unless_it_lies_under_the_working_one() {
    let folder = folder_with_secrets();
    folder.write("site/own.js", "console.log('own')");
    let scripts = ["/own.js", "../site/own.js", "../private/secret.js"];
    let scripts = scripts.map(|url| format!("<script src={url}></script>"));
    folder.write("site/page.html", CONTEXT.to_owned() + &scripts.concat());
    let run = folder.run_in("private", "page ../site/page.html");
    run.assert(1, &["own\nown\n", "secret.js is refused"]);
    let run = folder.run_in("private", "page ../site/page.html --root ..");
    run.assert(1, &["own.js does not exist", "own\nLEAKED"]);
}

#[test]
fn a_given_root_forgives_a_climb_too_many_as_a_server_does() {
    let folder = folder_with_secrets();
    let markup = format!("{CONTEXT}<script src=../../../private/secret.js></script>");
    folder.write("site/page.html", markup);
    folder
        .run("page site/page.html --root .")
        .assert(0, &["LEAKED"]);
}

#[test]
fn a_page_cannot_import_the_hosts_own_modules() {
    let folder = Folder::new();
    let run = folder.run_page("<script type=module>import 'host:native.js'</script>");
    run.assert(1, &["host:native.js"]);
}
