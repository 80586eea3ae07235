//! The harness in the place of a config's functions.

use std::collections::BTreeMap;

use super::Harness;
use crate::declare::{Signature, index_of};
use crate::value::{Value, encode_all};
use crate::{Game, sys};

impl<G: Game> Harness<G> {
    /// Answers a rule of numbers from now on, as a Lua function would. A `bool` is 0 or 1.
    ///
    /// # Panics
    /// If no rule has this name, or if it has other types and so needs [`Harness::answer`].
    #[track_caller]
    pub fn rule(&mut self, name: &str, answer: impl Fn(&[f64]) -> f64 + 'static) -> &mut Self {
        assert!(
            self.signature(name).is_numeric,
            "`{name}` takes or yields more than numbers: stand in for it with `answer`"
        );
        let stand_in = move |mut bytes: &[u8], _own: &[u8]| {
            let mut arguments = Vec::new();
            while !bytes.is_empty() {
                arguments.push(<f64 as Value>::decode(&mut bytes));
            }
            encode_all(&[&answer(&arguments)])
        };
        self.stand_in(name, Box::new(stand_in))
    }

    /// Answers any rule from now on, as a Lua function would.
    ///
    /// The closure gets the rule's arguments, as a tuple unless there is just one, and owned where
    /// the rule borrows them. It also gets the game's own answer, which is `default()` in Lua. As
    /// in the host, it is asked each question only once, unless the rule is `#[fresh]`.
    ///
    /// ```
    /// # use sdk::{Harness, prelude::*};
    /// sdk::settings! {
    ///     struct Settings {
    ///         step: rule(from: Point, tick: u32) -> Point = Point::new(1, 0), -9..=9;
    ///     }
    /// }
    /// # sdk::actions! { enum Action {} }
    /// # struct Dot(Point);
    /// # impl Game for Dot {
    /// #     type Settings = Settings;
    /// #     type Action = Action;
    /// #     fn new(_: &mut Context<Self>) -> Self { Dot(Point::new(0, 0)) }
    /// #     fn update(&mut self, cx: &mut Context<Self>) {
    /// #         self.0 = self.0 + cx.rules.step(self.0, cx.tick());
    /// #     }
    /// #     fn draw(&self, _: &Settings, _: &mut Screen) {}
    /// # }
    /// let mut dot = Harness::<Dot>::new();
    /// dot.answer("step", |(_from, _tick): (Point, u32), own: Point| own + own);
    /// assert_eq!(dot.run(3).game().0, Point::new(6, 0));
    /// ```
    ///
    /// # Panics
    /// If no rule has this name, or if its types are not the closure's.
    #[track_caller]
    pub fn answer<A: Arguments, T: Value>(
        &mut self,
        name: &str,
        mut answer: impl FnMut(A, T) -> T + 'static,
    ) -> &mut Self {
        let Signature {
            types, is_fresh, ..
        } = self.signature(name);
        let given = Signature::types_of::<A, T>();
        assert!(
            types == given,
            "`{name}` needs a closure like `{types}`, but this one is like `{given}`"
        );
        let mut known = BTreeMap::new();
        let stand_in = move |arguments: &[u8], mut own: &[u8]| {
            let mut ask = || {
                let value = answer(A::decode_all(&mut &*arguments), T::decode(&mut own));
                encode_all(&[&value])
            };
            if is_fresh {
                return ask();
            }
            known.entry(arguments.to_vec()).or_insert_with(ask).clone()
        };
        self.stand_in(name, Box::new(stand_in))
    }

    #[track_caller]
    fn signature(&self, name: &str) -> Signature {
        let index = index_of::<G::Settings>(name);
        let Some(signature) = self.host.settings[index].signature else {
            panic!("`{name}` is no rule: change it with `set`");
        };
        signature
    }

    fn stand_in(&mut self, name: &str, rule: sys::Rule) -> &mut Self {
        let index = index_of::<G::Settings>(name);
        self.host.rules.insert(index, rule);
        *self.host.rule_changes.entry(index).or_default() += 1;
        self.set(|_| {})
    }
}

/// The arguments of a rule: one value, or a tuple of any other number of them.
pub trait Arguments {
    fn decode_all(bytes: &mut &[u8]) -> Self;
}

impl<T: Value> Arguments for T {
    fn decode_all(bytes: &mut &[u8]) -> Self {
        T::decode(bytes)
    }
}

impl Arguments for () {
    fn decode_all(_: &mut &[u8]) -> Self {}
}

macro_rules! tuples {
    ($(($($item:ident)*))*) => {$(
        impl<$($item: Value),*> Arguments for ($($item),*) {
            fn decode_all(bytes: &mut &[u8]) -> Self {
                ($($item::decode(bytes)),*)
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));
