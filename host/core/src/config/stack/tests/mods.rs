//! Mods over a game's config.

use super::*;
use crate::config::Role;

fn with_mods(own: &str, mods: [&str; 2]) -> ConfigStack {
    let mut layers = layers(own, &[]);
    let from_disk = File::required("a.lua".into(), Ok(mods[0].into()));
    layers.files.push(from_disk.in_role(Role::Mod));
    layers.files.push(File::preset("b", mods[1]));
    open(layers)
}

#[test]
fn a_window_opens_with_all_but_the_broken_file() {
    let [own, one, two] = ["width = 8", "height = 9", "start = 1"];
    let broken = "wrap = true error('no')";
    for (stack, expected) in [
        (with_mods(broken, [one, two]), "height=9 start=1"),
        (with_mods(own, [broken, two]), "start=1 width=8"),
        (with_mods(own, [one, broken]), "height=9 width=8"),
        (with_mods(own, [broken, broken]), "width=8"),
    ] {
        assert_eq!(values(&stack), expected);
        assert!(shown(&stack).starts_with("error: no"));
    }
}

#[test]
fn a_mod_that_fails_only_because_of_a_broken_config_stays() {
    let stack = with_mods(
        "math.floor = nil error('no')",
        ["height = math.floor(9.5)", ""],
    );
    assert_eq!(values(&stack), "height=9");
}
