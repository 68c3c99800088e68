// What a checked kernel tells its core. AccessChecks.cpp builds these records,
// field for field, and the calls that pass them.

#ifndef TILEPROOF_EXEC_KERNEL_ACCESSSITES_H
#define TILEPROOF_EXEC_KERNEL_ACCESSSITES_H

#include <cstdint>

namespace tileproof {

/// A load, a store, or one side of a copy.
struct AccessSite {
  /// "FILE:LINE".
  const char *line;
  /// The kernel's own variable that it is into; null if that is not known.
  const char *variable;
  uint64_t variableBytes;
  uint64_t variableAlignment;
  /// What a vector needs; 1 for anything else.
  uint64_t alignment;
  uint64_t writes;
};

/// A function that the design can call.
struct FunctionSite {
  const char *line;
  /// The same in every core's copy of it.
  uint64_t id;
  /// How many of its arguments decide where it reads and writes, and a bit for
  /// each of those that is a pointer.
  uint64_t arguments;
  uint64_t pointers;
  /// The same bits for those that MovableArguments.h describes.
  uint64_t movable;
  /// What it does through the C library.
  enum Effects : uint64_t { None, Prints, MayWrite } effects;
  /// Calls the quick copy with a list of all its arguments, which begins with
  /// those that decide. Null unless Postponement.h allows that.
  void (*postponed)(const uint64_t *arguments);
  uint64_t allArguments;
};

/// How a call of such a function goes on.
enum class CallMode : uint8_t {
  /// The quick copy checks only the accesses that depend on data, and takes its
  /// movable arguments from the list.
  Quick,
  /// The careful copy checks every access.
  Careful,
  /// It returns at once, and the core will make the call later.
  Postponed,
};

/// Each takes the core first.
namespace checks {

/// CallMode (FunctionSite *, uint64_t *arguments): precedes every call.
constexpr const char *enter = "tileproof.enter";
/// bool (uint64_t result): after the careful copy, whether to run it again.
constexpr const char *leave = "tileproof.leave";
/// void *(void *address, uint64_t bytes, AccessSite *, void *variable): where
/// an access is really to go. One into a known variable comes here only if it
/// is at fault.
constexpr const char *access = "tileproof.check";
/// void (void *address, uint64_t bytes): a variable that outlasts a call.
constexpr const char *keeps = "tileproof.keeps";

} // namespace checks
} // namespace tileproof

#endif
