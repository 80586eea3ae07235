//! `host GAME`

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::mpsc::Receiver;

use anyhow::Result;
use host_core::config::{File, Role};
use host_core::player::{Build, Event, Labels, Player, Recording, Session};
use host_core::text::{Message, show_path};

use super::resume::{self, Resumed};
use super::{Verdict, layers};
use crate::cli::PlayFlags;
use crate::clock::SystemClock;
use crate::disk::{Archive, ChoiceFiles, Shelf};
use crate::game::Game;
use crate::window::{self, Captures, GameFiles, Playing, Sources, Window};

/// `builds` is the news from `host dev`.
pub fn play(game: &Path, flags: PlayFlags, builds: Option<Receiver<Build>>) -> Result<Verdict> {
    let mut window = Window::new(Captures::InCurrentFolder)?;
    play_game(&mut window, Game::open(game)?, flags, builds, None)
}

/// `resumed` is a round to go on with, unless the flags name one.
pub(super) fn play_game(
    window: &mut Window,
    game: Game,
    mut flags: PlayFlags,
    builds: Option<Receiver<Build>>,
    mut resumed: Option<Resumed>,
) -> Result<Verdict> {
    let to_compile = game.clone();
    let compile = move || to_compile.compile_for_window();
    let Some(program) = window::compile_patiently(window, &game.name, compile)? else {
        return Ok(Verdict::Passed);
    };

    let mut warnings = Vec::new();
    if let Some(number) = flags.resume {
        resumed = Resumed::find(&game, &program, number)?;
        if resumed.is_none() {
            warnings.push(
                "the kept rounds are of another game of this name, so this is a new round".into(),
            );
        }
    }
    let mut stack = match &resumed {
        Some(resumed) => resumed.load_config(&game, &program, &mut flags.config, &mut warnings)?,
        None => layers::load_leniently(&program, layers::read(&game, &flags.config)?)?,
    };
    let configs = stack.files();
    let choices = if flags.config.no_config {
        ChoiceFiles::default()
    } else {
        ChoiceFiles::of_game(&Shelf::of(&game, &program))
    };
    let mut messages = choices.restore(&mut stack);
    messages.extend(warnings.into_iter().map(Message::Warning));

    let replaceable = resumed
        .as_ref()
        .and_then(|resumed| resumed.replaceable.clone());
    let archive = Archive::open(
        Shelf::of(&game, &program),
        game.as_owner(&program),
        replaceable,
    );
    let mut recording = Recording::default()
        .with_kept_rounds(game.place(), resume::setup_of(&flags.config, &configs));
    if flags.record.is_some() {
        recording = recording.with_replay();
    }
    let seed = flags.config.seed.unwrap_or_else(random_seed);
    let title = program.declaration().title.clone();
    let session = Session::new(program, stack, seed, archive.load_save(), recording)?;
    let labels = Labels {
        title: title.unwrap_or_else(|| game.name.clone()),
        footer: where_configs_are(&configs),
    };
    let mut player = Player::live(session, labels, SystemClock::start());
    if let Some(resumed) = resumed {
        player.resume(&resumed.journal)?;
    }
    for message in messages {
        player.handle(Event::Message(message));
    }

    let name = game.name.clone();
    let files = GameFiles {
        sources: Sources::watch(game, configs, builds),
        archive,
        record: flags.record,
    };
    let mut playing = Playing::new(&name, player, choices, Some(files));
    window.show(&mut playing)?;
    Verdict::of_closed(&playing.player)
}

/// The standard library seeds each `RandomState` from the system.
fn random_seed() -> u64 {
    RandomState::new().hash_one(0)
}

fn where_configs_are(configs: &[File]) -> String {
    let mut paths = Vec::new();
    let games_own = configs.iter().filter(|file| file.role != Role::AllGames);
    for path in games_own.filter_map(|file| file.path.as_ref()) {
        if let Ok(full) = std::path::absolute(path) {
            paths.push(show_path(full));
        }
    }
    if paths.is_empty() {
        return "No config file is in use.".into();
    }
    format!("Config: {}", paths.join(", "))
}
