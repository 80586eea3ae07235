//! The files inside the binary. This is the only place where the host names a game.

pub struct Embedded {
    pub name: &'static str,
    pub about: &'static str,
    pub module: &'static [u8],
    /// Ready-made configs: name and text.
    pub presets: &'static [(&'static str, &'static str)],
}

macro_rules! game {
    ($name:literal, $about:literal, $($preset:literal in $folder:literal),*) => {
        Embedded {
            name: $name,
            about: $about,
            module: include_bytes!(concat!("../../games/", $name, ".wasm")),
            presets: &[$(($preset, include_str!(concat!("../../games/", $name, $folder, $preset, ".lua")))),*],
        }
    };
}

pub static GAMES: [Embedded; 2] = [
    game!("puyo", "join four of a colour, and build chains", "classic" in "/", "giant" in "/presets/", "puzzle" in "/presets/"),
    game!("snake", "eat, grow, and keep out of your own way", "classic" in "/", "maze" in "/presets/", "rush" in "/presets/"),
];

/// The SDK's sources, by their path inside `sdk/`.
pub static SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_files.rs"));

pub fn find(name: &str) -> Option<&'static Embedded> {
    GAMES.iter().find(|game| game.name == name)
}
