use host::storage::replay::Replay;
use serde_json::json;

use crate::support::Home;
use crate::support::module::{Module, SHOW_TICKS, at_tick};

const PLAY: &str = "1 left\n20\n200 down\n1 right rotate_cw\n100\n";

#[test]
fn a_rewind_goes_back_exactly_even_from_game_over_and_play_goes_on_from_there() {
    let script = format!(
        "{PLAY}report\n2000 down\nreport\nrewind 2000\nreport\n50 left\nreport\nrewind 99999\nreport"
    );
    let home = Home::new();
    let reports = home.run(&["puyo"], &script).reports();
    assert_eq!(
        (&reports[1]["game"]["over"], &reports[2]),
        (&json!(true), &reports[0])
    );
    assert_eq!(
        reports[3],
        home.run(&["puyo"], &format!("{PLAY}50 left\nreport"))
            .last()
    );
    assert_eq!(reports[4], home.run(&["puyo"], "report").last());
}

#[test]
fn the_config_in_force_survives_a_rewind_and_its_rules_are_not_asked_again() {
    let config = "start = {0, 0} wall = function(x, y) return y > 0 and math.random() < 0.5 end";
    let script = "24 right\nset speed=60\nset wrap=true\nreport\nrewind 12\n2\nreport\nrewind 2\nset speed=0\nreport\n1\nrewind 9\nrewind 1\n1\nreport";
    let reports = Home::new().configured("snake", config, script).reports();
    assert_eq!(reports[1]["game"]["body"][0], json!([3, 0]));
    assert_eq!(reports[3]["game"]["body"][0], json!([0, 0]));
}

#[test]
fn a_replay_needs_no_other_file_and_runs_no_lua() {
    let home = Home::new();
    home.write(
        "game.lua",
        "local calls = 0 speed = function() calls = calls + 1 print('asked') return 7 * calls end level_pairs = 1",
    );
    let script =
        format!("{PLAY}restart\n{PLAY}set width=9\nrewind 70\n{PLAY}set color_count=2\nreport");
    let played = home
        .run(
            &["puyo", "--config", "game.lua", "--record", "a.replay"],
            &script,
        )
        .expect(0, &["asked"])
        .last();
    let other = Home::new();
    let replayed = other
        .write("b", home.read("a.replay"))
        .host(&["replay", "b", "--verify"]);
    assert_eq!(replayed.stderr, "");
    assert_eq!(replayed.last(), played);
    assert_eq!(
        Replay::parse(&home.read("a.replay")).unwrap().rounds.len(),
        2
    );
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let home = Home::new();
    home.write("a.wasm", Module::default().wasm())
        .write("b.wasm", Module::updating(&at_tick(137, SHOW_TICKS)).wasm());
    home.run(&["a.wasm", "--record", "r"], "500").expect(0, &[]);
    home.host(&["replay", "r", "--verify", "--game", "a.wasm"])
        .expect(0, &[]);
    home.host(&["replay", "r", "--verify", "--game", "b.wasm"])
        .expect(1, &["first differs at tick 137"]);
}

#[test]
fn the_replay_of_a_fault_ends_in_that_fault() {
    let home = Home::new();
    home.write(
        "a.wasm",
        Module::updating(&at_tick(70, "unreachable")).wasm(),
    )
    .run(&["a.wasm", "--record", "r"], "99")
    .expect(1, &[]);
    home.host(&["replay", "r", "--verify"])
        .expect(1, &["after tick 69", "unreachable"]);
}

#[test]
fn an_hour_of_frantic_play_takes_under_a_megabyte() {
    let (home, module) = (Home::new(), Module::default().wasm());
    home.write("a.wasm", &module)
        .run(&["a.wasm", "--record", "r"], &"1 go\n1\n".repeat(108_000))
        .expect(0, &[]);
    assert!(
        home.read("r").len() - module.len() < 1_000_000,
        "{}",
        home.read("r").len()
    );
    assert_eq!(
        home.host(&["replay", "r", "--verify"]).last()["tick"],
        216_000
    );
}

#[test]
fn a_truncated_replay_plays_up_to_the_cut_and_a_damaged_one_is_refused() {
    let home = Home::new();
    home.write("a.wasm", Module::default().wasm())
        .run(&["a.wasm", "--record", "r"], &"50 go\n50\n".repeat(10))
        .expect(0, &[]);
    let file = home.read("r");
    let ticks = |len: usize| {
        Replay::parse(&file[..len])
            .ok()
            .inspect(|replay| assert!(!replay.complete))
            .map(|replay| replay.rounds[0].journal.ticks())
    };
    let lengths: Vec<_> = (0..file.len()).map(ticks).collect();
    assert!(lengths.is_sorted() && lengths.last() == Some(&Some(1000)));
    let cut = home
        .write("cut", &file[..file.len() - 150])
        .host(&["replay", "cut", "--verify"])
        .expect(0, &["truncated"]);
    assert!((500..1000).contains(&cut.last()["tick"].as_u64().unwrap()));
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(
            Replay::parse(&damaged).is_err(),
            "a flipped bit at {at} passed"
        );
    }
    let newer = [&file[..8], &[2, 0, 0, 0], &file[12..]].concat();
    home.write("newer", newer)
        .host(&["replay", "newer", "--verify"])
        .expect(2, &["needs a newer host"]);
}

#[test]
fn a_gif_has_the_replays_length_and_ends_on_its_last_frame() {
    let home = Home::new();
    home.run(
        &["snake", "--record", "r", "--set=start={0,0}"],
        "120 right\nshot last.png",
    )
    .expect(0, &[]);
    home.host(&["replay", "r", "--gif", "r.gif"])
        .expect(0, &["50%", "100%"]);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut canvas, mut hundredths) = (vec![0; 320 * 240 * 3], 0);
    for frame in options
        .read_info(home.read("r.gif").as_slice())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
    {
        hundredths += frame.delay;
        for (index, pixel) in frame
            .buffer
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
        {
            let at = (usize::from(frame.top) + index / usize::from(frame.width)) * 320
                + usize::from(frame.left)
                + index % usize::from(frame.width);
            canvas[3 * at..][..3].copy_from_slice(&pixel[..3]);
        }
    }
    let mut last = vec![0; canvas.len()];
    png::Decoder::new(std::io::Cursor::new(home.read("last.png")))
        .read_info()
        .unwrap()
        .next_frame(&mut last)
        .unwrap();
    assert!(canvas == last);
    assert_eq!(hundredths, 203 + 150);
}

/// Its pixel sums up the value of its setting `n` for each press of its action `go`.
fn adder(declaration: &str, event: &'static str) -> Vec<u8> {
    Module {
        declaration: declaration.into(),
        event,
        ..Module::default()
    }
    .wasm()
}

#[test]
fn a_new_build_matches_settings_and_actions_by_name_and_brings_its_own_defaults() {
    macro_rules! add {
        ($action:literal, $setting:literal) => {
            concat!("(if (i32.and (i32.eq (local.get $kind) (i32.const 1)) (i32.eq (local.get $a) (i32.const ", $action, "))) (then
                (drop (call $setting (i32.const ", $setting, ") (i32.const 8) (i32.const 8)))
                (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.trunc_f64_u (f64.load (i32.const 8)))))))")
        };
    }
    let number = |name: &str, default: u8| {
        format!(
            r#"{{"name": "{name}", "type": "integer", "min": 0, "max": 99, "default": {default}}}"#
        )
    };
    let old = format!(
        r#"{{"settings": [{}, {}], "actions": [{{"name": "go"}}, {{"name": "gone"}}]}}"#,
        number("n", 1),
        number("lost", 0)
    );
    let new = format!(
        r#"{{"settings": [{}, {}], "actions": [{{"name": "new"}}, {{"name": "also"}}, {{"name": "go"}}]}}"#,
        number("added", 0),
        number("n", 2)
    );
    let home = Home::new();
    home.write("old.wasm", adder(&old, add!(0, 0)))
        .write("new.wasm", adder(&new, add!(2, 1)));
    let script = "1 go\n1 gone\nset n=10\nset lost=5\n1 go\nload new.wasm\n1 new\nreport";
    let swapped = home.run(&["old.wasm", "--record", "r"], script).last();
    assert_eq!(
        swapped["frame"],
        home.run(&["new.wasm", "--set=n=12"], "1 go\nreport").last()["frame"]
    );
    assert_eq!(home.host(&["replay", "r", "--verify"]).last(), swapped);
}

#[test]
fn a_build_that_fails_or_ends_sooner_stops_short_and_a_mended_one_gets_the_whole_round_back() {
    let home = Home::new();
    let chatty = Module::updating("(call $say (i32.const 0) (i32.const 16) (i32.const 3))");
    home.write("good.wasm", Module::default().wasm())
        .write("chatty.wasm", chatty.wasm());
    for (action, said) in [
        ("unreachable", "fails at tick 300"),
        ("(return (i32.const 1))", "over at tick 300"),
    ] {
        home.write("bad.wasm", Module::updating(&at_tick(300, action)).wasm());
        let ran = home.run(
            &["good.wasm", "--record", "r"],
            "500 go\nload bad.wasm\nreport\nset n=2\nload chatty.wasm\nreport\nload bad.wasm\n5\nload good.wasm\nreport",
        );
        assert!(
            !ran.stderr.contains("key"),
            "catching up is silent: {}",
            ran.stderr
        );
        let ticks: Vec<_> = ran
            .expect(0, &[said])
            .reports()
            .iter()
            .map(|report| report["tick"].clone())
            .collect();
        assert_eq!(ticks, [240, 500, 245]);
        assert_eq!(home.host(&["replay", "r", "--verify"]).last()["tick"], 245);
    }
}
