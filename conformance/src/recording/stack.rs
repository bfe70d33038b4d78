//! Says where a script made a call, from the engine's stack trace.

use percent_encoding::percent_decode_str;

/// Beside the page itself.
const MOST_FILES: usize = 2;

/// The innermost line in each file on the way back to the page, such as
/// `webgl-utils.js:120, called from lesson.html:45`.
pub fn describe(stack: &str, page_url: &str) -> String {
    let page = file_of(page_url).unwrap_or_default();
    let mut places: Vec<(&str, &str)> = Vec::new();
    for (file, line) in stack.lines().filter_map(place) {
        if places.iter().all(|it| it.0 != file) && (places.len() < MOST_FILES || file == page) {
            places.push((file, line));
        }
        if file == page {
            break;
        }
    }
    let name = |(file, line)| format!("{}:{line}", percent_decode_str(file).decode_utf8_lossy());
    match places.is_empty() {
        true => "a line that is in no file".to_owned(),
        false => Vec::from_iter(places.into_iter().map(name)).join(", called from "),
    }
}

/// The file and line of `    at name (URL:line:column)`, if that is one of the site's.
fn place(frame: &str) -> Option<(&str, &str)> {
    let mut parts = frame.trim_end_matches(')').rsplitn(3, ':').skip(1);
    let (line, url) = (parts.next()?, parts.next()?);
    Some((file_of(url)?, line))
}

fn file_of(url: &str) -> Option<&str> {
    url.split_once(crate::site::ORIGIN)?
        .1
        .split(['?', '#'])
        .next()
}
