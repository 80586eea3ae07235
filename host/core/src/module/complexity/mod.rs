//! Estimates the memory that compiling a function takes.
//!
//! A compiler tracks each value through each block that it lives across. So a small function with
//! many of both takes their product.

mod merges;

use anyhow::{Result, ensure};
use wasmparser::{FuncValidator, FunctionBody, Operator, ValidatorResources};

use crate::limits;

// These sizes were measured with Cranelift, on functions made of little but the one thing.
const BLOCK_BYTES: u64 = 4000;
const CALL_BYTES: u64 = 2500;
/// For each block that a value lives across.
const LIVE_BYTES: u64 = 48;
/// For each block before the last use of a local that lives within single blocks.
const SHORT_LIVED_BYTES: u64 = 4;
/// For each value that a branch carries to where it is merged with another.
const MERGE_BYTES: u64 = 800;
/// A call or a branch of two bytes can take and give a thousand values. This is for each of them
/// beyond the usual few.
const PASSED_BYTES: u64 = 550;
const USUAL_ARITY: u32 = 8;

/// The engine and the meter turn some instructions into this many blocks.
const BLOCKS_OF_CHECKS: u64 = 3;

#[derive(Clone, Copy, Default)]
struct Local {
    /// The block in which it was last written.
    written_in: Option<u64>,
    /// The last block in which it may be needed. `None` while it is used in a loop that goes on.
    needed_until: Option<u64>,
    /// The outermost loop in which it was last used, as an index of `Estimate::loop_ends`.
    last_loop: usize,
    crosses_blocks: bool,
}

#[derive(Default)]
struct Estimate {
    /// How many straight runs of code have ended.
    block: u64,
    locals: Vec<Local>,
    /// The sum of the operand stack's height over all blocks.
    stacked_values: u64,
    /// The operands and results that instructions have beyond the usual few.
    passed_values: u64,
    calls: u64,
    /// The depth of the outermost loop that is open.
    loop_depth: Option<u32>,
    /// The block in which each outermost loop has ended.
    loop_ends: Vec<u64>,
}

impl Estimate {
    fn use_local(&mut self, index: u32) -> &mut Local {
        let index = index as usize;
        if index >= self.locals.len() {
            self.locals.resize(index + 1, Local::default());
        }
        let local = &mut self.locals[index];
        local.last_loop = self.loop_ends.len();
        local.needed_until = match self.loop_depth {
            Some(_) => None,
            None => Some(self.block),
        };
        local
    }

    fn end_blocks(&mut self, count: u64, stack_height: u32) {
        self.block += count;
        self.stacked_values += count * u64::from(stack_height);
    }

    /// `validator` has already seen the operator.
    fn add(
        &mut self,
        operator: &Operator,
        validator: &FuncValidator<ValidatorResources>,
        stack_height: u32,
    ) {
        let block = self.block;
        let depth = validator.control_stack_height();
        match operator {
            Operator::LocalGet { local_index } => {
                let local = self.use_local(*local_index);
                local.crosses_blocks |= local.written_in != Some(block);
            }
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                self.use_local(*local_index).written_in = Some(block);
            }
            Operator::Call { .. } => self.calls += 1,
            Operator::Loop { .. } => {
                self.loop_depth.get_or_insert(depth);
                self.end_blocks(1, stack_height);
            }
            Operator::End => {
                self.end_blocks(1, stack_height);
                if self
                    .loop_depth
                    .take_if(|outermost| depth < *outermost)
                    .is_some()
                {
                    self.loop_ends.push(self.block);
                }
            }
            Operator::BrTable { targets } => {
                self.end_blocks(u64::from(targets.len()) + 1, stack_height)
            }
            Operator::If { .. } | Operator::Else | Operator::BrIf { .. } => {
                self.end_blocks(1, stack_height)
            }
            Operator::CallIndirect { .. }
            | Operator::TableGet { .. }
            | Operator::MemoryCopy { .. }
            | Operator::MemoryFill { .. }
            | Operator::MemoryInit { .. }
            | Operator::MemoryGrow { .. } => self.end_blocks(BLOCKS_OF_CHECKS, stack_height),
            _ => {}
        }
    }

    fn bytes(&self) -> u64 {
        let mut bytes = self.block * BLOCK_BYTES
            + self.calls * CALL_BYTES
            + self.stacked_values * LIVE_BYTES
            + self.passed_values * PASSED_BYTES;
        // Counting the merges takes up to a few bits for each local in each block.
        bytes += self.block * self.locals.len() as u64 / 2;
        for local in &self.locals {
            let is_used = local.crosses_blocks || local.written_in.is_some();
            if !is_used {
                continue;
            }
            let blocks = local
                .needed_until
                .unwrap_or_else(|| self.loop_ends[local.last_loop]);
            let bytes_per_block = if local.crosses_blocks {
                LIVE_BYTES
            } else {
                SHORT_LIVED_BYTES
            };
            bytes += blocks * bytes_per_block;
        }
        bytes
    }
}

/// The two go together because only the validator knows the height of the operand stack.
pub fn validate_and_estimate(
    mut validator: FuncValidator<ValidatorResources>,
    body: &FunctionBody,
) -> wasmparser::Result<u64> {
    validator.read_locals(&mut body.get_binary_reader())?;
    let mut estimate = Estimate::default();
    let mut operators = body.get_operators_reader()?;
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        let stack_height = validator.operand_stack_height();
        if let Some((taken, given)) = operator.operator_arity(&validator.visitor(offset)) {
            estimate.passed_values += u64::from((taken + given).saturating_sub(USUAL_ARITY));
        }
        validator.op(offset, &operator)?;
        estimate.add(&operator, &validator, stack_height);
    }
    operators.finish()?;
    let bytes = estimate.bytes();
    if bytes > limits::COMPILE_BYTES as u64 {
        return Ok(bytes);
    }
    Ok(bytes + merges::count(body, estimate.locals.len())? * MERGE_BYTES)
}

pub fn check(estimates: &[u64]) -> Result<()> {
    let mut sorted = estimates.to_vec();
    sorted.sort_unstable();
    let total: u64 = sorted.iter().rev().take(limits::COMPILE_THREADS).sum();
    ensure!(
        total <= limits::COMPILE_BYTES as u64,
        "compiling it would take about {} MiB, which is past the limit of {}\n  \
         = help: split the functions that have thousands of both locals and branches, or build \
         with optimisation",
        total >> 20,
        limits::size(limits::COMPILE_BYTES)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::survey::Survey;
    use super::*;

    const CONDITION: &str = "i32.const 0 i32.load";

    /// `each` for the numbers below `count`, in place of `#`.
    fn numbered(each: &str, count: usize) -> String {
        let copies: Vec<String> = (0..count)
            .map(|n| each.replace('#', &n.to_string()))
            .collect();
        copies.join(" ")
    }

    fn is_refused(locals: usize, code: &str) -> bool {
        let locals = "i32 ".repeat(locals);
        let wide = "i32 ".repeat(1000);
        let text = format!(
            "(module (memory 1) (func $wide (param {wide}) (result {wide}) unreachable)
                (func (local {locals}) {code}))"
        );
        let module = wat::parse_str(text).unwrap();
        check(&Survey::of(&module).unwrap().complexities).is_err()
    }

    #[test]
    fn small_functions_that_take_gigabytes_to_compile_are_refused() {
        let read = |count| numbered("local.get # drop", count);
        let blocks = |count| numbered(&format!("block {CONDITION} br_if 0 end"), count);
        let exits = numbered(
            &format!("i32.const 1 local.set # {CONDITION} br_if 0"),
            1500,
        );
        let loop_starts = numbered("loop", 1500);
        let writes = numbered("local.get # i32.eqz local.set #", 1500);
        let loop_ends = numbered(&format!("{CONDITION} br_if 0 end"), 1500);
        let push = |count| numbered(CONDITION, count);
        for (kind, code) in [
            ("locals", format!("{} {}", blocks(6000), read(6000))),
            ("merges", format!("block {exits} end {}", read(1500))),
            ("loops", format!("{loop_starts} {writes} {loop_ends}")),
            ("stack", format!("{} {} return", push(6000), blocks(6000))),
            (
                "calls",
                format!("{} {} return", push(1000), numbered("call $wide", 1500)),
            ),
        ] {
            assert!(is_refused(6000, &code), "{kind}");
        }
    }

    #[test]
    fn large_functions_as_compilers_write_them_are_accepted() {
        let temporaries = numbered(&format!("{CONDITION} local.set # local.get # if end"), 4000);
        assert!(!is_refused(4000, &temporaries), "unoptimised code");

        let work = numbered("local.get # i32.eqz local.set #", 100);
        let checks = numbered("local.get 0 br_if 0", 10_000);
        let bounds_checks = format!("block {work} {checks} {work} return end unreachable");
        assert!(!is_refused(100, &bounds_checks), "many jumps to one panic");
    }
}
