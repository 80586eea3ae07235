//! The tally, matches, and the countdown for two people.

use host_core::config::File;
use host_core::player::Event;

use crate::results::card_text;
use crate::rig::Rig;
use crate::support::in_process::{Launch, compile, runner};

/// Nothing falls by itself, and a few pairs fill a field.
const TINY: &str = "speed = 0 height = 4 sequence = 'RG BY' keys.p2.down = 'K'";
/// In frames.
const COUNTDOWN: u32 = 90;
const FIRST: &str = "Down";
const SECOND: &str = "K";

fn config(mode: &str, more: &str) -> String {
    format!("{TINY} keys.down = 'Down' mode = '{mode}' {more}")
}

fn puyo(mode: &str, more: &str) -> Rig {
    Rig::play("puyo", &config(mode, more))
}

/// Drops pairs with this key until its player has lost.
fn lose<'a>(rig: &'a mut Rig, key: &str) -> &'a mut Rig {
    for _ in 0..2000 {
        if rig.player.round().over().is_some() {
            return rig;
        }
        rig.tap(key).frames(1);
    }
    panic!("the round did not end");
}

fn again(rig: &mut Rig) -> &mut Rig {
    rig.tap("R").frames(1)
}

fn tally(rig: &mut Rig) -> String {
    rig.player.tally_text().unwrap_or_default()
}

fn first_prompt(rig: &Rig) -> &'static str {
    rig.player.results_card().unwrap().prompts[0].text
}

/// How many frames pass before the next tick.
fn wait(rig: &mut Rig) -> u32 {
    let tick = rig.tick();
    let frames = (0..300).find(|_| rig.frames(1).tick() > tick);
    frames.expect("the game to go on")
}

fn counts_down(rig: &mut Rig) -> bool {
    match wait(rig) {
        0 | 1 => false,
        frames if frames.abs_diff(COUNTDOWN) <= 2 => true,
        frames => panic!("the game went on after {frames} frames"),
    }
}

#[test]
fn the_first_to_two_wins_the_match_and_the_next_round_begins_another() {
    let mut rig = puyo("versus", "host.first_to = 2");
    assert_eq!(tally(&mut rig), "P1 0-0 P2 (to 2)");
    let card = card_text(lose(&mut rig, FIRST));
    assert!(card.starts_with("Player 2 wins\nPlayer 1 "), "{card}");
    assert!(card.contains("First to 2 P1 0-1 P2"), "{card}");
    assert_eq!(first_prompt(&rig), "Next round");
    assert_eq!(tally(lose(again(&mut rig), SECOND)), "P1 1-1 P2 (to 2)");
    // A round that is given up counts for nobody.
    again(&mut rig).frames(200);
    let card = card_text(lose(again(&mut rig), SECOND));
    assert!(card.starts_with("Player 1 wins the match\n"), "{card}");
    assert_eq!(first_prompt(&rig), "Play again");
    assert_eq!(tally(again(&mut rig)), "P1 0-0 P2 (to 2)");
}

#[test]
fn a_rewind_takes_a_win_back_and_no_round_counts_twice() {
    let mut rig = puyo("versus", "");
    assert_eq!(tally(lose(&mut rig, FIRST)), "P1 0-1 P2");
    rig.down("Backspace").frames(100).up("Backspace").frames(1);
    assert_eq!(tally(&mut rig), "P1 0-0 P2");
    assert_eq!(tally(lose(&mut rig, SECOND)), "P1 1-0 P2");
    rig.send(Event::Compiled(Ok(compile("puyo")))).finish_work();
    assert_eq!(tally(&mut rig), "P1 1-0 P2");
    assert_eq!(tally(again(&mut rig)), "P1 1-0 P2");

    let kept = lose(&mut rig, FIRST).quit().latest_kept();
    let mut resumed = Rig::resume(Launch::new(compile("puyo"), &config("versus", "")), &kept);
    resumed.finish_work();
    assert!(card_text(&mut resumed).starts_with("Player 2 wins"));
    assert_eq!(tally(again(&mut resumed)), "P1 0-0 P2");
}

#[test]
fn other_rules_or_sides_begin_a_new_tally_once_they_are_played() {
    let mut rig = puyo("versus", "");
    again(lose(&mut rig, FIRST));
    rig.save_config(&config("versus", "width = 7"));
    assert_eq!(tally(rig.save_config(&config("versus", ""))), "P1 0-1 P2");
    rig.save_config(&config("versus", "width = 7")).frames(100);
    assert_eq!(tally(rig.save_config(&config("versus", ""))), "P1 0-0 P2");

    again(lose(&mut rig, FIRST).save_config(&config("cpu", "")));
    assert_eq!(tally(&mut rig), "You 0-0 CPU");
    assert!(card_text(lose(&mut rig, FIRST)).starts_with("Computer wins\nYou "));
    assert_eq!(tally(&mut rig), "You 0-1 CPU");
    assert_eq!(tally(again(rig.save_config(&config("solo", "")))), "");
}

#[test]
fn a_round_that_only_the_computer_plays_is_not_ranked() {
    let mut rig = puyo("demo", "speed = 60 width = 3 pop = 12");
    let card = card_text(lose(&mut rig, FIRST));
    assert!(card.starts_with("Round over\nScore "), "{card}");
    assert!(!card.contains("best") && rig.best.is_empty(), "{card}");
}

#[test]
fn only_a_round_for_two_people_counts_down_at_its_start_and_after_the_menu() {
    for (mode, is_for_two) in [("solo", false), ("cpu", false), ("versus", true)] {
        let mut rig = puyo(mode, "");
        assert_eq!(counts_down(&mut rig), is_for_two, "{mode}");
        assert_eq!(counts_down(again(&mut rig)), is_for_two, "{mode}");
        rig.tap("Escape").frames(5).tap("Escape");
        assert_eq!(counts_down(&mut rig), is_for_two, "{mode}");
        assert!(!counts_down(rig.tap("P").frames(5).tap("P")), "{mode}");
    }
}

#[test]
fn a_change_of_mode_counts_down_only_if_the_round_becomes_one_for_two() {
    let mut rig = puyo("solo", "");
    assert!(counts_down(
        rig.frames(5).save_config(&config("versus", ""))
    ));

    let mut rig = puyo("solo", "");
    while rig.report()["placed"] == 0 {
        rig.tap(FIRST).frames(1);
    }
    assert!(!counts_down(rig.save_config(&config("versus", ""))));
    assert!(counts_down(again(&mut rig)));
}

#[test]
fn the_pause_key_skips_the_countdown_and_coming_back_has_only_one() {
    assert!(!counts_down(puyo("versus", "").frames(10).tap("P")));

    let mut rig = puyo("solo", "");
    rig.send(Event::FocusLost)
        .save_config(&config("versus", ""));
    assert!(counts_down(rig.frames(200).send(Event::FocusGained)));
}

#[test]
fn a_mods_restart_counts_down_and_a_script_never_does() {
    let mut launch = Launch::new(compile("puyo"), &config("versus", ""));
    let text = "on('tick', function() if round.tick() == 20 then round.restart() end end)";
    launch.layers.files.push(File::preset("again", text));
    let mut rig = Rig::launch(launch);
    assert_eq!(rig.frames(COUNTDOWN + 30).tick(), 0);
    assert_eq!(rig.frames(COUNTDOWN - 20).tick(), 0);
    assert!(rig.frames(20).tick() > 0);

    let mut script = runner("puyo", &config("versus", ""), 0);
    script.play_line("3").unwrap();
    assert_eq!(script.player().round().tick().0, 3);
}

#[test]
fn the_card_says_whose_record_it_is_and_gilds_it_only_for_a_winner() {
    for (loser, is_gilded) in [(FIRST, false), (SECOND, true)] {
        // The first two pairs pop, and the rest pile up.
        let sequence = format!("sequence = 'RR RR{}'", " RG BY".repeat(9));
        let mut rig = puyo("versus", &sequence);
        while rig.report()["score"] == 0 {
            assert_eq!(rig.tap(FIRST).frames(1).player.round().over(), None);
        }
        let text = card_text(lose(&mut rig, loser));
        let rows = rig.player.results_card().unwrap().rows;
        assert_eq!(rows[2].label, "Player 1's new record", "{text}");
        assert_eq!(rows[2].stands_out, is_gilded, "{text}");

        let text = card_text(lose(again(&mut rig), loser));
        assert!(text.contains("\nPlayer 1's record "), "{text}");
    }
}
