// How a compiled core calls back. Its code names sites and buffers by their
// place in that core, so that cores which do the same share their code.

#ifndef TILEPROOF_EXEC_NATIVE_RUNTIME_H
#define TILEPROOF_EXEC_NATIVE_RUNTIME_H

namespace tileproof::runtime {

/// void (ptr core), the function that a core's module defines.
constexpr const char *entry = "tileproof.core";

/// void (ptr core, i32 number, i64 buffer's address, i64 offset): reports an
/// access.
constexpr const char *access = "tileproof.access";

// Each of the others takes (ptr core, i32, i32, i32) and gives a ptr.

/// (site, lock, value)
constexpr const char *request = "tileproof.request";
/// (site): makes the request, but may return before it is granted. Nothing that
/// others can see may lie between it and the next.
constexpr const char *post = "tileproof.post";
/// (site): makes the request only now and then.
constexpr const char *yield = "tileproof.yield";
/// (slot): a buffer's address.
constexpr const char *buffer = "tileproof.buffer";
/// (site, index): the address of an object that the site acquired.
constexpr const char *object = "tileproof.object";
/// Where the words of a stream or a cascade go.
constexpr const char *words = "tileproof.words";
/// (call + 1) before a kernel is called, and (0) after.
constexpr const char *calling = "tileproof.calling";
/// The core's `TileproofCore`.
constexpr const char *registers = "tileproof.registers";
/// (number)
constexpr const char *event = "tileproof.event";

} // namespace tileproof::runtime

#endif
