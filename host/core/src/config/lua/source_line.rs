//! Finds the config's line, on Lua's stack or in its messages.

use mlua::Lua;

/// Lua's name for a config's chunk is this and its number.
pub const CHUNK_PREFIX: &str = "chunk#";
/// Library functions, and code that a config has loaded, can lie on top of the config's own frame.
const FRAMES_TO_SEARCH: usize = 32;

/// A line of one of the chunks that the machine has compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub chunk: usize,
    /// Counted from 1.
    pub line: usize,
}

impl SourceLine {
    /// Splits `chunk#0:12: text` into the line and the text.
    pub fn split_off(message: &str) -> Option<(Self, &str)> {
        let mut parts = message.strip_prefix(CHUNK_PREFIX)?.splitn(3, ':');
        let chunk = parts.next()?.parse().ok()?;
        let line = parts.next()?.parse().ok()?;
        Some((Self { chunk, line }, parts.next()?))
    }

    /// The innermost line of a config in a traceback.
    pub fn first_in(traceback: &str) -> Option<Self> {
        let mut frames = traceback.lines().map(str::trim_start);
        let (line, _) = frames.find_map(Self::split_off)?;
        Some(line)
    }

    /// Where a function begins.
    pub fn of_function(function: &mlua::Function) -> Option<Self> {
        let info = function.info();
        let chunk = info.short_src?.strip_prefix(CHUNK_PREFIX)?.parse().ok()?;
        let line = info.line_defined?;
        Some(Self { chunk, line })
    }

    fn of_frame(frame: &mlua::debug::Debug) -> Option<Self> {
        let line = frame.current_line()?;
        let name = frame.source().short_src?;
        let chunk = name.strip_prefix(CHUNK_PREFIX)?.parse().ok()?;
        Some(Self { chunk, line })
    }
}

/// The line of the config that is running.
pub fn running_line(lua: &Lua) -> Option<SourceLine> {
    (0..FRAMES_TO_SEARCH)
        .map_while(|level| lua.inspect_stack(level, SourceLine::of_frame))
        .flatten()
        .next()
}
