//! Finds the pieces of a config that can affect one rule.
//!
//! The search starts at the rule's assignment. It keeps each piece that shares a variable with a
//! kept one, whether it reads or writes it, because a read can make an alias. An assignment to
//! another setting is kept only for its side effects: its value is compared by itself.

use std::collections::{HashMap, HashSet};

use super::hash::TokenHasher;
use super::pieces::{Piece, Pieces, Reads, Variable};
use crate::config::schema::{self, Schema};
use crate::config::syntax::{Access, Chunk};

/// A piece, by the index of its chunk and its index in there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PieceId {
    chunk: usize,
    index: usize,
}

/// Something that the rule may depend on, and that draws further pieces in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Link<'a> {
    Local {
        chunk: usize,
        declaration: usize,
    },
    Global(&'a str),
    Random,
    /// The standard library, once the config may have changed it.
    Library,
    /// A list or a function in this setting, which may hold one of the rule's variables.
    Contents(&'a str),
    /// The values that this setting had before its last.
    EarlierValues(&'a str),
    /// This setting's last assignment.
    LastValue(&'a str),
    /// Which statements of this chunk run.
    Flow(usize),
    /// The tables that chunks return, whose fields become globals.
    Returned,
}

pub struct Graph<'a> {
    chunks: Vec<(&'a Chunk, &'a Pieces)>,
    schema: &'a Schema,
    linked: HashMap<Link<'a>, Vec<PieceId>>,
    /// By setting.
    last_assignments: HashMap<&'a str, PieceId>,
}

fn link_to(variable: &Variable, chunk: usize) -> Link<'_> {
    match variable {
        &Variable::Local(declaration) => Link::Local { chunk, declaration },
        Variable::Global(name) => Link::Global(name),
        Variable::Random => Link::Random,
    }
}

/// The links that draw a piece in.
fn links_into(piece: &Piece, chunk: usize) -> Vec<Link<'_>> {
    let mut links = Vec::new();
    for variable in &piece.variables {
        links.push(link_to(variable, chunk));
    }
    for read in &piece.reads {
        links.push(Link::Contents(&read.path));
    }
    if piece.uses_library_now || (piece.uses_library_later && piece.statement.is_none()) {
        links.push(Link::Library);
    }
    if piece.jumps {
        links.push(Link::Flow(chunk));
    }
    if piece.returns {
        links.push(Link::Returned);
    }
    links
}

/// A separator counts before a sign, since `{ 1, -2 }` is not `{ 1 -2 }`.
fn hash_token(chunk: &Chunk, token: usize, hasher: &mut TokenHasher) {
    let text = chunk.tokens.text(token);
    if ["-", "~"].contains(&chunk.tokens.text(token + 1)) {
        hasher.add(text);
    } else {
        hasher.add_unless_separator(text);
    }
}

impl<'a> Graph<'a> {
    pub fn new(chunks: &[(&'a Chunk, &'a Pieces)], schema: &'a Schema) -> Self {
        let mut linked: HashMap<Link, Vec<PieceId>> = HashMap::new();
        let mut last_assignments = HashMap::new();
        for (chunk, (source, pieces)) in chunks.iter().enumerate() {
            // What a literal `--set` gives is in force from the start, so it replaces no value.
            let is_pinned = source.is_literal_assignment();
            for (index, piece) in pieces.pieces.iter().enumerate() {
                let id = PieceId { chunk, index };
                for link in links_into(piece, chunk) {
                    linked.entry(link).or_default().push(id);
                }
                if is_pinned {
                    continue;
                }
                for setting in &piece.assigns {
                    let earlier = last_assignments.insert(setting.as_str(), id);
                    if let Some(earlier) = earlier.filter(|&earlier| earlier != id) {
                        let link = Link::EarlierValues(setting);
                        linked.entry(link).or_default().push(earlier);
                    }
                }
            }
        }
        for (&setting, &last) in &last_assignments {
            linked.insert(Link::LastValue(setting), vec![last]);
        }
        Self {
            chunks: chunks.to_vec(),
            schema,
            linked,
            last_assignments,
        }
    }

    fn piece(&self, id: PieceId) -> &'a Piece {
        let (_, pieces) = self.chunks[id.chunk];
        &pieces.pieces[id.index]
    }

    /// Whether one piece lies in a later top-level statement than the other.
    fn comes_after(&self, one: PieceId, other: PieceId) -> bool {
        let position = |id: PieceId| (id.chunk, self.piece(id).statement.unwrap_or(id.index));
        position(one) > position(other)
    }

    /// Hashes the tokens that can affect the function that a chunk gave to `rule`.
    pub fn hash_essence(&self, rule: &str, own_chunk: usize, hasher: &mut TokenHasher) -> Reads {
        let mut search = Search::new(self, rule);
        search.start(own_chunk);
        search.finish();
        for ((chunk, pieces), kept) in self.chunks.iter().zip(&search.kept) {
            for (token, &owner) in pieces.owners.iter().enumerate() {
                if kept[owner] {
                    hash_token(chunk, token, hasher);
                }
            }
        }
        // The game's own answer may depend on any of its settings.
        if search.uses_own_answer && !self.defines_global(schema::OWN_ANSWER) {
            let paths = self.schema.items().map(|(path, _)| path);
            let is_of_game =
                |path: &&str| !self.schema.is_group(path) && schema::is_game_setting(path);
            search
                .reads
                .paths
                .extend(paths.filter(is_of_game).map(String::from));
        }
        search.reads
    }

    fn defines_global(&self, global: &str) -> bool {
        self.chunks.iter().any(|(chunk, _)| {
            let mut globals = chunk
                .outline
                .names
                .iter()
                .filter(|name| name.local.is_none());
            globals
                .any(|name| name.access == Access::Write && chunk.tokens.text(name.token) == global)
        })
    }
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    rule: &'a str,
    /// By chunk and piece.
    kept: Vec<Vec<bool>>,
    followed: HashSet<Link<'a>>,
    pending: Vec<Link<'a>>,
    reads: Reads,
    /// Whether a kept piece may call a kept function while the config loads.
    calls_while_loading: bool,
    /// The settings that kept functions read, until that is known.
    late_reads: Vec<&'a str>,
    /// Whether a kept piece names `default`.
    uses_own_answer: bool,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph<'a>, rule: &'a str) -> Self {
        let none_kept = |(_, pieces): &(_, &Pieces)| vec![false; pieces.pieces.len()];
        Self {
            graph,
            rule,
            kept: graph.chunks.iter().map(none_kept).collect(),
            followed: HashSet::new(),
            pending: Vec::new(),
            reads: Reads::default(),
            calls_while_loading: false,
            late_reads: Vec::new(),
            uses_own_answer: false,
        }
    }

    fn start(&mut self, own_chunk: usize) {
        let chunks = &self.graph.chunks;
        let names_mislead = chunks.iter().any(|(_, pieces)| pieces.reads.everything);
        self.reads.everything = names_mislead;
        self.follow(Link::Contents(self.rule));
        for (chunk, (_, pieces)) in chunks.iter().enumerate() {
            for (index, piece) in pieces.pieces.iter().enumerate() {
                let is_statement = piece.statement.is_none();
                let assigns_rule = piece.assigns.iter().any(|name| name == self.rule);
                // An earlier chunk's helper function may be what assigns the rule.
                let gives_rule = if chunk == own_chunk {
                    assigns_rule || piece.returns
                } else {
                    assigns_rule && is_statement && chunk < own_chunk
                };
                let may_affect_anything = piece.may_change_library
                    || piece.reaches_any_global
                    || (names_mislead && (is_statement || piece.has_side_effects))
                    || (names_mislead && assigns_rule);
                if gives_rule || may_affect_anything {
                    self.keep(PieceId { chunk, index });
                }
            }
        }
    }

    fn finish(&mut self) {
        let graph = self.graph;
        while let Some(link) = self.pending.pop() {
            for &id in graph.linked.get(&link).into_iter().flatten() {
                let piece = graph.piece(id);
                let only_gives_a_value = piece.statement.is_some()
                    && !piece.has_side_effects
                    && !matches!(
                        link,
                        Link::EarlierValues(_) | Link::LastValue(_) | Link::Library
                    );
                if only_gives_a_value {
                    self.follow_contents(id);
                } else {
                    self.keep(id);
                }
            }
        }
    }

    fn follow(&mut self, link: Link<'a>) {
        if self.followed.insert(link) {
            self.pending.push(link);
        }
    }

    /// The settings that a piece assigns may now hold one of the rule's variables.
    fn follow_contents(&mut self, id: PieceId) {
        for name in &self.graph.piece(id).assigns {
            let setting = self.graph.schema.setting(name);
            if setting.is_some_and(|setting| setting.is_table() || setting.is_rule()) {
                self.follow(Link::Contents(name));
            }
        }
    }

    fn keep(&mut self, id: PieceId) {
        if std::mem::replace(&mut self.kept[id.chunk][id.index], true) {
            return;
        }
        let piece = self.graph.piece(id);
        if let Some(index) = piece.statement {
            self.keep(PieceId { index, ..id });
        }
        self.follow(Link::Flow(id.chunk));
        self.follow_contents(id);
        if piece.may_change_library {
            self.follow(Link::Library);
        }
        for variable in &piece.variables {
            self.follow(link_to(variable, id.chunk));
            if let Variable::Global(name) = variable {
                self.uses_own_answer |= name == schema::OWN_ANSWER;
                self.follow(Link::Returned);
            }
        }
        self.note_reads(id);
    }

    /// A setting that is read while the config loads may not have its last value yet.
    fn note_reads(&mut self, id: PieceId) {
        let piece = self.graph.piece(id);
        self.calls_while_loading |= piece.has_side_effects;
        for read in &piece.reads {
            self.reads.paths.insert(read.path.clone());
            if read.in_function {
                self.late_reads.push(&read.path);
            } else {
                self.follow_earlier_values(&read.path);
                self.note_later_assignment(&read.path, id);
            }
        }
        if self.calls_while_loading {
            for path in std::mem::take(&mut self.late_reads) {
                self.follow_earlier_values(path);
            }
        }
    }

    /// The read misses an assignment that follows it, so where that one stands matters.
    fn note_later_assignment(&mut self, path: &'a str, reader: PieceId) {
        let last = self.graph.last_assignments.get(path);
        if last.is_some_and(|&last| self.graph.comes_after(last, reader)) {
            self.follow(Link::LastValue(path));
        }
    }

    fn follow_earlier_values(&mut self, path: &'a str) {
        self.follow(Link::EarlierValues(path));
        if path == self.rule {
            self.follow(Link::Returned);
        }
    }
}
