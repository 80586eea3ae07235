use super::*;
use crate::shell::hints::{self, Hint};

const RULER: Ruler = Ruler(Font::Small);

/// Each row as text, in a bar of so many columns. `>>` comes before what stands at the right.
fn rows(bar: &Bar, columns: usize) -> Vec<String> {
    let width = columns * Font::Small.cell().width;
    let spell = |lines: &[Line]| Vec::from_iter(lines.iter().map(Line::spell)).join(" | ");
    let mut spelled = Vec::new();
    for row in bar.rows(RULER, width) {
        spelled.push(match &row.asides[..] {
            [] => spell(&row.lines),
            asides => format!("{} >> {}", spell(&row.lines), spell(asides)),
        });
    }
    spelled
}

fn quiet() -> Bar {
    Bar {
        title: "Snake".into(),
        messages_key: Some("F2".into()),
        asides: vec![Line::of_hints(vec![hints::of_key("F1", "Menu")])],
        ..Bar::default()
    }
}

fn paused() -> Option<Line> {
    Some(Line::status("Paused").with([hints::of_key("P", "Go on")]))
}

fn error(text: &str, more: usize) -> Option<ProblemSummary> {
    Some(ProblemSummary {
        is_error: true,
        text: text.into(),
        more,
    })
}

fn notices(texts: &[&str]) -> Vec<Line> {
    texts.iter().map(|text| Line::plain(text)).collect()
}

fn person(name: &str, key: &str, other_key: &str) -> Line {
    let jump = Hint {
        ways: vec![vec![key.into()], vec![other_key.into()]],
        label: "Jump".into(),
    };
    Line::plain(name).with([jump, hints::of_key("Q", "Duck")])
}

#[test]
fn with_nothing_to_say_it_names_the_game_and_the_menu() {
    assert_eq!(rows(&quiet(), 60), ["Snake >> [F1] Menu"]);
}

#[test]
fn an_error_a_status_and_a_notice_all_show_at_once() {
    let mut bar = Bar {
        problem: error("a.lua:3: error: `speed` must be a number from 0 to 60", 2),
        status: paused(),
        ..quiet()
    };
    let first_row = "a.lua:3: error: `speed` must be a… >> +2 more [F2] Details";
    assert_eq!(rows(&bar, 60), [first_row, "Paused [P] Go on >> [F1] Menu"]);
    bar.notices = notices(&["sound off"]);
    assert_eq!(
        rows(&bar, 60),
        [first_row, "Paused | sound off >> [F1] Menu"]
    );
}

#[test]
fn a_long_notice_takes_both_rows_if_they_are_free() {
    let mut bar = Bar {
        notices: notices(&["the board is too narrow for this level, so it stays as it was"]),
        ..quiet()
    };
    assert_eq!(
        rows(&bar, 40),
        [
            "the board is too narrow for this level,",
            "so it stays as it was >> [F1] Menu"
        ]
    );
    bar.status = paused();
    assert_eq!(
        rows(&bar, 40)[0],
        "the board is too narrow… >> [F2] Details"
    );
}

#[test]
fn older_notices_make_way_and_are_counted() {
    let bar = Bar {
        notices: notices(&[
            "width 6 → 20",
            "height 12 → 30",
            "keys.left Left → Semicolon",
        ]),
        status: paused(),
        ..quiet()
    };
    assert_eq!(
        rows(&bar, 80)[0],
        "width 6 → 20 | height 12 → 30 | keys.left Left → Semicolon"
    );
    assert_eq!(
        rows(&bar, 52)[0],
        "keys.left Left → Semicolon >> +2 more [F2] Details"
    );
}

#[test]
fn two_people_have_a_row_each_or_share_the_one_that_is_free() {
    let mut bar = Bar {
        guide: vec![person("P1", "X", "Up"), person("P2", "W", "E")],
        asides: Vec::new(),
        ..quiet()
    };
    assert_eq!(
        rows(&bar, 52),
        ["P1 [X]/[Up] Jump [Q] Duck", "P2 [W]/[E] Jump [Q] Duck"]
    );
    bar.status = paused();
    assert_eq!(
        rows(&bar, 52),
        [
            "P1 [X] Jump [Q] Duck | P2 [W] Jump [Q] Duck",
            "Paused [P] Go on"
        ]
    );
}

#[test]
fn one_persons_many_keys_go_on_in_the_second_row() {
    let hints = ["A", "B", "C", "D"].map(|key| hints::of_key(key, "Attack"));
    let bar = Bar {
        guide: vec![Line::of_hints(hints.into())],
        ..quiet()
    };
    assert_eq!(
        rows(&bar, 34),
        [
            "[A] Attack [B] Attack [C] Attack",
            "[D] Attack >> [F1] Menu"
        ]
    );
}

#[test]
fn however_full_the_bar_is_nothing_overlaps_in_any_width() {
    let long = "word ".repeat(200);
    for parts in 0..32 {
        let has = |part: u32| parts & (1 << part) != 0;
        let count = |part: u32, count: usize| if has(part) { count } else { 0 };
        let bar = Bar {
            problem: error(&long, 1000).filter(|_| has(0)),
            status: paused().filter(|_| has(1)),
            notices: vec![Line::plain(&long); count(2, 1 + parts % 3)],
            guide: vec![person("P1", "X", "Up"); count(3, 1 + parts % 4)],
            stats: vec![Line::plain("update 12"); count(4, 6)],
            ..quiet()
        };
        for width in (0..900).step_by(37) {
            let rows = bar.rows(RULER, width);
            assert!((1..=ROWS).contains(&rows.len()));
            for row in rows {
                let mut shown = [row.lines, row.asides].concat();
                shown.retain(|line| RULER.width(line) > 0);
                assert!(RULER.width_of_all(&shown) <= width, "{width}: {shown:?}");
            }
        }
    }
}

#[test]
fn any_room_has_a_window_that_leaves_exactly_that_room() {
    for width in [1, 320, 859, 860, 1920, 3840] {
        for height in 1..2200 {
            let room = Size { width, height };
            assert_eq!(room_above(window_around(room)), room);
        }
    }
}
