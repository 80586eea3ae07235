//! Runs modules in wasmtime.

pub mod cache;
