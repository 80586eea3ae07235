//! Another build of the game, with other settings.

use std::sync::Arc;

use super::*;
use crate::config::testing::{Game, declaration};
use crate::declaration::Value;

#[test]
fn a_value_that_a_build_does_not_take_is_passed_over_and_can_be_replaced() {
    let rest = "height = math.min(width, 50) wrap = true";
    let mut changed = stack(rest, &[]);
    set(&mut changed, "width=100");
    let flagged = stack(rest, &["width=100"]);
    let written = stack(&format!("width = 100 {rest}"), &[]);
    for old in [changed, flagged, written] {
        let mut new = old.for_build(game(64));
        assert_eq!(values(&new), "height=20 wrap=true");
        let warning =
            "`width` is passed over: `width` must be a whole number from 4 to 64, not 100";
        assert!(told(&mut new).contains(warning));
        set(&mut new, "mode=duel");
        assert_eq!(told(&mut new), "mode solo → duel");
        set(&mut new, "width=10");
        assert_eq!(values(&new), "height=10 mode=\"duel\" width=10 wrap=true");
    }
}

#[test]
fn what_is_passed_over_yields_to_the_layer_below_and_comes_back_with_the_old_build() {
    let narrow = stack("width = 30", &["width=100"]).for_build(game(64));
    assert_eq!(values(&narrow), "width=30");
    assert_eq!(values(&narrow.for_build(game(MOST_WIDTH))), "width=100");
}

#[test]
fn a_flag_that_is_passed_over_does_not_block_a_save() {
    let mut stack = stack("", &["width=100"]).for_build(game(64));
    set(&mut stack, "width=10");
    save(&mut stack, "width = 12");
    assert_eq!(values(&stack), "width=12");
    save(&mut stack, "width = 13");
    assert_eq!(values(&stack), "width=13");
}

#[test]
fn a_setting_that_the_game_now_rejects_waits_until_it_fits() {
    let mut stack = stack("width = 100 start = 70 wrap = true", &[]).for_build(game(90));
    assert_eq!(values(&stack), "wrap=true");
    assert!(shown(&stack).contains("`start` is passed over: the game rejects `start`"));
    set(&mut stack, "width=80");
    assert_eq!(values(&stack), "start=70 width=80 wrap=true");
}

#[test]
fn a_default_that_is_rejected_is_blamed_on_the_setting_that_causes_it() {
    let mut moved = declaration(MOST_WIDTH);
    moved.settings[2].default = Some(Value::Number(15.0));
    let stack = stack("width = 10\nwrap = true", &[]).for_build(Arc::new(Game(moved)));
    assert_eq!(values(&stack), "wrap=true");
}

#[test]
fn a_file_that_reads_a_setting_which_is_gone_stays_in_force_with_an_error() {
    let mut without_height = declaration(MOST_WIDTH);
    without_height.settings.remove(1);
    let old = stack("width = height * 2 wall = function() return 3 end", &[]);
    let mut new = old.for_build(Arc::new(Game(without_height)));
    set(&mut new, "wrap=true");
    assert_eq!(values(&new), "wall=function width=40 wrap=true");
    assert_eq!(ask(&new, "wall"), Some(3.0));
    assert!(shown(&new).contains("`height` is not defined"));
}

#[test]
fn a_file_that_needs_the_new_build_comes_into_force_with_it() {
    let mut old = stack("", &[]).for_build(game(64));
    assert!(!old.reload(vec![file("width = 100")]));
    let new = old.for_build(game(MOST_WIDTH));
    assert_eq!(values(&new), "width=100");
    assert_eq!(shown(&new), "");
}

#[test]
fn an_overridden_value_is_no_error() {
    let stack = stack("width = 999 wrap = true", &["width=10"]);
    assert_eq!(values(&stack), "width=10 wrap=true");
    assert!(shown(&stack).starts_with("warning") && shown(&stack).contains("--set wins"));
}
