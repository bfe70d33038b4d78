//! The work behind `url.js`, which keeps each URL as its text.

use rquickjs::Result;
use url::{Url, form_urlencoded, quirks};

use crate::engine::call::{Call, Native, natives};
use crate::engine::environment::environment;

pub const NATIVES: &[Native] = natives! { call;
    parseUrl(url: String, base: Option<String>) => match base.as_deref().map(Url::parse) {
        Some(base) => base.ok().and_then(|base| environment(call.ctx()).site.resolve(&base, &url)),
        None => Url::parse(&url).ok(),
    }.map(String::from);
    urlPart(url: String, part: String) => Url::parse(&url).ok().map(|url| get(&url, &part));
    withUrlPart(url: String, part: String, value: String) => set(call, &url, &part, &value)?;
    parseQuery(query: String) => form_urlencoded::parse(query.as_bytes())
        .map(|(name, value)| vec![name.into_owned(), value.into_owned()])
        .collect::<Vec<_>>();
    formatQuery(pairs: Vec<Vec<String>>) => form_urlencoded::Serializer::new(String::new())
        .extend_pairs(pairs.iter().filter_map(|pair| pair.first().zip(pair.get(1))))
        .finish();
};

fn get(url: &Url, part: &str) -> String {
    let text = match part {
        "origin" => return quirks::origin(url),
        "protocol" => quirks::protocol(url),
        "host" => quirks::host(url),
        "hostname" => quirks::hostname(url),
        "port" => quirks::port(url),
        "pathname" => quirks::pathname(url),
        "search" => quirks::search(url),
        "hash" => quirks::hash(url),
        _ => quirks::href(url),
    };
    text.to_owned()
}

/// As in a browser, a part that is not valid changes nothing.
fn set(call: &Call, url: &str, part: &str, value: &str) -> Result<String> {
    let mut url = Url::parse(url).map_err(|error| call.type_error(&error.to_string()))?;
    match part {
        "protocol" => quirks::set_protocol(&mut url, value).unwrap_or_default(),
        "host" => quirks::set_host(&mut url, value).unwrap_or_default(),
        "hostname" => quirks::set_hostname(&mut url, value).unwrap_or_default(),
        "port" => quirks::set_port(&mut url, value).unwrap_or_default(),
        "pathname" => quirks::set_pathname(&mut url, value),
        "search" => quirks::set_search(&mut url, value),
        "hash" => quirks::set_hash(&mut url, value),
        "href" => quirks::set_href(&mut url, value).unwrap_or_default(),
        _ => {}
    }
    Ok(url.into())
}
