// What is known of each mnemonic. Opcode.cpp holds the table.

#ifndef TILEPROOF_VISA_MODEL_OPCODE_H
#define TILEPROOF_VISA_MODEL_OPCODE_H

#include "Visa/Model/Form.h"
#include "Visa/Model/Platform.h"

namespace tileproof::visa {

/// Each has its own file of rules.
enum class Family : uint8_t {
  Move,
  Arithmetic,
  Logic,
  Compare,
  Address,
  Flow,
  Sync,
  Svm,
  Sampler,
  Dataport,
  Lsc,
  Matrix,
  Misc,
};

/// What rules tell opcodes apart by.
enum class Trait : uint8_t {
  /// Intel's parser leaves its name free for variables.
  Unreserved,
  NoSaturation,
  NoIntegerSaturation,
  NoModifiers,
  /// Takes bf operands wherever there is bf arithmetic.
  MixedBf,
  /// Takes them where there is pure bf.
  PureBf,
  /// Runs in the math unit, which does not mix bf with f.
  Math,
  /// Needs the IEEE macros for f and df results, or for df results alone.
  IeeeForFloats,
  IeeeForDoubles,
  /// A shift or rotation, which takes arithmetic modifiers.
  Shift,
  Rotation,
  /// Native only where the hardware has add3 and bfn.
  ThreeInputs,
  /// May be coarse-pixel shaded.
  Coarse,
  OneChannel,
  Load,
  Store,
  Atomic,
  /// An atomic with other than one data operand.
  NoData,
  TwoData,
  FloatAdd,
  AppendCounter,
  Quad,
  Strided,
  Block2d,
  /// Returns a mask of lanes instead of their data.
  Status,
};

struct Opcode {
  std::string_view name;
  Family family;
  const Form *form;
  EnumSet<Trait> traits = {};
  /// For arithmetic and logic: the types of the destination and the sources.
  TypeSet destination = {};
  TypeSet sources = {};
  Feature needs = Feature::Base;

  bool is(Trait trait) const { return traits.has(trait); }
  /// Whether it is a move, arithmetic, logic or a comparison.
  bool isAlu() const { return family <= Family::Compare; }
};

std::span<const Opcode> opcodes();
const Opcode *findOpcode(std::string_view name);
/// Whether no variable may have this name.
bool isReserved(std::string_view name);

/// The names of LSC's address models.
inline constexpr WordList addressModels = "flat arg bti ss bss surf";

} // namespace tileproof::visa

#endif
