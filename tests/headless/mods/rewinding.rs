use super::{STEPPER, run, run_in, shown, steps};
use crate::support::{Home, in_repo};

/// It keeps state in every way that Lua has, and shows a digest of it all.
const RESTLESS: &str = "
    local count, list, by_name = 0, {}, {}
    local words = ('a b c '):rep(999):gmatch('%a')
    local fields = pairs { a = 1, b = 2, c = 3 }
    local object = setmetatable({}, { __index = { kind = 0 } })
    local function counter() local n = 0 return function() n = n + 1 return n end end
    local next_number, timer = counter(), nil
    on('start', function() total = 0 end)
    on('press', function(e)
      by_name[e.action .. count] = tostring({})
      if timer then timer:cancel() end
      timer = after(0.1, function() total = total + math.random(99) end)
      on('release', function() count = count + 7 end)
    end)
    every(0.05, function()
      for _ = 1, 3000 do count = (count * 31 + 1) % 1009 end
      table.insert(list, 1, words() .. (fields() or ''))
      list[9] = nil
      setmetatable(object, { __index = { kind = object.kind + 1 } })
      string.extra = (string.extra or 0) + 1
      round.state.sum = (round.state.sum or 0) + require('counter')()
      game.add_food { points = math.random(9) }
    end)
    on('tick', function()
      local names = {}
      for name, value in pairs(by_name) do names[#names + 1] = name .. value:sub(-2) end
      round.show('list', table.concat(list))
      round.show('names', table.concat(names):sub(-150))
      round.show('numbers', table.concat({ count, total, next_number(), object.kind,
        string.extra or 0, round.state.sum or 0, math.random(999) }, ' '))
    end)";

fn restless_home() -> Home {
    let home = Home::new();
    home.write(
        "counter.lua",
        "local n = 0 return function() n = n + 1 return n end",
    );
    home
}

#[test]
fn all_of_a_mods_state_follows_a_rewind_and_a_rebuild() {
    let home = restless_home();
    let before = format!("{}150\n", steps(9));
    let after = "3 down\n20\n1 right\n99\nreport";
    let straight = run_in(&home, RESTLESS, &format!("{before}{after}"));
    assert_eq!(straight.stderr, "");
    let straight = straight.last();
    let rebuild = format!("load {}", in_repo("games/snake.wasm"));
    for detour in [
        "1 up\nrewind 1",
        "9 up\n300\nrewind 309",
        "9 up\n300\nrewind 200\n5 left\nrewind 150\n36",
        &rebuild,
        &format!("9 up\n{rebuild}\nrewind 9"),
    ] {
        let script = format!("{before}{detour}\n{after}");
        assert_eq!(
            run_in(&home, RESTLESS, &script).last(),
            straight,
            "{detour}"
        );
    }
}

#[test]
fn a_modded_replay_verifies_with_the_mod_deleted_and_holds_none_of_its_text() {
    let home = restless_home();
    let text =
        format!("{RESTLESS} after(2, function() round.set {{ height = 9 }} round.win('Done') end)");
    home.write("game.lua", STEPPER).write("mod.lua", text);
    let arguments = [
        "snake", "--config", "game.lua", "--mod", "mod.lua", "--record", "r",
    ];
    let script = format!("{}60\nrewind 30\n200\nreport", steps(9));
    let played = home.run(&arguments, &script).last();
    assert_eq!(played["round"]["result"], "win");
    for file in ["mod.lua", "counter.lua", "game.lua"] {
        std::fs::remove_file(home.path(file)).unwrap();
    }
    assert_eq!(home.host(&["replay", "r", "--verify"]).last(), played);
    assert!(!String::from_utf8_lossy(&home.read("r")).contains("next_number"));
}

#[test]
fn a_rewind_takes_an_ending_back_and_a_muted_mod_prints_nothing() {
    let text = "on('press', function() print('pressed') round.say('said') end)
                on('release', function() round.lose() end)";
    let ran = run(text, "5\n5 up\n5\nreport\nrewind 2\n9 up\nreport");
    assert_eq!(ran.stderr.matches("pressed").count(), 1);
    assert_eq!(ran.stderr.matches("said").count(), 1);
    let reports = ran.reports();
    assert_eq!(
        (&reports[0]["tick"], &reports[0]["round"]["result"]),
        (&11.into(), &"lose".into())
    );
    assert_eq!(
        (&reports[1]["tick"], &reports[1]["round"]["result"]),
        (&18.into(), &().into())
    );
}

#[test]
fn random_numbers_follow_from_the_rounds_seed() {
    let text = "on('start', function() round.show('n', math.random(0)) end)";
    assert_eq!(shown(text, ""), shown(text, ""));
    assert_ne!(shown(text, ""), shown(text, "restart"));
}

#[test]
fn snapshots_do_not_count_against_a_mods_heap() {
    let text = "local cells = {}
        for i = 1, 100000 do cells[i] = i end
        on('tick', function()
          cells.text = ('x'):rep(4000000 + round.tick())
          for _ = 1, 500000 do end
          round.show('length', #cells.text)
        end)";
    assert_eq!(shown(text, "90\nrewind 40\n1")["length"], 4_000_051);
}

#[test]
fn a_build_that_lacks_a_command_passes_it_over() {
    let text = "on('start', function() game.add_score { points = 5 } round.show('a', 1) end)";
    let script = format!(
        "9\nreport\nload {}\nreport",
        in_repo("tests/fixtures/v1/snake.wasm")
    );
    let reports = run(text, &script).reports();
    assert_eq!(
        (&reports[0]["game"]["score"], &reports[1]["game"]["score"]),
        (&5.into(), &0.into())
    );
    assert_eq!(reports[1]["round"], reports[0]["round"]);
}

#[test]
fn a_file_that_a_handler_requires_runs_afresh_after_a_rewind_whatever_it_did_to_its_globals() {
    let home = Home::new();
    home.write("lib.lua", "local n = math.max(1, 4) _ENV = nil return n");
    let text = "after(1, function() round.show('n', require 'lib') end)";
    let report = run_in(&home, text, "70\nrewind 30\n30\nreport").last();
    assert_eq!(report["round"]["shown"]["n"], 4);
}
