//! Valid Lua that looks like a slip.

use super::*;

#[test]
fn valid_lua_is_not_refused() {
    for text in [
        "#!/usr/bin/env lua\nwidth = 9",
        "width = 18\n  // 2",
        "local cell = 2 width = (18\n// cell\n)",
        "local a, b = 18, 2 width = a // b local c = a",
        "local t = { 1 } width = 8 +\n# t",
        "local t = { 1 } local u = { 1; # t } width = 8 + u[2]",
        "local t = { 1 } if # t > 0 then width = 9 end",
        "local function f(...) local a, b a, b = ... return a + b end width = f(4, 5)",
        "local a, b a, b = ... width = 9",
        "local a, b a, b = nil width = 9",
        "local s = 'abc' width = s\n:len() * 3",
        "goto last ::last:: width = 9",
        "for _, height in ipairs { 9 } do width = height end",
        "local t <const>, u <close> = 9, nil width = t",
        "return { width = 9 }, nil;",
    ] {
        assert_gives_width_9(text);
    }
}

#[test]
fn a_long_chain_of_conditions_is_valid() {
    let branches = "if n == 1 and n == 2 then n = 0 end\n".repeat(12_000);
    assert_gives_width_9(&format!("local n = 9\n{branches}width = n"));
}

#[test]
fn a_rule_may_pass_on_the_several_results_of_a_call() {
    let config = config("speed = function() return math.modf(2.5) end");
    assert_eq!(ask_numbers(&config.rules, "speed", &[1.0]), Some(2.0));
}

#[test]
fn a_valid_line_is_not_blamed_for_an_error_elsewhere() {
    let said = diagnostics("local cell = 2\nwidth = (18\n// cell)\nheight = = 2");
    assert!(
        said.contains("test:4") && !said.contains("comment"),
        "{said}"
    );
}
