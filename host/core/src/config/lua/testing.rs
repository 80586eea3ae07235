//! A machine on a fake stopwatch, and Lua's own library to compare it with.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use mlua::{Function, Lua, MultiValue, Value};

use super::machine::{Failure, Machine};
use crate::stopwatch::Stopwatch;

/// Time passes only by being read, so it measures counted steps.
#[derive(Default)]
pub struct FakeStopwatch {
    readings: Cell<u64>,
}

/// The time that one reading takes.
pub const READING: Duration = Duration::from_micros(10);
/// A table can hold itself.
const SHOWN_DEPTH: usize = 4;
const AMPLE_TIME: Duration = Duration::from_secs(100);

impl Stopwatch for FakeStopwatch {
    fn wall_time(&self) -> Duration {
        self.readings.set(self.readings.get() + 1);
        self.processor_time()
    }

    fn processor_time(&self) -> Duration {
        READING * self.readings.get() as u32
    }
}

pub struct Bench {
    pub machine: Machine,
    pub stopwatch: Rc<FakeStopwatch>,
}

impl Bench {
    pub fn new() -> Self {
        let stopwatch = Rc::new(FakeStopwatch::default());
        let machine = Machine::new(stopwatch.clone()).unwrap();
        machine.allow(AMPLE_TIME);
        Self { machine, stopwatch }
    }

    pub fn repeatable(seed: u64) -> Self {
        let stopwatch = Rc::new(FakeStopwatch::default());
        let machine = Machine::repeatable(stopwatch.clone(), seed).unwrap();
        machine.allow(AMPLE_TIME);
        Self { machine, stopwatch }
    }

    pub fn compile(&self, code: &str) -> Result<Function, Failure> {
        self.machine.compile(0, code, &self.machine.globals)
    }

    /// Runs a chunk, and shows what it returns.
    pub fn run(&self, code: &str) -> Result<String, Failure> {
        let chunk = self.compile(code)?;
        self.machine.run(|| chunk.call(()).map(show))
    }
}

/// Lua as it comes. Its chunk has the machine's name, so that positions in errors are equal too.
pub fn compile_in_plain_lua(lua: &Lua, code: &str) -> Function {
    lua.load(code).set_name("=chunk#0").into_function().unwrap()
}

pub fn show(values: MultiValue) -> String {
    let shown: Vec<String> = values.iter().map(|value| show_value(value, 0)).collect();
    shown.join(" ")
}

fn show_value(value: &Value, depth: usize) -> String {
    match value {
        Value::String(text) => format!("<{}>", text.as_bytes().escape_ascii()),
        Value::Table(_) if depth == SHOWN_DEPTH => "table".into(),
        Value::Table(table) => {
            let fields = table.pairs::<Value, Value>().map(Result::unwrap);
            let mut fields: Vec<String> = fields
                .map(|(key, value)| {
                    format!(
                        "{}={}",
                        show_value(&key, depth + 1),
                        show_value(&value, depth + 1)
                    )
                })
                .collect();
            fields.sort();
            format!("{{{}}}", fields.join(","))
        }
        Value::Function(_) => "function".into(),
        other => other.to_string().unwrap(),
    }
}

pub fn proptest_config(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(54),
        failure_persistence: None,
        ..Default::default()
    }
}
