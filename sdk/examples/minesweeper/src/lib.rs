use std::collections::BTreeSet;

use sdk::prelude::*;

sdk::settings! {
    struct Settings {
        /// Columns on the board.
        width: i32 = 12, 4..=40;
        /// Rows on the board.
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
        OpenThere = ["MouseLeft"],
        FlagThere = ["MouseRight"],
    }
}

const CELL: i32 = 16;
const HEADER: i32 = 24;

struct Minesweeper {
    board: Rect,
    /// Empty until the first cell is opened.
    mines: BTreeSet<Point>,
    opened: BTreeSet<Point>,
    flags: BTreeSet<Point>,
    /// The mine that was opened.
    blown: Option<Point>,
    cursor: Point,
    pointer: Point,
    ticks: u32,
    icons: Sprite,
}

impl Minesweeper {
    /// A cell and the eight around it, as far as they are on the board.
    fn around(&self, cell: Point) -> Vec<Point> {
        Rect::new(cell.x - 1, cell.y - 1, 3, 3)
            .points()
            .filter(|&near| self.board.contains(near))
            .collect()
    }

    fn count(&self, cell: Point, set: &BTreeSet<Point>) -> usize {
        self.around(cell)
            .iter()
            .filter(|near| set.contains(near))
            .count()
    }

    fn lost(&self) -> bool {
        self.blown.is_some()
    }

    fn won(&self) -> bool {
        !self.lost()
            && (self.opened.len() + self.mines.len()) as i32 == self.board.width * self.board.height
    }

    /// Mines are laid at the first click and away from it, so that click is safe.
    fn lay_mines(&mut self, cx: &mut Context<Self>) {
        let safe = self.around(self.cursor);
        let mut cells: Vec<Point> = self
            .board
            .points()
            .filter(|cell| !safe.contains(cell))
            .collect();
        cx.rng.shuffle(&mut cells);
        self.mines = cells
            .into_iter()
            .take(cx.rules.mines(self.board.width * self.board.height))
            .collect();
    }

    fn open(&mut self, cx: &mut Context<Self>) {
        if self.mines.is_empty() {
            self.lay_mines(cx);
        }
        let flagged = self.count(self.cursor, &self.flags) == self.count(self.cursor, &self.mines);
        let mut todo = if self.opened.contains(&self.cursor) && flagged {
            self.around(self.cursor)
        } else {
            vec![self.cursor]
        };
        while let Some(cell) = todo.pop() {
            if !self.flags.contains(&cell)
                && self.opened.insert(cell)
                && self.count(cell, &self.mines) == 0
            {
                todo.extend(self.around(cell));
            }
        }
        self.blown = self.opened.intersection(&self.mines).next().copied();
        let (click, boom) = (
            Tone::new(Wave::Triangle, 660.0, 0.03),
            Tone::new(Wave::Noise, 800.0, 0.5).slide_to(60.0),
        );
        cx.play(if self.lost() { boom } else { click });
    }

    fn flag(&mut self) {
        if !self.flags.remove(&self.cursor) && !self.opened.contains(&self.cursor) {
            self.flags.insert(self.cursor);
        }
    }

    /// Moves the cursor, and says whether the cell is on the board.
    fn aim(&mut self, cell: Point) -> bool {
        self.cursor = if self.board.contains(cell) {
            cell
        } else {
            self.cursor
        };
        self.cursor == cell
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

impl Minesweeper {
    fn draw_cell(&self, cell: Point, cover: Color, screen: &mut Screen) {
        let (face, is_mine) = (
            Rect::new(0, 0, CELL - 1, CELL - 1),
            self.mines.contains(&cell),
        );
        if is_mine && self.lost() {
            screen.fill_rect(
                face,
                Color::hex(if self.blown == Some(cell) {
                    0xF5484F
                } else {
                    0xB4BCCC
                }),
            );
            screen.sprite(self.icons.tile(8, 7, 0), 4, 4);
        } else if !self.opened.contains(&cell) {
            screen.fill_rect(face, cover);
            screen.line(0, 0, CELL - 2, 0, cover.mix(Color::WHITE, 0.4));
            if self.flags.contains(&cell) {
                screen.sprite(self.icons.tile(8, 7, 1), 4, 4);
            }
        } else if let number @ 1.. = self.count(cell, &self.mines) {
            let color = Color::hex([0x7FB2FF, 0x6FE08A, 0xFF7A7A, 0xD79BFF][(number - 1) % 4]);
            screen.text(&number.to_string(), 4, 4, color);
        }
        if cell == self.cursor {
            screen.stroke_rect(face, Color::WHITE);
        }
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
            blown: None,
            cursor: Point::new(0, 0),
            pointer: cx.pointer(),
            ticks: 0,
            icons: Sprite::from_ascii(
                ICONS,
                &[
                    ('#', Color::BLACK),
                    ('o', Color::WHITE),
                    ('r', Color::hex(0xFFD23F)),
                ],
            ),
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        if self.lost() || self.won() {
            return cx.end_round();
        }
        self.ticks += u32::from(!self.mines.is_empty());
        let pointed = Point::new(
            cx.pointer().x.div_euclid(CELL),
            (cx.pointer().y - HEADER).div_euclid(CELL),
        );
        if cx.pointer() != self.pointer {
            self.pointer = cx.pointer();
            self.aim(pointed);
        }
        for (action, x, y) in [
            (Action::Left, -1, 0),
            (Action::Right, 1, 0),
            (Action::Up, 0, -1),
            (Action::Down, 0, 1),
        ] {
            if cx.input.repeated(action, 15, 4) {
                self.aim(self.cursor + Point::new(x, y));
            }
        }
        if cx.input.pressed(Action::Flag)
            || cx.input.pressed(Action::FlagThere) && self.aim(pointed)
        {
            self.flag();
        }
        if cx.input.pressed(Action::Open)
            || cx.input.pressed(Action::OpenThere) && self.aim(pointed)
        {
            self.open(cx);
        }
    }

    fn settings_changed(&mut self, _old: &Settings, cx: &mut Context<Self>) {
        if self.mines.is_empty() {
            *self = Self::new(cx);
        } else {
            cx.defer("width", "the mines are laid");
            cx.defer("height", "the mines are laid");
        }
    }

    fn size(&self, _: &Settings) -> (i32, i32) {
        (self.board.width * CELL, self.board.height * CELL + HEADER)
    }

    fn background(&self, _: &Settings) -> Color {
        Color::hex(0x1B2033)
    }

    fn draw(&self, settings: &Settings, screen: &mut Screen) {
        let left = self.mines.len() as i32 - self.flags.len() as i32;
        let state = if self.won() {
            "WON".into()
        } else {
            left.to_string()
        };
        screen.text(
            if self.mines.is_empty() { "?" } else { &state },
            4,
            8,
            Color::WHITE,
        );
        let right = TextStyle::new(Color::WHITE).align(Align::Right);
        screen.text(
            &format!("{}s", self.ticks / 60),
            screen.width() - 4,
            8,
            right,
        );
        for cell in self.board.points() {
            screen.offset(cell.x * CELL, cell.y * CELL + HEADER, |screen| {
                self.draw_cell(cell, settings.cover, screen)
            });
        }
    }

    fn report(&self, _: &Settings) -> Report {
        Report::new()
            .with("opened", self.opened.len())
            .with("won", self.won())
            .with("lost", self.lost())
    }
}
sdk::export!(Minesweeper);

#[test]
fn the_first_click_is_safe_even_on_a_board_full_of_mines() {
    for seed in 0..20 {
        let mut game = sdk::Harness::<Minesweeper>::with(seed, |settings| settings.width = 8);
        game.rule("mines", |_| 999.0)
            .point(-9, 0)
            .tap(Action::OpenThere)
            .point(40, 60)
            .tap(Action::OpenThere)
            .run(1);
        assert_eq!((game.game().opened.len(), game.game().mines.len()), (9, 71));
        assert!(game.game().won() && game.is_over());
    }
}

#[test]
fn a_flag_shows_and_keeps_its_cell_closed() {
    let mut game = sdk::Harness::<Minesweeper>::new();
    game.tap(Action::Flag).tap(Action::Open);
    assert!(game.game().opened.is_empty());
    let legend = [
        ('r', Color::hex(0xFFD23F)),
        ('#', Color::BLACK),
        ('.', Settings::default().cover),
    ];
    game.frame()
        .assert_picture(4, HEADER + 6, "..rrr... \n ..#.....", &legend);
}
