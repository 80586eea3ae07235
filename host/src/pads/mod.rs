//! Finds gamepads, and reports what they do.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(target_os = "macos", windows))]
mod portable;

use host_core::input::pad::PadEvent;

/// The pads of one system.
pub trait Source {
    /// What has happened since the last call. It never waits.
    fn take_events(&mut self) -> Vec<PadEvent>;
}

/// For a system whose pads cannot be reached. The keyboard still works, so that is no error.
struct NoPads;

impl Source for NoPads {
    fn take_events(&mut self) -> Vec<PadEvent> {
        Vec::new()
    }
}

/// The pads that are there already are reported as plugged in.
pub fn open() -> Box<dyn Source> {
    #[cfg(target_os = "linux")]
    if let Ok(source) = linux::Devices::open() {
        return Box::new(source);
    }
    #[cfg(any(target_os = "macos", windows))]
    if let Some(source) = portable::Gamepads::open() {
        return Box::new(source);
    }
    Box::new(NoPads)
}
