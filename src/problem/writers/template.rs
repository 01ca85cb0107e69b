//! The writer of answers that follow a template: those of a problem file, and records.
//!
//! To spell an answer part by part takes a hundred instructions or more. But most of its
//! [fragments](super::fragment) have been spelt before, so their texts are kept by key. A block is
//! then written in two loops: one finds every key, and one copies the texts.
//!
//! A route has no key. But where it is a fragment by itself, all the routes of a block are spelt in
//! one loop between those two, and each gets a key for the while.

use std::ops::Range;

use super::fragment::{Facts, Fragment, Fragments, NO_KEY};
use super::routes::RouteText;
use super::{BlockWriter, TEXT_LIMIT, case_numbers};
use crate::block::{Block, CAPACITY};
use crate::board::answer::Wants;
use crate::kernel::{Level, dispatch, stage};
use crate::problem::case::{Case, Details};
use crate::problem::described::{AnswerTemplate, Meaning, Part, StepTable, Values};
use crate::problem::readers::Detail;
use crate::problem::statement::Statement;
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The most bytes of text that a writer keeps. Past that, it spells what it has not kept.
const BUDGET: usize = if cfg!(any(test, fuzzing)) { 4 << 10 } else { 2 << 20 };

/// The bytes that the routes of one block may take. Those that find no room are spelt one by one.
const ROUTES: usize = BUDGET / 16;

/// What is copied of a text, whatever its length, and the most that is copied with no call.
const COPY: usize = 32;
const SHORT: usize = 3 * COPY;

pub(crate) struct TemplateWriter {
    level: Level,
    /// With marks for its `{case}`s, and a line break at the end of each answer.
    template: AnswerTemplate,
    wants: Wants,
    /// What the statement promises that every case has.
    promise: Option<Wants>,
    fragments: Fragments,
    /// The keys of the block, each query's together.
    keys: Vec<u32>,
    /// Those of one fragment.
    column: Vec<u32>,
    /// By key, where its text starts in `texts` and how long it is, or zeros.
    spans: Vec<[u32; 2]>,
    /// The routes of the block, if they are a fragment, and then the texts that are kept.
    texts: Buffer,
    steps: Option<StepTable>,
    route_text: Option<RouteText>,
}

impl TemplateWriter {
    /// A writer for the cases of `statement`.
    pub fn for_problem(template: &AnswerTemplate, statement: &Statement, level: Level) -> Self {
        let has_one_size = statement.sizes.least() == statement.sizes.most();
        let facts = Facts {
            largest: statement.sizes.most(),
            has_one_size,
            has_one_board: statement.has_one_board(),
            has_one_start: has_one_size && statement.from.is_some(),
            has_one_end: has_one_size && statement.to.is_some(),
        };
        Self::new(template, facts, statement.promise(), level)
    }

    /// A writer for any queries on boards of one `size`.
    #[cfg(feature = "cli")]
    pub fn for_size(template: &AnswerTemplate, size: crate::board::Size, level: Level) -> Self {
        let (has_one_board, has_one_start, has_one_end) = (false, false, false);
        let facts =
            Facts { largest: size, has_one_size: true, has_one_board, has_one_start, has_one_end };
        Self::new(template, facts, None, level)
    }

    fn new(template: &AnswerTemplate, facts: Facts, promise: Option<Wants>, level: Level) -> Self {
        let mut wants = template.wants();
        // A record may tell nothing that takes a search.
        wants.moves = template.has(|part| matches!(part, Part::Moves(_)))
            || (template.no_route.is_some() && !wants.table)
            || promise.is_some_and(|promise| promise.moves);
        let has_cells = template.has(|part| matches!(part, Part::Route | Part::Blockers));
        let steps = has_cells.then(|| StepTable::new(template, facts.largest)).flatten();
        let mut template = template.clone();
        if template.is_numbered() {
            case_numbers::mark(&mut template);
        }
        template.end_lines();
        let fragments = Fragments::new(&template, facts);
        let route_text = RouteText::new(&template, &fragments).filter(|_| steps.is_some());
        let mut texts = Buffer::default();
        if route_text.is_some() {
            texts.room(ROUTES);
            texts.advance(ROUTES);
        }
        Self {
            level,
            route_text,
            template,
            wants,
            promise,
            keys: Vec::new(),
            column: vec![0; CAPACITY],
            spans: vec![[0; 2]; fragments.keys + CAPACITY],
            fragments,
            texts,
            steps,
        }
    }

    /// What it needs to know of each query.
    #[cfg(feature = "cli")]
    pub fn wants(&self) -> Wants {
        self.wants
    }

    /// As [`BlockWriter::write`]. `search` fills in what is wanted of the block, which it may cut
    /// short. `details` tells of a query what the block does not hold.
    pub fn write_with<'a>(
        &mut self,
        block: &mut Block,
        search: &mut dyn FnMut(&mut Block, Wants),
        details: &dyn Fn(usize) -> Details<'a>,
        out: &mut Buffer,
    ) -> usize {
        let Self { wants, promise, .. } = *self;
        let fragments = self.fragments.all.len();
        let limit = out.len() + TEXT_LIMIT;
        // The places of the keys whose texts are still to be written.
        let mut places = 0..block.len * fragments;
        let mut search = |block: &mut Block, places: &mut Range<usize>| {
            search(block, wants);
            let kept = promise.map_or(block.len, |it| block.found.count_kept(block.len, it));
            places.end = places.end.min(kept * fragments);
        };
        let mut is_searched = !self.fragments.are_settled_by_ends;
        if is_searched {
            search(block, &mut places);
        }
        self.find_keys(block);
        self.spell_routes(block);
        while self.copy_short(&mut places, out) {
            let (index, fragment) = match fragments {
                // A division takes as long as a short answer.
                1 => (places.start, 0),
                _ => (places.start / fragments, places.start % fragments),
            };
            let key = self.keys[places.start];
            match self.spans[key as usize] {
                [_, 0] if !is_searched => {
                    is_searched = true;
                    search(block, &mut places);
                    continue;
                }
                [_, 0] => {
                    self.spell(fragment, key, &self.values(block, index, details(index)), out)
                }
                [start, len] => out.push(&self.texts.text()[start as usize..][..len as usize]),
            }
            places.start += 1;
            if out.len() > limit {
                places.end = (index + 1) * fragments;
            }
        }
        places.end / fragments
    }

    /// Spells the routes of `block` in place of those of the block before, and gives them the last keys.
    #[inline(never)]
    fn spell_routes(&mut self, block: &Block) {
        let (Some(text), Some(steps)) = (&self.route_text, &self.steps) else { return };
        let (fragments, first_key) = (self.fragments.all.len(), self.fragments.keys);
        let (keys, spans) = (&mut self.keys[text.fragment..], &mut self.spans[first_key..]);
        let room = &mut self.texts.text_mut()[..ROUTES];
        let mut start = 0;
        for (index, route) in block.found.routes() {
            let Some(len) = text.spell(steps, route, &mut room[start..]) else { break };
            keys[index * fragments] = (first_key + index) as u32;
            spans[index] = [start as u32, len as u32];
            start += len;
        }
    }

    fn find_keys(&mut self, block: &mut Block) {
        if self.fragments.all.iter().any(Fragment::needs_ends) {
            block.unpack_ends();
        }
        let Self { fragments: Fragments { all: fragments, .. }, keys, column, .. } = self;
        keys.resize(block.len * fragments.len(), NO_KEY);
        dispatch!(self.level, simd => stage!(keys, simd, {
            for (place, fragment) in fragments.iter().enumerate() {
                let found = if fragments.len() == 1 { &mut keys[..] } else { &mut column[..block.len] };
                fragment.find_keys(block, found);
                if fragments.len() > 1 {
                    let queries = keys.chunks_exact_mut(fragments.len()).zip(&*column);
                    queries.for_each(|(keys, &key)| keys[place] = key);
                }
            }
        }));
    }

    /// Copies the texts of the keys at `places`, and moves on. Says whether it has stopped short, as it
    /// does at a text that is long or not known.
    fn copy_short(&mut self, places: &mut Range<usize>, out: &mut Buffer) -> bool {
        // So many at a time need no more room than a product has anyway.
        let keys = &self.keys[places.start..places.end.min(places.start + CAPACITY)];
        let texts = self.texts.padded(SHORT);
        let room = out.room(SHORT * keys.len());
        let (copied, len) =
            dispatch!(self.level, simd => stage!(copy, simd, copy(keys, &self.spans, texts, room)));
        out.advance(len);
        places.start += copied;
        places.start < places.end
    }

    #[inline(always)]
    fn values<'a>(&self, block: &'a Block, index: usize, details: Details<'a>) -> Values<'a> {
        let (from, to) = block.ends(index);
        let found = &block.found;
        Values {
            size: block.sizes[index],
            from,
            to,
            moves: found.moves(index),
            count: found.count(index),
            route: found.route(index, self.wants.routes),
            table: if self.wants.table { &found.tables[index] } else { &[] },
            details,
        }
    }

    /// Spells a fragment of an answer, and keeps its text by `key` if it can.
    #[inline(always)]
    fn spell(&mut self, fragment: usize, key: u32, values: &Values<'_>, out: &mut Buffer) {
        let Fragment { parts, skips_sole_routes, .. } = &self.fragments.all[fragment];
        let is_settled = key != NO_KEY && !(*skips_sole_routes && values.count == 1);
        let parts = match parts {
            Some(range) => &self.template.output[range.clone()],
            None => self.template.answer_for(values),
        };
        let start = out.len();
        self.template.spell(parts, values, self.steps.as_ref(), out);
        let text = &out.text()[start..];
        if is_settled && self.texts.len() + text.len() <= BUDGET {
            self.spans[key as usize] = [self.texts.len(), text.len()].map(|it| it as u32);
            self.texts.push(text);
        }
    }
}

/// Copies the texts of the first `keys` to `room`, while they are short and known. Says how many, and
/// how long they are together.
#[inline(always)]
fn copy(keys: &[u32], spans: &[[u32; 2]], texts: &[u8], room: &mut [u8]) -> (usize, usize) {
    // As 32 bits it cannot wrap round, which spares a test.
    let mut written = 0u32;
    for (copied, &key) in keys.iter().enumerate() {
        let [start, len] = spans[key as usize];
        let (start, end) = (start as usize, written as usize);
        // A text that is not known has the length 0, which wraps round.
        match len.wrapping_sub(1) as usize {
            ..COPY => room[end..end + COPY].copy_from_slice(&texts[start..start + COPY]),
            COPY..64 => room[end..end + 64].copy_from_slice(&texts[start..start + 64]),
            64..SHORT => room[end..end + SHORT].copy_from_slice(&texts[start..start + SHORT]),
            _ => return (copied, end),
        }
        written += len;
    }
    (keys.len(), written as usize)
}

impl BlockWriter for TemplateWriter {
    fn detail(&self) -> Detail {
        let is_number = |part: &Part| {
            matches!(
                part,
                Part::Number(Meaning::Blockers | Meaning::Jump(_) | Meaning::Spare(_), _)
            )
        };
        match self.template.has(|part| *part == Part::Blockers) {
            true => Detail::Blockers,
            false if self.template.has(is_number) => Detail::Numbers,
            false => Detail::None,
        }
    }

    fn is_heavy(&self) -> bool {
        self.wants.table || self.wants.needs_routes() || self.detail() == Detail::Blockers
    }

    fn write(
        &mut self,
        block: &mut Block,
        cases: &[Case],
        searcher: &mut Searcher,
        out: &mut Buffer,
    ) -> usize {
        let details = |index| cases.get(index).map(Details::of).unwrap_or_default();
        self.write_with(
            block,
            &mut |block, wants| searcher.search_block(block, wants),
            &details,
            out,
        )
    }
}
