//! Files that are saved during play.

use super::*;

#[test]
fn a_change_holds_until_a_save_changes_its_value() {
    let mut stack = stack("width = 8 height = width", &[]);
    set(&mut stack, "height=5");
    set(&mut stack, "width=9");
    save(&mut stack, "width = 8 height = width wrap = true");
    assert_eq!(values(&stack), "height=5 width=9 wrap=true");
    save(&mut stack, "width = 7 height = 8");
    assert_eq!(values(&stack), "height=5 width=7");
}

#[test]
fn the_last_good_files_stay_in_force_and_take_changes() {
    let mut stack = stack("width = 8 height = width", &[]);
    for _ in 0..2 {
        assert!(!stack.reload(vec![file("width = 999")]));
        assert_eq!(told(&mut stack).matches("not 999").count(), 1);
    }
    set(&mut stack, "width=9");
    assert_eq!(values(&stack), "height=9 width=9");
    assert_eq!(told(&mut stack), "width 8 → 9, height 8 → 9");
    assert!(shown(&stack).contains("not 999"));
    save(&mut stack, "width = 8");
    assert_eq!(shown(&stack), "");
}

#[test]
fn a_saved_value_that_a_later_layer_hides_names_the_winner() {
    let rush = File::preset("rush", "speed = function(n) return n end");
    let mut start = layers("", &["width=9"]);
    start.files.push(rush.clone());
    let mut stack = open(start);
    for (text, wanted) in [
        ("speed = 1", "preset rush wins over game.lua for speed"),
        ("speed = 1 wrap = true", "wrap false → true"),
        (
            "speed = function() end wrap = true",
            "preset rush wins over game.lua for speed",
        ),
        (
            "width = 8 wrap = true",
            "--set wins over game.lua for width",
        ),
        ("width = 9 wrap = true", ""),
    ] {
        assert!(stack.reload(vec![file(text), rush.clone()]));
        assert_eq!(told(&mut stack), wanted, "{text}");
    }
}

#[test]
fn an_edit_that_cannot_affect_a_rule_is_no_change_to_it() {
    let config = |red: &str, speed: u32| {
        format!("local red = '{red}' palette = {{ red }} speed = function() return {speed} end")
    };
    let mut stack = stack(&config("#FF0000", 1), &[]);
    save(&mut stack, &config("#AA0000", 1));
    assert!(!told(&mut stack).contains("speed"));
    save(&mut stack, &config("#AA0000", 2));
    assert_eq!(told(&mut stack), "speed changed");
}

#[test]
fn a_file_prints_once_for_each_save() {
    let mut stack = stack("print(width)", &[]);
    set(&mut stack, "width=9");
    told(&mut stack);
    save(&mut stack, "print(width)");
    assert_eq!(told(&mut stack), "9");
}
