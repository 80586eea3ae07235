//! The settled puyos. `popping` finds the groups among them.

mod cell;
mod popping;
mod puyo;

pub use cell::{Cell, Side, Step};
pub use popping::Link;
pub use puyo::Puyo;

/// The letter of a cell with no puyo.
pub const EMPTY_LETTER: char = '.';

/// What happened to a puyo last. Gravity acts at once; this lets the view show the fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Resting,
    Fell { rows: u8 },
    Popping,
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub puyo: Puyo,
    pub motion: Motion,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Each from the floor up, without gaps.
    columns: Vec<Vec<Slot>>,
    /// Visible rows. The row of this number is the hidden one.
    height: i32,
}

impl Field {
    pub fn empty(width: i32, height: i32) -> Self {
        Self {
            columns: vec![Vec::new(); width as usize],
            height,
        }
    }

    /// A field of these rows, given from the top down. Whatever hangs in the air falls.
    pub fn from_rows(width: i32, height: i32, rows: &[String]) -> Self {
        let mut field = Self::empty(width, height);
        for (row, letters) in (0..).zip(rows.iter().rev()) {
            for (x, letter) in (0..width).zip(letters.chars()) {
                if let Some(puyo) = Puyo::from_letter(letter) {
                    field.drop(Cell::new(x, row), puyo);
                }
            }
        }
        field
    }

    pub fn width(&self) -> i32 {
        self.columns.len() as i32
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn hidden_row(&self) -> i32 {
        self.height
    }

    /// Where a pair's axis comes in.
    pub fn entry(&self) -> Cell {
        Cell::new((self.width() - 1) / 2, self.height - 1)
    }

    /// Whether the entry is filled, which loses the game.
    pub fn is_blocked(&self) -> bool {
        !self.is_free(self.entry())
    }

    pub fn is_empty(&self) -> bool {
        self.columns.iter().all(Vec::is_empty)
    }

    /// The lowest empty row of a column.
    pub fn top(&self, x: i32) -> i32 {
        self.columns[x as usize].len() as i32
    }

    pub fn get(&self, cell: Cell) -> Option<Slot> {
        // A negative number turns into one that is too large.
        let column = self.columns.get(cell.x as usize)?;
        column.get(cell.row as usize).copied()
    }

    /// Puyos in the hidden row join no group, and garbage there survives a pop below it.
    pub fn visible(&self, cell: Cell) -> Option<Puyo> {
        if cell.row >= self.hidden_row() {
            return None;
        }
        self.get(cell).map(|slot| slot.puyo)
    }

    /// Whether a moving pair may be here. It may reach one row above the hidden one.
    pub fn is_free(&self, cell: Cell) -> bool {
        let is_between_walls = (0..self.width()).contains(&cell.x);
        is_between_walls && cell.row >= self.top(cell.x) && cell.row <= self.hidden_row() + 1
    }

    /// Every puyo, column by column.
    pub fn slots(&self) -> impl Iterator<Item = (Cell, Slot)> {
        (0..).zip(&self.columns).flat_map(|(x, column)| {
            let cells = (0..).map(move |row| Cell::new(x, row));
            cells.zip(column.iter().copied())
        })
    }

    /// Lets a puyo fall from a cell. It is lost if it would rest above the hidden row.
    pub fn drop(&mut self, from: Cell, puyo: Puyo) {
        let top = self.top(from.x);
        if top > self.hidden_row() {
            return;
        }
        let rows = (from.row - top).max(0) as u8;
        let motion = Motion::Fell { rows };
        self.columns[from.x as usize].push(Slot { puyo, motion });
    }

    /// The longest fall since the last link began, in rows.
    pub fn longest_fall(&self) -> u8 {
        let mut longest = 0;
        for slot in self.columns.iter().flatten() {
            if let Motion::Fell { rows } = slot.motion {
                longest = longest.max(rows);
            }
        }
        longest
    }

    /// The same puyos on a field of another size, if none is lost and the entry stays open.
    pub fn resized(&self, width: i32, height: i32) -> Option<Self> {
        let mut resized = self.clone();
        resized.height = height;
        resized.columns.resize(width as usize, Vec::new());
        let is_outside = |cell: Cell| cell.x >= width || cell.row > resized.hidden_row();
        let loses_puyos = self.slots().any(|(cell, _)| is_outside(cell));
        let blocks_entry = resized.is_blocked() && !self.is_blocked();
        if loses_puyos || blocks_entry {
            return None;
        }
        Some(resized)
    }

    /// The field as text from the top down, the hidden row first.
    pub fn rows(&self) -> Vec<String> {
        let top_down = (0..=self.hidden_row()).rev();
        top_down.map(|row| self.row_letters(row)).collect()
    }

    fn row_letters(&self, row: i32) -> String {
        let letter = |x| match self.get(Cell::new(x, row)) {
            Some(slot) => slot.puyo.letter(),
            None => EMPTY_LETTER,
        };
        (0..self.width()).map(letter).collect()
    }
}
