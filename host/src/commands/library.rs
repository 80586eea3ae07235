//! `host library`, and `host` alone.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::console::{Console, Next};
use super::{Verdict, overview};
use crate::library::{games_in, is_started_by_person, serve_preview};
use crate::terminal;
use crate::window::Captures;

pub fn library(folders: Vec<PathBuf>) -> Result<Verdict> {
    for folder in &folders {
        games_in(folder)?;
    }
    let mut console = Console::new(Captures::InCurrentFolder)?;
    console.folders = folders;
    console.run(Next::Library)
}

/// A person gets the library, and a program the list of games.
pub fn bare() -> Result<Verdict> {
    if !is_started_by_person() {
        return overview::games();
    }
    // On macOS and Windows, a double click cannot be told from a command in a terminal.
    let mut console = Console::new(Captures::AmongPictures)?;
    match console.run(Next::Library) {
        // Such as when `DISPLAY` names a server that has gone.
        Err(why) if !console.window.has_appeared() => {
            terminal::print(&format!("note: the library cannot open: {why:#}"));
            overview::games()
        }
        result => result,
    }
}

pub fn preview(game: &Path) -> Result<Verdict> {
    serve_preview(game)?;
    Ok(Verdict::Passed)
}
