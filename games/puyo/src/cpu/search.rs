//! A beam search that can stop after any node and go on in the next tick.
//!
//! It first places the pairs that can be seen. From there it plays several guessed futures, and
//! credits each first move with the best chain that it led to in each.

use sdk::Rng;

use super::judge::{Arena, heights};
use super::lanes::{Chain, Lanes};
use super::mask::Mask;
use crate::deal::{self, Colors};
use crate::field::Cell;

/// What placing a node costs beside its links, in the same units.
const NODE_WORK: u32 = 8;
const SPLIT_COST: i32 = 250;
const WASTED_PUYO_COST: i32 = 250;

/// Where a pair goes: the axis's column, and the child's side as an index of `Cell::SIDES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub x: usize,
    pub facing: usize,
}

/// What is known of one first move.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub placement: Placement,
    /// What it sets off itself.
    pub now: Chain,
    /// The best score within the pairs that can be seen.
    pub soon: i32,
    /// The best score of each finished future, summed.
    pub later: i64,
    /// The deepest visible ply it reached, and the best field there.
    pub field: (usize, i32),
    in_this_future: i32,
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub beam: usize,
    pub futures: u32,
    /// Guessed pairs in each future.
    pub guesses: usize,
}

#[derive(Clone, Copy)]
struct Node {
    lanes: Lanes,
    /// Lasting penalties of the moves that led here.
    cost: i32,
    value: i32,
    prospect: usize,
}

pub struct Search {
    pub prospects: Vec<Prospect>,
    arena: Arena,
    effort: Effort,
    visible: Vec<Colors>,
    color_count: usize,
    rng: Rng,
    ply: usize,
    pair: Colors,
    /// Still to expand in this ply.
    parents: Vec<Node>,
    /// The best of the next ply, best first.
    children: Vec<Node>,
    /// The beam where the visible pairs end and every future starts.
    fork: Vec<Node>,
}

impl Search {
    pub fn new(
        lanes: Lanes,
        arena: Arena,
        effort: Effort,
        visible: Vec<Colors>,
        color_count: usize,
        rng: Rng,
    ) -> Self {
        let parents = vec![Node {
            lanes,
            cost: 0,
            value: 0,
            prospect: 0,
        }];
        let (pair, children, fork) = (visible[0], Vec::new(), Vec::new());
        Self {
            prospects: Vec::new(),
            arena,
            effort,
            visible,
            color_count,
            rng,
            ply: 0,
            pair,
            parents,
            children,
            fork,
        }
    }

    /// Does about `budget` units of work, and says whether the search is finished.
    pub fn run(&mut self, budget: u32) -> bool {
        let mut work = 0;
        while work < budget {
            match self.parents.pop() {
                Some(parent) => self.expand(&parent, &mut work),
                None if self.next_ply() => {}
                None => return true,
            }
        }
        false
    }

    fn next_ply(&mut self) -> bool {
        self.ply += 1;
        std::mem::swap(&mut self.parents, &mut self.children);
        if self.ply == self.visible.len() {
            self.fork.clone_from(&self.parents);
        } else if self.ply == self.visible.len() + self.effort.guesses {
            for prospect in &mut self.prospects {
                prospect.later +=
                    i64::from(std::mem::take(&mut prospect.in_this_future).max(prospect.soon));
            }
            self.effort.futures -= 1;
            self.ply = self.visible.len();
            self.parents.clone_from(&self.fork);
        }
        self.pair = match self.visible.get(self.ply) {
            Some(&pair) => pair,
            None if self.effort.futures > 0 => deal::random_pair(&mut self.rng, self.color_count),
            None => return false,
        };
        true
    }

    fn expand(&mut self, parent: &Node, work: &mut u32) {
        let (heights, tops) = (heights(&parent.lanes), parent.lanes.occupied().tops());
        let reach = self.arena.reach(&heights);
        let facings = if self.pair[0] == self.pair[1] { 2 } else { 4 };
        for x in reach.clone() {
            for (facing, &(dx, drow)) in Cell::SIDES[..facings].iter().enumerate() {
                let child_x = x.wrapping_add_signed(dx as isize);
                if !reach.contains(&child_x) {
                    continue;
                }
                let (axis, child) = (tops & Mask::column(x), tops & Mask::column(child_x));
                let mut node = *parent;
                node.lanes
                    .put(if drow < 0 { axis.up() } else { axis }, self.pair[0]);
                node.lanes
                    .put(if drow > 0 { child.up() } else { child }, self.pair[1]);
                node.cost += SPLIT_COST * i32::from(heights[x] != heights[child_x]);
                *work += NODE_WORK;
                self.visit(node, Placement { x, facing }, work);
            }
        }
    }

    fn visit(&mut self, mut node: Node, placement: Placement, work: &mut u32) {
        let chain = node.lanes.resolve(self.arena.physics);
        *work += 2 * chain.links as u32;
        let entry = Mask::column(self.arena.entry).without(self.arena.physics.visible.down());
        if (node.lanes.occupied() & entry).any() {
            return;
        }
        node.cost += chain.links * WASTED_PUYO_COST * self.arena.physics.pop;
        node.value = self.arena.judge(&node.lanes, work) - node.cost;
        if self.ply == 0 {
            node.prospect = self.prospects.len();
            let field = (0, node.value);
            self.prospects.push(Prospect {
                placement,
                now: chain,
                soon: 0,
                later: 0,
                field,
                in_this_future: 0,
            });
        }
        let prospect = &mut self.prospects[node.prospect];
        if self.ply < self.visible.len() {
            prospect.soon = prospect.soon.max(chain.score);
            prospect.field = prospect.field.max((self.ply, node.value));
        } else {
            prospect.in_this_future = prospect.in_this_future.max(chain.score);
        }
        self.keep(node);
    }

    fn keep(&mut self, node: Node) {
        let rank = self
            .children
            .partition_point(|kept| kept.value > node.value);
        // Two orders of the same moves give one field, and would crowd out the others.
        let equals = self.children[rank..]
            .iter()
            .take_while(|kept| kept.value == node.value);
        if rank < self.effort.beam
            && equals
                .map(|kept| kept.lanes.hash())
                .all(|hash| hash != node.lanes.hash())
        {
            self.children.truncate(self.effort.beam - 1);
            self.children.insert(rank, node);
        }
    }
}
