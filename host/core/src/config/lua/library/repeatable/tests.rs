use proptest::prelude::*;

use crate::config::lua::testing::{Bench, compile_in_plain_lua, proptest_config, show};

fn run(code: &str) -> String {
    Bench::repeatable(1).run(code).unwrap()
}

fn failure(code: &str) -> String {
    Bench::repeatable(1).run(code).unwrap_err().message
}

#[test]
fn it_gives_what_lua_gives() {
    let chunks = [
        "local found = {} for k, v in ('a=1, b=2'):gmatch('(%w+)=(%w+)') do found[k] = v end return found",
        "local found = {} for word in ('one two'):gmatch('%a*', 3) do found[#found + 1] = word end return found",
        "local step = ('a'):gmatch('.') step() return step(), step()",
        "local list = { 3, 1, 2, 9, 0 } table.sort(list, function(a, b) return a > b end) return list",
        "return tostring(nil), tostring(1.5), tostring(setmetatable({}, { __tostring = function() return 'x' end }))",
        "return math.log(8, 2), math.log(1000, 10), math.exp(0), math.sin(0), math.atan(1, 1) * 4 == math.pi",
        "return math.random(5, 5), math.random(1), math.type(math.random(0)), math.random('1')",
        "return pcall(math.random, 2, 1) or pcall(math.random, 1.5) or pcall(math.random, {})",
        "local t = { a = 1, b = 2, c = 3 } local n = 0 for k in pairs(t) do t.a, t.b, t.c, n = nil, nil, nil, n + 1 end return n",
        "local t = { a = 1, b = 2, 3 } local n = 0 for k in next, t do t[k], n = nil, n + 1 end return n, next(t)",
    ];
    for chunk in chunks {
        let lua = mlua::Lua::new();
        let expected = compile_in_plain_lua(&lua, chunk).call(()).map(show);
        assert_eq!(run(chunk), expected.unwrap(), "{chunk}");
    }
}

#[test]
fn keys_come_in_one_order() {
    let table = "local t, keys = { b = 0, a = 0, 0, 0, [-1] = 0, [0.5] = 0, [true] = 0 }, ''";
    for walk in ["pairs(t)", "next, t"] {
        let code =
            format!("{table} for k in {walk} do keys = keys .. tostring(k) .. ' ' end return keys");
        assert_eq!(run(&code), "<1 2 -1 0.5 a b true >");
    }
}

#[test]
fn tables_and_functions_as_keys_cannot_be_gone_through() {
    for code in [
        "for _ in pairs { [{}] = 1 } do end",
        "next { 1, [print] = 1 }",
    ] {
        assert!(failure(code).contains("no fixed order"), "{code}");
    }
}

#[test]
fn no_address_shows() {
    let code = "local t = {} return tostring(t), ('%s %5s'):format(print, t), tostring(t)";
    assert_eq!(
        run(code),
        "<table: 0x00000001> <function: 0x00000002 table: 0x00000001> <table: 0x00000001>"
    );
    assert!(failure("return ('%p'):format({})").contains("%p"));
    assert_eq!(run("return collectgarbage('count')"), "0");
}

#[test]
fn weak_tables_are_strong() {
    let code = "local t = setmetatable({ {} }, { __mode = 'v' })
                for i = 1, 100000 do local _ = { i } end
                return #t";
    assert_eq!(run(code), "1");
}

#[test]
fn random_numbers_follow_from_the_seed_and_cover_their_range() {
    let code = "math.randomseed() local seen = {} for _ = 1, 700 do
                  local n = math.random(-3, 3) seen[n] = (seen[n] or 0) + 1
                end return seen";
    let of_seed = |seed| Bench::repeatable(seed).run(code).unwrap();
    assert_eq!(of_seed(1), of_seed(1));
    assert_ne!(of_seed(1), of_seed(2));
    assert_eq!(of_seed(1).matches('=').count(), 7);
}

#[test]
fn the_budget_ends_at_the_same_instruction_whatever_ran_before() {
    let count_after = |warm_up: &str| {
        let bench = Bench::repeatable(1);
        bench.run(warm_up).unwrap();
        let endless = bench.compile("n = 0 while true do n = n + #('x'):rep(3) end");
        let endless = endless.unwrap();
        bench.machine.allow_instructions(100_000);
        let failure = bench.machine.run(|| endless.call::<()>(())).unwrap_err();
        assert!(failure.message.contains("100000 instructions"));
        bench.machine.globals.get::<u32>("n").unwrap()
    };
    let warm_up = "big = ('x'):rep(8 << 20) setmetatable({}, {}) for _ = 1, 7 do end";
    assert_eq!(count_after(""), count_after(warm_up));
}

proptest! {
    #![proptest_config(proptest_config(64))]

    #[test]
    fn sorting_keeps_equal_items_in_order(ranks in prop::collection::vec(0..5_u8, 0..40)) {
        let mut items: Vec<(u8, usize)> = ranks.into_iter().zip(0..).collect();
        let spell = |items: &[(u8, usize)]| {
            let items: Vec<String> = items.iter().map(|(rank, place)| format!("'{rank}.{place}'")).collect();
            items.join(",")
        };
        let code = format!(
            "local list = {{ {} }} table.sort(list, function(a, b) return a:byte() < b:byte() end) return table.concat(list, ',')",
            spell(&items)
        );
        items.sort_by_key(|(rank, _)| *rank);
        prop_assert_eq!(run(&code), format!("<{}>", spell(&items).replace('\'', "")));
    }
}
