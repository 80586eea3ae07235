//! Turns the replay that is being watched into a round in play.

use std::path::Path;

use anyhow::Result;
use host_core::format::replay::{Replay, Setup};
use host_core::guest::Program;
use host_core::results::Notes;
use host_core::round::Journal;

use crate::cli::PlayFlags;
use crate::commands::resume::Resumed;
use crate::commands::{Verdict, play};
use crate::disk::{files, folders};
use crate::embedded;
use crate::game::Game;
use crate::window::Window;

/// What is known of how a replay was played.
pub struct Origin {
    file_name: String,
    game: Option<Game>,
    /// Anybody can write a replay, so only the user's own kept rounds get to name files.
    setup: Option<Setup>,
}

fn is_kept_round(file: &Path) -> bool {
    let folder = files::parent(file).join("..").canonicalize().ok();
    let data = folders::data()
        .ok()
        .and_then(|data| data.canonicalize().ok());
    data.is_some() && folder == data
}

impl Origin {
    /// `other` is the game that plays in place of the recorded builds.
    pub fn of(file: &Path, replay: &Replay, other: Option<Game>) -> Self {
        let is_own = is_kept_round(file);
        let owner = replay.owner.as_ref().filter(|_| is_own);
        let place = owner.and_then(|owner| owner.place.as_ref());
        Self {
            file_name: file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            game: other.or_else(|| Game::open(Path::new(place?)).ok()),
            setup: replay.setup.clone().filter(|_| is_own),
        }
    }

    pub fn play_on(
        self,
        window: &mut Window,
        program: &Program,
        mut journal: Journal,
    ) -> Result<Verdict> {
        if self.setup.is_none() {
            journal.notes = Notes::borrowed();
            for config in &mut journal.configs {
                config.mods.sources.clear();
            }
        }
        let module = &program.bytes()[..];
        let embedded = embedded::GAMES.iter().find(|game| game.module == module);
        let game = match (self.game, embedded) {
            (Some(game), _) => game,
            (None, Some(embedded)) => Game::open(Path::new(embedded.name))?,
            // Under this name it gets at no other game's save.
            (None, None) => Game::in_memory(&format!("replay {}", self.file_name), module.into()),
        };
        let resumed = Resumed::taken_over(journal, self.setup);
        play::play_game(window, game, PlayFlags::default(), None, Some(resumed))
    }
}
