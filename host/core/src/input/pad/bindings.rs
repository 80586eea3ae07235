//! Which button does what.

use std::collections::BTreeMap;

use super::{Button, Press, defaults};
use crate::declaration::{ActionId, Declaration, Value};
use crate::input::Target;
use crate::input::command::COMMANDS;

/// Where a config binds buttons. A game may have a setting named `pad`, so it is no global.
pub const PAD_GROUP: &str = "host.pad";

#[derive(Clone, Debug, PartialEq)]
pub struct PadBinding {
    /// As a config spells it: `host.pad.p2.left`, `host.pad.pause`.
    pub path: String,
    pub doc: String,
    pub target: Target,
    pub buttons: Vec<Button>,
}

impl PadBinding {
    /// The buttons as a config would list them.
    pub fn value(&self) -> Value {
        let names = self.buttons.iter().map(|button| button.name());
        Value::List(names.map(|name| Value::Text(name.into())).collect())
    }

    /// `Left / StickLeft`.
    pub fn spell_buttons(&self) -> String {
        if self.buttons.is_empty() {
            return "none".into();
        }
        let names: Vec<&str> = self.buttons.iter().map(|button| button.name()).collect();
        names.join(" / ")
    }
}

/// Whether the actions at two paths are on one pad, and so cannot have the same button. The host's
/// are on every pad.
pub fn share_a_pad(one: &str, other: &str) -> bool {
    let group_of = |path| str::rsplit_once(path, '.').map(|(group, _)| group);
    let (one, other) = (group_of(one), group_of(other));
    one == other || one == Some(PAD_GROUP) || other == Some(PAD_GROUP)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadBindings {
    /// The game's actions first, then the host's.
    pub all: Vec<PadBinding>,
    players: usize,
}

impl PadBindings {
    /// `chosen` holds the user's lists of button names, by path. Its buttons are taken from whatever
    /// had them by default, and the game's defaults win over the host's. Each action that loses its
    /// last button is passed to `lost`, with that button and the path that took it.
    pub fn new(
        declaration: &Declaration,
        chosen: &BTreeMap<String, Value>,
        mut lost: impl FnMut(&str, Button, &str),
    ) -> Self {
        let mut bindings = Self {
            all: game_bindings(declaration),
            players: declaration.players(),
        };
        bindings.all.extend(host_bindings());

        let mut left_to_defaults = Vec::new();
        for (place, binding) in bindings.all.iter_mut().enumerate() {
            match chosen.get(&binding.path) {
                Some(value) => binding.buttons = buttons_of(value).collect(),
                None => left_to_defaults.push((place, std::mem::take(&mut binding.buttons))),
            }
        }
        for (place, default_buttons) in left_to_defaults {
            let path = bindings.all[place].path.clone();
            let mut last_loss = None;
            for button in default_buttons {
                let owner = bindings.rivals(&path, button).next();
                match owner.map(|owner| owner.path.clone()) {
                    Some(taker) => last_loss = Some((button, taker)),
                    None => bindings.all[place].buttons.push(button),
                }
            }
            if bindings.all[place].buttons.is_empty()
                && let Some((button, taker)) = last_loss
            {
                lost(&path, button, &taker);
            }
        }
        bindings
    }

    pub fn defaults(declaration: &Declaration) -> Self {
        Self::new(declaration, &BTreeMap::new(), |_, _, _| {})
    }

    /// The bindings that have this button, on a pad that the action at `path` is on.
    pub fn rivals(&self, path: &str, button: Button) -> impl Iterator<Item = &PadBinding> {
        self.all.iter().filter(move |binding| {
            binding.buttons.contains(&button) && share_a_pad(path, &binding.path)
        })
    }

    /// With more pads than players it begins again at the first, so no pad is idle.
    pub fn player_in(&self, seat: usize) -> usize {
        seat % self.players.max(1)
    }

    /// The bindings of the pad in this seat.
    pub fn of_seat(&self, seat: usize) -> impl Iterator<Item = &PadBinding> {
        let player = self.player_in(seat);
        self.all.iter().filter(move |binding| match binding.target {
            Target::Game(action) => action.player == player,
            Target::Host(_) => true,
        })
    }

    pub fn target(&self, press: Press) -> Option<Target> {
        let mut bindings = self.of_seat(press.seat);
        let binding = bindings.find(|binding| binding.buttons.contains(&press.button))?;
        Some(binding.target)
    }
}

fn game_bindings(declaration: &Declaration) -> Vec<PadBinding> {
    let mut bindings = Vec::new();
    for player in 0..declaration.players() {
        let layout = defaults::for_player(declaration, player);
        for (index, buttons) in layout.into_iter().enumerate() {
            let action = &declaration.actions[index];
            bindings.push(PadBinding {
                path: format!("{PAD_GROUP}.p{}.{}", player + 1, action.name),
                doc: action.doc.clone(),
                target: Target::Game(ActionId { player, index }),
                buttons,
            });
        }
    }
    bindings
}

fn host_bindings() -> impl Iterator<Item = PadBinding> {
    COMMANDS.iter().map(|entry| PadBinding {
        path: format!("{PAD_GROUP}.{}", entry.name),
        doc: entry.doc.into(),
        target: Target::Host(entry.command),
        buttons: Vec::from_iter(defaults::for_command(entry.command)),
    })
}

/// The buttons that a list of names stands for.
pub fn buttons_of(value: &Value) -> impl Iterator<Item = Button> {
    let items = match value {
        Value::List(items) => items.as_slice(),
        _ => &[],
    };
    items.iter().filter_map(|item| match item {
        Value::Text(name) => Button::parse(name),
        _ => None,
    })
}
