//! Finds what a GAME argument names.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use crate::disk::{files, folders};
use crate::embedded;
use crate::engine;
use host_core::guest::Program;
use host_core::limits;
use host_core::module::Source;
use host_core::text::{quote, show_path, suggest};

#[derive(Clone)]
pub struct Game {
    /// The file's name without its extension. Saves and rounds are filed under it.
    pub name: String,
    /// `None` for an embedded game.
    pub path: Option<PathBuf>,
    pub module: Cow<'static, [u8]>,
}

impl Game {
    pub fn open(argument: &Path) -> Result<Self> {
        if let Some(game) = argument.to_str().and_then(embedded::find) {
            return Ok(Self {
                name: game.name.into(),
                path: None,
                module: game.module.into(),
            });
        }
        let module = files::read(argument, limits::MODULE_BYTES).map_err(|why| {
            let help = match why.kind() {
                ErrorKind::IsADirectory => "`host dev DIR` builds and plays a game's folder".into(),
                _ => format!(
                    "name a .wasm file, or one of: {}",
                    embedded::GAMES.each_ref().map(|game| game.name).join(", ")
                ),
            };
            anyhow!(
                "cannot read the game {}: {why}\n  = help: {help}",
                show_path(argument)
            )
        })?;
        let name = argument
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        Ok(Self {
            name,
            path: Some(argument.into()),
            module: module.into(),
        })
    }

    /// A module that comes from no file.
    pub fn in_memory(name: &str, module: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            path: None,
            module: module.into(),
        }
    }

    pub fn compile(&self) -> Result<Arc<Program>> {
        let label = self.path.as_deref().unwrap_or(Path::new(&self.name));
        Program::load(&engine::FOR_PLAY, Source::new(&*self.module))
            .with_context(|| format!("cannot load {}", show_path(label)))
    }

    /// Where the config is unless `--config` says otherwise.
    pub fn config_path(&self) -> Result<PathBuf> {
        match &self.path {
            Some(path) => Ok(path.with_extension("lua")),
            None => Ok(folders::config()?.join(format!("{}.lua", self.name))),
        }
    }

    pub fn presets(&self) -> &'static [(&'static str, &'static str)] {
        embedded::find(&self.name).map_or(&[], |game| game.presets)
    }

    pub fn preset(&self, name: &str) -> Result<&'static str> {
        match self
            .presets()
            .iter()
            .find(|preset| preset.0.eq_ignore_ascii_case(name))
        {
            Some(preset) => Ok(preset.1),
            None => bail!(
                "{} has no preset {}; {}",
                show_path(&self.name),
                quote(name),
                suggest(name, self.presets().iter().map(|p| p.0))
            ),
        }
    }
}
