use std::collections::BTreeSet;

use sdk::prelude::*;
use sdk::{Side, Standing};

sdk::settings! {
    struct Settings {
        /// Columns on the board.
        #[label = "Columns"]
        width: i32 = 12, 4..=40;
        /// Rows on the board.
        #[label = "Rows"]
        height: i32 = 10, 4..=30;
        /// How many mines there are.
        #[example = "cells // 5"]
        mines: rule(cells) -> usize = cells / 7, 1..=999;
        /// The colour of a closed cell.
        #[cosmetic]
        cover: Color = "#5C7CC4";
    }
}

sdk::actions! {
    #[pointer]
    enum Action {
        Left = ["Left"],
        Right = ["Right"],
        Up = ["Up"],
        Down = ["Down"],
        /// Open a cell, or all around a number that has its flags.
        Open = ["Space"],
        /// Set or remove a flag.
        Flag = ["F"],
        #[label = "Open by mouse"]
        OpenThere = ["MouseLeft"],
        #[label = "Flag by mouse"]
        FlagThere = ["MouseRight"],
    }
}

const CELL_SIZE: i32 = 16;
const HEADER_HEIGHT: i32 = 24;

struct Minesweeper {
    board: Rect,
    /// Empty until the first cell is opened.
    mines: BTreeSet<Point>,
    opened: BTreeSet<Point>,
    flags: BTreeSet<Point>,
    /// The mine that was opened.
    exploded: Option<Point>,
    /// The cell that the keys and the buttons act on.
    cursor: Point,
    /// Where the pointer was in the tick before.
    last_pointer: Point,
    ticks: u32,
    icons: Sprite,
}

impl Minesweeper {
    /// A cell and the eight around it, as far as they are on the board.
    fn around(&self, cell: Point) -> Vec<Point> {
        let square = Rect::new(cell.x - 1, cell.y - 1, 3, 3);
        let mut cells: Vec<Point> = square.points().collect();
        cells.retain(|&near| self.board.contains(near));
        cells
    }

    fn count_around(&self, cell: Point, set: &BTreeSet<Point>) -> usize {
        let cells = self.around(cell);
        cells.iter().filter(|near| set.contains(near)).count()
    }

    fn cell_count(&self) -> i32 {
        self.board.width * self.board.height
    }

    fn has_begun(&self) -> bool {
        !self.mines.is_empty()
    }

    fn is_lost(&self) -> bool {
        self.exploded.is_some()
    }

    fn is_won(&self) -> bool {
        let safe_cells = self.cell_count() as usize - self.mines.len();
        !self.is_lost() && self.opened.len() == safe_cells
    }

    /// Mines are laid at the first click and away from it, so that click is safe.
    fn lay_mines(&mut self, cx: &mut Context<Self>) {
        let safe = self.around(self.cursor);
        let mut cells: Vec<Point> = self.board.points().collect();
        cells.retain(|cell| !safe.contains(cell));
        cx.rng.shuffle(&mut cells);
        cells.truncate(cx.rules.mines(self.cell_count()));
        self.mines = BTreeSet::from_iter(cells);
    }

    fn open(&mut self, cx: &mut Context<Self>) {
        if !self.has_begun() {
            self.lay_mines(cx);
        }
        let flags = self.count_around(self.cursor, &self.flags);
        let mines = self.count_around(self.cursor, &self.mines);
        if self.opened.contains(&self.cursor) && flags == mines {
            self.flood(self.around(self.cursor));
        } else {
            self.flood(vec![self.cursor]);
        }
        self.exploded = self.opened.intersection(&self.mines).next().copied();
        cx.raise(Event::Open {
            cell: self.cursor,
            opened: self.opened.len(),
        });
        if self.is_lost() {
            cx.play(Tone::new(Wave::Noise, 800.0, 0.5).slide_to(60.0));
        } else {
            cx.play(Tone::new(Wave::Triangle, 660.0, 0.03));
        }
    }

    /// Opens these cells, and spreads from each that has no mine around it.
    fn flood(&mut self, mut cells: Vec<Point>) {
        while let Some(cell) = cells.pop() {
            if self.flags.contains(&cell) || self.opened.contains(&cell) {
                continue;
            }
            self.opened.insert(cell);
            if self.count_around(cell, &self.mines) == 0 {
                cells.extend(self.around(cell));
            }
        }
    }

    fn toggle_flag(&mut self) {
        if self.flags.contains(&self.cursor) {
            self.flags.remove(&self.cursor);
        } else if !self.opened.contains(&self.cursor) {
            self.flags.insert(self.cursor);
        }
    }
}

/// Ticks until a held arrow repeats, and between its repeats.
const REPEAT_DELAY: u32 = 15;
const REPEAT_INTERVAL: u32 = 4;
const ARROWS: [(Action, Point); 4] = [
    (Action::Left, Point::new(-1, 0)),
    (Action::Right, Point::new(1, 0)),
    (Action::Up, Point::new(0, -1)),
    (Action::Down, Point::new(0, 1)),
];

fn cell_under(pixel: Point) -> Point {
    let x = pixel.x.div_euclid(CELL_SIZE);
    let y = (pixel.y - HEADER_HEIGHT).div_euclid(CELL_SIZE);
    Point::new(x, y)
}

impl Minesweeper {
    fn move_cursor(&mut self, cell: Point) {
        if self.board.contains(cell) {
            self.cursor = cell;
        }
    }

    fn handle_input(&mut self, cx: &mut Context<Self>) {
        let pointed = cell_under(cx.pointer());
        if cx.pointer() != self.last_pointer {
            self.last_pointer = cx.pointer();
            self.move_cursor(pointed);
        }
        for (arrow, step) in ARROWS {
            if cx.input.repeated(arrow, REPEAT_DELAY, REPEAT_INTERVAL) {
                self.move_cursor(self.cursor + step);
            }
        }
        let is_on_board = self.board.contains(pointed);
        if cx.input.pressed(Action::Flag) {
            self.toggle_flag();
        } else if cx.input.pressed(Action::FlagThere) && is_on_board {
            self.cursor = pointed;
            self.toggle_flag();
        }
        if cx.input.pressed(Action::Open) {
            self.open(cx);
        } else if cx.input.pressed(Action::OpenThere) && is_on_board {
            self.cursor = pointed;
            self.open(cx);
        }
    }
}

const ICONS: &str = "
    ...#....  ..rrrr..
    .#####..  ..rrrrr.
    .#o###..  ..rrr...
    #######.  ..#.....
    .#####..  ..#.....
    .#####..  ..#.....
    ...#....  .####...";
const MINE_ICON: i32 = 0;
const FLAG_ICON: i32 = 1;
const ICON_LEGEND: [(char, Color); 3] = [('#', Color::BLACK), ('o', Color::WHITE), ('r', YELLOW)];

const BLUE: Color = Color::hex(0x7FB2FF);
const GREEN: Color = Color::hex(0x6FE08A);
const PINK: Color = Color::hex(0xFF7A7A);
const VIOLET: Color = Color::hex(0xD79BFF);
const YELLOW: Color = Color::hex(0xFFD23F);
const RED: Color = Color::hex(0xF5484F);
const GREY: Color = Color::hex(0xB4BCCC);
const NUMBER_COLORS: [Color; 4] = [BLUE, GREEN, PINK, VIOLET];

/// Pixels from an edge to the icon or the text beside it.
const PADDING: i32 = 4;
const TICKS_PER_SECOND: u32 = 60;

impl Minesweeper {
    fn draw_icon(&self, icon: i32, screen: &mut Screen) {
        screen.sprite(self.icons.tile(8, 7, icon), PADDING, PADDING);
    }

    /// The origin is the cell's top left corner.
    fn draw_cell(&self, cell: Point, cover: Color, screen: &mut Screen) {
        let face = Rect::new(0, 0, CELL_SIZE - 1, CELL_SIZE - 1);
        if self.is_lost() && self.mines.contains(&cell) {
            let has_exploded = self.exploded == Some(cell);
            screen.fill_rect(face, if has_exploded { RED } else { GREY });
            self.draw_icon(MINE_ICON, screen);
        } else if self.opened.contains(&cell) {
            let count = self.count_around(cell, &self.mines);
            if count > 0 {
                let color = NUMBER_COLORS[(count - 1) % NUMBER_COLORS.len()];
                screen.text(&count.to_string(), PADDING, PADDING, color);
            }
        } else {
            screen.fill_rect(face, cover);
            screen.line(0, 0, face.width - 1, 0, cover.mix(Color::WHITE, 0.4));
            if self.flags.contains(&cell) {
                self.draw_icon(FLAG_ICON, screen);
            }
        }
        if cell == self.cursor {
            screen.stroke_rect(face, Color::WHITE);
        }
    }

    fn draw_header(&self, screen: &mut Screen) {
        let mines_left = self.mines.len() as i32 - self.flags.len() as i32;
        let status = if !self.has_begun() {
            "?".to_string()
        } else if self.is_won() {
            "WON".to_string()
        } else {
            mines_left.to_string()
        };
        let time = format!("{}s", self.ticks / TICKS_PER_SECOND);
        let top = 2 * PADDING;
        let right_aligned = TextStyle::new(Color::WHITE).align(Align::Right);
        screen.text(&status, PADDING, top, Color::WHITE);
        screen.text(&time, screen.width() - PADDING, top, right_aligned);
    }
}

impl Game for Minesweeper {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        Self {
            board: Rect::new(0, 0, cx.settings.width, cx.settings.height),
            mines: BTreeSet::new(),
            opened: BTreeSet::new(),
            flags: BTreeSet::new(),
            exploded: None,
            cursor: Point::new(0, 0),
            last_pointer: cx.pointer(),
            ticks: 0,
            icons: Sprite::from_ascii(ICONS, &ICON_LEGEND),
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        if self.is_lost() || self.is_won() {
            cx.end_round();
            return;
        }
        if self.has_begun() {
            self.ticks += 1;
        }
        self.handle_input(cx);
    }

    fn settings_changed(&mut self, _old: &Settings, cx: &mut Context<Self>) {
        if self.has_begun() {
            cx.defer("width", "the mines are laid");
            cx.defer("height", "the mines are laid");
        } else {
            *self = Self::new(cx);
        }
    }

    fn size(&self, _: &Settings) -> (i32, i32) {
        let width = self.board.width * CELL_SIZE;
        let height = self.board.height * CELL_SIZE + HEADER_HEIGHT;
        (width, height)
    }

    fn background(&self, _: &Settings) -> Color {
        Color::hex(0x1B2033)
    }

    fn draw(&self, settings: &Settings, screen: &mut Screen) {
        self.draw_header(screen);
        for cell in self.board.points() {
            let x = cell.x * CELL_SIZE;
            let y = cell.y * CELL_SIZE + HEADER_HEIGHT;
            screen.offset(x, y, |screen| self.draw_cell(cell, settings.cover, screen));
        }
    }

    fn report(&self, _: &Settings) -> Report {
        Report::new()
            .with("opened", self.opened.len())
            .with("won", self.is_won())
            .with("lost", self.is_lost())
    }

    fn standing(&self, _: &Settings) -> Standing {
        let alone = Standing::new().with(Side::person(0));
        if self.is_won() {
            alone.won_by(0)
        } else {
            alone
        }
    }
}
sdk::export!(
    Minesweeper,
    title = "Minesweeper",
    id = "tutorial.minesweeper",
    about = "Open every cell that hides no mine.",
);

#[test]
fn the_first_click_is_safe_even_on_a_board_full_of_mines() {
    let mut harness = sdk::Harness::<Minesweeper>::with(0, |settings| settings.width = 8);
    harness.rule("mines", |_| 999.0);
    // A click beside the board does not count as the first.
    harness.point(-9, 0).tap(Action::OpenThere);
    harness.point(40, 60).tap(Action::OpenThere).run(1);
    assert_eq!(harness.game().opened.len(), 9);
    assert_eq!(harness.game().mines.len(), 71);
    assert_eq!(harness.standing().winner(), Some(0));
    assert!(harness.is_over());
}

#[test]
fn a_flag_shows_and_keeps_its_cell_closed() {
    let mut harness = sdk::Harness::<Minesweeper>::new();
    harness.tap(Action::Flag).tap(Action::Open);
    assert!(harness.game().opened.is_empty());

    let cover = Settings::default().cover;
    let legend = [('r', YELLOW), ('#', Color::BLACK), ('.', cover)];
    let picture = "..rrr...
                   ..#.....";
    let frame = harness.frame();
    frame.assert_picture(PADDING, HEADER_HEIGHT + 6, picture, &legend);
}

sdk::events! {
    enum Event {
        /// The player has tried to open a cell.
        Open {
            /// That cell, counted from 0 at the top left.
            cell: Point;
            /// How many cells are open now.
            opened: usize;
        },
    }
}

sdk::commands! {
    enum Command {
        /// Flags some mines, picked at random. Before the first click there are none.
        Hint {
            /// How many.
            count: usize = 1, 1..=999;
        },
    }
}

impl sdk::Moddable for Minesweeper {
    type Event = Event;
    type Command = Command;

    fn command(&mut self, command: Command, cx: &mut Context<Self>) {
        match command {
            Command::Hint { count } => {
                let mut hidden: Vec<Point> = self.mines.difference(&self.flags).copied().collect();
                cx.rng.shuffle(&mut hidden);
                hidden.truncate(count);
                self.flags.extend(hidden);
            }
        }
    }
}

#[test]
fn a_click_is_an_event_and_a_hint_flags_mines() {
    let mut harness = sdk::Harness::<Minesweeper>::new();
    harness.tap(Action::Open);
    harness.command(Command::Hint { count: 2 });
    let game = harness.game();
    assert_eq!(game.flags.intersection(&game.mines).count(), 2);

    let cell = Point::new(0, 0);
    let opened = game.opened.len();
    assert_eq!(harness.events(), [Event::Open { cell, opened }]);
}
