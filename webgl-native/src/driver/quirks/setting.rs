//! Reads `WEBGL_QUIRKS`: a list of `name` to force a workaround on, and `-name` to force it off.

#[derive(Debug, thiserror::Error)]
#[error("WEBGL_QUIRKS has {given:?}, which is no workaround. The names are: all, {known}")]
pub(super) struct UnknownName {
    given: String,
    known: String,
}

/// What is forced for each of `names`. `all` stands for those that the list does not name.
pub(super) fn parse(setting: &str, names: &[&str]) -> Result<Vec<Option<bool>>, UnknownName> {
    let (mut named, mut rest) = (vec![None; names.len()], None);
    let items = setting.split(|it: char| it == ',' || it.is_whitespace());
    for item in items.filter(|item| !item.is_empty()) {
        let (name, on) = item
            .strip_prefix('-')
            .map_or((item, true), |it| (it, false));
        let is_named = |known: &&str| known.eq_ignore_ascii_case(name);
        match names.iter().position(is_named) {
            Some(index) => named[index] = Some(on),
            None if is_named(&"all") => rest = Some(on),
            None => {
                return Err(UnknownName {
                    given: item.to_owned(),
                    known: names.join(", "),
                });
            }
        }
    }
    Ok(named.into_iter().map(|on| on.or(rest)).collect())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_name_outranks_all_and_its_last_mention_counts() {
        let (on, off) = (Some(true), Some(false));
        for (setting, expected) in [
            ("", [None; 3]),
            ("a,-b", [on, off, None]),
            (" A , -b,,", [on, off, None]),
            ("a,-b,all", [on, off, on]),
            ("-all c", [off, off, on]),
            ("a,-a", [off, None, None]),
        ] {
            assert_eq!(parse(setting, &["a", "b", "c"]).unwrap(), expected);
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for setting in ["b", "a,-b", "-", "--a", "a=1", "a;a"] {
            assert!(parse(setting, &["a"]).is_err(), "{setting}");
        }
    }
}
