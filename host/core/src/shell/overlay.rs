//! All that the host shows besides a game's frame and a mod's lines. It is plain data, so that what
//! has not changed is not drawn again.

use super::page::Page;
use super::{Bar, Cover};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub bar: Bar,
    pub cover: Cover,
    /// It takes the whole window.
    pub menu: Option<Page>,
}
