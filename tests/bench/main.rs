//! Measures the host and prints a table. Both sides of each ratio are measured in turns, in one run.

mod headless;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod window;

use std::time::Instant;

fn row(measure: &str, target: &str, figure: String) {
    println!("| {measure} | {target} | {figure} |");
}

fn seconds(action: impl FnOnce()) -> f64 {
    let start = Instant::now();
    action();
    start.elapsed().as_secs_f64()
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median of each of two measurements, taken in turns.
fn side_by_side(
    turns: usize,
    mut first: impl FnMut() -> f64,
    mut second: impl FnMut() -> f64,
) -> (f64, f64) {
    let (firsts, seconds): (Vec<f64>, Vec<f64>) = (0..turns).map(|_| (first(), second())).unzip();
    (median(firsts), median(seconds))
}

fn main() {
    let parts: &[(&str, fn())] = &[
        ("sandbox", headless::sandbox),
        ("chains", headless::chains),
        ("computer", headless::computer),
        ("journal", headless::journal),
        ("growth", headless::growth),
        #[cfg(target_os = "linux")]
        ("window", window::window),
    ];
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    println!("| Measure | Target | Measured |\n|---|---|---|");
    parts
        .iter()
        .filter(|part| chosen.is_empty() || chosen.iter().any(|name| name == part.0))
        .for_each(|part| part.1());
}
