//! Counts the values that must be merged where branches meet.
//!
//! A local needs a merge at a label if it is written on the way there and read afterwards. The
//! compiler then moves it along each branch to that label.

use fixedbitset::FixedBitSet;
use wasmparser::{FunctionBody, Operator};

/// What matters here of an instruction.
enum Step {
    Read(usize),
    Write(usize),
    /// The start of a block, a loop or an `if`.
    Open(Kind),
    Else,
    /// The end of one, and where its start is among the steps.
    Close {
        kind: Kind,
        start: usize,
    },
    /// Control may go to the label at this depth.
    Branch(usize),
    /// Control does not get past here.
    DeadEnd,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Block,
    Loop,
    If,
}

/// The function's own block is the first step and the last.
fn steps(body: &FunctionBody) -> wasmparser::Result<Vec<Step>> {
    let mut steps = vec![Step::Open(Kind::Block)];
    let mut open = vec![Step::Close {
        kind: Kind::Block,
        start: 0,
    }];
    for operator in body.get_operators_reader()? {
        let operator = operator?;
        match operator {
            Operator::LocalGet { local_index } => steps.push(Step::Read(local_index as usize)),
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                steps.push(Step::Write(local_index as usize));
            }
            Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => {
                let kind = match operator {
                    Operator::Loop { .. } => Kind::Loop,
                    Operator::If { .. } => Kind::If,
                    _ => Kind::Block,
                };
                open.push(Step::Close {
                    kind,
                    start: steps.len(),
                });
                steps.push(Step::Open(kind));
            }
            Operator::Else => steps.push(Step::Else),
            Operator::End => steps.extend(open.pop()),
            Operator::BrIf { relative_depth } => steps.push(Step::Branch(relative_depth as usize)),
            Operator::Br { relative_depth } => {
                steps.extend([Step::Branch(relative_depth as usize), Step::DeadEnd]);
            }
            Operator::BrTable { targets } => {
                for depth in targets.targets().chain([Ok(targets.default())]) {
                    steps.push(Step::Branch(depth? as usize));
                }
                steps.push(Step::DeadEnd);
            }
            Operator::Return | Operator::Unreachable => steps.push(Step::DeadEnd),
            _ => {}
        }
    }
    Ok(steps)
}

struct Label {
    /// The locals that are read after a branch to here.
    live: FixedBitSet,
    /// The same after the branch that skips the first arm of an `if`.
    live_if_skipped: FixedBitSet,
    written_inside: FixedBitSet,
    branches: u64,
}

/// Walks the steps backwards and returns the count. What is live at the head of a loop is known
/// only once the walk gets there, so it is noted in `loop_heads` for the next walk.
fn walk(steps: &[Step], locals: usize, loop_heads: &mut [FixedBitSet]) -> u64 {
    let mut merges = 0;
    let mut live = FixedBitSet::with_capacity(locals);
    let mut labels: Vec<Label> = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        let innermost = labels.len().wrapping_sub(1);
        match *step {
            Step::Close { kind, start } => labels.push(Label {
                live: if kind == Kind::Loop {
                    loop_heads[start].clone()
                } else {
                    live.clone()
                },
                live_if_skipped: live.clone(),
                written_inside: FixedBitSet::with_capacity(locals),
                branches: 0,
            }),
            Step::Read(local) => live.insert(local),
            Step::Write(local) => {
                live.set(local, false);
                labels[innermost].written_inside.insert(local);
            }
            Step::DeadEnd => live.clear(),
            Step::Branch(depth) => {
                let label = &mut labels[innermost - depth];
                label.branches += 1;
                live.union_with(&label.live);
            }
            Step::Else => {
                let label = &mut labels[innermost];
                label.live_if_skipped = std::mem::replace(&mut live, label.live.clone());
            }
            Step::Open(kind) => {
                let mut label = labels.remove(innermost);
                match kind {
                    Kind::Loop => {
                        // In the second walk this includes what the loops around it need.
                        label.live = live.clone();
                        loop_heads[index] = live.clone();
                    }
                    Kind::If => {
                        live.union_with(&label.live_if_skipped);
                        label.branches += 1;
                    }
                    Kind::Block => {}
                }
                if label.branches > 0 {
                    let merged = label.live.intersection_count(&label.written_inside) as u64;
                    // One more way in is from the code before the label.
                    merges += merged * (label.branches + 1);
                }
                if let Some(outer) = labels.last_mut() {
                    outer.written_inside.union_with(&label.written_inside);
                }
            }
        }
    }
    merges
}

/// The body must be valid, and use no local from `locals` on.
pub fn count(body: &FunctionBody, locals: usize) -> wasmparser::Result<u64> {
    let steps = steps(body)?;
    let mut loop_heads = vec![FixedBitSet::new(); steps.len()];
    walk(&steps, locals, &mut loop_heads);
    Ok(walk(&steps, locals, &mut loop_heads))
}
