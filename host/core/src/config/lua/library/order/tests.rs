use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::config::lua::testing::{Bench, proptest_config};
use crate::stopwatch::Stopwatch;

const KEYS_OF: &str = "local function keys_of(t)
      local keys = {}
      for key in pairs(t) do keys[#keys + 1] = tostring(key) end
      return table.concat(keys, ' ')
    end";

fn run(code: &str) -> String {
    Bench::new().run(&format!("{KEYS_OF}\n{code}")).unwrap()
}

#[test]
fn indices_come_first_then_numbers_text_and_booleans() {
    let code = "return keys_of { 1, 2, [9] = 0, b = 0, B = 0, ab = 0, [true] = 0, [false] = false,
        [0] = 0, [-3] = 0, [1.5] = 0, [4] = 0 }";
    assert_eq!(run(code), "<1 2 4 9 -3 0 1.5 B ab b false true>");
}

#[test]
fn tables_as_keys_are_ordered_by_content_and_not_by_address() {
    let order_when_made = |range: &str| {
        run(&format!(
            "local set, ids = {{}}, {{}}
            for id = {range} do set[{{ id = id }}] = true end
            for key in pairs(set) do ids[#ids + 1] = key.id end
            return #ids, table.concat(ids, ' ')"
        ))
    };
    assert!(order_when_made("1, 50").starts_with("50 "));
    assert_eq!(order_when_made("1, 50"), order_when_made("50, 1, -1"));
}

#[test]
fn fields_can_be_assigned_and_cleared_during_a_traversal() {
    let code = "local t = setmetatable({ 1, 2, a = 1, b = 2, c = 3 }, { __index = function() return 0 end })
        local seen = {}
        for key, value in pairs(t) do
          seen[#seen + 1] = key .. '=' .. value
          t[key], t.b, t.c = nil, nil, key ~= 'c' and 9 or nil
          for _ in pairs(t) do collectgarbage() end
        end
        return table.concat(seen, ' ')";
    assert_eq!(run(code), "<1=1 2=2 a=1 c=9>");
}

#[test]
fn next_looks_ahead_in_a_list_that_has_grown() {
    let code = "local function last_of(t)
          for key in pairs(t) do if next(t, key) == nil then return key end end
        end
        local list = { 1, 2 }
        local before = last_of(list)
        list[3] = 3
        return before, last_of(list)";
    assert_eq!(run(code), "2 3");
}

#[test]
fn pairs_honours_its_metamethod_and_next_does_not() {
    let code =
        "local t = setmetatable({ own = 1 }, { __pairs = function() return ipairs { 7, 8 } end })
        return keys_of(t), pairs({ a = 1 }) == next, next(t)";
    assert_eq!(run(code), "<1 2> true <own> 1");
}

#[test]
fn a_watched_table_shows_no_sign_of_it() {
    let code = "local class = { __index = { inherited = 1 } }
        local plain, object = { b = 1 }, setmetatable({}, class)
        for i = 1, 100 do object['k' .. i] = i end
        local function watch() for _ = 1, 20 do next(plain) next(object) end end
        watch() assert(object.inherited == 1 and getmetatable(plain) == nil and getmetatable(object) == class)
        watch() rawset(plain, 'a', 1) object.a = 1 assert(next(plain) == 'a' and next(object) == 'a')
        watch() table.insert(plain, 5) assert(next(plain) == 1)
        watch() setmetatable(plain, class) plain[1] = nil assert(next(plain) == 'a')
        watch() return pcall(function() object[nil] = 1 end)";
    assert_eq!(run(code), "false <chunk#0:14: table index is nil>");
}

#[derive(Clone, Debug)]
enum Change {
    Set(i64),
    Clear(i64),
    ClearFirst,
    Traverse,
    Collect,
}

#[test]
fn next_finds_the_first_key_whatever_has_changed() {
    let change = prop_oneof![
        8 => (-20..20_i64).prop_map(Change::Set),
        3 => (-20..20_i64).prop_map(Change::Clear),
        4 => Just(Change::ClearFirst),
        1 => Just(Change::Traverse),
        1 => Just(Change::Collect),
    ];
    let outcome = TestRunner::new(proptest_config(200)).run(&vec(change, 0..200), |changes| {
        // Indices come before the other numbers.
        let place = |key: i64| (key < 1, key);
        let mut model = BTreeSet::new();
        let mut code = format!("{KEYS_OF} local t = {{}}\n");
        for change in changes {
            let statement = match change {
                Change::Set(key) => {
                    model.insert(place(key));
                    format!("t[{key}.0] = true")
                }
                Change::Clear(key) => {
                    model.remove(&place(key));
                    format!("t[{key}] = nil")
                }
                Change::ClearFirst => {
                    model.pop_first();
                    "t[next(t) or 0] = nil".into()
                }
                Change::Traverse => {
                    let keys: Vec<String> = model.iter().map(|(_, key)| key.to_string()).collect();
                    format!("assert(keys_of(t) == '{}')", keys.join(" "))
                }
                Change::Collect => "collectgarbage()".into(),
            };
            let first = model
                .first()
                .map_or("nil".into(), |(_, key)| key.to_string());
            code += &format!("{statement} assert(next(t) == {first})\n");
        }
        prop_assert_eq!(Bench::new().run(&code), Ok(String::new()));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn four_times_the_keys_take_little_more_than_four_times_the_steps() {
    let cost = |table: &str, work: &str, size: u32| {
        let bench = Bench::new();
        let fill = format!("local n, t = {size}, {table} for i = 1, n do t['k' .. i] = i end");
        bench.run(&format!("{fill} {work}")).unwrap();
        bench.stopwatch.processor_time()
    };
    for table in ["{}", "setmetatable({}, { __index = {} })"] {
        for work in [
            "for _ in pairs(t) do for _ in pairs { a = 1 } do end end",
            "for _ = 1, n do assert(next(t) ~= nil) end",
            "while next(t) do t[next(t)] = nil end",
            "for _ = 1, n do for key in pairs(t) do t[key] = nil break end end",
            "for i = 1, n do t[next(t)] = nil t[{ i }] = true end",
        ] {
            let small = cost(table, work, 1000);
            let large = cost(table, work, 4000);
            assert!(
                large < small * 6,
                "{table} {work}: {small:?}, then {large:?}"
            );
        }
    }
}
