//! `host` and `host rounds`: what there is to play.

use std::path::Path;

use anyhow::Result;

use super::{Verdict, print};
use crate::embedded::GAMES;
use crate::game::Game;
use crate::storage::kept_rounds;
use crate::storage::replay::Replay;
use crate::terminal;
use host_core::text::{self, one_line, show_path};

pub fn games() -> Result<Verdict> {
    let mut text =
        String::from("Pixelhost: change the game while you play it, and lose nothing.\n\nGames:\n");
    for game in &GAMES {
        let presets: Vec<_> = game.presets.iter().map(|preset| preset.0).collect();
        text += &format!(
            "  {:<7}{} (presets: {})\n",
            game.name,
            game.about,
            presets.join(", ")
        );
    }
    let (name, preset) = (GAMES[0].name, GAMES[0].presets[1].0);
    let commands = [
        (name.into(), "play; Escape opens the menu"),
        (
            format!("config {name} --edit"),
            "change its rules while it runs",
        ),
        (format!("{name} --preset {preset}"), "play ready-made rules"),
        ("new mygame".into(), "start a game of your own"),
        ("--help".into(), "see everything"),
    ];
    text += "\nTry:\n";
    text.extend(
        commands.map(|(command, what): (String, _)| format!("  host {command:<24}{what}\n")),
    );
    print(&text).map(|()| Verdict::Passed)
}

pub fn rounds(game: &Path) -> Result<Verdict> {
    let game = Game::open(game)?;
    let paths = kept_rounds::list(&game.name)?;
    if paths.is_empty() {
        terminal::print(&format!(
            "no round of {} has been kept yet",
            show_path(&game.name)
        ));
    }
    for (number, path) in (1..).zip(paths) {
        let state = Replay::open(&path).map_or("unreadable".into(), |replay| {
            let journal = &replay.rounds[0].journal;
            format!(
                "{:>6} {}",
                text::clock(journal.ticks()),
                if journal.over.is_some() {
                    "over"
                } else {
                    "open"
                }
            )
        });
        print(&format!(
            "--resume={number:<3}{state}  {}\n",
            one_line(&path.to_string_lossy(), 1000)
        ))?;
    }
    Ok(Verdict::Passed)
}
