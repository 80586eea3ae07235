//! What comes of rounds: the notes that are kept with each, and the ten best for each set of rules.

mod best;
mod notes;
mod summary;

pub use best::{BestRound, Place, RulesId, places, tables};
pub use notes::{Date, Notes, RoundId};
pub use summary::{LocalTime, RoundSummary, ScoreTable};
