//! The bytes behind a URL, and text as bytes.

use encoding_rs::{Encoding, UTF_8};
use rquickjs::{Ctx, Exception, Result};
use url::Url;

use crate::engine::buffers::{Source, Typed};
use crate::engine::call::{Native, natives, or_throw};
use crate::engine::environment::environment;
use crate::site::{ReadError, Site};

pub const NATIVES: &[Native] = natives! { call;
    isServed(url: String) => Url::parse(&url).is_ok_and(|url| Site::serves(&url));
    readFile(url: String) => Typed(read_file(call.ctx(), &url)?);
    readDataUrl(url: String) => Typed(or_throw(call.ctx(), read_data_url(&url))?);
    encodingName(label: String) => Encoding::for_label(label.as_bytes()).map(Encoding::name);
    // A byte order mark decides, then a second argument that names an encoding, and else it is UTF-8.
    decodeText(bytes: Source) => {
        let encoding = call.next::<Option<String>>()?.and_then(|it| Encoding::for_label(it.as_bytes()));
        bytes.with_bytes(move |it| encoding.unwrap_or(UTF_8).decode(it).0.into_owned())
    };
    encodeText(text: String) => Typed(text.into_bytes());
};

/// Throws an error that is named `SecurityError` if the file lies outside the root.
fn read_file(ctx: &Ctx, url: &str) -> Result<Vec<u8>> {
    let url = or_throw(ctx, Url::parse(url))?;
    if !Site::serves(&url) {
        let message = "this host has no network; put a copy beside the page";
        return Err(Exception::throw_message(ctx, message));
    }
    let bytes = environment(ctx).site.read(&url);
    bytes.or_else(|error| {
        let exception = Exception::from_message(ctx.clone(), &error.to_string())?;
        if let ReadError::Refused { .. } = error {
            exception.set("name", "SecurityError")?;
        }
        Err(exception.throw())
    })
}

fn read_data_url(url: &str) -> anyhow::Result<Vec<u8>> {
    Ok(data_url::DataUrl::process(url)?.decode_to_vec()?.0)
}
