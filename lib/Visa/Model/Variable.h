// What a `.decl` declares, and the variables that every kernel starts with.

#ifndef TILEPROOF_VISA_MODEL_VARIABLE_H
#define TILEPROOF_VISA_MODEL_VARIABLE_H

#include "Diagnostics/Finding.h"
#include "Visa/Model/Type.h"

#include <span>

namespace tileproof::visa {

enum class VariableKind : uint8_t {
  General,
  Predicate,
  Address,
  Sampler,
  Surface
};

/// "a predicate".
std::string_view describe(VariableKind kind);

/// In the order in which an alias's needs are compared with its root's, which
/// is not that of their sizes.
enum class Alignment : uint8_t {
  Byte,
  Word,
  Dword,
  Qword,
  Oword,
  Register,
  TwoRegisters,
  Hword,
  Wordx32,
  Wordx64,
};

std::optional<Alignment> findAlignment(std::string_view name);
/// The alignment of so many bytes, whatever a register holds.
std::optional<Alignment> findAlignment(int64_t bytes);
std::string_view nameOf(Alignment alignment);
int64_t sizeOf(Alignment alignment, int64_t registerBytes);
/// "byte, word, ... or wordx64".
std::string listAlignments();

struct Predefined {
  std::string_view name;
  VariableKind kind = VariableKind::General;
  Type type = Type::UD;
  int64_t elements = 1;
  /// Bit n is set if dword n may be written.
  uint32_t writableDwords = 0;
  /// As 100 x major + minor.
  int64_t firstVersion = 0;

  static constexpr uint32_t everyDword = ~uint32_t{0};
};

/// The general variables come first: the nth is also called Vn.
std::span<const Predefined> predefinedVariables();

struct Variable {
  std::string_view name;
  /// Line 0 if it is predefined.
  Position at = {};
  VariableKind kind = VariableKind::General;
  Type type = Type::UD;
  int64_t elements = 1;
  Position elementsAt = {};
  Alignment alignment = Alignment::Byte;
  const Predefined *predefined = nullptr;
  /// Its declaration has an error, so nothing is said about its uses.
  bool faulty = false;

  /// A place within another variable.
  struct Place {
    const Variable *variable = nullptr;
    int64_t offset = 0;
  };
  /// What `alias=` names.
  Place base = {};
  Position baseAt = {};
  /// The last declared variable of the alias chain; itself if there is none.
  Place root = {};
  /// The predefined variable that the chain ends in, if any.
  Place underlying = {};

  int64_t bytes() const { return elements * sizeOf(type); }
  bool is(std::string_view predefinedName) const {
    return predefined && name == predefinedName;
  }
};

/// Adds a note at the variable's declaration, if it has one.
Finding &noteDeclaration(Finding &finding, const Variable &variable);

} // namespace tileproof::visa

#endif
