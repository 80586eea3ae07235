//! The files beside a config from which lua-language-server learns of its game.
//!
//! ```text
//! .luarc.json                   written once, and the user's from then on
//! .pixelhost/plugin.lua         rewritten, unless the user has edited it
//! .pixelhost/types/GAME.d.lua   the same
//! ```

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use host_core::config::annotations;
use host_core::declaration::Declaration;
use host_core::limits;
use host_core::text::show_path;

use super::files;
use crate::terminal;

const FOLDER: &str = ".pixelhost";
const PLUGIN: &str = ".pixelhost/plugin.lua";
const TYPES: &str = ".pixelhost/types";
/// The server reads either.
const SETTINGS: [&str; 2] = [".luarc.json", ".luarc.jsonc"];

/// Sets up the folder that holds a game's config.
pub fn set_up(folder: &Path, game: &str, declaration: &Declaration) -> Result<()> {
    write_generated(&folder.join(PLUGIN), &annotations::plugin())?;
    let types = annotations::of_game(game, declaration);
    write_generated(&types_path(folder, game), &types)?;
    write_settings(folder, "")
}

/// Lets `mods/GAME` in a folder that has been set up be opened by itself.
pub fn set_up_mods(folder: &Path, game: &str) -> Result<()> {
    write_settings(&folder.join("mods").join(game), "../../")
}

/// Rewrites a game's annotations if this folder has them, and they are out of date.
pub fn keep_current(folder: &Path, game: &str, declaration: &Declaration) {
    let path = types_path(folder, game);
    let Some(old) = read(&path).filter(|old| annotations::is_as_generated(old)) else {
        return;
    };
    let new = annotations::of_game(game, declaration);
    if new != old {
        // This must not disturb a game. The next `host config --edit` tells what is wrong.
        _ = files::write(&path, new.as_bytes());
    }
}

fn types_path(folder: &Path, game: &str) -> PathBuf {
    folder.join(TYPES).join(format!("{game}.d.lua"))
}

fn read(path: &Path) -> Option<String> {
    String::from_utf8(files::read(path, limits::MODULE_BYTES).ok()?).ok()
}

fn write_generated(path: &Path, text: &str) -> Result<()> {
    if files::create(path, text.as_bytes())? {
        return Ok(());
    }
    let old = read(path).unwrap_or_default();
    if !annotations::is_as_generated(&old) {
        terminal::print(&format!(
            "note: {} has been edited, so it stays as it is. Delete it to get a current one",
            show_path(path)
        ));
    } else if old != text {
        files::write(path, text.as_bytes())?;
    }
    Ok(())
}

/// `up` leads from this folder to the one that has the annotations.
fn write_settings(folder: &Path, up: &str) -> Result<()> {
    let paths = SETTINGS.map(|name| folder.join(name));
    let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) else {
        files::create(&paths[0], settings(up)?.as_bytes())?;
        return Ok(());
    };
    if !read(path).unwrap_or_default().contains(PLUGIN) {
        terminal::print(&format!(
            "note: {} stays as it is. For the editor to check settings, add to it:\n  \
             \"runtime.plugin\": \"{up}{PLUGIN}\", \"workspace.library\": [\"{up}{TYPES}\"]",
            show_path(path)
        ));
    }
    Ok(())
}

fn settings(up: &str) -> Result<String> {
    let settings = serde_json::json!({
        "runtime.version": "Lua 5.4",
        "runtime.plugin": format!("{up}{PLUGIN}"),
        "runtime.builtin": {
            "coroutine": "disable",
            "debug": "disable",
            "io": "disable",
            "os": "disable",
            "package": "disable",
        },
        "workspace.library": [format!("{up}{TYPES}")],
        "workspace.ignoreDir": [FOLDER],
        "workspace.checkThirdParty": false,
    });
    let text = serde_json::to_string_pretty(&settings).context("cannot spell .luarc.json")?;
    Ok(text + "\n")
}
