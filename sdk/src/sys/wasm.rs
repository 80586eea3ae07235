//! Safe wrappers of the imports. All of the SDK's `unsafe` is here.

use crate::abi::Tone;

mod raw {
    // SAFETY: the signatures are those of ABI version 1, and the host refuses a module whose
    // imports differ. Functions that only read the game's memory are safe: the host checks every
    // pointer and length against it.
    #[link(wasm_import_module = "pixelhost")]
    unsafe extern "C" {
        pub safe fn reply(text: *const u8, len: usize);
        pub safe fn frame(pixels: *const u32, width: i32, height: i32);
        pub safe fn say(kind: i32, text: *const u8, len: usize);
        pub safe fn refuse(setting: usize, text: *const u8, len: usize);
        pub safe fn rule(setting: usize, arguments: *const f64) -> f64;
        pub safe fn fingerprint() -> u64;
        pub safe fn tone(tone: *const super::Tone, len: usize);
        pub safe fn save_set(key: *const u8, key_len: usize, data: *const u8, len: usize) -> i32;
        pub safe fn save_max(key: *const u8, key_len: usize, value: i64) -> i64;
        pub fn save_get(key: *const u8, key_len: usize, out: *mut u8, room: usize) -> i32;
        pub fn setting(setting: usize, out: *mut u8, room: usize) -> i32;
    }
}

/// Calls an import that fills a buffer and returns the size it needs, or -1 for "no such thing".
fn fetch(import: impl Fn(&mut [u8]) -> i32) -> Option<Vec<u8>> {
    let needed = import(&mut []);
    let length = usize::try_from(needed).ok()?;
    let mut bytes = vec![0; length];
    import(&mut bytes);
    Some(bytes)
}

pub fn setting(index: usize) -> Vec<u8> {
    // SAFETY: the host writes at most `out.len()` bytes, and `out` is ours alone.
    fetch(|out| unsafe { raw::setting(index, out.as_mut_ptr(), out.len()) }).unwrap_or_default()
}

pub fn save_get(key: &str) -> Option<Vec<u8>> {
    // SAFETY: the host writes at most `out.len()` bytes, and `out` is ours alone.
    fetch(|out| unsafe { raw::save_get(key.as_ptr(), key.len(), out.as_mut_ptr(), out.len()) })
}

pub fn save_set(key: &str, data: &[u8]) -> bool {
    raw::save_set(key.as_ptr(), key.len(), data.as_ptr(), data.len()) != 0
}

pub fn save_max(key: &str, value: i64) -> i64 {
    raw::save_max(key.as_ptr(), key.len(), value)
}

pub fn reply(text: &str) {
    raw::reply(text.as_ptr(), text.len());
}

pub fn frame(pixels: &[u32], width: i32, height: i32) {
    raw::frame(pixels.as_ptr(), width, height);
}

pub fn say(kind: i32, text: &str) {
    raw::say(kind, text.as_ptr(), text.len());
}

pub fn refuse(setting: usize, reason: &str) {
    raw::refuse(setting, reason.as_ptr(), reason.len());
}

pub fn rule(setting: usize, arguments: &[f64]) -> Option<f64> {
    let answer = raw::rule(setting, arguments.as_ptr());
    if answer.is_nan() { None } else { Some(answer) }
}

pub fn fingerprint() -> u64 {
    raw::fingerprint()
}

pub fn tone(tone: &Tone) {
    raw::tone(tone, size_of::<Tone>());
}
