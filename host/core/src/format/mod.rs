//! File formats, as codecs over bytes.

pub mod gif;
