//! The layers of a config as they change during play, and the config that is in force.

use std::rc::Rc;
use std::sync::Arc;

use super::{
    Assignment, Config, Configurable, Diagnostic, File, InvalidConfig, Layers, Loaded, Severity,
};
use crate::declaration::Value;
use crate::stopwatch::Stopwatch;
use crate::text::Message;

/// A change made in the menu or by a script. A kept round stores these as JSON.
pub type Change = Assignment;

pub struct ConfigStack {
    game: Arc<dyn Configurable>,
    stopwatch: Rc<dyn Stopwatch>,
    /// The last layers that had no error.
    layers: Layers,
    /// The files as they are now, good or not.
    files: Vec<File>,
    config: Config,
    diagnostics: Vec<Diagnostic>,
    messages: Vec<Message>,
}

impl ConfigStack {
    /// Fails if any layer has an error. What Lua printed until then is added to `printed`.
    pub fn load(
        game: Arc<dyn Configurable>,
        stopwatch: Rc<dyn Stopwatch>,
        layers: Layers,
        printed: &mut Vec<Message>,
    ) -> Result<Self, InvalidConfig> {
        let loaded = super::load(&*game, &stopwatch, &layers);
        Self::with(game, stopwatch, layers, loaded, printed)
    }

    /// Broken files do not keep a window from opening: the game plays without them, and their
    /// errors are shown. A broken flag does, since no save could mend it.
    pub fn load_leniently(
        game: Arc<dyn Configurable>,
        stopwatch: Rc<dyn Stopwatch>,
        mut layers: Layers,
        printed: &mut Vec<Message>,
    ) -> Result<Self, InvalidConfig> {
        let files = layers.files.clone();
        let mut loaded = super::load(&*game, &stopwatch, &layers);
        let mut places = loaded
            .diagnostics
            .iter()
            .filter(|d| d.severity == Severity::Error)
            .filter_map(|d| d.place.as_ref());
        if places.any(|place| files.iter().any(|file| file.name == place.source)) {
            layers.files.retain(|file| file.path.is_none());
            loaded.config = super::load(&*game, &stopwatch, &layers).config;
            // A flag may make sense only together with the file.
            if loaded.config.is_none() {
                loaded.config = super::load(&*game, &stopwatch, &Layers::default()).config;
            }
        }
        let stack = Self::with(game, stopwatch, layers, loaded, printed)?;
        Ok(Self { files, ..stack })
    }

    fn with(
        game: Arc<dyn Configurable>,
        stopwatch: Rc<dyn Stopwatch>,
        layers: Layers,
        loaded: Loaded,
        printed: &mut Vec<Message>,
    ) -> Result<Self, InvalidConfig> {
        printed.extend(loaded.printed);
        let Some(config) = loaded.config else {
            return Err(InvalidConfig(loaded.diagnostics));
        };
        let mut stack = Self {
            game,
            stopwatch,
            files: layers.files.clone(),
            layers,
            config,
            diagnostics: Vec::new(),
            messages: Vec::new(),
        };
        stack.announce(loaded.diagnostics);
        Ok(stack)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// All that is wrong with the config as it now stands.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn changes(&self) -> Vec<Change> {
        self.layers.changes.clone()
    }

    /// What there is to tell since this was last called: what Lua printed, new diagnostics as
    /// lines for the terminal, and a notice of what has changed.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.messages.extend(self.config.rules.take_printed());
        for diagnostic in self.config.rules.take_faults() {
            self.messages.push(Message::Log(diagnostic.to_string()));
            self.diagnostics.push(diagnostic);
        }
        std::mem::take(&mut self.messages)
    }

    fn evaluate(&self, layers: &Layers) -> Loaded {
        super::load(&*self.game, &self.stopwatch, layers)
    }

    fn announce(&mut self, diagnostics: Vec<Diagnostic>) {
        for diagnostic in &diagnostics {
            self.messages.push(Message::Log(diagnostic.to_string()));
        }
        self.diagnostics = diagnostics;
    }

    fn adopt(&mut self, config: Config) {
        let changes = config.changes_since(&self.config, self.game.declaration());
        if !changes.is_empty() {
            self.messages.push(Message::Notice(changes.join(", ")));
        }
        self.config = config;
    }

    fn try_change(
        &self,
        assignment: &Assignment,
    ) -> Result<(Config, Vec<Diagnostic>), InvalidConfig> {
        let mut layers = self.layers.clone();
        layers.changes.push(assignment.clone());
        let loaded = self.evaluate(&layers);
        match loaded.config {
            Some(config) => Ok((config, loaded.diagnostics)),
            None => Err(InvalidConfig(loaded.diagnostics)),
        }
    }

    /// Changes one setting until a file changes it, as the menu does. `None` is its default.
    pub fn change(&mut self, name: &str, value: Option<Value>) -> Result<(), InvalidConfig> {
        self.set(Assignment {
            name: name.into(),
            value: value.map_or("nil".into(), |value| value.to_string()),
            origin: "the menu".into(),
        })
    }

    /// The same from a Lua expression. Nothing changes if that is an error.
    pub fn set(&mut self, mut assignment: Assignment) -> Result<(), InvalidConfig> {
        let (mut config, mut diagnostics) = self.try_change(&assignment)?;
        // The change is kept as its result, so `speed=speed+1` is not added again at the next load.
        let result = config
            .given(&assignment.name)
            .filter(|value| !value.is_function())
            .map(ToString::to_string);
        if let Some(value) = result.clone().filter(|value| *value != assignment.value) {
            assignment.value = value;
            (config, diagnostics) = self.try_change(&assignment)?;
        }
        // A table that is merged into `keys` or `host` does not undo an earlier one.
        if result.is_some()
            || !["keys", "host"]
                .iter()
                .any(|group| assignment.name.starts_with(group))
        {
            self.layers
                .changes
                .retain(|old| old.name != assignment.name);
        }
        self.layers.changes.push(assignment);
        // The files are as they were, and so is what they have to say.
        let (old, new) = diagnostics
            .into_iter()
            .partition(|diagnostic| self.diagnostics.contains(diagnostic));
        let broken_files = self
            .diagnostics
            .iter()
            .filter(|old| old.severity == Severity::Error)
            .cloned()
            .collect::<Vec<_>>();
        self.announce(new);
        self.diagnostics
            .extend::<Vec<_>>(if broken_files.is_empty() {
                old
            } else {
                broken_files
            });
        self.adopt(config);
        Ok(())
    }

    /// Takes the files as they are now, and says whether they came into force. If they have
    /// errors, the last good ones stay.
    pub fn reload(&mut self, files: Vec<File>) -> bool {
        self.files = files.clone();
        let mut layers = Layers {
            files,
            ..self.layers.clone()
        };
        if !layers.changes.is_empty() {
            let plain = |layers: &Layers| {
                self.evaluate(&Layers {
                    changes: Vec::new(),
                    ..layers.clone()
                })
                .config
            };
            if let Some((old, new)) = plain(&self.layers).zip(plain(&layers)) {
                layers
                    .changes
                    .retain(|change| new.files_agree(&old, &change.name));
            }
        }
        let loaded = self.evaluate(&layers);
        self.messages.extend(loaded.printed);
        self.announce(loaded.diagnostics);
        let Some(config) = loaded.config else {
            return false;
        };
        self.layers = layers;
        self.adopt(config);
        true
    }

    /// The same layers for another build of the game, which may have other settings.
    pub fn for_build(&self, game: Arc<dyn Configurable>) -> Self {
        let mut layers = Layers {
            files: self.files.clone(),
            ..self.layers.clone()
        };
        let loaded = super::load(&*game, &self.stopwatch, &layers);
        if loaded.config.is_none() {
            layers = self.layers.clone();
        }
        let config = loaded
            .config
            .unwrap_or_else(|| self.config.adapted_to(game.declaration()));
        let mut stack = Self {
            game,
            stopwatch: self.stopwatch.clone(),
            layers,
            files: self.files.clone(),
            config,
            diagnostics: Vec::new(),
            messages: Vec::new(),
        };
        stack.announce(loaded.diagnostics);
        stack
    }
}
