//! `host` and `host rounds`: what there is to play.

use std::path::Path;

use anyhow::Result;
use host_core::text::show_path;

use super::{Verdict, print};
use crate::disk::{KeptRounds, read_replay};
use crate::embedded::GAMES;
use crate::game::Game;
use crate::mods::Catalog;
use crate::terminal;

pub fn games() -> Result<Verdict> {
    let mut text =
        String::from("Pixelhost: change the game while you play it, and lose nothing.\n");
    text += "\nGames, each with its mods:\n";
    for embedded in &GAMES {
        text += &format!("  {:<7}{}\n", embedded.name, embedded.about);
        let game = Game::open(Path::new(embedded.name))?;
        for line in Catalog::of(&game).listing("    ") {
            text += &format!("{line}\n");
        }
    }

    let name = GAMES[0].name;
    let (preset, _) = GAMES[0].released_presets[1];
    text += "\nTry:\n";
    for (command, what) in [
        (name, "play; Escape opens the menu"),
        (
            &format!("config {name} --edit"),
            "change its rules while it runs",
        ),
        (
            &format!("{name} --mod {preset}"),
            "play a mod; repeat the flag to combine them",
        ),
        ("new mygame", "start a game of your own"),
        ("--help", "see everything"),
    ] {
        text += &format!("  host {command:<24}{what}\n");
    }
    print(&text)?;
    Ok(Verdict::Passed)
}

pub fn rounds(game: &Path) -> Result<Verdict> {
    let game = Game::open(game)?;
    // While a game does not load, its rounds cannot be told from those of a namesake.
    let owner = game.compile().ok().map(|program| game.as_owner(&program));
    let kept = KeptRounds::of(&game.name)?.list(owner.as_ref());
    if kept.is_empty() {
        terminal::print(&format!(
            "no round of {} has been kept yet",
            show_path(&game.name)
        ));
    }
    for (number, file) in (1..).zip(kept) {
        let state = length_and_state(&file.path);
        print(&format!(
            "--resume={number:<3}{state}  {}\n",
            show_path(&file.path)
        ))?;
    }
    Ok(Verdict::Passed)
}

fn length_and_state(path: &Path) -> String {
    let Ok(replay) = read_replay(path) else {
        return "unreadable".into();
    };
    let journal = &replay.rounds[0].journal;
    let state = if journal.over.is_some() {
        "over"
    } else {
        "open"
    };
    format!("{:>6} {state}", journal.last_tick().clock())
}
