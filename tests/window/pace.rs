//! How fast the window plays, and what it costs while it does not.
//!
//! Load can spoil any one measurement, so these tests measure until one comes out right.

use std::time::{Duration, Instant};

use crate::games::{STEPPER, open, open_counter, shows_tick};
use crate::support::screen::Screen;
use crate::support::wait_until;

#[test]
fn it_runs_sixty_ticks_a_second_and_never_more() {
    const TICKS_PER_MEASUREMENT: u32 = 120;
    let screen = Screen::new();
    let launch = Instant::now();
    let window = open_counter(&screen);
    wait_until("two seconds at the full rate", || {
        // Both ends of a measurement lie where a tick has only just appeared.
        let before = shows_tick(&window, |_| true);
        let first = shows_tick(&window, |tick| tick > before);
        let start = Instant::now();
        let last = shows_tick(&window, |tick| tick >= first + TICKS_PER_MEASUREMENT);
        let rate = f64::from(last - first) / start.elapsed().as_secs_f64();

        let most = launch.elapsed().as_secs_f64() * 60.0;
        assert!(f64::from(last) <= most, "tick {last} came before its time");
        (59.5..=60.5).contains(&rate)
    });
}

#[test]
fn a_paused_game_and_its_watcher_cost_almost_nothing() {
    const MEASURING_TIME: Duration = Duration::from_secs(3);
    const MOST_PROCESSOR_TIME: Duration = Duration::from_millis(90);
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    window.keys("p");
    wait_until("three cheap seconds", || {
        let before = window.process.processor_time();
        std::thread::sleep(MEASURING_TIME);
        window.process.processor_time() - before <= MOST_PROCESSOR_TIME
    });
}
