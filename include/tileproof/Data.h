// What the library answers about the data inside the array. docs/data.md
// describes each, and the names that they are asked for by.

#ifndef TILEPROOF_DATA_H
#define TILEPROOF_DATA_H

#include "tileproof/Report.h"

namespace tileproof {

/// A file that objects or a buffer's contents are saved to.
struct Dump {
  /// Such as "in:consumer", "weights" or "1".
  std::string name;
  std::string file;
  /// What the file holds so far. For a fifo, the first size counts objects.
  std::vector<std::uint64_t> shape;
};

/// How an argument, a buffer or a fifo's objects compare with an expected
/// array.
struct ArrayComparison {
  std::string name;
  std::string file;
  /// How many have been compared, and how many of those differ.
  std::uint64_t elements = 0;
  std::uint64_t mismatches = 0;
  /// The largest absolute error among the mismatches.
  double worstError = 0;
  /// Sentences on what the mismatches have in common.
  std::vector<std::string> patterns;
};

/// The way that an element has come, from its last step to its first.
struct Origin {
  /// Such as "element [3, 4] of argument 1".
  std::string element;
  std::vector<Report::Note> steps;
  /// As the command prints it.
  std::string text;
};

/// Which elements of another array an object's elements come from or go to.
struct ElementLayout {
  /// What `elements` has for padding, and for an element that has its place in
  /// a third array or in none.
  static constexpr std::int64_t padding = -1;
  static constexpr std::int64_t elsewhere = -2;

  /// Such as "object 0 of @in on tile (0, 2)".
  std::string object;
  std::vector<std::uint64_t> shape;
  /// Such as "argument 0".
  std::string other = {};
  std::vector<std::uint64_t> otherShape = {};
  /// Whether the elements go there, and do not come from there.
  bool isOutput = false;
  /// For each of the object's elements, its flat index in the other array.
  std::vector<std::int64_t> elements = {};
  /// As the command prints it.
  std::string text = {};
};

} // namespace tileproof

#endif
