//! The reference can be searched by JavaScript name.

use std::{collections::HashSet, fs, path::Path};

use webgl_native::asset;

/// The methods and attributes of both contexts, as `webgl.idl` and `webgl2.idl` list them.
const MEMBERS: &str = include_str!("names.txt");

/// Adds the words of each `pub fn` and `doc(alias)`, and of each macro call that makes some.
fn collect_names(path: &Path, names: &mut HashSet<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            collect_names(&entry.unwrap().path(), names);
        }
        return;
    }
    let source = fs::read_to_string(path).unwrap();
    for (start, end) in [
        ("pub fn ", "("),
        ("#[doc(alias", ")]"),
        ("_setters! {", "}"),
    ] {
        for rest in source.split(start).skip(1) {
            let text = rest.split(end).next().unwrap();
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            names.extend(words.map(String::from));
        }
    }
}

#[test]
fn every_member_of_a_context_has_a_method_or_an_alias_of_its_name() {
    let mut names = HashSet::new();
    collect_names(asset!("../webgl-api/src").as_ref(), &mut names);
    let members = MEMBERS.split_whitespace();
    let missing: Vec<_> = members.filter(|it| !names.contains(*it)).collect();
    assert_eq!(missing, [""; 0]);
}
