//! From layers to the config that is in force: evaluate, merge and check, and pass over what may be
//! passed over until nothing is wrong.

mod all_games;
mod baseline;
mod merge;
mod pads;
mod problems;
mod resolver;

pub use all_games::{AllGames, NoGame};
pub use baseline::Hidden;
pub use resolver::{Resolution, Resolver, lua_failed};

use crate::declaration::{Declaration, Overrides, Rejection};

/// What a config needs of a game.
pub trait Configurable {
    fn declaration(&self) -> &Declaration;

    /// What the game holds against these settings, or else why it could not be asked.
    fn rejections(&self, overrides: &Overrides) -> Result<Vec<Rejection>, String>;
}
