//! The buttons that actions have until a config binds others. What a game does not declare is
//! worked out from the names and the keys of its actions.

use super::Button;
use crate::declaration::{Action, Declaration};
use crate::input::{Command, Key};

/// These go in the order of [`Button::DPAD`].
const DIRECTION_WORDS: [&str; 4] = ["left", "right", "up", "down"];
const ARROWS: [&str; 4] = ["Left", "Right", "Up", "Down"];
const WASD: [&str; 4] = ["A", "D", "W", "S"];

/// The handiest first. None is the host's.
const ACTION_BUTTONS: [Button; 9] = [
    Button::SOUTH,
    Button::EAST,
    Button::WEST,
    Button::NORTH,
    Button::R1,
    Button::R2,
    Button::L2,
    Button::R3,
    Button::L3,
];
/// The keys that by custom stand for a button.
const CUSTOMS: [(&str, Button); 3] = [
    ("Z", Button::SOUTH),
    ("X", Button::EAST),
    ("Space", Button::SOUTH),
];

pub fn for_command(command: Command) -> Option<Button> {
    match command {
        Command::Menu => Some(Button::START),
        Command::Pause => Some(Button::SELECT),
        Command::Rewind => Some(Button::L1),
        _ => None,
    }
}

/// The buttons of each action, in the order of the declaration.
pub fn for_player(declaration: &Declaration, player: usize) -> Vec<Vec<Button>> {
    let mut layout = Layout(vec![Vec::new(); declaration.actions.len()]);
    let actions = declaration.actions.iter().enumerate();
    let actions: Vec<_> = actions
        .filter(|(_, action)| is_for(action, player))
        .collect();
    for owner in [player, 0] {
        for &(index, action) in &actions {
            if layout.is_unbound(index) {
                layout.give(index, &declared_buttons(action, owner));
            }
        }
    }

    let mut open = Vec::new();
    for (index, action) in actions {
        let keys = keys_to_go_by(action, player);
        let is_click = !keys.is_empty() && keys.iter().all(|key| Key::MOUSE.contains(key));
        // A pad cannot point.
        let needs_pointer = declaration.pointer && is_click;
        if layout.is_unbound(index) && !needs_pointer {
            open.push(OpenAction {
                index,
                name: &action.name,
                first_key: keys.first().copied(),
            });
        }
    }
    layout.give_directions(&open);
    layout.give_action_buttons(&open);
    layout.0
}

/// An action with keys for other players only is theirs alone.
fn is_for(action: &Action, player: usize) -> bool {
    let has_own_keys = action.keys.get(player).is_some_and(|keys| !keys.is_empty());
    has_own_keys || action.keys.iter().all(Vec::is_empty)
}

fn declared_buttons(action: &Action, player: usize) -> Vec<Button> {
    let names = action.keys.get(player).into_iter().flatten();
    names.filter_map(|name| Button::declared_as(name)).collect()
}

/// Those of the first player if there are any, so that all pads are alike.
fn keys_to_go_by(action: &Action, player: usize) -> Vec<Key> {
    let owner = if is_for(action, 0) { 0 } else { player };
    let names = action.keys.get(owner).into_iter().flatten();
    let keys = names.filter_map(|name| Key::parse(name));
    keys.map(Key::on_us_layout).collect()
}

/// An action for which the game declares no button.
struct OpenAction<'a> {
    index: usize,
    name: &'a str,
    first_key: Option<Key>,
}

impl OpenAction<'_> {
    fn has_key(&self, name: &str) -> bool {
        self.first_key == Key::parse(name)
    }

    fn direction_in(&self, cluster: [&str; 4]) -> Option<usize> {
        cluster.iter().position(|name| self.has_key(name))
    }

    /// By the last word of its name, as in `move_left`.
    fn named_direction(&self) -> Option<usize> {
        let last_word = self.name.rsplit('_').next()?;
        DIRECTION_WORDS.iter().position(|&word| word == last_word)
    }
}

struct Layout(Vec<Vec<Button>>);

impl Layout {
    fn is_unbound(&self, index: usize) -> bool {
        self.0[index].is_empty()
    }

    fn is_free(&self, button: Button) -> bool {
        !self.0.iter().any(|buttons| buttons.contains(&button))
    }

    /// Gives an action those of the buttons that are free.
    fn give(&mut self, index: usize, buttons: &[Button]) {
        for &button in buttons {
            if self.is_free(button) {
                self.0[index].push(button);
            }
        }
    }

    fn give_directions(&mut self, open: &[OpenAction]) {
        // An A alone is more likely "attack" than "left".
        let is_used = |key| open.iter().any(|action| action.has_key(key));
        let has_wasd = (is_used("A") && is_used("D")) || (is_used("W") && is_used("S"));
        for action in open {
            if DIRECTION_WORDS.contains(&action.name)
                && let Some(direction) = action.named_direction()
            {
                self.give_direction(action.index, direction);
            }
        }
        for action in open {
            let by_wasd = action.direction_in(WASD).filter(|_| has_wasd);
            if self.is_unbound(action.index)
                && let Some(direction) = action.direction_in(ARROWS).or(by_wasd)
            {
                self.give_direction(action.index, direction);
                // A second cluster of keys, as for aiming.
                if self.is_unbound(action.index) {
                    self.give(action.index, &[Button::RIGHT_STICK[direction]]);
                }
            }
        }
        for action in open {
            if self.is_unbound(action.index)
                && let Some(direction) = action.named_direction()
            {
                self.give_direction(action.index, direction);
            }
        }
    }

    fn give_direction(&mut self, index: usize, direction: usize) {
        self.give(index, &[Button::DPAD[direction], Button::STICK[direction]]);
    }

    fn give_action_buttons(&mut self, open: &[OpenAction]) {
        // Even if its key is Up, which has given it a direction.
        if let Some(jump) = open.iter().find(|action| action.name == "jump") {
            self.give(jump.index, &[Button::SOUTH]);
        }
        for (key, button) in CUSTOMS {
            if let Some(action) = open.iter().find(|action| action.has_key(key))
                && self.is_unbound(action.index)
            {
                self.give(action.index, &[button]);
            }
        }
        for action in open {
            let free = ACTION_BUTTONS.into_iter().find(|&one| self.is_free(one));
            if self.is_unbound(action.index) {
                self.give(action.index, free.as_slice());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// `actions` is as `left=Left,A|J fire=Space`, and so is the result, with buttons.
    fn layout(actions: &str, player: usize) -> String {
        let mut declared = Vec::new();
        for action in actions.split_whitespace() {
            let (name, keys) = action.split_once('=').unwrap();
            let lists = keys.split('|').map(|keys| keys.split_terminator(','));
            let lists: Vec<Vec<&str>> = lists.map(Vec::from_iter).collect();
            declared.push(json!({"name": name, "keys": lists}));
        }
        let json = json!({"actions": declared, "pointer": true}).to_string();
        let declaration = Declaration::parse(json.as_bytes()).unwrap();
        let mut spelled = Vec::new();
        for (index, buttons) in for_player(&declaration, player).iter().enumerate() {
            let names: Vec<&str> = buttons.iter().map(|button| button.name()).collect();
            let name = &declaration.actions[index].name;
            spelled.push(format!("{name}={}", names.join(",")));
        }
        spelled.join(" ")
    }

    #[test]
    fn every_player_gets_the_same_layout_whatever_their_keys() {
        for player in [0, 1] {
            assert_eq!(
                layout("left=Left|A right=Right|D cw=X,Up|W ccw=Z|Q", player),
                "left=Left,StickLeft right=Right,StickRight cw=East ccw=South"
            );
        }
    }

    #[test]
    fn a_place_counts_as_its_us_name() {
        let by_place = "west=@A east=@D cw=@X ccw=@Z";
        assert_eq!(layout(by_place, 0), layout(&by_place.replace('@', ""), 0));
    }

    #[test]
    fn a_direction_goes_by_name_then_by_key_then_by_the_last_word() {
        assert_eq!(
            layout("spin_left=Q left=J thrust=Up go_down=K attack=A", 0),
            "spin_left=South left=Left,StickLeft thrust=Up,StickUp go_down=Down,StickDown attack=East"
        );
    }

    #[test]
    fn a_second_cluster_gets_the_right_stick() {
        assert_eq!(
            layout("west=A east=D aim_left=Left", 0),
            "west=Left,StickLeft east=Right,StickRight aim_left=RightStickLeft"
        );
    }

    #[test]
    fn jump_is_south_and_a_click_has_no_button() {
        assert_eq!(
            layout("fire=Space jump=Up open=MouseLeft", 0),
            "fire=East jump=Up,StickUp,South open="
        );
    }

    #[test]
    fn declared_buttons_come_first_and_the_first_players_hold_for_the_others() {
        let actions = "fire=Space|F bomb=B,PadSouth|G dash=C,PadR1|H,PadR2 solo=V";
        assert_eq!(layout(actions, 0), "fire=East bomb=South dash=R1 solo=West");
        assert_eq!(layout(actions, 1), "fire=East bomb=South dash=R2 solo=");
    }

    #[test]
    fn actions_beyond_the_buttons_get_none() {
        let actions = layout("a= b= c= d= e= f= g= h= i= j=", 0);
        assert!(actions.ends_with("h=R3 i=L3 j="), "{actions}");
    }
}
