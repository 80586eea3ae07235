//! Which key does what.

use std::collections::BTreeMap;

use crate::declaration::{ActionId, Declaration, Value};
use crate::input::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Menu,
    Pause,
    Restart,
    Rewind,
    Step,
    Stats,
    Mute,
    Screenshot,
}

const COMMANDS: [(Command, &str, &[&str], &str); 8] = [
    (
        Command::Menu,
        "menu",
        &["Escape", "F1"],
        "Pause, and show keys and settings.",
    ),
    (Command::Pause, "pause", &["P"], "Pause or go on."),
    (
        Command::Restart,
        "restart",
        &["R", "F5"],
        "Start a new round.",
    ),
    (
        Command::Rewind,
        "rewind",
        &["Backspace"],
        "Hold to run the game backwards.",
    ),
    (
        Command::Step,
        "step",
        &["Period"],
        "Play one tick while paused.",
    ),
    (
        Command::Stats,
        "stats",
        &["F3"],
        "Show times, fuel and memory.",
    ),
    (Command::Mute, "mute", &["M"], "Turn the sound off or on."),
    (
        Command::Screenshot,
        "screenshot",
        &["F12"],
        "Save the frame as a PNG in the current folder.",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Game(ActionId),
    Host(Command),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// As a config spells it: `keys.p2.left`, `host.keys.pause`.
    pub path: String,
    pub doc: String,
    pub target: Target,
    pub keys: Vec<Key>,
}

impl Binding {
    /// `p2 rotate cw`.
    pub fn label(&self) -> String {
        self.path
            .split_once("keys.")
            .map_or("", |(_, name)| name)
            .replace(['.', '_'], " ")
    }

    pub fn spell_keys(&self) -> String {
        self.keys
            .iter()
            .map(|key| key.name())
            .collect::<Vec<_>>()
            .join(" / ")
    }

    pub fn value(&self) -> Value {
        Value::List(
            self.keys
                .iter()
                .map(|key| Value::Text(key.name().into()))
                .collect(),
        )
    }
}

/// The game's actions first, then the host's.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(pub Vec<Binding>);

impl Bindings {
    /// `chosen` holds the user's lists of key names, by path. Its keys are taken from whatever had
    /// them by default, and the game's defaults win over the host's. Each action that loses its last
    /// key is passed to `lost`, with that key and the path that took it.
    pub fn new(
        declaration: &Declaration,
        chosen: &BTreeMap<String, Value>,
        mut lost: impl FnMut(&str, Key, &str),
    ) -> Self {
        let game = declaration.action_ids().map(|(id, name)| {
            let action = &declaration.actions[id.index];
            let keys = action
                .keys
                .get(id.player)
                .into_iter()
                .flatten()
                .filter_map(|key| Key::parse(key))
                .collect();
            Binding {
                path: format!("keys.{name}"),
                doc: action.doc.clone(),
                target: Target::Game(id),
                keys,
            }
        });
        let host = COMMANDS.iter().map(|&(command, name, keys, doc)| {
            let keys = keys.iter().filter_map(|key| Key::parse(key)).collect();
            Binding {
                path: format!("host.keys.{name}"),
                doc: doc.into(),
                target: Target::Host(command),
                keys,
            }
        });
        let (mut bindings, mut owners): (Vec<_>, BTreeMap<Key, String>) =
            (game.chain(host).collect(), BTreeMap::new());
        for binding in &mut bindings {
            if let Some(value) = chosen.get(&binding.path) {
                binding.keys = keys_of(value).collect();
                owners.extend(binding.keys.iter().map(|&key| (key, binding.path.clone())));
            }
        }
        for binding in bindings
            .iter_mut()
            .filter(|binding| !chosen.contains_key(&binding.path))
        {
            let last = binding.keys.last().copied();
            binding.keys.retain(|&key| {
                *owners.entry(key).or_insert_with(|| binding.path.clone()) == binding.path
            });
            if let Some(key) = last.filter(|_| binding.keys.is_empty()) {
                lost(&binding.path, key, &owners[&key]);
            }
        }
        Self(bindings)
    }

    pub fn defaults(declaration: &Declaration) -> Self {
        Self::new(declaration, &BTreeMap::new(), |_, _, _| {})
    }

    pub fn target(&self, key: Key) -> Option<Target> {
        self.0
            .iter()
            .find(|binding| binding.keys.contains(&key))
            .map(|binding| binding.target)
    }

    /// The first key for a command, if it has any.
    pub fn key(&self, command: Command) -> Option<Key> {
        self.0
            .iter()
            .find(|binding| binding.target == Target::Host(command))?
            .keys
            .first()
            .copied()
    }
}

pub fn keys_of(value: &Value) -> impl Iterator<Item = Key> {
    let names = if let Value::List(names) = value {
        names.as_slice()
    } else {
        &[]
    };
    names.iter().filter_map(|name| {
        if let Value::Text(name) = name {
            Key::parse(name)
        } else {
            None
        }
    })
}
