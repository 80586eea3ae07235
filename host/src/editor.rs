//! Opens a game's config in the user's editor.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use host_core::guest::Program;
use host_core::text::show_path;

use crate::disk::{editor_files, files, folders};
use crate::game::Game;
use crate::terminal;

/// Whatever opens text on this system.
const DEFAULT_EDITOR: &str = cfg_select! {
    windows => "notepad",
    target_os = "macos" => "open -t",
    _ => "xdg-open",
};
/// These need a terminal to themselves.
const TERMINAL_EDITORS: [&str; 12] = [
    "ed", "helix", "hx", "joe", "kak", "mcedit", "micro", "nano", "nvim", "pico", "vi", "vim",
];

/// Whether an editor may take the terminal over.
#[derive(Clone, Copy, PartialEq)]
pub enum Terminal {
    Free,
    /// A window prints to it, if there is one at all.
    InUse,
}

/// An editor that has been started.
pub struct Editor {
    process: Child,
    failure: String,
}

impl Editor {
    /// Creates the config and the editor's files first, unless they are there.
    pub fn open(config: &Path, game: &Game, program: &Program, terminal: Terminal) -> Result<Self> {
        // An editor cannot take an absolute path for an option.
        let path = std::path::absolute(config)?;
        files::create(&path, template(game, program).as_bytes())?;
        if let Err(why) = set_up(game, program, files::parent(&path)) {
            terminal::print(&format!(
                "warning: the editor will not know the game: {why:#}"
            ));
        }
        terminal::print(&format!("opening {}", show_path(&path)));

        let mut command = command(terminal);
        let failure = format!(
            "cannot open {}. Open it yourself, or set EDITOR. The editor {} has failed",
            show_path(&path),
            show_path(command.get_program())
        );
        let process = command.arg(&path).spawn().context(failure.clone())?;
        Ok(Self { process, failure })
    }

    pub fn wait(mut self) -> Result<()> {
        let status = self.process.wait().context(self.failure.clone())?;
        self.judge(status)
    }

    /// `None` while it runs.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        let status = self.process.try_wait().transpose()?;
        let status = status.context(self.failure.clone());
        Some(status.and_then(|status| self.judge(status)))
    }

    fn judge(&self, status: ExitStatus) -> Result<()> {
        ensure!(status.success(), "{}: {status}", self.failure);
        Ok(())
    }
}

/// A Lua file of every setting and key.
pub fn template(game: &Game, program: &Program) -> String {
    host_core::config::template(&game.name, program.declaration(), &game.presets().names())
}

fn set_up(game: &Game, program: &Program, beside: &Path) -> Result<()> {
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

/// The first of the user's editors that can show itself, or else the system's.
fn command(terminal: Terminal) -> Command {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(std::env::var_os);
    let mut editors = chosen
        .filter(|value| !value.to_string_lossy().trim().is_empty())
        .map(command_of);
    let usable = editors.find(|editor| terminal == Terminal::Free || !needs_terminal(editor));
    usable.unwrap_or_else(|| command_of(DEFAULT_EDITOR.into()))
}

fn needs_terminal(editor: &Command) -> bool {
    let name = Path::new(editor.get_program()).file_stem();
    name.is_some_and(|name| TERMINAL_EDITORS.iter().any(|known| name == *known))
}

/// The editor with its own arguments. No shell is involved, so the file's name stays a name.
fn command_of(editor: OsString) -> Command {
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
