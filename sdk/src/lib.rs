//! Write a game for Pixelhost: declare its [`settings!`] and [`actions!`], implement [`Game`], and
//! [`export!`] it.
//!
//! ```
//! use sdk::prelude::*;
//!
//! sdk::settings! {
//!     struct Settings {
//!         /// Pixels per second.
//!         speed: f32 = 30.0, 0.0..=600.0;
//!     }
//! }
//! sdk::actions! { enum Action { Go = ["Right", "D"] } }
//!
//! struct Walk { x: f32 }
//!
//! impl Game for Walk {
//!     type Settings = Settings;
//!     type Action = Action;
//!
//!     fn new(_: &mut Context<Self>) -> Self {
//!         Walk { x: 0.0 }
//!     }
//!     fn update(&mut self, cx: &mut Context<Self>) {
//!         if cx.input.held(Action::Go) {
//!             self.x += cx.settings.speed / 60.0;
//!         }
//!     }
//!     fn draw(&self, _: &Settings, screen: &mut Screen) {
//!         screen.fill_circle(self.x as i32, 120, 8, Color::WHITE);
//!     }
//! }
//! sdk::export!(Walk);
//!
//! // A test needs no host and no window.
//! let mut walk = sdk::Harness::<Walk>::new();
//! walk.hold(Action::Go).run(60);
//! assert_eq!(walk.game().x, 30.0);
//! ```
//!
//! A game must be a pure function of what [`Context`] gives it. In return the host can rewind it,
//! replay it, and carry a round over into a new build. Take randomness from [`Context::rng`], and
//! prefer `BTreeMap` to `HashMap`, whose order may depend on addresses.

#![deny(missing_docs, unsafe_code)]

#[doc(hidden)]
#[allow(missing_docs)]
pub mod abi;
mod context;
#[allow(missing_docs)]
mod declare;
#[cfg(target_arch = "wasm32")]
#[allow(missing_docs)]
mod exports;
mod game;
mod graphics;
#[cfg(not(target_arch = "wasm32"))]
mod harness;
mod input;
mod report;
mod rng;
mod runner;
mod save;
mod sys;
mod timer;
mod tone;

pub use context::Context;
pub use declare::{Actions, Settings};
pub use game::{Game, Problems};
pub use graphics::{Align, Color, Point, Rect, Screen, Sprite, Stamp, TextStyle};
#[cfg(not(target_arch = "wasm32"))]
pub use harness::Harness;
pub use input::Input;
pub use report::{Report, Reportable};
pub use rng::Rng;
pub use save::{BestScore, Save};
pub use timer::Timer;
pub use tone::{Tone, Wave};

/// Declares what a player can change. The one declaration yields the struct, the host's checks,
/// the Lua file and the menu.
///
/// A line reads `name: type = default, min..=max;`, with the default and the bounds written out.
/// Its doc comment is the player's help. The struct gets `Clone`, `Debug`, `PartialEq` and
/// `Default`, and each enum `Copy`, `Ord` and `Hash` as well.
///
/// | Type | Default | Bounds |
/// |---|---|---|
/// | `bool` | `true` | none |
/// | `u8`, `u16`, `u32`, `usize`, `i32`, `f32`, `f64` | `5` | required |
/// | `String` | `"text"` | none |
/// | [`Color`] | `"#RRGGBB"` | none |
/// | an `enum` declared in the same block | `Variant` | none |
/// | `Vec<T>` of any of these | `[1, 2]` | those of `T` |
/// | `rule(a, b) -> T`, for a number or `bool` | a literal, or Rust code that uses `a` and `b` | those of `T` |
///
/// A rule is no field but a method of [`Context::rules`], because a config may answer it with a
/// Lua function. Its arguments are `i32` unless they name another number type: `rule(time: f32)`.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[cosmetic]` | no part of [`Context::fingerprint`] |
/// | `#[next_round]` | a change waits for the next round |
/// | `#[example = "a + b"]` | a Lua expression that `host config` offers for a rule |
/// | `#[starts_at = 2]` | the number to show for a rule whose default is code |
///
/// ```
/// sdk::settings! {
///     enum Mode { Calm, Wild }
///
///     struct Settings {
///         /// Columns on the board.
///         #[next_round]
///         width: u32 = 20, 4..=128;
///         /// How the enemies move.
///         mode: Mode = Calm;
///         /// Points for an enemy.
///         #[example = "100 * level"]
///         points: rule(level) -> u32 = 10 * level, 0..=9999;
///         /// Sky and ground.
///         #[cosmetic]
///         palette: Vec<sdk::Color> = ["#102040", "#40a040"];
///     }
/// }
/// assert_eq!(Settings::default().mode, Mode::Calm);
/// ```
pub use sdk_macros::settings;

/// Declares the game's inputs and their default keys. `RotateLeft` is `rotate_left` in a config.
///
/// The enum gets `Copy`, `Debug`, `Ord` and `Hash`.
///
/// Lists after a `|` are the keys of players two to four. `#[pointer]` on the enum asks for
/// [`Context::pointer`]; the buttons are the keys `MouseLeft`, `MouseMiddle` and `MouseRight`.
///
/// ```
/// sdk::actions! {
///     #[pointer]
///     enum Action {
///         /// Jump over things.
///         Jump = ["Up", "Space"] | ["W"],
///         Fire = ["MouseLeft"] | ["Q"],
///     }
/// }
/// assert_ne!(Action::Jump, Action::Fire);
/// ```
pub use sdk_macros::actions;

/// Makes a [`Sprite`] of a PNG file when the game is compiled.
///
/// The path starts at the folder that holds `Cargo.toml`. Pixels that are less than half opaque
/// become transparent. The result is a constant: `static HERO: Sprite = sdk::png!("hero.png");`.
pub use sdk_macros::png;

/// Makes a [`Game`] the module's game. Use it once in a crate.
#[macro_export]
macro_rules! export {
    ($game:ty) => {
        const _: () = $crate::internal::assert_game::<$game>();
        #[cfg(target_arch = "wasm32")]
        $crate::export_functions!($game);
    };
}

/// Writes a line to the host's terminal. It takes the arguments of [`format!`].
#[macro_export]
macro_rules! log {
    ($($argument:tt)*) => {
        $crate::internal::log(&::std::format!($($argument)*))
    };
}

/// What a game needs in scope: `use sdk::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Align, BestScore, Color, Context, Game, Input, Point, Problems, Rect, Report, Rng, Screen,
        Sprite, Stamp, TextStyle, Timer, Tone, Wave,
    };
}

/// What the macros expand to. No API.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal {
    pub use crate::declare::{Decode, Inspection, rule};
    #[cfg(target_arch = "wasm32")]
    pub use crate::exports::*;

    pub const fn assert_game<G: crate::Game>() {}

    pub const fn sprite(width: i32, height: i32, pixels: &'static [u32]) -> crate::Sprite {
        crate::Sprite::from_static(width, height, pixels)
    }

    pub fn log(line: &str) {
        crate::sys::say(crate::abi::say::LOG, line);
    }
}
