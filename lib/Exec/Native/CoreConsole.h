// Takes what a core's kernels print, and passes it on to standard error in
// whole lines that name the core.

#ifndef TILEPROOF_EXEC_NATIVE_CORECONSOLE_H
#define TILEPROOF_EXEC_NATIVE_CORECONSOLE_H

#include "Exec/Native/Linker.h"
#include "Target/TargetModel.h"

#include <set>

namespace tileproof {

class CoreConsole {
public:
  CoreConsole();
  ~CoreConsole();

  /// Stand-ins for the C library's functions that print to standard output.
  static Linker::Symbols functions();
  /// This core's own `stdout`, `std::cout` and their kin.
  Linker::Symbols streams();

  /// That of the core which runs on this thread; null if none does.
  static CoreConsole *current();
  static void setCurrent(CoreConsole *console);

  void print(std::string_view text);
  /// Prints a line of its own, unless one has been printed with this key.
  void printOnce(const void *key, std::string_view line);
  /// Ends a line that has been begun.
  void endLine();

  Coord tile;
  /// Zero while a call is only tried, which must leave no trace.
  unsigned char isLive = 1;

private:
  struct Streams;

  std::unique_ptr<Streams> own;
  std::string pending;
  std::set<const void *> printed;
};

} // namespace tileproof

#endif
