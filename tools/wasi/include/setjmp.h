/* Stands in for <setjmp.h> when Lua is compiled to wasm, which cannot unwind its own stack.
 *
 * Only Lua's ldo.c includes this, just before it chooses how to raise errors. With these macros
 * it asks the embedder instead, which can throw and catch an exception of its own. */
#ifndef PIXELHOST_SETJMP_H
#define PIXELHOST_SETJMP_H

#define UNWIND_IMPORT(name) __attribute__((import_module("unwind"), import_name(name)))

struct lua_State;
typedef void (*ProtectedBody)(struct lua_State *state, void *data);

/* Calls body(state, data). Returns when that does, or when it calls unwind_throw. */
UNWIND_IMPORT("catch") void unwind_catch(ProtectedBody body, struct lua_State *state, void *data);
UNWIND_IMPORT("throw") _Noreturn void unwind_throw(void);

/* Lua passes the call as a statement, which cannot be handed to a function. The macro's one use is
 * in luaD_rawrunprotected, where that statement calls the parameter `f` with `ud`. */
#define LUAI_TRY(state, jump, statement) unwind_catch(f, state, ud)
/* Lua has stored the error's status by now, so nothing needs to travel with the exception. */
#define LUAI_THROW(state, jump) unwind_throw()
#define luai_jmpbuf int

#endif
