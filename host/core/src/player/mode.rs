//! What the player is doing.

use super::swap::Swap;
use crate::input::Input;
use crate::round::Rewind;
use crate::shell::menu::Menu;

/// A mode that interrupts another holds it as `previous`, and goes back to it when it ends.
pub(super) enum Mode {
    /// Time passes for the game.
    Running,
    Paused,
    /// A line of a script is being played. After it the player is paused.
    Scripted {
        ticks_left: u32,
        input: Input,
    },
    Menu {
        menu: Box<Menu>,
        previous: Box<Mode>,
    },
    /// While the key is held, and after that until the round has arrived where it was let go.
    Rewinding {
        rewind: Rewind,
        has_arrived: bool,
        previous: Box<Mode>,
    },
    /// Another build or a kept round is being played up to the present, beside the round in play.
    CatchingUp {
        swap: Box<Swap>,
        previous: Box<Mode>,
    },
    /// A replay waits for the module of this round to be compiled.
    Loading {
        round: usize,
        previous: Box<Mode>,
    },
    Closed,
}

impl Mode {
    /// Puts another mode over this one.
    pub fn interrupt(&mut self, with: impl FnOnce(Box<Self>) -> Self) {
        let previous = std::mem::replace(self, Self::Closed);
        *self = with(Box::new(previous));
    }

    pub fn menu_mut(&mut self) -> Option<&mut Menu> {
        match self {
            Self::Menu { menu, .. } => Some(menu),
            _ => None,
        }
    }

    fn previous_mut(&mut self) -> Option<&mut Self> {
        match self {
            Self::Menu { previous, .. }
            | Self::Rewinding { previous, .. }
            | Self::CatchingUp { previous, .. }
            | Self::Loading { previous, .. } => Some(previous),
            Self::Running | Self::Paused | Self::Scripted { .. } | Self::Closed => None,
        }
    }

    /// Goes back to the mode that this one interrupted, and returns the one that has ended.
    pub fn end(&mut self) -> Self {
        let next = match self.previous_mut() {
            Some(previous) => std::mem::replace(previous, Self::Closed),
            None => Self::Paused,
        };
        std::mem::replace(self, next)
    }

    /// Pauses or goes on, from when all interruptions have ended.
    pub fn set_paused(&mut self, is_paused: bool) {
        match self.previous_mut() {
            Some(previous) => previous.set_paused(is_paused),
            None if is_paused => *self = Self::Paused,
            None => *self = Self::Running,
        }
    }

    /// Whether the game is paused, or will be when all interruptions have ended.
    pub fn is_paused(&self) -> bool {
        match self {
            Self::Menu { previous, .. }
            | Self::Rewinding { previous, .. }
            | Self::CatchingUp { previous, .. }
            | Self::Loading { previous, .. } => previous.is_paused(),
            Self::Running | Self::Scripted { .. } | Self::Closed => false,
            Self::Paused => true,
        }
    }

    /// Whether it has work that goes as fast as it can.
    pub fn is_busy(&self) -> bool {
        match self {
            Self::Scripted { .. } | Self::CatchingUp { .. } => true,
            Self::Rewinding { has_arrived, .. } => !has_arrived,
            _ => false,
        }
    }

    /// Whether it does something sixty times a second.
    pub fn follows_clock(&self) -> bool {
        matches!(self, Self::Running | Self::Rewinding { .. })
    }

    /// Whether the round stands where the person left it, so that it may be changed or replaced.
    pub fn is_round_at_rest(&self) -> bool {
        matches!(self, Self::Running | Self::Paused | Self::Menu { .. })
    }
}
