//! What a player can change, and what they can press.

use sdk::prelude::*;

use crate::field::{EMPTY_LETTER, Puyo};
use crate::{deal, score};

/// One for each kind of puyo, and the background.
const PALETTE_COLORS: usize = Puyo::ALL.len() + 1;
/// A row that is longer than this is too wide for any board.
const LETTERS_CHECKED: usize = 1000;

sdk::settings! {
    pub enum Mode { Solo, Versus, Cpu, Demo, Duel }
    pub enum Strength { Easy, Normal, Hard }
    pub enum Deal { Even, Independent }

    pub struct Settings {
        /// Who plays: one person, two people, a person against the computer, the computer alone, or
        /// two computers.
        mode: Mode = Solo;
        /// How well the computer plays.
        strength: Strength = Hard;
        /// Columns on the board.
        width: i32 = 6, 3..=32;
        /// Rows on the board. One hidden row lies above them.
        height: i32 = 12, 4..=30;
        /// Rows per second. At 0 a pair falls and locks only by `down`. Unless set, it rises with
        /// the level.
        #[example = "2 + level / 2"]
        #[starts_at = 2]
        speed: rule(level) -> f32 = score::speed(level), 0..=60;
        /// Colours in play.
        color_count: usize = 4, 2..=5;
        /// The size of a group that pops.
        pop: usize = 4, 2..=12;
        /// Fixed, looping pairs such as "RG BB", axis first. Random when empty.
        sequence: String = "";
        /// The starting field: rows from top to bottom, of R G B Y P, O for garbage and . for
        /// nothing.
        board: Vec<String> = [];
        /// Random pairs come from an even, shuffled mix that opens with three colours, or each
        /// colour is drawn alone.
        deal: Deal = Even;
        /// Pairs shown in advance.
        previews: usize = 2, 0..=2;
        /// Whether to mark where the pair will land.
        #[cosmetic]
        guide: bool = true;
        /// Whether a blocked rotation pushes the pair off the wall or the floor.
        kicks: bool = true;
        /// Whether two rotations flip a pair that is stuck between two columns.
        quick_turn: bool = true;
        /// Ticks that a pair may spend on the ground in all. At 0 it locks on the next fall step.
        lock_delay: u32 = 32, 0..=600;
        /// Ticks until a held left or right repeats.
        repeat_delay: u32 = 8, 1..=60;
        /// Ticks between the repeats of left and right.
        repeat_interval: u32 = 2, 1..=60;
        /// Ticks between the repeats of down.
        drop_interval: u32 = 2, 1..=60;
        /// Pairs to a level when playing alone. At 0 the level stays 1.
        level_pairs: u32 = 20, 0..=1000;
        /// Points for one link of a chain. Unless set, those of Puyo Puyo Tsu.
        #[example = "10 * puyos * chain * chain"]
        link_score: rule(chain, puyos, colors, group_bonus) -> u32 =
            score::link(chain, puyos, colors, group_bonus), 0..=100_000_000;
        /// Points for each row dropped by `down`.
        drop_bonus: u32 = 1, 0..=1000;
        /// Points that emptying the field adds to the next chain.
        all_clear_bonus: u32 = 2100, 0..=1_000_000;
        /// Points that send one garbage puyo.
        target_points: u32 = 70, 1..=10_000;
        /// Seconds until garbage starts to get cheaper. At 0 it never does.
        margin_time: u32 = 96, 0..=3600;
        /// The most garbage that falls in one turn.
        garbage_limit: u32 = 30, 1..=960;
        /// Whether a chain first cancels the garbage that waits for its sender.
        offsetting: bool = true;
        /// How well the first of two computers plays.
        challenger: Strength = Normal;
        /// Colours of R, G, B, Y, P, garbage and the background. A shorter list changes the first
        /// few.
        #[cosmetic]
        palette: Vec<Color> =
            ["#F5484F", "#4CD964", "#3F8CFF", "#FFD23F", "#B866F2", "#B4BCCC", "#262A4F"];
    }
}

// The first player can sit on the right, with the arrows and the slash beside them.
sdk::actions! {
    pub enum Action {
        /// Move left.
        Left = ["Left"] | ["@A"],
        /// Move right.
        Right = ["Right"] | ["@D"],
        /// Drop faster.
        Down = ["Down"] | ["@S"],
        /// Rotate clockwise.
        RotateCw = ["@X", "Up"] | ["@W"],
        /// Rotate anticlockwise.
        RotateCcw = ["@Z", "@Slash"] | ["@Q"],
    }
}

impl Settings {
    /// Whether both give the same sequence of pairs.
    pub fn deals_like(&self, other: &Self) -> bool {
        self.sequence == other.sequence
            && self.color_count == other.color_count
            && self.deal == other.deal
    }

    /// Whether both start a round with the same seats, puyos and pairs.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.mode == other.mode && self.board == other.board && self.deals_like(other)
    }

    pub fn check(&self, problems: &mut Problems) {
        if let Err(reason) = deal::parse(&self.sequence) {
            problems.reject("sequence", reason);
        }
        if let Err(reason) = self.check_board(&self.board) {
            problems.reject("board", reason);
        }
        if self.palette.len() > PALETTE_COLORS {
            let reason = "it takes up to seven colours: R, G, B, Y, P, garbage and the background";
            problems.reject("palette", reason);
        }
    }

    pub fn check_board(&self, board: &[String]) -> Result<(), String> {
        let Self { width, height, .. } = *self;
        let rows = board.len();
        if rows > height as usize + 1 {
            return Err(format!(
                "it has {rows} rows, but `height` is {height} and one hidden row"
            ));
        }
        for (index, row) in board.iter().enumerate() {
            let number = index + 1;
            // Reading every letter of a huge row would take more fuel than a call has.
            let mut letters = row.chars().take(LETTERS_CHECKED);
            if let Some(letter) = letters.find(|&letter| !is_cell(letter)) {
                return Err(format!(
                    "row {number} holds `{letter}`, but cells are . R G B Y P and O"
                ));
            }
            let cells = row.chars().count();
            if cells != width as usize {
                return Err(format!(
                    "row {number} has {cells} cells, but `width` is {width}"
                ));
            }
        }
        Ok(())
    }
}

fn is_cell(letter: char) -> bool {
    letter == EMPTY_LETTER || Puyo::from_letter(letter).is_some()
}
