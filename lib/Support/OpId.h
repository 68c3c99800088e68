// Which op of a design, or which instruction of a stream, something is about.

#ifndef TILEPROOF_SUPPORT_OPID_H
#define TILEPROOF_SUPPORT_OPID_H

#include "Support/Position.h"

#include <optional>

namespace tileproof {

/// An op gets its id as it is read, and passes it on to its clones and to the
/// ops that stand for it. Ids are ordered as the ops are in their file. The
/// empty id stands for the file as a whole.
class OpId {
public:
  OpId() = default;
  /// In a text, no two ops start at the same place, so that is their id. This
  /// also serves for what is no op: a token, or a statement of vISA.
  OpId(Position start) // NOLINT(google-explicit-constructor)
      : bits(uint64_t{start.line} << 32 | start.column) {}
  /// For ops that have no text, such as those of bytecode. Both count from 0.
  static OpId ofNumber(uint32_t number) { return {Numbered, number}; }
  static OpId ofInstruction(uint32_t number) { return {InStream, number}; }

  /// For showing it, and for editing the text. Empty if it has no text.
  Position start() const {
    return bits >> kindShift == InText
               ? Position{static_cast<uint32_t>(bits >> 32),
                          static_cast<uint32_t>(bits)}
               : Position{};
  }
  std::optional<uint32_t> number() const { return numberIf(Numbered); }
  std::optional<uint32_t> instruction() const { return numberIf(InStream); }
  /// Differs from that of every other id, and means nothing else.
  uint64_t key() const { return bits; }

  explicit operator bool() const { return bits != 0; }
  auto operator<=>(const OpId &) const = default;

private:
  enum Kind : uint8_t { InText, Numbered, InStream };
  /// A text is too short to have a line whose number reaches these bits.
  static constexpr unsigned kindShift = 62;

  OpId(Kind kind, uint32_t number)
      : bits(uint64_t{kind} << kindShift | number) {}
  std::optional<uint32_t> numberIf(Kind kind) const {
    return bits >> kindShift == kind
               ? std::optional(static_cast<uint32_t>(bits))
               : std::nullopt;
  }

  uint64_t bits = 0;
};

} // namespace tileproof

#endif
