//! The settled puyos, and how groups of them pop. Rows count up from 0 at the floor.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puyo {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Garbage,
}

impl Puyo {
    pub const ALL: [Self; 6] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Garbage,
    ];

    pub fn letter(self) -> char {
        b"RGBYPO"[self as usize].into()
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|puyo| puyo.letter() == letter.to_ascii_uppercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub row: i32,
}

impl Cell {
    /// Up, right, down and left: clockwise.
    pub const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

    pub fn moved(self, (dx, drow): (i32, i32)) -> Self {
        Self {
            x: self.x + dx,
            row: self.row + drow,
        }
    }
}

/// What happened to a puyo last. Gravity acts at once; this lets the view show the fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Resting,
    Fell(u8),
    Popping,
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub puyo: Puyo,
    pub motion: Motion,
}

/// What pops in one link of a chain. Garbage is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub puyos: i32,
    pub colors: i32,
    pub group_bonus: i32,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Each from the floor up, without gaps.
    columns: Vec<Vec<Slot>>,
    /// Visible rows. The row of this number is the hidden one.
    height: i32,
}

impl Field {
    /// A field of these rows, given from the top down. Whatever hangs in the air falls.
    pub fn new(width: i32, height: i32, rows: &[impl AsRef<str>]) -> Self {
        let mut field = Self {
            columns: vec![Vec::new(); width as usize],
            height,
        };
        for (row, letters) in (0..).zip(rows.iter().rev()) {
            for (x, letter) in (0..width).zip(letters.as_ref().chars()) {
                if let Some(puyo) = Puyo::from_letter(letter) {
                    field.drop(Cell { x, row }, puyo);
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

    /// Where a pair's axis comes in. The game is lost when this is filled.
    pub fn entry(&self) -> Cell {
        Cell {
            x: (self.width() - 1) / 2,
            row: self.height - 1,
        }
    }

    /// The lowest empty row of a column.
    pub fn top(&self, x: i32) -> i32 {
        self.columns[x as usize].len() as i32
    }

    pub fn get(&self, cell: Cell) -> Option<Slot> {
        self.columns
            .get(cell.x as usize)?
            .get(cell.row as usize)
            .copied()
    }

    /// Whether a moving pair may be here. It may reach one row above the hidden one.
    pub fn is_free(&self, cell: Cell) -> bool {
        (0..self.width()).contains(&cell.x)
            && (self.top(cell.x)..=self.height + 1).contains(&cell.row)
    }

    pub fn slots(&self) -> impl Iterator<Item = (Cell, Slot)> {
        let columns = (0..).zip(&self.columns);
        columns.flat_map(|(x, column)| {
            (0..)
                .zip(column)
                .map(move |(row, &slot)| (Cell { x, row }, slot))
        })
    }

    /// Lets a puyo fall from a cell. It is lost if it would rest above the hidden row.
    pub fn drop(&mut self, from: Cell, puyo: Puyo) {
        let top = self.top(from.x);
        if top <= self.height {
            self.columns[from.x as usize].push(Slot {
                puyo,
                motion: Motion::Fell((from.row - top).max(0) as u8),
            });
        }
    }

    /// The longest fall since the last link began, if anything has moved.
    pub fn longest_fall(&self) -> Option<u8> {
        self.slots()
            .filter_map(|(_, slot)| {
                if let Motion::Fell(rows) = slot.motion {
                    Some(rows)
                } else {
                    None
                }
            })
            .max()
    }

    /// Brings everything to rest, then marks all that pops next.
    pub fn mark_link(&mut self, pop: usize) -> Option<Link> {
        self.columns
            .iter_mut()
            .flatten()
            .for_each(|slot| slot.motion = Motion::Resting);
        let (mut link, mut colors) = (Link::default(), 0u32);
        // One bit a row, for each column.
        let (mut seen, mut group) = (vec![0u32; self.columns.len()], Vec::new());
        for x in 0..self.width() {
            for row in 0..self.top(x) {
                let Some(puyo) = self
                    .visible(Cell { x, row })
                    .filter(|&puyo| puyo != Puyo::Garbage)
                else {
                    continue;
                };
                self.collect_group(Cell { x, row }, puyo, &mut seen, &mut group);
                if group.len() >= pop {
                    link.puyos += group.len() as i32;
                    link.group_bonus += crate::score::group_bonus(group.len() as i32);
                    colors |= 1 << puyo as u32;
                    group.iter().for_each(|&cell| self.mark(cell));
                }
            }
        }
        (colors != 0).then_some(Link {
            colors: colors.count_ones() as i32,
            ..link
        })
    }

    /// Puyos in the hidden row join no group, and garbage there survives a pop below it.
    pub fn visible(&self, cell: Cell) -> Option<Puyo> {
        self.get(cell)
            .filter(|_| cell.row < self.height)
            .map(|slot| slot.puyo)
    }

    fn collect_group(&self, start: Cell, puyo: Puyo, seen: &mut [u32], group: &mut Vec<Cell>) {
        let mut is_new = |cell: Cell| {
            let (column, bit) = (&mut seen[cell.x as usize], 1 << cell.row);
            std::mem::replace(column, *column | bit) & bit == 0
        };
        group.clear();
        group.extend(Some(start).filter(|&cell| is_new(cell)));
        let mut visited = 0;
        while let Some(&cell) = group.get(visited) {
            let neighbours = Cell::SIDES.into_iter().map(|side| cell.moved(side));
            group.extend(
                neighbours.filter(|&next| self.visible(next) == Some(puyo) && is_new(next)),
            );
            visited += 1;
        }
    }

    fn mark(&mut self, cell: Cell) {
        for next in Cell::SIDES
            .into_iter()
            .map(|side| cell.moved(side))
            .chain([cell])
        {
            if next == cell || self.visible(next) == Some(Puyo::Garbage) {
                self.columns[next.x as usize][next.row as usize].motion = Motion::Popping;
            }
        }
    }

    /// Removes what is marked, and closes the columns up.
    pub fn clear_marked(&mut self) {
        for column in &mut self.columns {
            let mut gone = 0;
            column.retain_mut(|slot| {
                let popped = slot.motion == Motion::Popping;
                gone += u8::from(popped);
                slot.motion = if gone > 0 {
                    Motion::Fell(gone)
                } else {
                    Motion::Resting
                };
                !popped
            });
        }
    }

    /// The same puyos on a field of another size, if none is lost and the entry stays open.
    pub fn resized(&self, width: i32, height: i32) -> Option<Self> {
        let mut field = Self {
            columns: self.columns.clone(),
            height,
        };
        field.columns.resize(width as usize, Vec::new());
        let fits = self
            .slots()
            .all(|(cell, _)| cell.x < width && cell.row <= height);
        (fits && (field.is_free(field.entry()) || !self.is_free(self.entry()))).then_some(field)
    }

    /// The field as text from the top down, the hidden row first.
    pub fn rows(&self) -> Vec<String> {
        let letter = |x, row| {
            self.get(Cell { x, row })
                .map_or('.', |slot| slot.puyo.letter())
        };
        (0..=self.height)
            .rev()
            .map(|row| (0..self.width()).map(|x| letter(x, row)).collect())
            .collect()
    }
}
