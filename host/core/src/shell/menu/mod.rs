//! The menu. Its settings come from the game's declaration, and its keys from the bindings in
//! force.

mod knob;
mod stepping;

use knob::Knob;

use crate::declaration::{Overrides, Setting, Value};
use crate::input::{Binding, Bindings, Key, Layout};
use crate::shell::page::{Control, Cursor, Direction, Page, Row};

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Close,
    Restart,
    Quit,
    /// `None` is the default.
    Change {
        setting: String,
        value: Option<Value>,
    },
}

/// What the menu shows.
pub struct MenuData<'a> {
    pub title: &'a str,
    /// Says where the config is.
    pub footer: &'a str,
    pub settings: &'a [Setting],
    pub overrides: Option<&'a Overrides>,
    /// What mods have set, which wins over the overrides.
    pub mod_values: Option<&'a Overrides>,
    pub bindings: &'a Bindings,
    pub layout: &'a Layout,
}

enum Item<'a> {
    Command {
        label: &'static str,
        help: &'static str,
        choice: Choice,
    },
    Setting(Knob<'a>),
    /// These only inform. They can be selected so that a small window scrolls to them.
    Binding(&'a Binding),
}

impl MenuData<'_> {
    fn items(&self) -> Vec<Item<'_>> {
        let command = |label, help, choice| Item::Command {
            label,
            help,
            choice,
        };
        let mut items = vec![
            command("Continue", "Back to the game.", Choice::Close),
            command("Restart", "Start again.", Choice::Restart),
            command("Quit", "Close the window.", Choice::Quit),
        ];
        for setting in self.settings {
            let knobs = Knob::all_of(setting, self.value_of(setting));
            items.extend(knobs.into_iter().map(Item::Setting));
        }
        items.extend(self.bindings.0.iter().map(Item::Binding));
        items
    }

    fn value_of<'a>(&'a self, setting: &'a Setting) -> Option<&'a Value> {
        let mut layers = self.mod_values.into_iter().chain(self.overrides);
        let given = layers.find_map(|values| values.get(&setting.name));
        given.or(setting.default.as_ref())
    }

    fn change(&self, knob: &Knob, direction: Direction) -> Choice {
        let setting = knob.setting;
        let value = knob.turn(self.value_of(setting), direction);
        // Coming back to the default also brings back one that the game computes.
        let is_default = setting.default.as_ref() == Some(&value);
        Choice::Change {
            setting: setting.name.clone(),
            value: if is_default { None } else { Some(value) },
        }
    }

    fn row(&self, item: &Item) -> Row {
        match item {
            Item::Command { label, help, .. } => Row::new(*label, Control::Button).help(*help),
            Item::Setting(knob) => {
                let whole = self.value_of(knob.setting);
                let value = match whole.map(|whole| knob.value_in(whole)) {
                    Some(Value::Text(choice)) => choice.clone(),
                    Some(value) => value.to_string(),
                    None => "default".into(),
                };
                Row::new(knob.label(), Control::Stepper(value)).help(knob.help())
            }
            Item::Binding(binding) => {
                let caps = crate::shell::caps::of_binding(binding, self.bindings, self.layout);
                Row::new(binding.label(), Control::Caps(caps)).help(&binding.doc)
            }
        }
    }
}

#[derive(Default)]
pub struct Menu {
    selected: usize,
}

impl Menu {
    /// A rebuild may have taken items away while the menu was open.
    fn selected_among(&self, items: &[Item]) -> usize {
        self.selected.min(items.len() - 1)
    }

    pub fn press(&mut self, key: Key, data: &MenuData) -> Option<Choice> {
        let items = data.items();
        let selected = self.selected_among(&items);
        match (key, &items[selected]) {
            (Key::UP, _) => self.selected = selected.checked_sub(1).unwrap_or(items.len() - 1),
            (Key::DOWN, _) => self.selected = (selected + 1) % items.len(),
            (Key::ESCAPE, _) => return Some(Choice::Close),
            (Key::ENTER, Item::Command { choice, .. }) => return Some(choice.clone()),
            (Key::LEFT, Item::Setting(knob)) => {
                return Some(data.change(knob, Direction::Down));
            }
            (Key::RIGHT | Key::ENTER, Item::Setting(knob)) => {
                return Some(data.change(knob, Direction::Up));
            }
            _ => {}
        }
        None
    }

    pub fn page(&self, data: &MenuData) -> Page {
        let items = data.items();
        Page {
            title: data.title.into(),
            rows: items.iter().map(|item| data.row(item)).collect(),
            cursor: Cursor::at(self.selected_among(&items)),
            subtitle: data.footer.into(),
            ..Page::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::declaration::Declaration;

    const DECLARATION: &str = r#"{
        "settings": [
            {"name": "title", "type": "text", "default": ""},
            {"name": "width", "type": "integer", "min": 4, "max": 9, "default": 6, "doc": "Columns."},
            {"name": "mode", "type": "choice", "choices": ["solo", "duel", "demo"], "default": "solo"},
            {"name": "wrap", "type": "boolean", "default": false}
        ],
        "actions": [{"name": "go", "keys": [["Space"]]}]
    }"#;

    /// Presses keys in a new menu, and returns the last one's choice and the page after it.
    fn press(keys: &str, overrides: &Overrides) -> (Option<Choice>, Page) {
        press_in(DECLARATION, keys, overrides)
    }

    fn press_in(json: &str, keys: &str, overrides: &Overrides) -> (Option<Choice>, Page) {
        let declaration = Declaration::parse(json.as_bytes()).unwrap();
        let data = MenuData {
            title: "game",
            footer: "",
            settings: &declaration.settings,
            overrides: Some(overrides),
            mod_values: None,
            bindings: &Bindings::defaults(&declaration),
            layout: &Layout::default(),
        };
        let mut menu = Menu::default();
        let mut choice = None;
        for key in keys.split_whitespace() {
            choice = menu.press(Key::parse(key).unwrap(), &data);
        }
        (choice, menu.page(&data))
    }

    fn value_of(row: &Row) -> String {
        match &row.control {
            Control::Stepper(value) => format!("< {value} >"),
            Control::Caps(caps) => caps.join(" / "),
            _ => String::new(),
        }
    }

    fn change(setting: &str, value: Option<Value>) -> Option<Choice> {
        Some(Choice::Change {
            setting: setting.into(),
            value,
        })
    }

    #[test]
    fn it_lists_commands_then_the_settings_that_arrows_can_change_then_keys() {
        let (_, page) = press("", &[("width".into(), Value::Number(8.0))].into());
        let rows: Vec<String> = page
            .rows
            .iter()
            .map(|row| format!("{}|{}", row.label, value_of(row)))
            .collect();
        let wanted = [
            "Continue|",
            "Restart|",
            "Quit|",
            "width|< 8 >",
            "mode|< solo >",
            "wrap|< false >",
            "go|Space",
        ];
        assert_eq!(rows[..7], wanted);
    }

    #[test]
    fn each_key_gives_its_choice() {
        for (keys, wanted) in [
            ("Enter", Some(Choice::Close)),
            ("Down Enter", Some(Choice::Restart)),
            ("Down Down Enter", Some(Choice::Quit)),
            ("Down Down Escape", Some(Choice::Close)),
            ("Right", None),
            ("Up Enter", None),
            ("Up Down Enter", Some(Choice::Close)),
            (
                "Down Down Down Left",
                change("width", Some(Value::Number(5.0))),
            ),
            (
                "Down Down Down Down Left",
                change("mode", Some(Value::Text("demo".into()))),
            ),
            (
                "Down Down Down Down Down Enter",
                change("wrap", Some(Value::Boolean(true))),
            ),
        ] {
            assert_eq!(press(keys, &Overrides::new()).0, wanted, "{keys}");
        }
    }

    #[test]
    fn a_record_has_a_row_for_each_field_that_arrows_can_change() {
        let json = r#"{"settings": [
            {"name": "boss", "type": "record", "default": {"at": {"x": 1}}, "fields": [
                {"name": "at", "type": "record", "fields": [{"name": "x", "type": "integer"}]},
                {"name": "title", "type": "text", "default": ""},
                {"name": "armour", "type": "integer", "optional": true},
                {"name": "shy", "type": "boolean", "default": true}
            ]},
            {"name": "mood", "type": "choice", "choices": ["calm"], "arguments": [], "varies": true}
        ]}"#;
        let (choice, page) = press_in(json, "Down Down Down Right", &Overrides::new());
        let spell = |row: &Row| format!("{} {}", row.label, value_of(row));
        let rows: Vec<String> = page.rows[3..6].iter().map(spell).collect();
        assert_eq!(
            rows,
            ["boss.at.x < 1 >", "boss.shy < true >", "mood < default >"]
        );
        let moved: Value =
            serde_json::from_str(r#"{"at": {"x": 2}, "title": "", "shy": true}"#).unwrap();
        assert_eq!(choice, change("boss", Some(moved.clone())));

        let overrides = [("boss".into(), moved)].into();
        let (choice, _) = press_in(json, "Down Down Down Left", &overrides);
        assert_eq!(choice, change("boss", None));
        let (choice, _) = press_in(json, "Down Down Down Down Down Left", &overrides);
        assert_eq!(choice, change("mood", Some(Value::Text("calm".into()))));
    }

    #[test]
    fn stepping_onto_the_default_asks_for_the_default_itself() {
        let overrides = [("width".into(), Value::Number(5.0))].into();
        assert_eq!(
            press("Down Down Down Right", &overrides).0,
            change("width", None)
        );
    }
}
