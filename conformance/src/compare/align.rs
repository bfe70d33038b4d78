//! Matches the page's operations with the port's, and tells one that is missing from one that differs.

use std::rc::Rc;

use webgl_native::gl::{self, Named};

use super::judge::{Finding, Judge, SIDES, Tolerance, contrast};
use super::seen::{Idle, Kind, Operation, Work};

/// How many differences of one operation are told.
const MOST_FINDINGS: usize = 5;
/// How many operations in a row may be found to be missing.
const LOOKAHEAD: usize = 16;

type Operations<'a> = &'a [Rc<Operation>];

/// The first place where the two sides part.
pub struct Mismatch {
    /// Such as "draw 1 of frame 1".
    pub title: Rc<str>,
    pub findings: Vec<Finding>,
    /// The call that each side had come to, after words such as "drawn by".
    pub calls: [Option<(String, usize)>; 2],
}

/// A context of the page, with the port's counterpart.
pub struct Pairing {
    judge: Judge,
    /// For each side, the last frame in which it did anything.
    latest: [Work; 2],
}

impl Pairing {
    pub fn new(tolerance: Tolerance) -> Self {
        Self {
            judge: Judge::new(tolerance),
            latest: Default::default(),
        }
    }

    pub fn compare_frame(&mut self, frame: [Work; 2]) -> Option<Mismatch> {
        let is_still = frame
            .each_ref()
            .map(|it| it.operations.is_empty() && it.idle.is_empty());
        if is_still == [true; 2] {
            return None;
        }
        let mut mismatch = self.align(frame.each_ref());
        for (side, work) in frame.into_iter().enumerate().filter(|it| !is_still[it.0]) {
            self.latest[side] = work;
        }
        // A canvas that is left alone keeps its picture, so the other side may draw that again.
        if let Some(side) = is_still.iter().position(|&it| it)
            && let Some(last) = self.latest[side].operations.last()
            && let Some(found) = &mut mismatch
        {
            let note = format!("the {} last drew in frame {}", SIDES[side], last.frame);
            found.findings[0].notes.push(note);
            let latest = self.latest.clone();
            self.align(latest.each_ref())?;
        }
        mismatch
    }

    /// For a port with no frames, which may draw all the page's, or the last after any set-up.
    pub fn compare_unframed(&mut self, [page, port]: [Work; 2]) -> Option<Mismatch> {
        let all = &page.operations;
        let last_frame = all.last().map_or(1, |it| it.frame);
        let last = &all[all.partition_point(|it| it.frame < last_frame)..];
        let set_up = &all[..all
            .partition_point(|it| it.frame == 1)
            .saturating_sub(last.len())];
        let mut choices = [all.clone(), [set_up, last].concat(), last.to_vec()];
        choices.sort_by_key(|it| it.len().abs_diff(port.operations.len()));
        let mut mismatches = Vec::new();
        for operations in choices {
            mismatches.push(self.align([
                &Work {
                    operations,
                    idle: page.idle.clone(),
                },
                &port,
            ])?);
        }
        mismatches.into_iter().next()
    }

    fn align(&mut self, work: [&Work; 2]) -> Option<Mismatch> {
        let operations = work.map(|it| &it.operations[..]);
        let mismatch = self.walk(operations, work)?;
        // One side may draw its frame twice.
        let seen = operations.map(without_wiped);
        let has_surplus =
            operations[0].len() != operations[1].len() && seen[0].len() == seen[1].len();
        (!has_surplus || self.walk(seen, work).is_some()).then_some(mismatch)
    }

    fn walk(&mut self, [page, port]: [Operations; 2], work: [&Work; 2]) -> Option<Mismatch> {
        let mut port = port.to_vec();
        for at in 0..page.len().max(port.len()) {
            // Clears that follow one another may come in any order.
            let choices = leading_clears(port.get(at..).unwrap_or_default())
                .len()
                .max(1);
            let found = page.get(at).and_then(|it| {
                port.iter()
                    .skip(at)
                    .take(choices)
                    .position(|other| self.judge.agree([it, other]))
            });
            let Some(found) = found else {
                return Some(self.diagnose([page, &port], at, work));
            };
            port[at..=at + found].rotate_right(1);
            self.judge.pair([&page[at], &port[at]]);
        }
        None
    }

    /// The operations before `at` agree, and those at it do not.
    fn diagnose(&mut self, all: [Operations; 2], at: usize, work: [&Work; 2]) -> Mismatch {
        let rest = all.map(|it| &it[at..]);
        // A call that did nothing on one side explains a surplus on the other.
        for side in [0, 1] {
            let Some(done) = rest[side].first() else {
                continue;
            };
            let idle = [0, 1].map(|it| idle_at(all[it], at, work[it], done.kind));
            let count = |side: usize| rest[side].iter().filter(|it| it.kind == done.kind).count();
            if let Some(idle) = idle[1 - side]
                .get(idle[side].len())
                .filter(|_| count(side) > count(1 - side))
            {
                return self.explain_idle(done, side, idle);
            }
        }
        let (extra, counterpart) = match rest.map(<[_]>::first) {
            [Some(page), Some(port)] => self.find_surplus(rest, [page, port]),
            [page, _] => (Some(usize::from(page.is_none())), 0),
        };
        if let Some(side) = extra {
            return surplus(all, at, side);
        }
        let pair = [&*rest[0][0], &*rest[1][counterpart]];
        let is_swapped = rest.iter().all(|it| it.len() > 1)
            && self.judge.agree([pair[0], &rest[1][1]])
            && self.judge.agree([&rest[0][1], pair[1]]);
        let mut findings = match is_swapped || pair[0].kind != pair[1].kind {
            true => vec![Finding::new(format!(
                "the order differs: the port first makes a {} that the page makes later",
                describe(pair[1])
            ))],
            false => self
                .judge
                .differences(pair.map(|it| &it.facts[..]), MOST_FINDINGS),
        };
        findings[0].notes.extend(contrast_counts(all, pair[0].kind));
        let calls = pair.map(|it| Some((it.kind.done_by().into(), it.call)));
        Mismatch {
            title: pair[0].title.clone(),
            findings,
            calls,
        }
    }

    /// `done` is on `side`, and `idle` takes its place on the other.
    fn explain_idle(&mut self, done: &Operation, side: usize, idle: &Idle) -> Mismatch {
        let (other, noun) = (SIDES[1 - side], done.kind.noun());
        let headline = format!("the {other}'s {noun} does nothing: {}", idle.why);
        let mut mismatch = alone(done, side, headline);
        mismatch.calls[1 - side] = Some((done.kind.done_by().into(), idle.call));
        let mut facts = [&idle.facts[..]; 2];
        facts[side] = &done.facts;
        let mut findings = self.judge.differences(facts, MOST_FINDINGS).into_iter();
        if let Some(first) = findings.next() {
            mismatch.findings[0].notes = [vec![first.headline], first.notes].concat();
            mismatch.findings[0].causes = first.causes;
        }
        mismatch.findings.extend(findings);
        mismatch
    }

    /// The side whose next operation the other lacks, or else which of the port's to compare.
    fn find_surplus(
        &mut self,
        rest: [Operations; 2],
        next: [&Operation; 2],
    ) -> (Option<usize>, usize) {
        let count =
            |operations: Operations, kind| operations.iter().filter(|it| it.kind == kind).count();
        let has_more = |side: usize| {
            count(rest[side], next[side].kind) > count(rest[1 - side], next[side].kind)
        };
        let alike = leading_clears(rest[1])
            .iter()
            .position(|it| it.kind == next[0].kind);
        let counterpart = alike.or((next[0].kind == next[1].kind).then_some(0));
        let extra = [0, 1]
            .into_iter()
            .filter(|&side| has_more(side))
            .find(|&side| {
                let mut later = rest[side].iter().skip(1).take(LOOKAHEAD);
                counterpart.is_none()
                    || later.any(|it| {
                        self.judge.agree(if side == 0 {
                            [it, next[1]]
                        } else {
                            [next[0], it]
                        })
                    })
            });
        (extra, counterpart.unwrap_or(0))
    }
}

fn leading_clears(operations: Operations<'_>) -> Operations<'_> {
    &operations[..operations
        .iter()
        .take_while(|it| it.kind.is_clear())
        .count()]
}

/// Leaves out what is drawn on the canvas before the last clear of its colours.
fn without_wiped(operations: Operations<'_>) -> Operations<'_> {
    let on_canvas = &operations[..operations.iter().take_while(|it| it.is_for_canvas).count()];
    let wipe = on_canvas
        .iter()
        .rposition(|it| it.wipes && it.kind == Kind::Clear(gl::COLOR_ATTACHMENT0));
    let last_wiped = operations[..wipe.unwrap_or(0)]
        .iter()
        .rposition(|it| !it.kind.is_clear());
    &operations[last_wiped.map_or(0, |it| it + 1)..]
}

/// The calls of a kind that did nothing, between the last draw that agreed and the next.
fn idle_at<'a>(all: Operations, at: usize, work: &'a Work, kind: Kind) -> Vec<&'a Idle> {
    let bounds = |it: &&Rc<Operation>| !(kind.is_clear() && it.kind.is_clear());
    let since = all[..at].iter().rfind(bounds).map_or(0, |it| it.call);
    let until = all[at..]
        .iter()
        .find(bounds)
        .map_or(usize::MAX, |it| it.call);
    work.idle
        .iter()
        .filter(|it| it.kind == kind && (since..=until).contains(&it.call))
        .collect()
}

fn describe(operation: &Operation) -> String {
    match operation.kind {
        Kind::Clear(gl::COLOR_ATTACHMENT0) => "clear of COLOR_BUFFER_BIT".into(),
        Kind::Clear(gl::DEPTH_ATTACHMENT) => "clear of DEPTH_BUFFER_BIT".into(),
        Kind::Clear(gl::STENCIL_ATTACHMENT) => "clear of STENCIL_BUFFER_BIT".into(),
        Kind::Clear(point) => format!("clear of {}", Named(point)),
        kind => kind.noun().into(),
    }
}

fn alone(operation: &Operation, side: usize, headline: String) -> Mismatch {
    let mut calls = [None, None];
    calls[side] = Some((operation.kind.done_by().into(), operation.call));
    Mismatch {
        title: operation.title.clone(),
        findings: vec![Finding::new(headline)],
        calls,
    }
}

fn surplus(all: [Operations; 2], at: usize, side: usize) -> Mismatch {
    let (operation, other) = (&all[side][at], all[1 - side]);
    let headline = match side {
        0 => format!("the page's {} is missing in the port", describe(operation)),
        _ => format!(
            "the port makes an extra {}, which the page does not",
            describe(operation)
        ),
    };
    let mut mismatch = alone(operation, side, headline);
    mismatch.findings[0]
        .notes
        .extend(contrast_counts(all, operation.kind));
    let before = other[..at]
        .last()
        .map(|it| (format!("before this, {}", it.kind.done_by()), it));
    let after = other
        .get(at)
        .map(|it| (format!("after this, {}", it.kind.done_by()), it));
    mismatch.calls[1 - side] = before.or(after).map(|(words, it)| (words, it.call));
    mismatch
}

fn contrast_counts(all: [Operations; 2], kind: Kind) -> Option<String> {
    let counts = all.map(|it| it.iter().filter(|it| it.kind == kind).count());
    (kind == Kind::Draw && counts[0] != counts[1]).then(|| contrast("the number of draws", counts))
}
