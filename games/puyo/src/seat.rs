//! Who plays each field.

use sdk::{Input, Rng};

use crate::controls;
use crate::cpu::{Computer, Role};
use crate::deal::Dealer;
use crate::player::{Player, Shared};
use crate::settings::{Action, Mode, Settings};

#[derive(Clone, Copy)]
pub enum Controller {
    Person,
    Computer(Role),
}

impl Mode {
    /// One for each field.
    pub fn controllers(self) -> &'static [Controller] {
        use Controller::{Computer, Person};
        match self {
            Self::Solo => &[Person],
            Self::Versus => &[Person, Person],
            Self::Cpu => &[Person, Computer(Role::Main)],
            Self::Demo => &[Computer(Role::Main)],
            Self::Duel => &[Computer(Role::Challenger), Computer(Role::Main)],
        }
    }
}

pub struct Seat {
    pub player: Player,
    /// `None` for a person.
    pub computer: Option<Computer>,
}

impl Seat {
    /// The player and the computer each get a generator of their own, so neither disturbs the
    /// other.
    pub fn new(controller: Controller, dealer: Dealer, settings: &Settings, rng: &mut Rng) -> Self {
        let player = Player::new(dealer, settings, Rng::new(rng.bits()));
        let computer = match controller {
            Controller::Person => None,
            Controller::Computer(role) => Some(Computer::new(role, Rng::new(rng.bits()))),
        };
        Self { player, computer }
    }

    pub fn is_person(&self) -> bool {
        self.computer.is_none()
    }

    pub fn drop_plan(&mut self) {
        if let Some(computer) = &mut self.computer {
            computer.drop_plan();
        }
    }

    pub fn tick(&mut self, input: &Input<Action>, shared: &Shared) {
        match &mut self.computer {
            Some(computer) => {
                let action = computer.act(&self.player, shared);
                self.player.tick(action.as_slice(), shared);
            }
            None => {
                let actions = controls::actions(input, shared.settings);
                self.player.tick(&actions, shared);
            }
        }
    }
}
