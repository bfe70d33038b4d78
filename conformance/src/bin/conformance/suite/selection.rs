//! Chooses the pages of a run.

use std::collections::HashMap;
use std::num::NonZero;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::groups::Group;
use super::version::WebGl;

#[derive(clap::Args)]
pub struct Selection {
    /// The version of WebGL to test
    #[arg(long, value_name = "VERSION", default_value = "1")]
    pub webgl: WebGl,
    /// Run only the pages whose path contains one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Run only this group; may be repeated [default: all but deqp]
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<Group>,
    /// Run a fixed sample: the first page of each group, and every Nth after it
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZero<usize>,
    /// Deal the pages out to N shards, and run the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
}

#[derive(Clone, Copy)]
struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            let count = count.parse().ok()?;
            (index < count).then_some(Self { index, count })
        };
        parse().ok_or("a shard is K/N, with K from 1 to N")
    }
}

impl Selection {
    /// The chosen pages, in their order. A shard may have none, but all the shards may not.
    pub fn apply<'a>(&self, pages: &'a [String]) -> Result<Vec<&'a str>> {
        let mut pages: Vec<_> = pages.iter().map(String::as_str).collect();
        pages.retain(|page| self.filters.is_empty() || self.filters_of(page).next().is_some());
        ensure!(!pages.is_empty(), "none has such a path");
        pages.retain(|page| self.wants_group_of(page));
        match (pages.is_empty(), self.groups.is_empty()) {
            (true, true) => bail!("only dEQP has such pages, and --group deqp runs them"),
            (true, false) => bail!("none is in such a group"),
            _ => {}
        }
        // Counted by group, so that a group's sample does not depend on what is run with it.
        let mut seen = HashMap::<Group, usize>::new();
        pages.retain(|page| {
            let count = seen.entry(Group::of(page, self.webgl)).or_default();
            *count += 1;
            (*count - 1) % self.every == 0
        });
        let Shard { index, count } = self.shard;
        Ok(pages.into_iter().skip(index).step_by(count).collect())
    }

    fn filters_of(&self, page: &str) -> impl Iterator<Item = &String> {
        self.filters.iter().filter(move |part| page.contains(*part))
    }

    fn wants_group_of(&self, page: &str) -> bool {
        match Group::of(page, self.webgl) {
            group if !self.groups.is_empty() => self.groups.contains(&group),
            Group::Deqp => self.filters_of(page).any(|part| part.starts_with("deqp")),
            _ => true,
        }
    }
}
