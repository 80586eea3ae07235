//! Whether a person has started the host, or a program that reads its output.

use std::env;
use std::io::{self, IsTerminal};

/// A double click gives the host a terminal on macOS and Windows. On Linux it gives none, and
/// the output goes where nobody reads it.
pub fn is_started_by_person() -> bool {
    has_display() && (io::stdout().is_terminal() || launcher::is_parent())
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn has_display() -> bool {
    if cfg!(any(target_os = "macos", windows)) {
        return !is_set("SSH_CONNECTION");
    }
    is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

#[cfg(unix)]
mod launcher {
    use std::fs::{self, File, Metadata};
    use std::io::IsTerminal;
    use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::{env, io};

    use rustix::process::{getpid, getppid, getsid};

    use super::is_set;

    /// How the paths of the display managers' logs of a session end.
    const SESSION_LOGS: [&str; 4] = [
        "/.xsession-errors",
        "/xorg-session.log",
        "/wayland-session.log",
        "/gdm/session.log",
    ];

    /// Whether a file manager or a desktop's menu has started the host, as far as one can tell.
    pub fn is_parent() -> bool {
        let outputs_are_unread = is_unread(io::stdout().as_fd()) && is_unread(io::stderr().as_fd());
        outputs_are_unread && !io::stdin().is_terminal() && is_on_desktop()
    }

    fn is_unread(stream: BorrowedFd) -> bool {
        let copy = stream.try_clone_to_owned();
        let Ok(metadata) = copy.and_then(|copy| File::from(copy).metadata()) else {
            return false;
        };
        is_null(&metadata) || is_journal(&metadata) || is_session_log(stream)
    }

    fn is_null(stream: &Metadata) -> bool {
        let is_same_device = |null: Metadata| null.rdev() == stream.rdev();
        stream.file_type().is_char_device() && fs::metadata("/dev/null").is_ok_and(is_same_device)
    }

    /// systemd names the stream that it has connected to standard error. That of standard output
    /// may be another, of the same kind.
    fn is_journal(stream: &Metadata) -> bool {
        let Ok(copy) = io::stderr().as_fd().try_clone_to_owned() else {
            return false;
        };
        let name_of = |stderr: Metadata| format!("{}:{}", stderr.dev(), stderr.ino());
        let name = File::from(copy).metadata().map(name_of).ok();
        stream.file_type().is_socket() && name.is_some() && env::var("JOURNAL_STREAM").ok() == name
    }

    fn is_session_log(stream: BorrowedFd) -> bool {
        let link = format!("/proc/self/fd/{}", stream.as_raw_fd());
        let path = fs::read_link(link).unwrap_or_default();
        let path = path.to_string_lossy();
        let is_lxde = path.contains("/lxsession/") && path.ends_with("/run.log");
        is_lxde || SESSION_LOGS.iter().any(|log| path.ends_with(log))
    }

    /// It runs in a desktop's session, or was set loose as a launcher does it.
    fn is_on_desktop() -> bool {
        let leads_session = getsid(None) == Ok(getpid());
        // launchd starts an application's bundle.
        let is_bundle = cfg!(target_os = "macos") && getppid().is_some_and(|pid| pid.is_init());
        is_set("XDG_CURRENT_DESKTOP") || is_set("DESKTOP_SESSION") || leads_session || is_bundle
    }
}

#[cfg(not(unix))]
mod launcher {
    pub fn is_parent() -> bool {
        false
    }
}
