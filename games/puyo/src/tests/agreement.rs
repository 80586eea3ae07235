//! Holds the search's fast resolver equal to the rules' own. The host's tests also run this inside
//! the sandbox, where the fast one is vector code.

use sdk::Rng;

use crate::cpu::lanes::{Chain, Lanes, MAX_HEIGHT, MAX_WIDTH, Physics};
use crate::cpu::mask::Mask;
use crate::field::{Cell, Field, Puyo};
use crate::score;

/// Returns the chain's links, so that a caller can tell that there were some.
pub fn on_a_random_field(rng: &mut Rng) -> i32 {
    let (width, height) = (rng.range(3..=MAX_WIDTH), rng.range(4..=MAX_HEIGHT));
    let pop = if rng.range(0..2) == 0 {
        4
    } else {
        rng.range(2..=12)
    };
    let mut kinds = Puyo::ALL;
    rng.shuffle(&mut kinds);
    let kinds = &kinds[..rng.range(2..=6) as usize];
    let mut field = Field::new(width, height, &[""; 0]);
    for x in 0..width {
        for row in 0..rng.range(height / 2..=height + 1) {
            field.drop(
                Cell { x, row },
                kinds[rng.range(0..kinds.len() as i32) as usize],
            );
        }
    }
    let (before, pack) = (field.clone(), |field: &Field| {
        Lanes::of(field, Cell { x: 0, row: 0 }, width, height)
    });
    let (mut lanes, physics) = (
        pack(&field),
        Physics {
            visible: Mask::rows(height),
            pop,
        },
    );
    let mut wanted = Chain::default();
    while let Some(link) = field.mark_link(pop as usize) {
        wanted.links += 1;
        wanted.score += score::link(wanted.links, link.puyos, link.colors, link.group_bonus);
        field.clear_marked();
    }
    let cells = |lanes: &Lanes| Puyo::ALL.map(|puyo| lanes.cells_of(puyo).bits());
    assert_eq!(
        lanes.clone().count_links(lanes.popping(physics), physics),
        wanted.links,
        "pop {pop} on {:#?}",
        before.rows()
    );
    assert_eq!(
        (lanes.resolve(physics), cells(&lanes)),
        (wanted, cells(&pack(&field))),
        "pop {pop} on {:#?}",
        before.rows()
    );
    wanted.links
}
