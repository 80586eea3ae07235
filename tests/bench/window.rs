//! The figures of the real window, under Xvfb.

use std::ffi::OsString;
use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::screen::{Killed, Screen};
use crate::support::{HOST, eventually};
use crate::{median, row, seconds, side_by_side};

/// Inside every window here, whether it opens in the middle of the screen or in its corner.
const PROBE: (usize, usize) = (400, 350);
const SNAKE: &str = "wrap = true start_length = 15 growth = 0";

/// A WASM-4 game with a moving bar. That runtime presents every frame, whatever its game does.
const CART: &str = r#"(module (import "env" "memory" (memory 1 1)) (import "env" "rect" (func $rect (param i32 i32 i32 i32)))
    (global $x (mut i32) (i32.const 0))
    (func (export "update") (global.set $x (i32.rem_u (i32.add (global.get $x) (i32.const 1)) (i32.const 160)))
        (call $rect (global.get $x) (i32.const 80) (i32.const 40) (i32.const 8))))"#;

impl Killed {
    /// Nanoseconds on a processor, over all threads.
    fn cpu_time(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id()))
            .unwrap()
            .flatten();
        threads
            .filter_map(|thread| {
                fs::read_to_string(thread.path().join("schedstat"))
                    .ok()?
                    .split(' ')
                    .next()?
                    .parse::<f64>()
                    .ok()
            })
            .sum()
    }

    fn cpu_percent(&self) -> f64 {
        let before = self.cpu_time();
        let time = seconds(|| sleep(Duration::from_secs(4)));
        (self.cpu_time() - before) / time / 1e7
    }

    fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            * 1024.0
            / 1e6
    }
}

/// Milliseconds from an action until a pixel changes.
fn until_change(screen: &Screen, (x, y): (usize, usize), action: impl FnOnce()) -> f64 {
    let before = screen.pixel(x, y);
    1e3 * seconds(|| {
        action();
        while screen.pixel(x, y) == before {
            sleep(Duration::from_micros(200));
        }
    })
}

fn launch(screen: &Screen, command: &mut Command) -> (Killed, f64) {
    eventually("the last window to go", || {
        (screen.pixel(PROBE.0, PROBE.1) == 0).then_some(())
    });
    let mut running = None;
    let time = until_change(screen, PROBE, || {
        running = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
            .map(Killed)
    });
    (running.unwrap(), time)
}

fn host(screen: &Screen, game: &str) -> Command {
    let mut command = screen.command(HOST);
    command.args([game, "--config", "game.lua"]);
    command
}

fn peer(screen: &Screen, runtime: &OsString) -> Command {
    let mut command = screen.command(runtime);
    command.arg("cart.wasm");
    command
}

/// CPU in percent and peak memory, in a window of 960x720.
fn load(screen: &Screen, command: &mut Command, keys: &str) -> (f64, f64) {
    let (running, _) = launch(screen, command);
    screen.xdotool(&format!("mousemove 400 350 search --onlyvisible --name Pixelhost|WASM-4 windowmove 0 0 windowsize 960 720 sleep 0.3 key {keys} sleep 1"));
    (running.cpu_percent(), running.peak_megabytes())
}

fn ratio(ours: f64, theirs: Option<f64>, unit: &str) -> String {
    theirs.map_or(
        format!("{ours:.1} {unit}; set WASM4 for the ratio"),
        |theirs| {
            format!(
                "{:.2} ({ours:.1} {unit} ÷ {theirs:.1} {unit})",
                ours / theirs
            )
        },
    )
}

fn latency(screen: &Screen) {
    screen.home.write("game.lua", "speed = 0");
    let (_running, _) = launch(screen, &mut host(screen, "puyo"));
    screen.xdotool("mousemove 400 350");
    // Pauses of uneven length, so that the presses fall all over a tick.
    let samples = |measure: &dyn Fn(u64) -> f64| {
        let samples: Vec<f64> = (0..40)
            .inspect(|turn| sleep(Duration::from_millis(60 + turn * 7 % 17)))
            .map(measure)
            .collect();
        format!(
            "{:.0} ms; {:.0} ms",
            median(samples.iter().copied()),
            samples.iter().copied().fold(0.0, f64::max)
        )
    };
    let press = |turn| {
        let mut xdotool = None;
        let key = ["Left", "Right"][turn as usize % 2];
        let time = until_change(screen, (70 + 3 * 152, 40 + 3 * 34), || {
            xdotool = screen.command("xdotool").args(["key", key]).spawn().ok()
        });
        xdotool.unwrap().wait().unwrap();
        time
    };
    row(
        "key press to changed frame: median; worst of 40",
        "≤ 33 ms",
        samples(&press),
    );
    let save = |turn| {
        until_change(screen, (70 + 3 * 152, 40 + 3 * 34), || {
            _ = screen.home.write(
                "game.lua",
                format!(
                    "speed = 0 for i = 1, 4 do palette[i] = '#{}00000' end",
                    1 + turn % 9
                ),
            )
        })
    };
    row(
        "config save to changed frame: median; worst of 40",
        "≤ 100 ms",
        samples(&save),
    );
}

pub fn window() {
    let (screen, runtime) = (&Screen::new(), std::env::var_os("WASM4"));
    screen
        .home
        .write("game.lua", "")
        .write("cart.wasm", wat::parse_str(CART).unwrap());
    for game in ["snake", "puyo"] {
        let theirs = || {
            runtime
                .as_ref()
                .map_or(0.0, |runtime| launch(screen, &mut peer(screen, runtime)).1)
        };
        let (ours, theirs) = side_by_side(21, || launch(screen, &mut host(screen, game)).1, theirs);
        row(
            &format!("launch to first frame, cached, ÷ WASM-4's: {game}"),
            "≤ 1.0",
            ratio(ours, runtime.as_ref().and(Some(theirs)), "ms"),
        );
        let cold = median((0..7).map(|turn| {
            launch(
                screen,
                host(screen, game)
                    .env("XDG_CACHE_HOME", screen.home.path(&format!("{game}{turn}"))),
            )
            .1
        }));
        row(
            &format!("launch to first frame, uncached: {game}"),
            "< 300 ms",
            format!("{cold:.0} ms"),
        );
    }
    screen.home.write("game.lua", SNAKE);
    let theirs = runtime
        .as_ref()
        .map(|runtime| load(screen, &mut peer(screen, runtime), "Right"));
    let (cpu, memory) = load(screen, &mut host(screen, "snake"), "Right sleep 5");
    row(
        "CPU while playing Snake ÷ WASM-4's, at 960x720",
        "≤ 0.5",
        ratio(cpu, theirs.map(|theirs| theirs.0), "%"),
    );
    row(
        "CPU while paused",
        "< 1%",
        format!("{:.2}%", load(screen, &mut host(screen, "snake"), "p").0),
    );
    screen.home.write("game.lua", "mode = 'demo'");
    let thinking = load(screen, &mut host(screen, "puyo"), "Right sleep 20").1;
    let theirs = theirs.map_or(String::new(), |theirs| {
        format!(" (WASM-4: {:.1} MB)", theirs.1)
    });
    row(
        "peak resident memory: Snake; Puyo's computer",
        "≤ 30 MB",
        format!("{memory:.1} MB; {thinking:.1} MB{theirs}"),
    );
    latency(screen);
}
