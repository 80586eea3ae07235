//! What Left and Right make of a setting in the menu.

use crate::declaration::{Kind, Setting, Value};
use crate::shell::page::Direction;

/// From this size on, a number's steps grow with it.
const LARGE_NUMBER: f64 = 200.0;
/// A large number takes at least this many steps to double.
const STEPS_TO_DOUBLE: f64 = 20.0;
/// A narrow range takes at least this many steps to cross.
const FEWEST_STEPS: f64 = 8.0;
/// A number that is so close to a whole count of steps is taken for that.
const ROUNDING_ERROR: f64 = 1e-6;
const FINEST_POWER: f64 = -9.0;

pub fn can_step(setting: &Setting) -> bool {
    // Such a rule picks some cases out, such as the cells that are walls. All is no useful answer.
    let is_filter = setting.kind == Kind::Boolean && !setting.arguments().is_empty();
    !is_filter && !setting.is_table() && !matches!(setting.kind, Kind::Text | Kind::Color)
}

/// A function, or no value, counts as the default.
pub fn starting_point<'a>(setting: &'a Setting, value: Option<&'a Value>) -> Option<&'a Value> {
    let plain = value.filter(|value| !value.is_function());
    plain.or(setting.default.as_ref())
}

/// The value after one press.
pub fn step(setting: &Setting, value: Option<&Value>, direction: Direction) -> Value {
    let value = starting_point(setting, value);
    let number = value.and_then(Value::number).unwrap_or(0.0);
    match (setting.kind, value) {
        (Kind::Boolean, _) => Value::Boolean(number == 0.0),
        (Kind::Choice, Some(Value::Text(choice))) => {
            next_choice(&setting.choices, choice, direction)
        }
        (Kind::Choice, _) => Value::Text(setting.choices[0].clone()),
        _ => Value::Number(next_number(setting, number, direction)),
    }
}

fn next_choice(choices: &[String], choice: &str, direction: Direction) -> Value {
    let index = choices
        .iter()
        .position(|other| other == choice)
        .unwrap_or(0);
    let next = (index as i32 + direction as i32).rem_euclid(choices.len() as i32);
    Value::Text(choices[next as usize].clone())
}

/// Steps are powers of ten: about a tenth of a narrow range, and larger for a large number.
fn power_of_step(setting: &Setting, size: f64) -> i32 {
    let (min, max) = setting.bounds();
    let power = if size >= LARGE_NUMBER {
        (size / STEPS_TO_DOUBLE).log10().floor()
    } else if setting.kind == Kind::Integer {
        0.0
    } else {
        let longest_step = (max - min) / FEWEST_STEPS;
        longest_step.log10().floor().clamp(FINEST_POWER, 0.0)
    };
    power as i32
}

fn next_number(setting: &Setting, number: f64, direction: Direction) -> f64 {
    let sign = f64::from(direction as i32);
    // Judged from a little way along, a step back is as long as the step there.
    let power = power_of_step(setting, (number + sign / 2.0).abs());
    let in_steps = number / 10f64.powi(power);
    // From between two steps, it goes to the nearest one on that side.
    let steps = (in_steps + sign * (0.5 + ROUNDING_ERROR)).round();
    // Going through text gives 0.3, where multiplying gives 0.30000000000000004.
    let next = format!("{steps}e{power}").parse().unwrap_or(number);
    // Adding zero turns -0 into 0.
    setting.clamp(next) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stepped(kind: Kind, max: f64, from: f64, direction: Direction) -> Value {
        let setting = Setting {
            kind,
            min: Some(0.0),
            max: Some(max),
            ..Setting::default()
        };
        step(&setting, Some(&Value::Number(from)), direction)
    }

    #[test]
    fn a_step_suits_the_range_and_the_size_of_the_number() {
        for (kind, max, lower, higher) in [
            (Kind::Integer, 9.0, 3.0, 4.0),
            (Kind::Number, 1.0, 0.2, 0.3),
            (Kind::Number, 60.0, 5.0, 6.0),
            (Kind::Integer, 1e6, 199.0, 200.0),
            (Kind::Integer, 1e6, 200.0, 210.0),
            (Kind::Integer, 1e6, 5000.0, 5100.0),
        ] {
            assert_eq!(
                stepped(kind, max, lower, Direction::Forward),
                Value::Number(higher)
            );
            assert_eq!(
                stepped(kind, max, higher, Direction::Back),
                Value::Number(lower)
            );
        }
    }

    #[test]
    fn a_number_between_two_steps_goes_to_one_of_them() {
        for from in [204.0, 206.0] {
            let ends = [Direction::Back, Direction::Forward]
                .map(|way| stepped(Kind::Integer, 1e6, from, way));
            assert_eq!(ends, [Value::Number(200.0), Value::Number(210.0)]);
        }
    }

    #[test]
    fn a_number_stops_at_its_bounds() {
        assert_eq!(
            stepped(Kind::Integer, 9.0, 9.0, Direction::Forward),
            Value::Number(9.0)
        );
        assert_eq!(
            stepped(Kind::Number, 1.0, 0.0, Direction::Back),
            Value::Number(0.0)
        );
    }
}
