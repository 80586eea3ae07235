use super::geometry::Geometry;
use super::*;
use crate::frame::Size;

const WINDOW: Size = Size {
    width: 640,
    height: 480,
};

/// Every fifth row is a heading, the first among them.
fn page_of(length: usize) -> Page {
    let row = |number: usize| match number % 5 {
        0 => Row::new("Heading", Control::Heading),
        1 => Row::new("Stepper", Control::Stepper("12".into())),
        2 => Row::new("Tick", Control::Tick(number == 2)),
        3 => Row::new("Caps", Control::Caps(vec!["Left".into(), "F1".into()])),
        _ => Row::new("Button".repeat(30), Control::Button).help("word ".repeat(99)),
    };
    Page {
        rows: (0..length).map(row).collect(),
        hints: vec![Navigator::default().hint(&[Nav::Back], "Back")],
        picture: Some(Rc::new(Frame::black(WINDOW))),
        ..Page::default()
    }
}

fn apply(page: &mut Page, nav: Nav) -> Option<Gesture> {
    let mut cursor = page.cursor;
    let gesture = cursor.apply(nav, page, WINDOW);
    page.cursor = cursor;
    gesture
}

fn click(page: &mut Page, x: usize, y: usize) -> Option<Gesture> {
    let (x, y) = (x as f32, y as f32);
    apply(page, Nav::Click { x, y })
}

#[test]
fn arrows_pass_over_headings_and_go_round() {
    let mut page = page_of(7);
    let mut visited = Vec::new();
    for _ in 0..6 {
        visited.extend(page.selected());
        apply(&mut page, Nav::Down);
    }
    assert_eq!(visited, [1, 2, 3, 4, 6, 1]);
    apply(&mut page, Nav::First);
    apply(&mut page, Nav::Up);
    assert_eq!(apply(&mut page, Nav::Confirm), Some(Gesture::Confirm(6)));
}

#[test]
fn the_selection_always_shows() {
    let navs = [
        Nav::Up,
        Nav::Down,
        Nav::PageUp,
        Nav::PageDown,
        Nav::First,
        Nav::Last,
        Nav::Wheel(1),
        Nav::Wheel(-2),
    ];
    let mut page = page_of(61);
    let rows_shown = Geometry::of(&page, WINDOW).rows_shown();
    let mut rng = sdk::Rng::new(1);
    for _ in 0..2000 {
        apply(&mut page, navs[rng.bits() as usize % navs.len()]);
        let first = page.cursor.first_shown_of(&page.rows, rows_shown);
        assert!((first..first + rows_shown).contains(&page.selected().unwrap()));
    }
}

#[test]
fn a_click_hits_a_row_an_arrow_or_a_hint() {
    let mut page = page_of(7);
    let geometry = Geometry::of(&page, WINDOW);
    let line = |row| geometry.text_of(geometry.row(row));
    let (stepper, tick) = (line(1), line(2));
    let left_arrow = stepper.right() - geometry.font.text_width("‹ 12 ›");

    let step = |direction| Some(Gesture::Step(1, direction));
    assert_eq!(
        click(&mut page, left_arrow, stepper.top),
        step(Direction::Back)
    );
    assert_eq!(
        click(&mut page, stepper.right(), stepper.top),
        step(Direction::Forward)
    );
    assert_eq!(click(&mut page, stepper.left, stepper.top), None);
    assert_eq!(
        click(&mut page, tick.left, tick.top),
        Some(Gesture::Confirm(2))
    );
    assert_eq!(click(&mut page, tick.left, line(0).top), None);
    let (_, hint) = geometry.hints(&page.hints)[0];
    assert_eq!(click(&mut page, hint.left, hint.top), Some(Gesture::Back));
}

#[test]
fn a_page_covers_a_window_of_any_size() {
    const UNPAINTED: u32 = 0xFF_00FF;
    for (width, height) in [
        (1, 1),
        (30, 5),
        (90, 400),
        (333, 222),
        (900, 680),
        (2000, 70),
    ] {
        for length in [0, 1, 40] {
            let mut window = Frame::black(Size { width, height });
            window.pixels.fill(UNPAINTED);
            page_of(length).paint(&mut window);
            assert!(!window.pixels.contains(&UNPAINTED));
        }
    }
}
