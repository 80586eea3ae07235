//! The files inside the binary. This is the only place where the host names a game.

pub struct Embedded {
    pub name: &'static str,
    /// As the game declares it. A test keeps this copy in step, which spares the list a compile.
    pub about: &'static str,
    pub module: &'static [u8],
    /// The presets, with their texts, from before modules held their own. Any module of this name
    /// that holds none gets these.
    pub released_presets: &'static [(&'static str, &'static str)],
}

const PUYO: Embedded = Embedded {
    name: "puyo",
    about: "Match four of a colour and set off chains, alone or against a rival.",
    module: include_bytes!("../../games/puyo.wasm"),
    released_presets: &[
        ("classic", include_str!("../../games/puyo/classic.lua")),
        ("giant", include_str!("../../games/puyo/presets/giant.lua")),
        (
            "puzzle",
            include_str!("../../games/puyo/presets/puzzle.lua"),
        ),
    ],
};

const SNAKE: Embedded = Embedded {
    name: "snake",
    about: "Eat, grow, and keep clear of your own tail.",
    module: include_bytes!("../../games/snake.wasm"),
    released_presets: &[
        ("classic", include_str!("../../games/snake/classic.lua")),
        ("maze", include_str!("../../games/snake/presets/maze.lua")),
        ("rush", include_str!("../../games/snake/presets/rush.lua")),
    ],
};

pub static GAMES: [Embedded; 2] = [PUYO, SNAKE];

/// The SDK's sources: the path inside `sdk/`, and the text.
pub static SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_files.rs"));

pub fn find(name: &str) -> Option<&'static Embedded> {
    GAMES.iter().find(|game| game.name == name)
}
