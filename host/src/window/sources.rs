//! The files that a game in play comes from, and news of their changes.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;

use crate::game::Game;
use crate::watch::{self, Change};
use host_core::config;
use host_core::guest::Program;
use host_core::limits;

pub enum News {
    Config,
    Module(Result<Arc<Program>>),
}

pub struct Sources {
    pub game: Game,
    /// As they are on disk, good or not.
    pub files: Vec<config::File>,
    changes: Receiver<Change>,
    compiling: Option<Receiver<Result<Arc<Program>>>>,
    /// The module on disk is newer than the one being compiled.
    outdated: bool,
}

pub fn compile_in_background(game: Game) -> Receiver<Result<Arc<Program>>> {
    let (sender, receiver) = mpsc::channel();
    _ = std::thread::Builder::new()
        .stack_size(crate::engine::THREAD_STACK_BYTES)
        .spawn(move || _ = sender.send(game.compile()));
    receiver
}

impl Sources {
    pub fn new(game: Game, files: Vec<config::File>) -> Self {
        let configs = files
            .iter()
            .filter_map(|file| Some((file.path.clone()?, limits::CONFIG_BYTES)));
        let changes = watch::watch(
            configs
                .chain(game.path.clone().map(|path| (path, limits::MODULE_BYTES)))
                .collect(),
        );
        Self {
            game,
            files,
            changes,
            compiling: None,
            outdated: false,
        }
    }

    pub fn is_compiling(&self) -> bool {
        self.compiling.is_some()
    }

    pub fn news(&mut self) -> Option<News> {
        for (number, content) in self.changes.try_iter() {
            if let Some(file) = self
                .files
                .iter_mut()
                .filter(|file| file.path.is_some())
                .nth(number)
            {
                let before = file.clone();
                file.update(content);
                if *file != before {
                    return Some(News::Config);
                }
            } else {
                match content {
                    Ok(module) if module == *self.game.module => {}
                    Ok(module) => (self.game.module, self.outdated) = (Cow::Owned(module), true),
                    // A build may remove the file for as long as it takes.
                    Err(why) if why.kind() == std::io::ErrorKind::NotFound => {}
                    Err(why) => {
                        self.game.module = Cow::Borrowed(&[]);
                        return Some(News::Module(Err(anyhow::anyhow!(
                            "cannot read the game's file: {why}"
                        ))));
                    }
                }
            }
        }
        let compiled = self
            .compiling
            .as_ref()
            .and_then(|compiling| compiling.try_recv().ok());
        self.compiling.take_if(|_| compiled.is_some());
        if self.compiling.is_none() && std::mem::take(&mut self.outdated) {
            self.compiling = Some(compile_in_background(self.game.clone()));
            return None;
        }
        compiled.map(News::Module)
    }
}
