//! The bodies of the module's exports.

use std::cell::RefCell;

use crate::abi::{self, event};
use crate::runner::{self, Runner};
use crate::{Actions, Game, Point, Settings, sys};

#[doc(hidden)]
#[macro_export]
macro_rules! export_functions {
    ($game:ty) => {
        const _: () = {
            use $crate::internal::Exports;
            ::std::thread_local! {
                static GAME: Exports<$game> = const { Exports::EMPTY };
            }
            $crate::export_functions! {
                ph_version() -> i32 = $crate::abi::VERSION;
                ph_declare() -> () = Exports::<$game>::declare();
                ph_check() -> () = Exports::<$game>::check();
                ph_start(seed: u64) -> () = GAME.with(|game| game.start(seed));
                ph_event(kind: i32, a: i32, b: i32) -> () = GAME.with(|game| game.event(kind, a, b));
                ph_update() -> i32 = GAME.with(Exports::update);
                ph_draw() -> () = GAME.with(Exports::draw);
                ph_report() -> () = GAME.with(Exports::report);
            }
        };
    };
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        // SAFETY: the ABI reserves names that begin with `ph_`, and a module has one game.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $type),*) -> $result {
            $body
        }
    )*};
}

pub struct Exports<G: Game>(RefCell<Option<Runner<G>>>);

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("no message");
        let text = match panic.location() {
            Some(place) => format!("{message}\n  --> {place}"),
            None => message.into(),
        };
        sys::say(abi::say::PANIC, &text);
    }));
}

impl<G: Game> Exports<G> {
    #[allow(clippy::declare_interior_mutable_const)] // It only ever starts a thread-local.
    pub const EMPTY: Self = Self(RefCell::new(None));

    fn with<T>(&self, call: impl FnOnce(&mut Runner<G>) -> T) -> T {
        call(
            self.0
                .borrow_mut()
                .as_mut()
                .expect("the host calls `ph_start` first"),
        )
    }

    pub fn declare() {
        sys::reply(&["{", G::Settings::JSON, ",", G::Action::JSON, "}"].concat());
    }

    pub fn check() {
        report_panics();
        for (index, reason) in runner::check::<G>(&G::Settings::decode(sys::setting)) {
            sys::refuse(index, &reason);
        }
    }

    pub fn start(&self, seed: u64) {
        report_panics();
        *self.0.borrow_mut() = Some(Runner::new(G::Settings::decode(sys::setting), seed));
    }

    pub fn event(&self, kind: i32, a: i32, b: i32) {
        self.with(|runner| match kind {
            event::PRESS => runner.world.players[b as usize].press(G::Action::ALL[a as usize]),
            event::RELEASE => runner.world.players[b as usize].release(G::Action::ALL[a as usize]),
            event::POINTER => runner.world.status.pointer = Point::new(a, b),
            event::SETTINGS => runner.change(G::Settings::decode(sys::setting)),
            _ => {}
        });
    }

    pub fn update(&self) -> i32 {
        self.with(|runner| {
            runner.update();
            if runner.world.status.over {
                abi::ROUND_OVER
            } else {
                0
            }
        })
    }

    pub fn draw(&self) {
        self.with(|runner| {
            let screen = runner.draw();
            sys::frame(screen.pixels(), screen.width(), screen.height());
        });
    }

    pub fn report(&self) {
        self.with(|runner| sys::reply(&runner.game.report(&runner.world.settings).json()));
    }
}
