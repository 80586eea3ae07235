use mlua::Lua;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::config::lua::testing::{Bench, compile_in_plain_lua, proptest_config, show};
use crate::text::Message;

fn protected(body: &str) -> String {
    format!("return pcall(function(...)\n{body}\nend)")
}

fn in_plain_lua(lua: &Lua, code: &str) -> String {
    show(compile_in_plain_lua(lua, code).call(()).unwrap())
}

/// Each line is the body of a function. Results, errors and their positions must all be Lua's.
fn assert_lines_behave_as_in_lua(lines: &str) {
    let mut differences = Vec::new();
    for line in lines.trim().lines() {
        let code = protected(line);
        let ours = Bench::new().run(&code).unwrap();
        let theirs = in_plain_lua(&Lua::new(), &code);
        if ours != theirs {
            differences.push(format!("{line}\n  ours:  {ours}\n  Lua's: {theirs}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn metatables_behave_as_in_lua() {
    assert_lines_behave_as_in_lua(
        r#"
        local A = {} A.__index = A function A:get() return self.x end return setmetatable({ x = 1 }, A):get()
        local mt = {} local t = setmetatable({}, mt) mt.__add = function() return 7 end return t + 1, getmetatable(t) == mt
        return getmetatable(setmetatable({}, { __metatable = "mine" })), getmetatable(1), getmetatable({})
        setmetatable(setmetatable({}, { __metatable = 1 }), {})
        setmetatable({})
        setmetatable(1, {})
        getmetatable()
        function string.trim(s) return s:match("^%s*(.-)%s*$") end return (" a "):trim()
        getmetatable("").__mod = string.format return "%d!" % 3, getmetatable("").__index == string
        string.find, table.move, string.sub, type = nil local t = { 1 } table.insert(t, 1, 2) return t, ("ab"):gsub("a", "c")
        local t = setmetatable({}, { __newindex = error }) rawset(t, 1, 2) return rawget(t, 1), rawlen(t), rawequal(t, t)
        rawset({}, 1)
        local log = {} do local x <close> = setmetatable({}, { __close = function() log[1] = 1 end }) end return log
        local weak = setmetatable({}, { __mode = "k" }) weak[{}] = 1 for _ in pairs(weak) do end collectgarbage() return next(weak)
        return collectgarbage(), collectgarbage("count") > 0, collectgarbage("incremental"), _VERSION
        return collectgarbage("stop"), collectgarbage("isrunning"), collectgarbage("restart"), collectgarbage("isrunning")
        collectgarbage("everything")
        "#,
    );
}

#[test]
fn errors_are_luas_values_with_luas_words() {
    assert_lines_behave_as_in_lua(
        r#"
        return xpcall(function(a) error({ a }) end, function(caught) return caught[1] + 1 end, 4)
        return xpcall(string.rep, function(caught) return type(caught) .. caught end)
        xpcall(print, 1)
        return pcall(string.gsub, "a", ".", function() error({ 1 }) end)
        return ("a"):gsub(".", function() error("inner") end)
        return ("a"):gsub(".", function() return ("b"):find("[") end)
        return ("a"):gsub(".", setmetatable({}, { __index = function() error({ 2 }) end }))
        table.sort({ 1, 2 }, function() error({ 3 }) end)
        table.sort({ 3, 1, 2, 5, 4 }, function() return true end)
        table.sort({ 1, 2 }, 3)
        return ("x"):rep({})
        local t = { rep = string.rep } t:rep(1)
        local other = string.find other(nil)
        string.rep(setmetatable({}, { __name = "Point" }))
        return ("%d %d"):format(1, 1.5)
        return ("a"):rep(300):match(("a?"):rep(199)), pcall(string.match, ("a"):rep(300), ("a?"):rep(200))
        return ("a"):match(("()"):rep(32)), pcall(string.match, "a", ("()"):rep(33))
        for _ in pairs(nil) do end
        pairs()
        next(1)
        "#,
    );
}

#[test]
fn load_behaves_as_in_lua() {
    assert_lines_behave_as_in_lua(
        r#"
        x = 2 return load("return x + ...")(1), load("return x", "name", "t", { x = 5 })()
        return load("x = = 1")
        return pcall(load("error('e')", "=name"))
        return pcall(load("return x", nil, "bt", nil))
        return load("return 1", "name", "b")
        local parts = { "return '", ("a"):rep(999), 1, "'" } return #load(function() return table.remove(parts, 1) end)()
        return load(function() error({ 1 }) end)
        return load("\27Lua", "name", "t")
        load({})
        "#,
    );
}

#[test]
fn long_ranges_and_metamethods_behave_as_in_lua() {
    assert_lines_behave_as_in_lua(
        r#"
        return string.rep("", 1e6), string.rep("", 3, "-"), pcall(string.rep, "ab", 2e9)
        local t = {} for i = 1, 3000 do t[i] = i end table.insert(t, 2, 0) table.remove(t, 9) return table.concat(t, ",")
        local t = {} for i = 1, 3000 do t[i] = i end return table.move(t, 1, 2500, 700), table.move(t, 600, 3000, 3)
        local t = setmetatable({}, { __index = function(_, i) return i end, __len = function() return 200 end }) return table.concat(t, " "), table.unpack(t)
        local real = { 3, 1, 2 } local t = setmetatable({}, { __index = real, __newindex = real, __len = function() return #real end }) table.insert(t, 1, 9) table.sort(t) return table.remove(t, 2), real
        table.insert(setmetatable({}, { __len = function() return "x" end }), 1)
        return table.move({ [math.maxinteger] = 1 }, math.maxinteger - 1, math.maxinteger, 1, {})
        table.move({}, math.mininteger, 0, 1)
        table.move({}, 1, 3, math.maxinteger)
        return table.unpack({}, math.maxinteger - 1, math.maxinteger)
        table.unpack({}, 1, 1e8)
        return string.format("%s|%5s|%q|%5.1f%%", setmetatable({}, { __tostring = function() return "t" end }), 1, "\0001\r\n\127\"\\\200", 2)
        return ("%03d %03d %02d %.0f %.0f %.1f %.2f %.1f %.9f"):format(7, -7, 123, 0.5, 1.5, 0.25, -0.001, 1/0, 1e300)
        return string.unpack("<i2z", string.pack("<i2z", "7", "text")), string.packsize("i4")
        return math.max(1, 1.0), math.min(2^53, (1 << 53) + 1), math.max(2^53, (1 << 53) + 1), math.max(0/0, 1) == 1
        "#,
    );
}

#[test]
fn any_arguments_give_luas_result_or_error() {
    let functions = "string.rep string.char string.format string.pack string.find string.gsub \
        utf8.char math.max math.min table.concat table.insert table.move table.remove table.unpack";
    let values = "list list list nil true 0 1 2 3 4 -1 2.0 1.5 300 '2' 'x' '' '%d' '%5s%s' '%q%' \
        '%.2f%c' '%y' 'i1z' '%1'";
    let functions: Vec<&str> = functions.split_whitespace().collect();
    let values: Vec<&str> = values.split_whitespace().collect();
    let bench = Bench::new();
    let plain_lua = Lua::new();
    let calls = (select(functions), vec(select(values), 0..=5));
    let outcome = TestRunner::new(proptest_config(20_000)).run(&calls, |(function, arguments)| {
        // A table is shown with its address unless it has a name of its own.
        let list = match function {
            "string.format" => "setmetatable({}, { __tostring = function() return 'list' end })",
            _ => "{ 'a', 2, 'c' }",
        };
        let call = format!("{function}({})", arguments.join(", "));
        let code = protected(&format!("local list = {list} return {{ {call} }}, list"));
        prop_assert_eq!(bench.run(&code).unwrap(), in_plain_lua(&plain_lua, &code));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn an_uncaught_error_has_the_configs_line_and_no_other() {
    for (code, message) in [
        (
            "return ('x'):rep()",
            "bad argument #1 to 'rep' (number expected, got no value)",
        ),
        (
            "table.sort({ 1, 'x' })",
            "attempt to compare string with number",
        ),
        ("error('plain', 0)", "plain"),
        ("load('error(\"loaded\", 0)', '=chunk#7')()", "loaded"),
        (
            "error(setmetatable({}, { __tostring = function() return 'told' end }))",
            "told",
        ),
    ] {
        let failure = Bench::new().run(&format!("\n{code}")).unwrap_err();
        assert_eq!(failure.message, message);
        assert_eq!(
            failure.line.map(|at| (at.chunk, at.line)),
            Some((0, 2)),
            "{code}"
        );
    }
}

#[test]
fn no_finaliser_ever_runs() {
    let bench = Bench::new();
    let refused = bench.run("setmetatable({}, { __gc = print })").unwrap_err();
    assert!(refused.message.contains("remove `__gc`"), "{refused:?}");
    // Watching a table for `next` sets its metatable again.
    let added_later = "local class = {}
        local t = setmetatable({}, class)
        class.__gc = function() ran = true end
        for i = 1, 100 do t[-i] = i end
        for _ = 1, 20 do next(t) end
        assert(getmetatable(t).__gc)
        t = nil
        collectgarbage() collectgarbage()
        return ran";
    assert_eq!(bench.run(added_later).unwrap(), "nil");
}

#[test]
fn bytecode_is_refused_in_every_mode() {
    let bench = Bench::new();
    let bytecode = bench.compile("return 1").unwrap().dump(false);
    let bytecode = bench.machine.lua.create_string(bytecode).unwrap();
    bench.machine.globals.set("bytecode", bytecode).unwrap();
    for mode in ["nil", "'b'", "'bt'"] {
        let loaded = bench.run(&format!("return (load(bytecode, 'name', {mode}))"));
        assert_eq!(loaded.unwrap(), "nil");
    }
}

#[test]
fn warnings_are_printed_once_they_are_turned_on() {
    let bench = Bench::new();
    bench
        .run("warn('unseen') warn('@on') warn('a', 1) warn('@off') warn('unseen')")
        .unwrap();
    let printed = bench.machine.take_printed();
    assert!(matches!(&printed[..], [Message::Log(line)] if line == "Lua warning: a1"));
}
