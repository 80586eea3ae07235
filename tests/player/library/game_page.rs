//! A game's page: its modes, mods, scores and replays.

use super::*;

#[test]
fn modes_show_the_users_config_and_hold_only_until_the_file_changes_them() {
    let mut desk = Desk::opened(details("puyo", "mode = 'versus'"));
    let (label, versus) = puyo_mode("versus");
    assert_eq!(desk.control(&label), versus);
    desk.go_to(&label).tap("Right");
    assert_eq!(desk.control(&label), puyo_mode("cpu").1);
    let selection = desk.played_selection();

    for (config, mode) in [("mode = 'versus'", "cpu"), ("mode = 'demo'", "demo")] {
        let mut launch = in_process::Launch::new(compile("puyo"), config);
        launch.layers.changes = selection.changes.clone();
        let in_force = launch.session().config().overrides["mode"].to_string();
        assert_eq!(in_force, format!("{mode:?}"));
    }
}

#[test]
fn a_page_is_read_anew_when_the_focus_comes_back() {
    let mut desk = Desk::opened(details("puyo", ""));
    desk.needs.clear();
    desk.send(Event::FocusLost).send(Event::FocusGained);
    assert_eq!(desk.needs, [Need::Details(0)]);
    let edited = details("puyo", "mode = 'demo'");
    desk.library.set_details(0, Ok(edited));
    let (label, demo) = puyo_mode("demo");
    assert_eq!(desk.control(&label), demo);
}

#[test]
fn mods_are_ticked_unless_they_are_broken_and_stay_ticked_when_the_page_is_left() {
    let mut desk = Desk::opened(details("snake", ""));
    desk.go_to("Mods").tap("Enter Enter");
    assert_eq!(desk.page().rows[0].help, "A wide board.");
    assert_eq!(desk.page().hints[1].text, "Turn off");
    desk.go_to("broken").tap("Enter");
    assert_eq!(desk.page().hints[1].text, "Turn on");
    assert!(desk.page().note.unwrap().contains("preset broken"));
    assert_eq!(desk.control("broken"), Control::Tick(false));

    desk.tap("Escape Escape Enter");
    desk.library.set_details(0, Ok(details("snake", "")));
    assert_eq!(desk.control("Mods"), Control::Opens("wide".into()));
    assert_eq!(desk.played_selection().mods, ["wide"]);
}

fn selection(mods: &[&str], numbers: &[(&str, f64)]) -> Selection {
    let change = |&(path, number): &(&str, f64)| Change {
        path: path.into(),
        to: NewValue::Value(Value::Number(number)),
        files: None,
    };
    Selection {
        mods: mods.iter().map(ToString::to_string).collect(),
        changes: numbers.iter().map(change).collect(),
    }
}

#[test]
fn a_page_takes_what_was_chosen_in_a_game_but_not_what_the_game_began_with() {
    let mut page = selection(&["stays", "off"], &[("stays", 1.0), ("reset", 1.0)]);
    let at_start = selection(&["flag", "off"], &[("kept", 2.0), ("reset", 2.0)]);
    let at_end = selection(&["flag", "on"], &[("kept", 2.0), ("new", 3.0)]);
    page.follow(&at_start, &at_end);
    let wanted = selection(&["stays", "on"], &[("stays", 1.0), ("new", 3.0)]);
    assert_eq!(page, wanted);
}

#[test]
fn a_setting_that_was_changed_in_the_menu_has_a_row_to_put_it_back() {
    let entry = Entry {
        selection: selection(&[], &[("width", 14.0)]),
        ..Entry::default()
    };
    let mut desk = Desk::of(vec![entry], "");
    desk.tap("Enter");
    desk.library.set_details(0, Ok(details("snake", "")));
    assert_eq!(desk.control("Columns"), Control::Stepper("14".into()));
    desk.go_to("Columns").tap("Delete");
    assert_eq!(desk.control("Columns"), Control::Stepper("20".into()));
}

#[test]
fn a_broken_config_is_shown_and_does_not_keep_the_game_from_playing() {
    let mut desk = Desk::opened(details("snake", "widht = = 3"));
    let page = desk.go_to("Config errors").page();
    let row = &page.rows[page.selected().unwrap()];
    assert!(row.is_marked && row.control == Control::Opens("1".into()));
    desk.tap("Enter");
    let rows = desk.page().rows;
    assert!(rows.iter().any(|row| row.label.contains("game.lua:1")));
    assert_eq!(desk.tap("Escape").played_selection(), Selection::default());
}

#[test]
fn a_page_that_is_read_anew_keeps_its_row_and_leaves_errors_that_are_mended() {
    let mut desk = Desk::opened(details("snake", "widht = = 3"));
    desk.go_to("Config errors").tap("Enter");
    desk.library.set_details(0, Ok(details("snake", "")));
    desk.go_to("Scores");
    desk.library.set_details(0, Ok(with_history()));
    assert_eq!(desk.tap("Enter").page().title, "Scores");
}

#[test]
fn each_stored_round_is_within_reach() {
    let watch = |file: &str| Some(Launch::Watch(file.into()));
    let go_on = |file: &str| Some(Launch::Continue(file.into()));
    for (row, keys, launch) in [
        ("Continue", "Enter", go_on("open")),
        ("Scores", "Enter Enter", None),
        ("Scores", "Enter Down Down Enter", watch("second")),
        ("Replays", "Enter Enter", watch("over")),
        ("Replays", "Enter Down Enter Enter", watch("open")),
        ("Replays", "Enter End Enter Down Enter", go_on("older")),
    ] {
        let mut desk = Desk::opened(with_history());
        desk.go_to(row).tap(keys);
        assert_eq!(desk.library.launch(), launch.as_ref(), "{row}: {keys}");
    }
    let new_game = Desk::opened(details("snake", "")).page();
    assert!(new_game.rows.iter().all(|row| row.label != "Continue"));
}

/// Launches something from a list of `with_history`, and begins to come back to it.
fn coming_back_from(list: &str, keys: &str) -> Desk {
    let mut left = Desk::opened(with_history());
    left.go_to(list).tap(keys);
    let mut desk = Desk::new(2, "");
    desk.library.reopen(left.library.take_bookmark().unwrap());
    assert!(desk.wait(0).needs.contains(&Need::Details(0)));
    desk
}

#[test]
fn a_page_opens_again_on_the_round_that_was_left_wherever_that_stands_now() {
    let mut desk = coming_back_from("Scores", "Enter End Enter");
    let mut now = with_history();
    now.tables[0].entries.insert(0, round("better", true));
    desk.library.set_details(0, Ok(now));
    let launch = Launch::Watch("second".into());
    assert_eq!(desk.tap("Enter").library.launch(), Some(&launch));

    let mut desk = coming_back_from("Replays", "Enter End Enter Down Enter");
    let mut now = with_history();
    now.rounds[2].is_over = true;
    desk.library.set_details(0, Ok(now));
    let launch = Launch::Watch("older".into());
    assert_eq!(desk.tap("Enter").library.launch(), Some(&launch));
}

#[test]
fn back_closes_only_the_list_even_before_the_page_is_there_again() {
    let mut desk = coming_back_from("Replays", "Enter Enter");
    desk.tap("Escape")
        .library
        .set_details(0, Ok(with_history()));
    let page = desk.page();
    assert_eq!(page.rows[page.selected().unwrap()].label, "Replays");
}

#[test]
fn a_score_has_its_date_to_itself_and_names_its_mods_once() {
    let mut details = with_history();
    let table = &mut details.tables[0];
    table.rules = "Mod rain".into();
    table.entries[0].mods = vec!["rain".into()];
    table.entries[0].was_rewound = true;
    let page = Desk::opened(details).go_to("Scores").tap("Enter").page();
    let row = &page.rows[2];
    assert_eq!(row.label, "#1  120  rewound");
    assert_eq!(row.control, Control::Text("Undated".into()));
    assert_eq!(row.details.matches("rain").count(), 1);
}

#[test]
fn a_kept_round_is_listed_with_its_mode() {
    let mut details = with_history();
    details.rounds[1].mode = Some("Two players".into());
    let mut desk = Desk::opened(details);
    let summary = Control::Text("Two players, score 120".into());
    assert_eq!(desk.control("Continue"), summary);
    let page = desk.go_to("Replays").tap("Enter").page();
    assert_eq!(page.rows[1].label, "Undated  Two players");
}
