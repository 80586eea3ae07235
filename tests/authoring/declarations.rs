//! The compile errors of `settings!` and `actions!`.

use crate::support::Home;
use crate::{cargo, scaffold};

struct Mistake {
    /// The mistake starts right after the `@`.
    code: &'static str,
    message: &'static str,
}

const MISTAKES: [Mistake; 16] = [
    Mistake {
        code: "settings! { struct S { a: u32 = @99, 0..=9; } }",
        message: "lies outside 0..=9",
    },
    Mistake {
        code: "settings! { struct S { a: u8 = 1, 0..=@300; } }",
        message: "lies outside",
    },
    Mistake {
        code: "settings! { struct S { a: @u32 = 1; } }",
        message: "needs bounds",
    },
    Mistake {
        code: "settings! { struct S { a: u32 = @1.5, 0..=9; } }",
        message: "whole number",
    },
    Mistake {
        code: "settings! { struct S { @pairs: bool = true; } }",
        message: "already use that name",
    },
    Mistake {
        code: "settings! { struct S { a: bool = true; @a: bool = true; } }",
        message: "declared twice",
    },
    Mistake {
        code: "settings! { struct S { a: @char = 'x'; } }",
        message: "type is bool",
    },
    Mistake {
        code: "settings! { struct S { a: Color = @\"reddish\"; } }",
        message: "a colour such as",
    },
    Mistake {
        code: "settings! { struct S { a: bool = true@, b: bool = true } }",
        message: "ends with `;`",
    },
    Mistake {
        code: "settings! { struct S { a: u8 = 1, 0..=9@, b: bool = true } }",
        message: "expected `;`",
    },
    Mistake {
        code: "settings! { enum E { X } struct S { a: E = @Y; } }",
        message: "a variant of `E`",
    },
    Mistake {
        code: "settings! { struct S { a: rule(n) -> @Option<bool> = None; } }",
        message: "can be an `Option`",
    },
    Mistake {
        code: "settings! { struct S { a: rule(n) -> u8 = 2 * @m, 0..=9; } }",
        message: "cannot find value `m`",
    },
    Mistake {
        code: "actions! { enum A { Go = [@\"Lefft\"] } }",
        message: "no key `Lefft`",
    },
    Mistake {
        code: "actions! { enum A { Go = [\"A\"], Stop = [@\"A\"] } }",
        message: "bound twice",
    },
    Mistake {
        code: "actions! { enum A { @Go } }",
        message: "needs its keys",
    },
];

#[test]
fn a_mistake_in_a_declaration_is_a_compile_error_that_points_at_it() {
    let home = Home::new();
    scaffold(&home, "mistaken");
    let mut lines = Vec::new();
    for (index, mistake) in MISTAKES.iter().enumerate() {
        lines.push(format!("mod m{index} {{ sdk::{} }}", mistake.code));
    }
    home.write("mistaken/src/lib.rs", lines.join("\n").replace('@', ""));

    let errors = cargo(&home, "mistaken", &["check", "--message-format=short"]).stderr;
    for (index, Mistake { message, .. }) in MISTAKES.iter().enumerate() {
        let line = index + 1;
        let column = lines[index].find('@').unwrap() + 1;
        let place = format!("lib.rs:{line}:{column}:");
        let is_this_error = |error: &str| error.contains(&place) && error.contains(message);
        assert!(
            errors.lines().any(is_this_error),
            "no `{message}` at {place} in\n{errors}"
        );
    }
    home.host(&["build", "mistaken"])
        .expect(1, &["lies outside"]);
}
