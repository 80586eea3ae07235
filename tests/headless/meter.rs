//! What a unit of fuel is. These costs are released: a game that fits today must always fit.

use std::rc::Rc;

use host_core::guest::{Oracle, Query, Settings};
use host_core::limits;
use proptest::prelude::*;

use crate::support::in_process::compile_module;
use crate::support::module::Module;
use crate::support::{Home, seeded};

/// What the test module's `ph_update` costs around the code that it is given.
const FRAMING: u64 = 6;

struct NoRules;

impl Oracle for NoRules {
    fn begin_call(&self) {}

    fn answer(&self, _: &Query) -> Option<host_core::declaration::Value> {
        None
    }
}

/// The fuel that this code burns in one update.
fn fuel(items: &str, code: &str) -> u64 {
    let module = Module {
        items: items.into(),
        ..Module::updating(code)
    };
    let program = compile_module(&module);
    let mut guest = program.instantiate().unwrap();
    let settings = Settings::new(program.declaration(), &Default::default(), |_| {
        Default::default()
    });
    guest
        .start(0, settings, Rc::default(), Rc::new(NoRules))
        .unwrap();
    guest.update().unwrap();
    guest.fuel_used() - FRAMING
}

#[test]
fn each_instruction_has_its_exact_cost() {
    let items = r#"
        (func $empty)
        (func $pair (result i32 i64) (i32.const 1) (i64.const 2) (return))
        (table funcref (elem $empty))
        (data $passive "0123456789")"#;
    for (code, cost) in [
        ("", 0),
        ("nop (block) (loop)", 0),
        ("(drop (i32.const 1))", 1),
        ("(drop (i32.add (i32.const 1) (i32.const 2)))", 3),
        ("(drop (f64.sqrt (f64.const 2)))", 2),
        ("(v128.store (i32.const 0) (v128.load (i32.const 0)))", 4),
        ("(if (i32.const 0) (then (drop (i32.const 1))))", 2),
        (
            "(if (i32.const 1) (then (drop (i32.const 1))) (else nop))",
            3,
        ),
        ("(block (br 0) (drop (i32.const 1)))", 1),
        ("(call $empty)", 2),
        ("(call $pair) drop drop", 4),
        ("(call_indirect (i32.const 0))", 3),
        (
            "(memory.fill (i32.const 9000) (i32.const 0) (i32.const 1000))",
            1004,
        ),
        (
            "(memory.copy (i32.const 9000) (i32.const 0) (i32.const 500))",
            504,
        ),
        (
            "(memory.init $passive (i32.const 0) (i32.const 0) (i32.const 10))",
            14,
        ),
        ("(drop (memory.grow (i32.const 3)))", 2),
        (
            "(call $say (i32.const 0) (i32.const 16) (i32.const 3))",
            107,
        ),
        ("(drop (call $rule (i32.const 1) (i32.const 0)))", 3),
    ] {
        assert_eq!(fuel(items, code), cost, "{code}");
    }
}

/// Code that burns exactly this much.
fn burning(fuel: u64) -> String {
    const FILL_BYTES: u64 = 400_000;
    const FILL_OVERHEAD: u64 = 4;
    let fill = |bytes| format!("(memory.fill (i32.const 9000) (i32.const 0) (i32.const {bytes}))");
    let whole = fill(FILL_BYTES - FILL_OVERHEAD).repeat((fuel / FILL_BYTES) as usize);
    whole + &fill(fuel % FILL_BYTES - FILL_OVERHEAD)
}

#[test]
fn a_call_may_burn_the_limit_and_no_more() {
    let most = limits::FUEL - FRAMING;
    let home = Home::new();
    home.write("fits.wasm", Module::updating(&burning(most)).wasm());
    home.run(&["fits.wasm"], "1").expect(0, &[]);
    home.write("over.wasm", Module::updating(&burning(most + 1)).wasm());
    home.run(&["over.wasm"], "1").expect(1, &["out of fuel"]);
}

#[test]
fn a_recursion_cannot_burn_more_on_its_way_back() {
    let work = "(drop (i32.const 0))".repeat(10_000);
    for exit in ["", "(return)"] {
        let items = format!(
            "(func $dive (param $depth i32)
                (if (local.get $depth)
                    (then (call $dive (i32.sub (local.get $depth) (i32.const 1)))))
                {work} {exit})"
        );
        let module = Module {
            items,
            ..Module::updating("(call $dive (i32.const 6000))")
        };
        let ran = Home::new()
            .write("a.wasm", module.wasm())
            .run(&["a.wasm"], "1");
        // The backtrace shows that it was stopped inside the recursion.
        ran.expect(1, &["out of fuel", "in dive"]);
    }
}

/// A statement of a random function. Its conditions come from a finite stream of bits.
#[derive(Clone, Debug)]
enum Statement {
    Work(u64),
    Call,
    Block(Vec<Statement>),
    Loop(Vec<Statement>),
    If(Vec<Statement>, Option<Vec<Statement>>),
    /// A jump's number is taken modulo the number of labels around it.
    JumpIf(usize),
    Jump(usize),
    Table(usize, usize),
    Return,
}

const NEXT_BIT: &str = "(i32.wrap_i64 (i64.and (global.get $bits) (i64.const 1)))
                        (global.set $bits (i64.shr_u (global.get $bits) (i64.const 1)))";
const NEXT_BIT_COST: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    End,
    LoopHead,
}

/// A jump that is taken when the bits have run out must go forwards, or the function would not end.
fn forward_depth(number: usize, labels: &[Label]) -> usize {
    let mut depths = number % labels.len()..labels.len();
    depths
        .find(|depth| labels[labels.len() - 1 - depth] == Label::End)
        .unwrap()
}

fn to_text(statements: &[Statement], outer: &[Label], label: Label) -> String {
    let labels = [outer, &[label]].concat();
    let inner = |body: &[Statement], label| to_text(body, &labels, label);
    let mut text = String::new();
    for statement in statements {
        text += &match statement {
            Statement::Work(units) => "(drop (i32.const 0))".repeat(*units as usize),
            Statement::Call => "(call $empty)".into(),
            Statement::Block(body) => format!("(block {})", inner(body, Label::End)),
            Statement::Loop(body) => format!("(loop {})", inner(body, Label::LoopHead)),
            Statement::If(then, otherwise) => {
                let then = inner(then, Label::End);
                let otherwise = otherwise.as_ref().map(|body| inner(body, Label::End));
                let otherwise = otherwise.map_or(String::new(), |body| format!("else {body}"));
                format!("{NEXT_BIT} if {then} {otherwise} end ")
            }
            Statement::JumpIf(number) => format!("{NEXT_BIT} (br_if {})", number % labels.len()),
            Statement::Jump(number) => format!("(br {})", forward_depth(*number, &labels)),
            Statement::Table(on_0, on_1) => {
                let on_0 = forward_depth(*on_0, &labels);
                format!("{NEXT_BIT} (br_table {on_0} {})", on_1 % labels.len())
            }
            Statement::Return => "(return)".into(),
        };
    }
    text
}

/// Runs statements and adds up their costs one by one, as the manual states them.
struct Reference {
    bits: u64,
    fuel: u64,
}

impl Reference {
    /// Includes the branch that takes the bit.
    fn branch(&mut self) -> bool {
        let bit = self.bits & 1 == 1;
        self.bits >>= 1;
        self.fuel += NEXT_BIT_COST + 1;
        bit
    }

    /// Returns how many more labels to jump out of, if the body ended in a jump past its own.
    fn run_body(&mut self, body: &[Statement], outer: &[Label], label: Label) -> Option<usize> {
        let labels = [outer, &[label]].concat();
        loop {
            let depth = body
                .iter()
                .find_map(|statement| self.run(statement, &labels))?;
            if depth > 0 || label == Label::End {
                return depth.checked_sub(1);
            }
        }
    }

    /// Returns the depth of the jump that it takes, if any.
    fn run(&mut self, statement: &Statement, labels: &[Label]) -> Option<usize> {
        match statement {
            Statement::Work(units) => self.fuel += units,
            Statement::Call => self.fuel += 2,
            Statement::Block(body) => return self.run_body(body, labels, Label::End),
            Statement::Loop(body) => return self.run_body(body, labels, Label::LoopHead),
            Statement::If(then, otherwise) => {
                let body = if self.branch() {
                    then
                } else {
                    otherwise.as_ref()?
                };
                return self.run_body(body, labels, Label::End);
            }
            Statement::JumpIf(number) => return self.branch().then_some(number % labels.len()),
            Statement::Jump(number) => {
                self.fuel += 1;
                return Some(forward_depth(*number, labels));
            }
            Statement::Table(on_0, on_1) => {
                let bit = self.branch();
                return Some(if bit {
                    on_1 % labels.len()
                } else {
                    forward_depth(*on_0, labels)
                });
            }
            Statement::Return => return Some(labels.len() - 1),
        }
        None
    }
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    let simple = prop_oneof![
        6 => (1..9u64).prop_map(Statement::Work),
        1 => Just(Statement::Call),
        6 => (0..6usize).prop_map(Statement::JumpIf),
        1 => (0..3usize).prop_map(Statement::Jump),
        1 => (0..3usize, 0..6usize).prop_map(|(on_0, on_1)| Statement::Table(on_0, on_1)),
        1 => Just(Statement::Return),
    ];
    let any = simple.prop_recursive(4, 60, 5, |inner| {
        let body = prop::collection::vec(inner, 0..6);
        prop_oneof![
            body.clone().prop_map(Statement::Block),
            body.clone().prop_map(Statement::Loop),
            (body.clone(), prop::option::of(body))
                .prop_map(|(then, otherwise)| Statement::If(then, otherwise)),
        ]
    });
    prop::collection::vec(any, 1..6)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_path_through_a_function_costs_the_sum_of_its_instructions(
        functions in prop::collection::vec((statements(), any::<u64>()), 20),
    ) {
        let mut items = String::from("(func $empty) (global $bits (mut i64) (i64.const 0))");
        let mut calls = String::new();
        let mut wanted = 0;
        for (number, (body, bits)) in functions.iter().enumerate() {
            items += &format!("(func $f{number} {})", to_text(body, &[], Label::End));
            calls += &format!("(global.set $bits (i64.const {bits})) (call $f{number})");
            let mut reference = Reference { bits: *bits, fuel: 4 };
            reference.run_body(body, &[], Label::End);
            wanted += reference.fuel;
        }
        prop_assert_eq!(fuel(&items, &calls), wanted);
    }
}
