//! The trait that a game implements.

use crate::declare::index_of;
use crate::{Actions, Color, Context, Report, Screen, Settings, Standing};

/// A game. One value is one round: the host makes a new one to restart.
pub trait Game: Sized + 'static {
    /// The struct from [`settings!`](crate::settings).
    type Settings: Settings;
    /// The enum from [`actions!`](crate::actions).
    type Action: Actions;

    /// Starts a round.
    fn new(cx: &mut Context<Self>) -> Self;

    /// Plays one tick, a sixtieth of a second. Ticks go on after the round is over.
    fn update(&mut self, cx: &mut Context<Self>);

    /// Draws the present state on a cleared screen. The host calls this as often or as seldom as
    /// it likes.
    fn draw(&self, settings: &Self::Settings, screen: &mut Screen);

    /// The width and height of the next frame: up to 2048 pixels a side and 2 M in all.
    fn size(&self, _settings: &Self::Settings) -> (i32, i32) {
        (320, 240)
    }

    /// The colour that the screen is cleared to.
    fn background(&self, _settings: &Self::Settings) -> Color {
        Color::BLACK
    }

    /// Rejects combinations of settings that bounds cannot express. The host then applies none of
    /// the config, and points at the setting's line.
    fn check(_settings: &Self::Settings, _problems: &mut Problems) {}

    /// Called between ticks when the player has changed something, with the new values in
    /// `cx.settings`. Rules may answer differently from now on. [`Context::defer`] puts off a
    /// change that the round cannot take.
    fn settings_changed(&mut self, _old: &Self::Settings, _cx: &mut Context<Self>) {}

    /// The state as scripts and bots see it.
    fn report(&self, _settings: &Self::Settings) -> Report {
        Report::new()
    }

    /// Who plays now, their scores and the winner, for the host's results and score tables. The
    /// host asks as often or as seldom as it likes.
    ///
    /// For a standing with no sides, as this default is, the host takes it that one person plays,
    /// and that their score is the report's `score`.
    fn standing(&self, _settings: &Self::Settings) -> Standing {
        Standing::new()
    }
}

/// What [`Game::check`] finds wrong.
#[derive(Debug, Default)]
pub struct Problems(pub(crate) Vec<Rejection>);

impl Problems {
    /// Rejects the setting of this name. Say what is wrong and what would be right.
    pub fn reject(&mut self, setting: &'static str, reason: impl Into<String>) {
        let reason = reason.into();
        self.0.push(Rejection { setting, reason });
    }
}

#[derive(Debug)]
pub(crate) struct Rejection {
    setting: &'static str,
    pub reason: String,
}

impl Rejection {
    /// The setting's place in the declaration.
    pub fn index<S: Settings>(&self) -> usize {
        index_of::<S>(self.setting)
    }
}
