//! The kinds of puyo, and their letters.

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
    pub const COLORS: [Self; 5] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
    ];
    pub const ALL: [Self; 6] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Garbage,
    ];

    pub fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Green => 'G',
            Self::Blue => 'B',
            Self::Yellow => 'Y',
            Self::Purple => 'P',
            Self::Garbage => 'O',
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|puyo| puyo.letter() == letter)
    }
}
