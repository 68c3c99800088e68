// The terms in which Forms.h tells how an instruction is written.

#ifndef TILEPROOF_VISA_MODEL_FORM_H
#define TILEPROOF_VISA_MODEL_FORM_H

#include "Visa/Model/Type.h"
#include "Visa/Model/Words.h"

#include <array>

namespace tileproof::visa {

/// How an operand is written.
enum class OperandKind : uint8_t {
  Direct,    ///< V(0,0)<1;1,0>
  Indirect,  ///< r[A0(0),0]<1;1,0>:d
  Immediate, ///< 0x1:d
  Raw,       ///< V.0
  Element,   ///< V(0,0)
  Address,   ///< A0(0)<1>
  AddressOf, ///< &V
  State,     ///< T6(0)
  // Bare names.
  General,
  AddressName,
  Predicate,
  Sampler,
  Surface,
  // What only a slot's own syntax yields.
  Number,
  Label,
};

/// "an immediate such as 0x1:d".
std::string_view describe(OperandKind kind);

/// One place among an instruction's operands. Rules know a slot by its address.
struct Slot {
  enum class Syntax : uint8_t {
    /// One of `kinds`.
    Operand,
    /// A sampler or surface, alone or with an index: (T6, 2) or V[2].
    IndexedState,
    /// A literal, or an expression in parentheses.
    Number,
    Label,
    LabelList,
    String,
    /// One of `words`.
    Keyword,
    /// The character in `words`.
    Punctuation,
    /// A variable with or without an offset.
    Payload,
    /// A payload and its shape: V:d32x4.
    LscData,
    /// flat[V+4]:a64 and the like.
    LscAddress,
  };
  enum class Count : uint8_t { One, Optional, Any };

  /// What messages call it.
  std::string_view role;
  EnumSet<OperandKind> kinds = {};
  bool written = false;
  /// Empty if any type will do.
  TypeSet types = {};
  Syntax syntax = Syntax::Operand;
  Count count = Count::One;
  WordList words = {};
  /// The slot that takes its place in 64-bit mode, if any.
  const Slot *inMode64 = nullptr;
};

/// One dotted word after the mnemonic. Rules know a suffix by its address.
struct Suffix {
  enum class Syntax : uint8_t {
    /// One of `words`.
    Word,
    /// One of `words`, in either case.
    AnyCaseWord,
    /// As many of `words` as there are.
    Words,
    Number,
    /// A number or one of `words`.
    NumberOrWord,
    /// x and hex digits.
    TruthTable,
    /// Some of `words`, in their order and run together.
    Letters,
    AnyCaseLetters,
    /// <A><B>
    Tags,
  };

  std::string_view role;
  WordList words = {};
  bool optional = false;
  Syntax syntax = Syntax::Word;
};

/// How the execution size is written.
enum class Lanes : uint8_t {
  None,
  /// (M1, 16) or (16).
  Masked,
  /// Masked, but absent on the typed unit.
  MaskedUnlessTyped,
  /// (16), or nothing.
  OptionalPlain,
  /// It looks like an execution size, but counts owords.
  Owords,
};

/// Null pointers fill the lists.
struct Form {
  bool takesPredicate;
  std::array<const Suffix *, 4> suffixes;
  Lanes lanes;
  std::array<const Slot *, 14> slots;
};

} // namespace tileproof::visa

#endif
