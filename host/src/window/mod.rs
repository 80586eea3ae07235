//! The drivers that have a window: playing, and watching a replay.

mod clock;
mod display;
mod keyboard;
mod play;
mod rewind;
mod sources;
mod stage;
mod stats;
mod surface;
mod viewer;

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use anyhow::{Result, bail};
pub use display::BLANK;
pub use play::{Build, Play};
pub use rewind::Rewind;
pub use sources::Sources;
pub use stage::Stage;
pub use viewer::view;

use crate::game::Game;
use host_core::guest::Program;

/// A window's size should suit the game's first frame, so it waits this long for one.
const PATIENCE: Duration = Duration::from_millis(800);

/// Compiles a game. If that is slow, a window opens meanwhile and comes back with the program.
/// `None` means that the player closed it.
pub fn compile_patiently(game: Game, title: &str) -> Result<Option<(Arc<Program>, Option<Stage>)>> {
    let compiling = sources::compile_in_background(game);
    match compiling.recv_timeout(PATIENCE) {
        Err(RecvTimeoutError::Timeout) => {}
        compiled => return Ok(Some((compiled??, None))),
    }
    let mut stage = Stage::open(title, BLANK, None)?;
    while stage.is_open() {
        match compiling.try_recv() {
            Ok(program) => return Ok(Some((program?, Some(stage)))),
            Err(TryRecvError::Empty) => {
                stage.show_waiting("Compiling the game...   Escape: quit")?
            }
            Err(TryRecvError::Disconnected) => bail!("the compiler failed"),
        }
    }
    Ok(None)
}
