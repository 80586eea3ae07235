use mlua::{Lua, LuaString};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::config::lua::testing::{Bench, compile_in_plain_lua, proptest_config, show};

const ALL_FOUR: &str = r#"
    local subject, pattern, replacement, start = ...
    local function all_matches()
      local found = {}
      for first, second in subject:gmatch(pattern, start) do found[#found + 1] = { first, second } end
      return found
    end
    local function swap(first, second) return second or first ~= "a" and #tostring(first) end
    return { pcall(string.find, subject, pattern, start) },
      { pcall(string.find, subject, pattern, start, true) },
      { pcall(string.match, subject, pattern, start) },
      { pcall(all_matches) },
      { pcall(string.gsub, subject, pattern, replacement, start) },
      { pcall(string.gsub, subject, pattern, swap) },
      { pcall(string.gsub, subject, pattern, { a = "x", b = false, ab = 1.5, [1] = "one", ["1"] = {} }) }"#;

fn joined(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = pieces.split('|').collect();
    vec(select(pieces), 0..=most).prop_map(|pieces| pieces.concat())
}

fn assert_agreement(
    subjects: impl Strategy<Value = String>,
    patterns: impl Strategy<Value = String>,
) {
    let bench = Bench::new();
    let ours = bench.compile(ALL_FOUR).unwrap();
    let plain_lua = Lua::new();
    let theirs = compile_in_plain_lua(&plain_lua, ALL_FOUR);
    let replacements = joined("x|%0|%1|%2|%%|%", 3);
    let starts = proptest::option::weighted(0.3, -9..9);
    let cases = (subjects, patterns, replacements, starts);
    let outcome = TestRunner::new(proptest_config(4000)).run(&cases, |case| {
        let ours = bench.machine.run(|| ours.call(case.clone())).unwrap();
        prop_assert_eq!(show(ours), show(theirs.call(case).unwrap()));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn well_formed_patterns_match_as_in_lua() {
    let items = "a|b|.|.-|.*|a*|b+|a?|%a+|%d|%s*|%W|[ab]|[^a]+|[a-c1]-|(a)|(.-)|(%w+)|((.)b*)|()|%1|\
                 %b()|%baa|%f[%w]|%f[^a]|%f[%z]|^|$";
    assert_agreement(joined("a|a|b|b|1| |(|)|\0|é", 10), joined(items, 4));
}

#[test]
fn any_text_as_a_pattern_gives_luas_result_or_error() {
    let characters = "a|b|f|z|0|1|2|%|%|[|[|]|]|(|)|^|$|*|+|-|-|?|.|\0";
    assert_agreement(joined("a|b|%|[|]|^|$|-|*|(|)|\0", 6), joined(characters, 8));
}

#[test]
fn odd_sets_match_as_in_lua() {
    let sets = joined("a|c|%|%|-|-|]|^|!", 5).prop_map(|members| format!("[{members}]"));
    assert_agreement(joined("a|b|c|%|-|]|^|!|#|\x07", 8), sets);
}

#[test]
fn every_class_has_luas_members() {
    let code = "local subject, class = ... return subject:gsub('%' .. class, '')";
    let bench = Bench::new();
    let plain_lua = Lua::new();
    let every_byte: Vec<u8> = (0..=u8::MAX).collect();
    for class in ('A'..='z').filter(|class| !"bf".contains(*class)) {
        let arguments = || (LuaString::wrap(&every_byte), class);
        let ours = bench.compile(code).unwrap().call(arguments());
        let theirs = compile_in_plain_lua(&plain_lua, code).call(arguments());
        assert_eq!(show(ours.unwrap()), show(theirs.unwrap()), "%{class}");
    }
}
