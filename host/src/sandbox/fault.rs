//! Why a game stopped.

use std::fmt;

use wasmtime::{Trap, WasmBacktrace};

use host_core::limits;
use host_core::text::one_line;

const FRAMES_SHOWN: usize = 12;

/// The game did something that it cannot go on from.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl Fault {
    pub(super) fn new(error: wasmtime::Error, during: &str) -> Self {
        // A panic has said where it happened.
        if let Some(panic) = error.downcast_ref::<Self>() {
            return panic.clone();
        }
        let cause = match error.downcast_ref::<Trap>() {
            Some(Trap::OutOfFuel) => format!(
                "it ran out of fuel: the limit is {} M for one call. Is there an endless loop?",
                limits::FUEL / 1_000_000
            ),
            Some(Trap::StackOverflow) => {
                "its call stack overflowed. Is there an endless recursion?".into()
            }
            _ => error.root_cause().to_string(),
        };
        let mut text = format!("the game stopped in {during}: {cause}");
        let trace = error
            .downcast_ref::<WasmBacktrace>()
            .map(WasmBacktrace::to_string)
            .unwrap_or_default();
        // After a heading, wasmtime writes one demangled frame a line.
        for frame in trace.lines().skip(1).take(FRAMES_SHOWN) {
            let name = frame.split_once('!').map_or(frame, |(_, name)| name);
            text += &format!("\n  in {}", one_line(name.trim(), 200));
        }
        Self(text)
    }
}
