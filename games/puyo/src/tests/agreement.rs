//! Holds the search's fast resolver equal to the rules' own. The host's tests also run this inside
//! the sandbox, where the fast one is vector code.

use crate::cpu::bitboard::{Bitboard, Chain, ChainRules};
use crate::field::{Cell, Field, Puyo};

/// A whole field, which must be small enough.
pub fn to_bitboard(field: &Field) -> Bitboard {
    Bitboard::of_part(field, Cell::new(0, 0), field.width(), field.height())
}

/// Returns the chain's links, so that a caller can tell that there were some.
pub fn assert_resolvers_agree(field: &Field, pop_size: i32) -> i32 {
    let mut settled = field.clone();
    let mut wanted = Chain::default();
    while let Some(link) = settled.mark_link(pop_size as usize) {
        wanted.add(link);
        settled.clear_marked();
    }

    let case = || format!("pop {pop_size} on {:#?}", field.rows());
    let rules = ChainRules::new(field.height(), pop_size);

    let mut counted = to_bitboard(field);
    let first_link = counted.popping(rules);
    assert_eq!(
        counted.count_links(first_link, rules),
        wanted.links,
        "{}",
        case()
    );

    let mut resolved = to_bitboard(field);
    assert_eq!(resolved.resolve(rules), wanted, "{}", case());
    let wanted_board = to_bitboard(&settled);
    for puyo in Puyo::ALL {
        let found_cells = resolved.cells_of(puyo).bits();
        let wanted_cells = wanted_board.cells_of(puyo).bits();
        assert_eq!(found_cells, wanted_cells, "{puyo:?}, {}", case());
    }
    wanted.links
}
