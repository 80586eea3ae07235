//! The presets that `host build` and `host dev` pack into a module.

use host_core::config::Presets;

use crate::support::Home;
use crate::{build, scaffold};

fn list_in_manifest(home: &Home, project: &str, line: &str) {
    let manifest = format!("{project}/Cargo.toml");
    let table = format!("\n[package.metadata.pixelhost]\n{line}\n");
    home.write(&manifest, home.text(&manifest) + &table);
}

#[test]
fn a_build_packs_the_presets_and_what_they_require_whatever_their_line_ends() {
    let home = Home::new();
    scaffold(&home, "packed");
    list_in_manifest(&home, "packed", "presets = ['old.lua']");
    home.write("packed/old.lua", "speed = 1")
        .write("packed/packed.lua", "speed = 2")
        .write("packed/presets/slow.lua", "-- At rest.\nspeed = 0\n")
        .write("packed/presets/levels/deep/one.lua", "return 1")
        .write("packed/presets/.hidden.lua", "")
        .write("packed/presets/notes.txt", "");
    build(&home, "packed", "first.wasm");

    let (presets, warnings) = Presets::unpack(&home.read("first.wasm"));
    assert_eq!(warnings, [""; 0]);
    let names = presets.names();
    assert!(names.contains(&"old") && names.contains(&"slow"));
    assert!(!names.contains(&"packed") && !names.contains(&".hidden"));
    let folder = presets.file("slow").unwrap().folder;
    assert_eq!(folder.read("levels/deep/one.lua").unwrap(), "return 1\n");
    home.run(&["first.wasm", "--mod=slwo"], "")
        .expect(2, &["did you mean `slow`?", "At rest."]);

    home.write("packed/presets/slow.lua", "-- At rest.\r\nspeed = 0\r\n");
    build(&home, "packed", "second.wasm");
    assert!(home.read("second.wasm") == home.read("first.wasm"));
}

#[test]
fn what_cannot_be_packed_is_named_and_replaces_no_module() {
    let home = Home::new();
    scaffold(&home, "unpackable");
    home.write("game.wasm", "the old build");
    let assert_refused = |said: &[&str]| {
        home.host(&["build", "unpackable", "-o", "game.wasm"])
            .expect(2, said);
        assert_eq!(home.text("game.wasm"), "the old build");
    };
    home.write("unpackable/presets/a.lua", vec![b' '; (1 << 20) + 1]);
    assert_refused(&["cannot pack", "a.lua", "limit of 1 MiB"]);

    home.write("unpackable/presets/a.lua", "")
        .write("unpackable/a.lua", "");
    let manifest = home.text("unpackable/Cargo.toml");
    for (line, message) in [
        ("presets = ['a.lua']", "another file of that name"),
        ("presets = ['none.lua']", "none.lua"),
        ("presets = 'a.lua'", "must be a list of paths"),
        ("preset = ['a.lua']", "has no key `preset`"),
    ] {
        home.write("unpackable/Cargo.toml", &manifest);
        list_in_manifest(&home, "unpackable", line);
        assert_refused(&[message]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn dev_takes_an_edited_preset_into_the_round() {
    let screen = crate::support::screen::Screen::new();
    let home = &screen.home;
    scaffold(home, "tuned");
    list_in_manifest(home, "tuned", "presets = ['quiet.lua']");
    home.write("tuned/presets/slow.lua", "speed = 0")
        .write("tuned/quiet.lua", "host.volume = 0.5");
    home.host(&["build", "tuned"]).expect(0, &[]);
    let window = screen.open(&["dev", "tuned", "--mod=slow", "--mod=quiet"]);

    home.replace("tuned/quiet.lua", "host.volume = 0.25");
    window.says("host.volume 0.5 → 0.25");
    home.replace("tuned/presets/slow.lua", "speed = 1");
    window.says("speed 0 → 1");
}
