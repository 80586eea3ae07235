//! The computer player. It sees what a person sees, and presses what a person presses.
//!
//! On a large board it plays in the 8 columns around the entry and the 14 rows around the top of
//! its stack, so a move costs the same on any board.

mod judge;
pub mod lanes;
pub mod mask;
mod search;

use std::cmp::Reverse;

use judge::Arena;
use lanes::{Lanes, MAX_HEIGHT, MAX_WIDTH, Physics};
use mask::Mask;
use sdk::Rng;
use search::{Effort, Placement, Prospect, Search};

use crate::deal::Colors;
use crate::field::{Cell, Field, Puyo};
use crate::garbage::Tray;
use crate::pair::Pair;
use crate::player::{Player, Table};
use crate::settings::{Action, Settings, Strength};

/// Units of search in one tick. A unit is about one link of a chain.
const WORK_PER_TICK: u32 = 50_000;

/// All that the computer knows in a tick when it has a pair to steer.
pub struct Sight<'a> {
    field: &'a Field,
    pair: Pair,
    /// Ticks since the pair came in.
    age: u32,
    previews: Vec<Colors>,
    tray: Tray,
    speed: f32,
    alone: bool,
    settings: &'a Settings,
}

impl<'a> Sight<'a> {
    pub fn of(player: &'a Player, table: &Table<'a>) -> Option<Self> {
        let &Table {
            settings,
            alone,
            dealer,
            ..
        } = table;
        let (pair, previews, speed) = (
            *player.pair()?,
            player.previews(dealer, settings),
            player.speed(table),
        );
        Some(Self {
            field: &player.field,
            pair,
            age: player.age,
            previews,
            tray: player.tray,
            speed,
            alone,
            settings,
        })
    }
}

struct Skill {
    effort: Effort,
    previews: usize,
    /// The chain it fires without waiting for a longer one: alone, and against a rival.
    goal: [i32; 2],
    /// Ticks between its presses: to steer, and to drop.
    pace: [u32; 2],
}

impl Strength {
    fn skill(self) -> Skill {
        let effort = |beam, futures, guesses| Effort {
            beam,
            futures,
            guesses,
        };
        match self {
            Self::Easy => Skill {
                effort: effort(1, 0, 0),
                previews: 0,
                goal: [2, 2],
                pace: [10, 10],
            },
            Self::Normal => Skill {
                effort: effort(8, 0, 0),
                previews: 1,
                goal: [5, 4],
                pace: [5, 5],
            },
            Self::Hard => Skill {
                effort: effort(20, 8, 5),
                previews: 2,
                goal: [11, 7],
                pace: [2, 2],
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stance {
    /// Grow a chain, and fire it at this many links.
    Build(i32),
    /// Garbage is on its way, or the field is nearly full: fire the best there is.
    Counter,
    /// Pop whatever takes garbage with it.
    Dig,
}

enum Plan {
    Thinking {
        search: Box<Search>,
        stance: Stance,
        left: i32,
    },
    Steering(Placement),
}

/// Reads a computer's strength from the settings, so that a change applies at once.
pub type StrengthSetting = fn(&Settings) -> Strength;

pub struct Computer {
    strength: StrengthSetting,
    rng: Rng,
    plan: Option<Plan>,
    /// Ticks until its next press.
    wait: u32,
}

impl Computer {
    pub fn new(strength: StrengthSetting, rng: Rng) -> Self {
        Self {
            strength,
            rng,
            plan: None,
            wait: 0,
        }
    }

    pub fn strength(&self, settings: &Settings) -> Strength {
        (self.strength)(settings)
    }

    /// This tick's press, if any.
    pub fn act(&mut self, sight: Option<Sight>) -> Option<Action> {
        let Some(sight) = sight else {
            self.plan = None;
            return None;
        };
        let skill = self.strength(sight.settings).skill();
        let plan = self
            .plan
            .get_or_insert_with(|| begin(&sight, &skill, Rng::new(self.rng.bits())));
        match plan {
            Plan::Thinking {
                search,
                stance,
                left,
            } => {
                // Groups of more than four have to be traced one by one, which makes each link dearer.
                if search.run(WORK_PER_TICK / if sight.settings.pop > 4 { 8 } else { 1 })
                    || must_move(&sight)
                {
                    *plan = Plan::Steering(choose(&search.prospects, *stance, *left, &sight));
                    self.wait = 0;
                }
                None
            }
            Plan::Steering(_) if self.wait > 0 => {
                self.wait -= 1;
                None
            }
            Plan::Steering(goal) => {
                // A pair that is blocked on its way is dropped where it is.
                let action = if can_reach(*goal, &sight) {
                    next_action(&sight.pair, *goal)
                } else {
                    Action::Down
                };
                let hurried = (15.0 / sight.speed).max(2.0) as u32;
                self.wait = if action == Action::Down {
                    skill.pace[1]
                } else {
                    skill.pace[0].min(hurried)
                } - 1;
                Some(action)
            }
        }
    }
}

fn begin(sight: &Sight, skill: &Skill, rng: Rng) -> Plan {
    let Sight {
        field, settings, ..
    } = sight;
    let (width, height) = (field.width().min(MAX_WIDTH), field.height().min(MAX_HEIGHT));
    let left = field.entry().x - (width - 1) / 2;
    let tops = (left..left + width).map(|x| field.top(x));
    let floor = (tops.clone().max().unwrap_or(0) + 1 - height).min(tops.min().unwrap_or(0));
    let lanes = Lanes::of(
        field,
        Cell {
            x: left,
            row: floor.clamp(0, field.height() - height),
        },
        width,
        height,
    );

    let garbage = lanes.cells_of(Puyo::Garbage).count();
    let room = (width * height - garbage) / settings.pop as i32;
    // Larger groups take more pairs to finish, so they need more room to spare.
    let full = lanes.occupied().count()
        >= width * height * if settings.pop > 4 { 5 } else { 7 } / 8
        && garbage < width;
    let stance = if full || sight.tray.total() >= field.width() as u32 {
        Stance::Counter
    } else if garbage >= width {
        Stance::Dig
    } else {
        // A fast pair cannot be steered over a high stack.
        let most = if sight.speed > 6.0 {
            room / 3
        } else {
            room * 2 / 3
        };
        Stance::Build(skill.goal[usize::from(!sight.alone)].min(most).max(1))
    };
    let building = matches!(stance, Stance::Build(_));
    let arena = Arena {
        physics: Physics {
            visible: Mask::rows(height),
            pop: settings.pop as i32,
        },
        width: width as usize,
        height,
        entry: (width as usize - 1) / 2,
        garbage_cost: if building { 300 } else { 1500 },
    };
    let effort = if building {
        skill.effort
    } else {
        Effort {
            futures: 0,
            ..skill.effort
        }
    };
    let visible = [sight.pair.colors]
        .iter()
        .chain(sight.previews.iter().take(skill.previews))
        .copied()
        .collect();
    Plan::Thinking {
        search: Search::new(lanes, arena, effort, visible, settings.color_count, rng).into(),
        stance,
        left,
    }
}

/// Whether thinking any longer would let the pair sink below a column that it may have to pass.
fn must_move(sight: &Sight) -> bool {
    const STEERING_TICKS: f32 = 10.0;
    let tops = (0..sight.field.width())
        .map(|x| sight.field.top(x))
        .filter(|&top| top <= sight.pair.axis.row);
    let rows =
        (sight.pair.axis.row - tops.max().unwrap_or(0) + 1) as f32 - sight.pair.fall.progress();
    rows * 60.0 < STEERING_TICKS * sight.speed || sight.age >= 30
}

fn choose(prospects: &[Prospect], stance: Stance, left: i32, sight: &Sight) -> Placement {
    let crowded = sight.field.top(sight.field.entry().x) + 3 >= sight.field.height();
    let rank = |prospect: &Prospect| {
        let fire = match stance {
            Stance::Build(goal) if prospect.now.links >= goal => prospect.now.score,
            // Garbage that is not ready yet leaves time for the previewed pairs.
            Stance::Counter if sight.tray.ready == 0 => {
                prospect.soon + i32::from(prospect.now.score == prospect.soon)
            }
            Stance::Counter => prospect.now.score,
            _ if crowded && prospect.later == 0 => prospect.now.score,
            _ => 0,
        };
        Reverse((fire, prospect.later, prospect.field))
    };
    let on_board = |prospect: &Prospect| Placement {
        x: prospect.placement.x + left as usize,
        ..prospect.placement
    };
    let reachable = prospects
        .iter()
        .filter(|prospect| can_reach(on_board(prospect), sight));
    let stay = Placement {
        x: sight.pair.axis.x as usize,
        facing: sight.pair.facing,
    };
    reachable
        .min_by_key(|prospect| rank(prospect))
        .map_or(stay, on_board)
}

fn next_action(pair: &Pair, goal: Placement) -> Action {
    // A pair that is to stand on its head gets there first, or its lower half would catch.
    let far = pair.axis.x != goal.x as i32;
    match (goal.facing + 4 - pair.facing) % 4 {
        3 => Action::RotateCcw,
        1 => Action::RotateCw,
        2 if !far => Action::RotateCw,
        _ if !far => Action::Down,
        _ if pair.axis.x < goal.x as i32 => Action::Right,
        _ => Action::Left,
    }
}

/// Tries the presses in its head.
fn can_reach(goal: Placement, sight: &Sight) -> bool {
    let mut pair = sight.pair;
    (0..2 * MAX_WIDTH).any(|_| {
        let action = next_action(&pair, goal);
        pair.act(action, sight.field, sight.settings);
        action == Action::Down
    })
}
