//! The compile errors of the SDK's macros, and the mistakes that are left to `host build`.

use crate::support::Home;
use crate::{cargo, edit, scaffold};

struct Mistake {
    /// The mistake starts right after the `@`.
    code: &'static str,
    message: &'static str,
}

/// The macros find these by themselves.
const MISTAKES: &[Mistake] = &[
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
        code: r#"actions! { enum A { Go = ["PadR1"] | ["PadR1"], Stop = [] | [@"PadR1"] } }"#,
        message: "`PadR1` is bound twice",
    },
    Mistake {
        code: "actions! { enum A { Go = [\"A\"], Stop = [@\"\\x40A\"] } }",
        message: "`@A` is bound twice",
    },
    Mistake {
        code: "actions! { enum A { @Go } }",
        message: "needs its keys",
    },
    Mistake {
        code: "types! { struct R { a: u8 = 1@, b: u8 } }",
        message: "a field ends with `;`",
    },
    Mistake {
        code: "types! { struct R { @end: bool; } }",
        message: "keyword in Lua",
    },
    Mistake {
        code: "types! { struct R { a: Option<u8> = @1; } }",
        message: "an `Option` has no default",
    },
    Mistake {
        code: "types! { struct R { a: Vec<@Option<u8>>; } }",
        message: "not inside a list",
    },
    Mistake {
        code: "types! { struct R { a: Vec<@R>; } }",
        message: "cannot hold itself",
    },
    Mistake {
        code: "types! { struct @R {} }",
        message: "needs a field",
    },
    Mistake {
        code: "types! { struct R { a: String, @0..=9; } }",
        message: "only numbers have bounds",
    },
    Mistake {
        code: "settings! { struct S {} @struct R {} }",
        message: "Records go into `sdk::types!`",
    },
    Mistake {
        code: "settings! { struct S { a: sdk::Point = @[1, 2]; } }",
        message: "as Rust writes one",
    },
    Mistake {
        code: "settings! { struct S { @#[fresh] a: bool = true; } }",
        message: "a setting takes",
    },
    Mistake {
        code: "settings! { struct S { #[label = @3] a: bool = true; } }",
        message: "text in quotes",
    },
    Mistake {
        code: "settings! { struct S { #[when(@b = true)] a: bool = true; } }",
        message: "no setting `b`",
    },
    Mistake {
        code: "settings! { struct S { #[when(@a = true)] a: bool = true; } }",
        message: "depend on itself",
    },
    Mistake {
        code: "settings! { struct S { #[when(@b = 1)] a: bool = true; b: u8 = 1, 0..=9; } }",
        message: "a `bool` or a choice",
    },
    Mistake {
        code: "settings! { enum E { X } struct S { #[when(b = X | @Y)] a: bool = true; b: E = X; } }",
        message: "a variant of `E`",
    },
    Mistake {
        code: "events! { enum E { @Tick } }",
        message: "the host raises an event of that name",
    },
    Mistake {
        code: "events! { enum E { Hit@(u8) } }",
        message: "a name for each field",
    },
    Mistake {
        code: "events! { enum E { Hit { by: u8 = @1; } } }",
        message: "has no default",
    },
    Mistake {
        code: "commands! { enum C { Add { by: u8 = @0, 1..=9; } } }",
        message: "0 lies outside 1..=9",
    },
    Mistake {
        code: "commands! { enum C { Add, @Add } }",
        message: "declared twice",
    },
];

/// What the code of [`MISTAKES_WITH_NAMES`] refers to.
const NAMES: &str = "
    const MAX: u32 = 300;
    const HALF: f32 = 0.5;
    const AT: sdk::Point = sdk::Point::new(0, 0);
    #[derive(Clone, Debug, PartialEq)]
    struct Foreign;
    sdk::types! { struct Deep { a: B; } struct B { a: C; } struct C { a: sdk::Point; } }";

/// These need the compiler, which knows what a name stands for.
const MISTAKES_WITH_NAMES: &[Mistake] = &[
    Mistake {
        code: "settings! { struct S { a: u32 = @MAX + 1, 0..=MAX; } }",
        message: "MAX + 1 lies outside 0..=MAX",
    },
    Mistake {
        code: "settings! { struct S { a: u32 = @301, 0..=MAX; } }",
        message: "301 lies outside 0..=MAX",
    },
    Mistake {
        code: "settings! { struct S { a: u8 = 1, 0..=@MAX; } }",
        message: "MAX lies outside 0..=255",
    },
    Mistake {
        code: "settings! { struct S { a: u32 = 5, MAX..=@9; } }",
        message: "9 lies outside MAX..=4294967295",
    },
    Mistake {
        code: "settings! { struct S { a: u32 = @HALF, 0..=9; } }",
        message: "expected a whole number",
    },
    Mistake {
        code: "settings! { struct S { a: String = @MAX; } }",
        message: "cannot be made from `u32`",
    },
    Mistake {
        code: "settings! { struct S { a: Vec<@Foreign> = []; } }",
        message: "`Foreign` cannot be the type",
    },
    Mistake {
        code: "types! { struct R { a: Deep, @0..=9; } }",
        message: "only numbers have bounds",
    },
    Mistake {
        code: "settings! { struct S { #[when(@b = AT)] a: bool = true; b: sdk::Point = AT; } }",
        message: "a `bool` or a choice",
    },
    Mistake {
        code: "commands! { enum C { Add { a: @Deep; } } }",
        message: "records nest at most 4 deep",
    },
];

#[track_caller]
fn assert_errors_point_at(mistakes: &[Mistake], home: &Home, project: &str) {
    scaffold(home, project);
    let mut lines = Vec::new();
    for (index, Mistake { code, .. }) in mistakes.iter().enumerate() {
        lines.push(format!("mod m{index} {{ use crate::*; sdk::{code} }}"));
    }
    let source = lines.join("\n").replace('@', "") + NAMES;
    home.write(&format!("{project}/src/lib.rs"), source);

    let errors = cargo(home, project, &["check", "--message-format=short"]).stderr;
    for (index, Mistake { message, .. }) in mistakes.iter().enumerate() {
        let line = index + 1;
        let column = lines[index].find('@').unwrap() + 1;
        let place = format!("lib.rs:{line}:{column}:");
        let is_this_error = |error: &str| error.contains(&place) && error.contains(message);
        assert!(
            errors.lines().any(is_this_error),
            "no `{message}` at {place} in\n{errors}"
        );
    }
}

#[test]
fn a_mistake_in_a_declaration_is_a_compile_error_that_points_at_it() {
    let home = Home::new();
    assert_errors_point_at(MISTAKES, &home, "mistaken");
    home.host(&["build", "mistaken"])
        .expect(1, &["lies outside"]);
}

#[test]
fn so_is_a_mistake_with_a_constant_or_another_blocks_type() {
    assert_errors_point_at(MISTAKES_WITH_NAMES, &Home::new(), "misnamed");
}

#[test]
fn a_wrong_default_that_only_running_code_reveals_fails_the_build() {
    let home = Home::new();
    scaffold(&home, "computed");
    let replace = |from: &str, to: &str| edit(&home, "computed/src/lib.rs", from, to);
    let point = "start: Point = Point::new(1, 10), 0..=9;";
    replace("paddle: i32 = 48", &format!("{point} paddle: i32 = 48"));
    home.host(&["build", "computed"])
        .expect(2, &["setting `start`", "from 0 to 9"]);

    replace(point, r#"sky: Color = concat!("blue", "ish");"#);
    home.host(&["build", "computed"])
        .expect(1, &[r#""blueish" is no colour"#, "lib.rs:"]);
    assert!(!home.path("computed/computed.wasm").exists());
}

#[test]
fn each_new_game_has_an_id_of_its_own_and_a_wrong_one_does_not_compile() {
    let home = Home::new();
    let name = format!("my_@ID@ {}", "long".repeat(20));
    let mut ids = Vec::new();
    for folder in [format!("a/{name}"), format!("b/{name}")] {
        scaffold(&home, &folder);
        let source = home.text(&format!("{folder}/src/lib.rs"));
        assert!(source.contains(r#"title = "My @ID@ long"#), "{source}");
        let (_, rest) = source.split_once("id = \"").unwrap();
        let (id, _) = rest.split_once('"').unwrap();
        assert_eq!(sdk::abi::id::objection(id), None, "{id}");
        ids.push(id.to_string());
    }
    assert_ne!(ids[0], ids[1]);

    scaffold(&home, "named");
    edit(&home, "named/src/lib.rs", "id = \"", "id = \"../");
    home.host(&["build", "named"])
        .expect(1, &["an id is made of", "lib.rs:"]);
}
