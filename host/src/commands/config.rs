//! `host config`

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Verdict, print};
use crate::disk::files;
use crate::game::Game;
use crate::terminal;

/// The user's editor with its arguments, or else whatever opens text on this system. No shell is
/// involved, so the file's name stays a name.
fn editor() -> Vec<OsString> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(std::env::var_os)
        .find(|value| !value.to_string_lossy().trim().is_empty());
    let fallback = cfg_select! {
        windows => "notepad",
        target_os = "macos" => "open -t",
        _ => "xdg-open",
    };
    match chosen.unwrap_or(fallback.into()) {
        program if Path::new(&program).is_file() => vec![program],
        line => line
            .to_string_lossy()
            .split_whitespace()
            .map(OsString::from)
            .collect(),
    }
}

pub fn config(game: &Path, edit: bool, preset: Option<&str>) -> Result<Verdict> {
    let game = Game::open(game)?;
    let text = match preset {
        Some(name) => game.preset(name)?.into(),
        None => {
            host_core::config::template(&game.name, game.compile()?.declaration(), game.presets())
        }
    };
    if !edit {
        return print(&text).map(|()| Verdict::Passed);
    }
    let path = std::path::absolute(game.config_path()?)?;
    if path.symlink_metadata().is_err() {
        std::fs::create_dir_all(files::parent(&path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        files::write(&path, text.as_bytes())?;
    }
    terminal::print(&format!("opening {}", path.display()));
    let editor = editor();
    let help = format!(
        "cannot open it with {}. Open it yourself, or set EDITOR",
        editor[0].display()
    );
    let status = Command::new(&editor[0])
        .args(&editor[1..])
        .arg(&path)
        .status()
        .with_context(|| help.clone())?;
    ensure!(status.success(), "{help}: {status}");
    Ok(Verdict::Passed)
}
