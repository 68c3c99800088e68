// Removes what the program has made for its own use, however it ends.

#ifndef TILEPROOF_SUPPORT_FILES_REMOVEONEXIT_H
#define TILEPROOF_SUPPORT_FILES_REMOVEONEXIT_H

#include <csignal>
#include <string>

namespace tileproof {

/// A file, or a folder of files, that goes with this object. It need not exist
/// yet.
class RemoveOnExit {
public:
  explicit RemoveOnExit(std::string path);
  RemoveOnExit(const RemoveOnExit &) = delete;
  ~RemoveOnExit();

  const std::string &path() const { return name; }

  /// From now on they also go when a signal such as Ctrl-C's ends the program.
  /// That is for a program to decide, and not for a library.
  static void catchEndingSignals();

  /// For a program that is about to end without unwinding. It allocates
  /// nothing, and keeps other threads from making more.
  static void removeAll();

private:
  std::string name;
  RemoveOnExit *next;
};

/// For as long as one lives, those signals wait, whichever thread they reach.
class Uninterrupted {
public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted &) = delete;
  ~Uninterrupted();

private:
  sigset_t before;
};

} // namespace tileproof

#endif
