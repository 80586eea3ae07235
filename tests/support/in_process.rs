//! Plays games inside the test's own process.

use std::sync::Arc;

use host::clock::SystemClock;
use host::commands::run::Runner;
use host::game::Game;
use host_core::config::{ConfigStack, File, Layers};
use host_core::guest::Program;
use host_core::player::{Recording, Session};
use sdk::abi::save::Save;

use super::module::Module;

/// An embedded game by its name, or a file.
pub fn compile(game: &str) -> Arc<Program> {
    Game::open(game.as_ref()).unwrap().compile().unwrap()
}

pub fn compile_module(module: &Module) -> Arc<Program> {
    Game::in_memory("test", module.wasm()).compile().unwrap()
}

pub fn config_file(text: &str) -> File {
    File::required("game.lua".into(), Ok(text.into()))
}

/// A session that is about to begin. Change its fields, then start it.
pub struct Launch {
    pub program: Arc<Program>,
    pub layers: Layers,
    pub seed: u64,
    pub save: Save,
    pub recording: Recording,
}

impl Launch {
    pub fn new(program: Arc<Program>, config: &str) -> Self {
        Self {
            program,
            layers: Layers {
                files: vec![config_file(config)],
                ..Layers::default()
            },
            seed: 0,
            save: Save::default(),
            recording: Recording::default(),
        }
    }

    pub fn stack(&self) -> ConfigStack {
        let stack = ConfigStack::load(
            self.program.clone(),
            SystemClock::start(),
            self.layers.clone(),
            &mut Vec::new(),
        );
        stack.unwrap()
    }

    pub fn session(self) -> Session {
        let stack = self.stack();
        Session::new(self.program, stack, self.seed, self.save, self.recording).unwrap()
    }

    /// It plays the lines of a script, and keeps quiet.
    pub fn runner(self) -> Runner {
        Runner::new(self.session(), |_| {})
    }
}

pub fn runner(game: &str, config: &str, seed: u64) -> Runner {
    Launch {
        seed,
        ..Launch::new(compile(game), config)
    }
    .runner()
}
