//! Names that were free before there were mods.

use crate::support::{Home, module::Module};

const API: [&str; 6] = ["on", "every", "after", "round", "game", "require"];

#[test]
fn a_configs_own_variable_of_one_of_the_names_works_as_it_did() {
    for name in API {
        let home = Home::new();
        home.write("first.lua", format!("function {name}(n) return n + 1 end"));
        home.write("second.lua", format!("start = {{ {name}(2), 0 }}"));
        let ran = home.run(
            &["snake", "--config", "first.lua", "--config", "second.lua"],
            "report",
        );
        assert_eq!(ran.last()["game"]["body"][0][0], 3, "{name}");
    }
}

#[test]
fn a_games_setting_of_one_of_the_names_wins_and_the_other_names_serve() {
    let home = Home::new();
    let setting =
        r#"{"settings": [{"name": "game", "type": "integer", "min": 0, "max": 9, "default": 4}]}"#;
    home.write("g.wasm", Module::reporting_fingerprint(setting).wasm());
    let config = "game = game + 1 on('start', function() round.show('game', game) end)";
    let report = home.configured("g.wasm", config, "report").last();
    assert_eq!(report["round"]["shown"]["game"], 5);
}

#[test]
fn one_files_globals_do_not_break_another_mod() {
    let counting = |label: &str| {
        format!(
            "count = type(0) == 'number' and 0
             on('tick', function() count = count + 1 round.show('{label}', count) end)"
        )
    };
    let home = Home::new();
    home.write(
        "game.lua",
        "on, round, game, type, count = true, 3, 'snake', 'fast', 'many'",
    );
    home.write("a.lua", counting("a") + " every = nil");
    home.write("b.lua", counting("b") + " every(1, function() end)");
    for flag in ["--mod", "--config"] {
        let arguments = [
            "snake", "--config", "game.lua", flag, "a.lua", flag, "b.lua",
        ];
        let shown = home.run(&arguments, "7\nreport").last()["round"]["shown"].to_string();
        assert_eq!(shown, r#"{"a":7,"b":7}"#, "{flag}");
    }
}

#[test]
fn a_mods_global_does_not_replace_one_that_the_users_rule_needs() {
    let home = Home::new();
    home.write("game.lua", "function pace() return 60 end speed = function() return pace() end width = 99 start = {0, 0}");
    home.write("mod.lua", "function pace() return 0 end");
    let ran = home.run(
        &["snake", "--config", "game.lua", "--mod", "mod.lua"],
        "30 right\nreport",
    );
    assert_eq!(ran.last()["game"]["body"][0][0], 30);
}
