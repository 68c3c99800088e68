// The host's buffers of a run.

#ifndef TILEPROOF_EXEC_NATIVE_ARGUMENTMEMORY_H
#define TILEPROOF_EXEC_NATIVE_ARGUMENTMEMORY_H

#include "Sim/Instruction.h"
#include "Sim/Transfer.h"

#include <deque>
#include <span>

namespace tileproof {

/// An argument is either the caller's buffer or one of ours. Ours grows when a
/// transfer goes past its end. The caller's cannot, so it is then worked on in
/// a longer copy until the dispatch ends.
class ArgumentMemory {
public:
  explicit ArgumentMemory(const Sequence &sequence);

  /// For another sequence. No argument stays bound, or keeps its contents.
  void declare(const Sequence &sequence);

  size_t size() const { return arguments.size(); }
  /// Without a buffer, the argument becomes one of ours again.
  void bind(uint32_t number, std::optional<std::span<std::byte>> buffer);
  /// With what transfers have put past its end.
  std::span<const std::byte> contents(uint32_t number);

  /// Transfers that are under way must `reach` their ranges anew after this.
  void beginDispatch();
  Place reach(uint32_t number, uint64_t offset, uint64_t bytes);
  void endDispatch();
  /// Until the next dispatch, transfers reach only copies of the caller's
  /// buffers.
  void detach();

private:
  struct Argument {
    uint64_t declaredBytes = 0;
    std::optional<std::span<std::byte>> bound = {};
    std::vector<std::byte> own = {};
    /// Whether `own` stands in for `bound`.
    bool isCopied = false;
    Backing backing = {};
  };

  /// Transfers hold the addresses of the backings.
  std::deque<Argument> arguments;
};

} // namespace tileproof

#endif
