//! Settings that are records, or lists of them.

use super::*;

/// What a config gives, if it loads without a word.
#[track_caller]
fn given(text: &str, flags: &[&str]) -> String {
    let stack = shooter_stack(text, flags);
    assert_eq!(shown(&stack), "", "{text}");
    values(&stack)
}

#[test]
fn a_record_is_written_by_name_by_position_or_field_by_field() {
    for text in [
        "spawn = { x = 1, y = 6 }",
        "spawn = { 1, 6 }",
        "spawn = { 1, y = '6.0' }",
        "spawn.x = 1",
        "spawn = { 9, 6 } spawn.x = 1",
        "spawn = setmetatable({ x = 1 }, { __index = { y = 6, method = print } })",
        "return { spawn = { 1, 6 } }",
    ] {
        assert_eq!(given(text, &[]), "spawn={ x = 1, y = 6 }", "{text}");
    }
}

#[test]
fn absent_fields_get_their_defaults_or_stay_absent() {
    assert_eq!(
        given(
            "foes = { { { 1, 2 } }, { at = { 3, 4 }, tint = 'Gold' } }",
            &[]
        ),
        "foes={ { at = { x = 1, y = 2 }, drops = {}, speed = 1 }, \
         { at = { x = 3, y = 4 }, drops = {}, speed = 1, tint = \"#FFD700\" } }"
    );
}

#[test]
fn fields_are_read_back_by_name_however_they_were_written() {
    for text in [
        "width = spawn.x + 4",
        "spawn = { 9, 0 } width = spawn.x",
        "foes = { { { 3, 8 } } } width = foes[1].at.y + foes[1].speed",
        "foes = { { { 3, 8 } } } width = foes[1].tint or foes[1].other or 9",
        "local p = { 9, 0 } spawn = p width = p[1] + #p - 2",
    ] {
        assert!(given(text, &[]).ends_with("width=9"), "{text}");
    }
}

#[test]
fn a_file_can_go_on_filling_what_it_has_assigned() {
    let text = "local list = { { { 1, 1 } } } foes = list
                table.insert(list, { { 2, 2 } })
                table.insert(foes[1].drops, 'bomb')";
    assert_eq!(
        given(text, &[]),
        "foes={ { at = { x = 1, y = 1 }, drops = { \"bomb\" }, speed = 1 }, \
         { at = { x = 2, y = 2 }, drops = {}, speed = 1 } }"
    );
}

#[test]
fn an_error_names_the_item_the_field_and_the_nearest_name() {
    for (text, message, help) in [
        (
            "foes = { { { 1, 2 } }, { { 1, 2 }, sped = 3 } }",
            "`foes[2]` has no field `sped`",
            "did you mean `speed`?",
        ),
        (
            "foes = { { at = { 1, 100 } } }",
            "`foes[1].at.y` must be a whole number from 0 to 99, not 100",
            "",
        ),
        (
            "foes = { { speed = 2 } }",
            "`foes[1]` needs the field `at`",
            "`at` is a table of x, y",
        ),
        (
            "foes = { at = { 1, 2 } }",
            "`foes` must be a list",
            "each item has its own braces",
        ),
        (
            "boss.drops = { 'bom' }",
            "`boss.drops[1]` must be one of",
            "did you mean \"bomb\"?",
        ),
        (
            "boss.tint = 'ornage'",
            "`boss.tint` must be a colour",
            "did you mean \"orange\"?",
        ),
        (
            "boss.tint = red",
            "`red` is not defined",
            "quotes, as in \"red\"",
        ),
        (
            "foes = { { { 1, 2 }, drops = { bomb } } }",
            "`bomb` is not defined",
            "quotes, as in \"bomb\"",
        ),
        (
            "spawn = 3",
            "`spawn` must be a table of x, y, not 3",
            "write { x = ..., y = ... }",
        ),
        (
            "spawn = { 1, 2, 3 }",
            "`spawn` has more values than fields",
            "",
        ),
        (
            "spawn = { 1, 2, [true] = 3 }",
            "`spawn` has true as a key",
            "",
        ),
        (
            "local t = {} t.at = t boss = t",
            "`boss.at` has no field `at`",
            "",
        ),
        (
            "local t = { { 1, 2 } } for i = 1, 50000 do foes[i] = t end",
            "limit of 1 MiB",
            "",
        ),
    ] {
        let said = shown(&shooter_stack(&format!("width = 9\n{text}"), &[]));
        assert!(said.contains(message) && said.contains(help), "{said}");
        assert_eq!(said.matches("error").count(), 1, "{said}");
        assert!(said.contains("game.lua:2"), "{said}");
    }
}

#[test]
fn an_error_is_placed_on_the_line_of_the_item_or_the_field() {
    for text in [
        "foes = {\n { { 1, 2 } },\n { { 1, 2 }, sped = 3 },\n { { 1, 2 } },\n}",
        "foes = {\n { { 1, math.max(1, 2) } };\n { speed = 3 },\n}",
        "boss = {\n at = { 1,\n 100 },\n speed = 1 }",
        "spawn = { 1, 2 }\nspawn.x = 1\nspawn.y = 100\nwidth = 9",
        "spawn.x = 1\n\nspawn.yy = 1\nwidth = 9",
        "return {\n\n width = 0,\n foes = { { width = 1 } },\n}",
    ] {
        let said = shown(&shooter_stack(text, &[]));
        assert!(said.contains("game.lua:3\n"), "{said}");
    }
}

#[test]
fn a_file_reads_the_record_that_a_flag_gives() {
    for flag in ["spawn={x=9,y=0}", "spawn={9,0}"] {
        let given = given("spawn = { 4, 4 } width = spawn.x", &[flag]);
        assert_eq!(given, "spawn={ x = 9, y = 0 } width=9");
    }
}

#[test]
fn a_flag_or_a_change_of_one_field_keeps_the_others() {
    let mut stack = shooter_stack("boss = { { 1, 2 }, 3 }", &["boss.at.y=7", "boss.tint=red"]);
    set(&mut stack, "boss.speed=boss.speed+1");
    assert_eq!(
        values(&stack),
        "boss={ at = { x = 1, y = 7 }, drops = {}, speed = 4, tint = \"#FF0000\" }"
    );
    let refusal = try_set(&mut stack, "boss.sped=1").unwrap_err();
    assert!(render(&refusal.0).contains("did you mean `speed`?"));
}

#[test]
fn a_notice_names_the_fields_that_changed_if_they_are_few() {
    let mut stack = shooter_stack("foes = { { { 1, 1 } }, { { 2, 2 } } }", &[]);
    save(
        &mut stack,
        "foes = { { { 1, 1 } }, { { 2, 2 }, 3 } } spawn.y = 0",
    );
    let notice = told(&mut stack);
    assert!(notice.contains("spawn.y 6 → 0"), "{notice}");
    assert!(notice.contains("foes[2].speed 1 → 3"), "{notice}");
    save(
        &mut stack,
        "foes = { { { 7, 7 } }, { { 8, 8 } } } spawn.y = 0",
    );
    assert!(told(&mut stack).contains("foes changed"));
}
