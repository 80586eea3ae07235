//! `host config`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use host_core::config::annotations;
use host_core::guest::Program;
use host_core::text::{is_control, show_path};

use super::Verdict;
use crate::disk::{editor_files, files, folders};
use crate::game::Game;
use crate::mods::Catalog;
use crate::terminal;

/// Whatever opens text on this system.
const DEFAULT_EDITOR: &str = cfg_select! {
    windows => "notepad",
    target_os = "macos" => "open -t",
    _ => "xdg-open",
};

/// Prints these mods, or else a Lua file of every setting and key.
pub fn print(game: &Path, mods: &[PathBuf]) -> Result<Verdict> {
    let game = Game::open(game)?;
    if mods.is_empty() {
        super::print(&template(&game, &*game.compile()?))?;
    }
    for file in Catalog::of(&game).find_all(mods)? {
        match &file.text {
            Ok(text) => super::print(&with_controls_spelled_out(text))?,
            Err(why) => bail!("cannot read the mod {}: {why}", file.name),
        }
    }
    Ok(Verdict::Passed)
}

/// A game's presets are foreign text. Tabs and line breaks stay as they are.
fn with_controls_spelled_out(lua: &str) -> String {
    let mut text = String::new();
    for c in lua.chars() {
        if is_control(c) && !matches!(c, '\t' | '\n') {
            // Inside a quoted Lua string, this spelling means the same character.
            text.extend(c.escape_unicode());
        } else {
            text.push(c);
        }
    }
    text
}

/// Prints annotations for lua-language-server.
pub fn print_types(game: &Path) -> Result<Verdict> {
    let game = Game::open(game)?;
    let program = game.compile()?;
    super::print(&annotations::of_game(&game.name, program.declaration()))?;
    Ok(Verdict::Passed)
}

/// Opens the game's own Lua file in an editor, creating it and the editor's files first.
pub fn edit(game: &Path) -> Result<Verdict> {
    let game = Game::open(game)?;
    let program = game.compile()?;
    // An editor cannot take an absolute path for an option.
    let path = std::path::absolute(game.config_path()?)?;
    files::create(&path, template(&game, &program).as_bytes())?;
    if let Err(why) = set_up_editor(&game, &program, files::parent(&path)) {
        terminal::print(&format!(
            "warning: the editor will not know the game: {why:#}"
        ));
    }
    terminal::print(&format!("opening {}", show_path(&path)));

    let mut editor = editor_command();
    let failure = format!(
        "cannot open it with {}. Open it yourself, or set EDITOR",
        show_path(editor.get_program())
    );
    let status = editor.arg(&path).status().context(failure.clone())?;
    ensure!(status.success(), "{failure}: {status}");
    Ok(Verdict::Passed)
}

fn set_up_editor(game: &Game, program: &Program, beside: &Path) -> Result<()> {
    let (name, declaration) = (&game.name, program.declaration());
    editor_files::set_up(beside, name, declaration)?;
    // Any game's mods lie in the config folder, though the config of a game's file does not.
    let shared = folders::config()?;
    if game.path.is_some() {
        if !shared.join("mods").join(name).is_dir() {
            return Ok(());
        }
        editor_files::set_up(&shared, name, declaration)?;
    }
    editor_files::set_up_mods(&shared, name)
}

fn template(game: &Game, program: &Program) -> String {
    host_core::config::template(&game.name, program.declaration(), &game.presets().names())
}

fn chosen_editor() -> Option<OsString> {
    ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(std::env::var_os)
        .find(|value| !value.to_string_lossy().trim().is_empty())
}

/// The editor with its own arguments. No shell is involved, so the file's name stays a name.
fn editor_command() -> Command {
    let editor = chosen_editor().unwrap_or(DEFAULT_EDITOR.into());
    // A program's path may hold spaces.
    if Path::new(&editor).is_file() {
        return Command::new(editor);
    }
    let line = editor.to_string_lossy();
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}
