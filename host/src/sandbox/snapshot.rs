//! All of an instance's state between two calls.

use std::rc::Rc;

use wasmtime::Val;

use super::Settings;
use sdk::abi::save::Save;

const PAGE: usize = 4096;

pub struct Snapshot {
    /// `None` is all zeros.
    pages: Vec<Option<Rc<[u8]>>>,
    pub(super) globals: Vec<Val>,
    pub(super) settings: Rc<Settings>,
    pub(super) save: Rc<Save>,
}

impl Snapshot {
    pub(super) fn new(
        memory: &[u8],
        like: Option<&Self>,
        globals: Vec<Val>,
        settings: Rc<Settings>,
        save: Rc<Save>,
    ) -> Self {
        let page = |(index, bytes): (usize, &[u8])| {
            let same = like
                .and_then(|like| like.pages.get(index)?.as_ref())
                .filter(|page| ***page == *bytes);
            same.cloned()
                .or_else(|| (bytes != [0; PAGE]).then(|| bytes.into()))
        };
        Self {
            pages: memory.chunks(PAGE).enumerate().map(page).collect(),
            globals,
            settings,
            save,
        }
    }

    pub(super) fn write(&self, memory: &mut [u8]) {
        for (bytes, page) in memory.chunks_mut(PAGE).zip(&self.pages) {
            let page = page.as_deref().unwrap_or(&[0; PAGE]);
            // Writing zeros over an untouched page would make it resident.
            if bytes != page {
                bytes.copy_from_slice(page);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.pages.len() * PAGE
    }

    /// What dropping this snapshot would free.
    pub fn own_bytes(&self) -> usize {
        self.pages
            .iter()
            .flatten()
            .filter(|page| Rc::strong_count(page) == 1)
            .count()
            * PAGE
            + size_of_val(&*self.pages)
    }
}
