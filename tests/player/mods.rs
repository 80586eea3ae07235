//! Saving a mod's file, and resuming a round that has one.

use host_core::mods::Shown;
use host_core::player::Event;
use host_core::round::Tick;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile};

/// It counts ticks in a local and in `round.state`, and shows both under its version.
fn counter(version: u32) -> String {
    format!(
        "{STEPPER}
         local ticks = 0
         on('start', function() print('start {version}') round.state.ticks = 0 end)
         on('tick', function()
           ticks, round.state.ticks = ticks + 1, round.state.ticks + 1
           round.show('count', 'v{version} ' .. ticks .. ' ' .. round.state.ticks)
         end)"
    )
}

fn count(rig: &Rig) -> String {
    let display = rig.player.round().display().unwrap();
    display.value("count").map(Shown::to_string).unwrap()
}

fn rewind_to(rig: &mut Rig, tick: u32) {
    let round = rig.player.round_mut();
    round.seek(Tick(tick));
    round.cut_to_present();
}

fn play(config: &str) -> Rig {
    let mut rig = Rig::play("snake", config);
    rig.tap("Right");
    rig
}

#[test]
fn a_handler_that_is_added_takes_effect_in_that_round_and_gets_start() {
    let mut rig = play(STEPPER);
    rig.frames(20).save_config(&counter(1)).frames(5);
    assert_eq!((rig.tick(), count(&rig)), (25, "v1 5 5".into()));
    assert_eq!(rig.printed.matches("start 1").count(), 1);

    rig.save_config(STEPPER).frames(5);
    assert_eq!(count(&rig), "v1 5 5");
}

#[test]
fn a_save_starts_the_locals_afresh_and_keeps_the_state_even_through_a_rewind() {
    let mut rig = play(&counter(1));
    rig.frames(20).save_config(&counter(2)).frames(9);
    assert_eq!(count(&rig), "v2 9 29");
    rewind_to(&mut rig, 24);
    assert_eq!(count(rig.frames(1)), "v2 5 25");
    rewind_to(&mut rig, 10);
    assert_eq!(count(rig.frames(1)), "v2 1 11");
    assert!(!rig.printed.contains("start 2"), "{}", rig.printed);
}

#[test]
fn a_save_drops_the_timers_of_handlers_and_fires_none_that_is_past() {
    let text = "on('start', function() after(1, function() print('made') end) end)
        after(0.25, function() print('early') end)
        after(1, function() print('late', round.tick()) end)
        every(0.4, function() print('every', round.tick()) end)";
    let mut rig = play(text);
    rig.frames(30)
        .save_config(&format!("{text} -- Saved."))
        .frames(35);
    assert_eq!(rig.printed, "early\nevery\t24\nevery\t48\nlate\t60\n");
}

#[test]
fn a_broken_save_leaves_the_mod_running_and_a_failure_stands_until_the_next() {
    let mut rig = play(&counter(1));
    rig.frames(5).save_config("on('tik', print)").frames(5);
    assert_eq!(count(&rig), "v1 10 10");
    rig.save_config("on('tick', error)").frames(2);
    assert_eq!(rig.printed.matches("`tick` failed").count(), 1);
    rig.save_config(&counter(2)).frames(1);
    assert_eq!(count(&rig), "v2 1 11");
}

#[test]
fn round_state_keeps_its_shape_through_a_save() {
    let first = "on('start', function()
        local shared = { 1.0, 2 }
        round.state = { one = shared, other = shared, [true] = '\\255', lost = print }
        round.state.itself = round.state
    end)";
    let second = "on('tick', function() local s = round.state
        print(s.one == s.other, s.itself == s, s.one[1], s.one[2], s[true]:byte(), s.lost) end)";
    let mut rig = play(first);
    rig.frames(1).save_config(second).frames(1);
    assert!(
        rig.printed.contains("true\ttrue\t1.0\t2\t255\tnil"),
        "{}",
        rig.printed
    );
    assert!(rig.printed.contains("`round.state` holds a function"));
}

#[test]
fn a_resumed_round_has_the_locals_since_the_last_save_and_can_go_back_past_that() {
    let mut rig = play(&counter(1));
    rig.frames(20).save_config(&counter(2)).frames(9).quit();
    let resume = |version| {
        let launch = Launch::new(compile("snake"), &counter(version));
        let mut resumed = Rig::resume(launch, &rig.latest_kept());
        resumed.finish_work();
        resumed.tap("P");
        resumed
    };
    let mut same = resume(2);
    assert_eq!(count(same.tap("P Period").frames(1)), "v2 10 30");
    assert!(!same.printed.contains("start"), "{}", same.printed);
    rewind_to(&mut same, 10);
    assert_eq!(count(same.tap("Period").frames(1)), "v2 1 11");
    assert_eq!(count(resume(3).tap("P Period").frames(1)), "v3 1 30");
}

#[test]
fn round_saved_reaches_the_next_launch_and_no_rewind_takes_it_back() {
    let text = "local level = round.saved.level or 1
        on('start', function() print('level', level) end)
        after(0.25, function() round.saved.level = level + 1 end)
        on('tick', function() end)";
    let mut rig = play(text);
    rig.frames(20);
    rewind_to(&mut rig, 5);
    rig.frames(2);
    let launch = |name: &str| {
        let mut launch = Launch::new(compile("snake"), "");
        launch.layers.files = vec![host_core::config::File::preset(name, text)];
        launch.save = rig.save.clone();
        Rig::launch(launch).printed
    };
    assert_eq!(launch("game"), "level\t2\n");
    assert_eq!(launch("another"), "level\t1\n");
}

#[test]
fn a_rebuild_restarts_no_mod() {
    let mut rig = play(&counter(1));
    rig.frames(20).send(Event::Compiled(Ok(compile("snake"))));
    rig.finish_work();
    rig.frames(3);
    assert_eq!(count(&rig), format!("v1 {0} {0}", rig.tick()));
    assert_eq!(rig.printed.matches("start").count(), 1);
}

#[test]
fn the_menu_steps_on_from_what_a_mod_has_set() {
    let mut rig = play("on('start', function() round.set { width = 30 } end)");
    assert_eq!(rig.report()["width"], 30);
    rig.frames(1).menu("Settings/width").tap("Right").frames(1);
    assert_eq!(rig.report()["width"], 31);
}
