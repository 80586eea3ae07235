//! The window of a command, and all else that lasts from one scene to the next.

use std::collections::VecDeque;

use anyhow::Result;
use host_core::frame::Size;
use host_core::input::pad::PadEvent;

use super::Captures;
use super::clips::Clips;
use super::driver::Driver;
use super::handover::Handover;
use super::scene::Scene;
use super::surface::Surface;
use crate::signals::StopSignal;
use crate::speaker::Speaker;
use crate::{pads, terminal};

/// It appears with its first scene.
pub struct Window {
    pub(super) stop: StopSignal,
    pub(super) captures: Captures,
    pub(super) clips: Clips,
    pub(super) handover: Handover,
    /// It is opened after the first frame, which should not wait for it.
    pub(super) speaker: Option<Speaker>,
    /// These too are opened after the first frame.
    pub(super) pads: Option<Box<dyn pads::Source>>,
    /// What the pads have told, and no scene has heard yet.
    pub(super) pad_events: VecDeque<PadEvent>,
    /// The host's latest choice. A window of any other size was sized by the user.
    pub(super) chosen_size: Size,
    surface: Option<Surface>,
}

pub(super) fn full_title(scene: &dyn Scene) -> String {
    format!("{} - Pixelhost", scene.title())
}

impl Window {
    pub fn new(captures: Captures) -> Result<Self> {
        Ok(Self {
            stop: StopSignal::listen()?,
            captures,
            clips: Clips::default(),
            handover: Handover::default(),
            speaker: None,
            pads: None,
            pad_events: VecDeque::new(),
            chosen_size: Size::default(),
            surface: None,
        })
    }

    pub fn has_appeared(&self) -> bool {
        self.surface.is_some()
    }

    /// Whether the window was closed, or a signal has asked for that.
    pub fn is_dismissed(&self) -> bool {
        let is_closed = |surface: &Surface| !surface.is_open();
        self.stop.has_come() || self.surface.as_ref().is_some_and(is_closed)
    }

    /// Returns when the scene has closed, and its files are complete.
    pub fn show(&mut self, scene: &mut dyn Scene) -> Result<()> {
        let mut surface = match self.surface.take() {
            Some(mut surface) => {
                self.adapt(&mut surface, scene);
                surface
            }
            None => self.open_for(scene)?,
        };
        let shown = Driver::run(self, &mut surface, scene);
        self.surface = Some(surface);
        shown
    }

    fn open_for(&mut self, scene: &mut dyn Scene) -> Result<Surface> {
        Surface::open(&full_title(scene), |desktop| {
            self.chosen_size = scene.window_size(desktop);
            self.chosen_size
        })
    }

    /// Full screen stays, and so does a size that the user has chosen.
    fn adapt(&mut self, surface: &mut Surface, scene: &mut dyn Scene) {
        surface.set_title(&full_title(scene));
        surface.poll();
        let placement = surface.placement();
        let size = scene.window_size(placement.desktop);
        let may_resize = !placement.is_fullscreen && surface.size() == self.chosen_size;
        if may_resize && surface.ask_for_size(size) {
            self.chosen_size = size;
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Some(message) = self.clips.finish() {
            terminal::print_message(&message);
        }
    }
}
