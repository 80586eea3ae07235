//! Every name that a config can set, by its dotted path.

use indexmap::IndexMap;

use crate::declaration::{Declaration, Kind, Setting, Value};
use crate::input::Bindings;

pub const SCALE: &str = "host.scale";
pub const VOLUME: &str = "host.volume";

pub enum Item {
    Setting(Box<Setting>),
    /// An action, with its default keys.
    Keys(Value),
    /// A table of further names.
    Group,
}

pub struct Schema(pub IndexMap<String, Item>);

pub fn host_settings() -> [Setting; 2] {
    let setting = |name: &str, kind, max, default, doc: &str| {
        let (min, max, default) = (Some(0.0), Some(max), Some(Value::Number(default)));
        Setting {
            name: name.into(),
            kind,
            min,
            max,
            default,
            doc: doc.into(),
            ..Setting::default()
        }
    };
    [
        setting(
            SCALE,
            Kind::Integer,
            16.0,
            0.0,
            "The window's size, in multiples of the frame. At 0 the host chooses.",
        ),
        setting(VOLUME, Kind::Number, 1.0, 1.0, "How loud the sound is."),
    ]
}

/// The group and the name of a path. The top group is `""`.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

/// The path of a name in a group. The actions of `keys.p1` are those of `keys`.
pub fn join(group: &str, name: &str) -> String {
    match group {
        "" => name.into(),
        "keys.p1" if name != "p1" => format!("keys.{name}"),
        _ => format!("{group}.{name}"),
    }
}

impl Schema {
    pub fn new(declaration: &Declaration) -> Self {
        let players = (1..=declaration.players()).map(|player| format!("keys.p{player}"));
        let groups = ["host", "host.keys", "keys"]
            .map(String::from)
            .into_iter()
            .chain(players)
            .map(|path| (path, Item::Group));
        let settings = declaration
            .settings
            .iter()
            .cloned()
            .chain(host_settings())
            .map(|s| (s.name.clone(), Item::Setting(s.into())));
        let actions = Bindings::defaults(declaration)
            .0
            .into_iter()
            .map(|b| (b.path.clone(), Item::Keys(b.value())));
        Self(groups.chain(settings).chain(actions).collect())
    }

    pub fn setting(&self, path: &str) -> Option<&Setting> {
        if let Some(Item::Setting(setting)) = self.0.get(path) {
            Some(setting)
        } else {
            None
        }
    }

    pub fn default(&self, path: &str) -> Option<&Value> {
        match self.0.get(path)? {
            Item::Setting(setting) => setting.default.as_ref(),
            Item::Keys(keys) => Some(keys),
            Item::Group => None,
        }
    }

    /// What to tell someone who used a path that is not here.
    pub fn suggest(&self, path: &str) -> String {
        let (group, name) = split(path);
        let siblings = self
            .0
            .keys()
            .map(|path| split(path))
            .filter(|known| known.0 == group)
            .map(|known| known.1);
        let elsewhere = self
            .0
            .keys()
            .filter(|known| split(known).1.eq_ignore_ascii_case(name))
            .min_by_key(|known| split(known).0 != group);
        elsewhere.map_or_else(
            || crate::text::suggest(name, siblings),
            |known| format!("did you mean `{known}`?"),
        )
    }
}
