//! What ordinary pages have in them: encodings, base URLs, templates, SVG, tables and styles.

use encoding_rs::{GBK, WINDOWS_1251};

use crate::{CONTEXT, Folder};

fn run_saved_as(folder: &Folder, page: impl AsRef<[u8]>, phrases: &[&str]) {
    folder.write("page.html", page);
    folder.run("page page.html").assert(0, phrases);
}

#[test]
fn a_page_and_its_classic_scripts_are_read_in_its_encoding() {
    let folder = Folder::new();
    // In GBK, the second byte of the last character is a backslash.
    for (encoding, word, meta) in [
        (GBK, "纹理淺", "<META CHARSET='gb2312'>"),
        (
            GBK,
            "纹理淺",
            "<!-- <meta charset=koi8-r> --><meta charset=none><meta charset=gbk>",
        ),
        (
            WINDOWS_1251,
            "куб",
            "<meta http-equiv=content-type content='text/html; charset=cp1251'>",
        ),
    ] {
        let log = |source: &str| format!("console.log('{source}', '{word}')");
        folder.write("same.js", encoding.encode(&log("same")).0);
        folder.write("marked.js", format!("\u{feff}{}", log("marked")));
        for name in ["own", "module", "text"] {
            folder.write(&format!("{name}.js"), log(name));
        }
        let page = format!(
            "<title>{word}</title>{meta}{CONTEXT}<script src=same.js></script>
            <script src=marked.js></script><script src=own.js charset=utf-8></script>
            <script src=module.js type=module></script><script>{};
                console.log(document.characterSet, document.title);
                fetch('text.js').then((reply) => reply.text()).then(eval)
            </script>",
            log("inline")
        );
        let sources = [
            "inline",
            "same",
            "marked",
            "own",
            "module",
            "text",
            encoding.name(),
        ];
        let lines = sources.map(|source| format!("{source} {word}\n"));
        run_saved_as(
            &folder,
            encoding.encode(&page).0,
            &lines.each_ref().map(String::as_str),
        );
    }
}

#[test]
fn a_byte_order_mark_outranks_a_meta_and_the_default_is_utf_8() {
    let folder = Folder::new();
    let page = |start| format!("{start}{CONTEXT}<script>console.log('é纹')</script>");
    for start in ["", "\u{feff}<meta charset=gbk>", "<meta charset=utf-16>"] {
        run_saved_as(&folder, page(start), &["é纹"]);
    }
    let wide = page("\u{feff}<meta charset=gbk>");
    let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run_saved_as(&folder, wide, &["é纹"]);
}

#[test]
fn urls_start_from_the_base_element() {
    let folder = Folder::new();
    folder.write("early.js", "console.log('early')");
    for name in ["classic", "static", "dynamic", "fetched"] {
        folder.write(&format!("lib/{name}.js"), format!("console.log('{name}!')"));
    }
    let run = folder.run_page(
        "<script src=early.js></script><base target=_top><base href=lib/><base href=other/>
        <script src=classic.js></script><script type=' Module'>import './static.js'</script>
        <img id=picture src=a.png><script>
            import('./dynamic.js');
            fetch('fetched.js').then((reply) => reply.text()).then(eval);
            console.log(document.baseURI, picture.src, location.pathname);
        </script>",
    );
    let urls = "http://localhost/lib/ http://localhost/lib/a.png /page.html";
    run.assert(
        0,
        &["early", "classic!", "static!", "dynamic!", "fetched!", urls],
    );
}

#[test]
fn a_template_does_nothing_until_it_is_used() {
    let run = Folder::new().run_page(
        "<template id=t><p id=inner><img src=gone.png><script>console.log('ran')</script></p></template>
        <script>
            console.log('before', document.getElementById('inner'), t.content.getElementById('inner').tagName);
            document.body.append(document.importNode(t.content, true));
            document.body.append(inner.cloneNode(true));
        </script>",
    );
    run.assert(0, &[]);
    assert!(run.text.starts_with("before null P\n"), "{}", run.text);
    assert_eq!(run.text.matches("ran\n").count(), 1, "{}", run.text);
}

#[test]
fn inline_svg_keeps_its_names_and_is_no_part_of_html() {
    let run = Folder::new().run_page(
        r##"<svg id=icon viewBox="0 0 1 1"><title>Icon</title><linearGradient/><use xlink:href="#a"/></svg>
        <title>Page</title><script>
            console.log(document.title, icon.tagName, icon instanceof SVGElement, icon.getAttribute('viewBox'));
            console.log(icon.querySelector('linearGradient').outerHTML);
            icon.innerHTML = '<clipPath/><g/>';
            console.log(new XMLSerializer().serializeToString(icon.cloneNode(true)));
        </script>"##,
    );
    let file = r#"<svg xmlns="http://www.w3.org/2000/svg" id="icon" viewBox="0 0 1 1"><clipPath></clipPath><g></g></svg>"#;
    run.assert(
        0,
        &[
            "Page svg true 0 0 1 1",
            "<linearGradient></linearGradient>",
            file,
        ],
    );
}

#[test]
fn a_table_has_rows_and_cells() {
    let run = Folder::new().run_page(
        "<table id=t><tfoot><tr><td>foot<tbody><tr><th>a<td><table><tr><td>b</table><thead><tr><td>head</table>
        <script>
            t.insertRow(1).insertCell().textContent = 'new';
            t.tBodies[0].insertRow().insertCell(0).textContent = 'last';
            t.deleteRow(0);
            console.log([...t.rows].map((row) => `${row.rowIndex}:${row.cells.length}:${row.textContent}`).join());
        </script>",
    );
    run.assert(0, &["0:1:new,1:2:ab,2:1:last,3:1:foot"]);
}

#[test]
fn a_canvas_has_the_size_that_chromium_gives_it() {
    let folder = Folder::new();
    let sizes = include_str!("sizes.tsv").lines().skip(1);
    for row in sizes.map(|line| line.split('\t').collect::<Vec<_>>()) {
        let page = format!(
            "{}<style>{}</style><div>{CONTEXT}</div><script>
                console.log(`<${{first.clientWidth}} ${{first.clientHeight}} ${{first.offsetWidth}}>`)
            </script>",
            row[1], row[2]
        );
        run_saved_as(&folder, page, &[&format!("<{}>", row[0])]);
    }
}

#[test]
fn the_console_fills_in_specifiers() {
    let run = Folder::new().run_page(
        "<script>
            console.log('%c%s has %d of %f, 5%%', 'color: red', '%s', 2.9, '1.5x', 'more');
            console.warn('%o %i %s', { a: [1] }, 'x');
            console.log(1, '%s', Object.create(null));
        </script>",
    );
    run.assert(
        0,
        &["%s has 2 of 1.5, 5% more\n{\"a\":[1]} NaN %s\n1 %s {}\n"],
    );
}

#[test]
fn a_refused_image_is_named_with_the_reason() {
    let folder = Folder::new();
    folder.write("notes.png", "words");
    let run = folder.run_page(
        "<img src=notes.png onerror='console.log(event.type)'><script>
            createImageBitmap(new Blob(['words'])).catch((error) => console.log(`${error.name}: ${error.message}`))
        </script>",
    );
    let reason = webgl_native::Image::from_bytes(b"words").unwrap_err();
    let from_file = format!("cannot load http://localhost/notes.png: {reason}");
    run.assert(
        0,
        &[
            &from_file,
            "error\n",
            &format!("InvalidStateError: {reason}"),
        ],
    );
}

#[test]
fn random_numbers_are_those_of_a_headless_window() {
    let run = Folder::new()
        .run_page("<script>console.log([1, 2, 3].map(() => Math.random() * 2 ** 32))</script>");
    run.assert(0, &["1015568748,1586005467,2165703038"]);
}
