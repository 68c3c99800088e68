// Reads of tile memory that nothing has written.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_INITIALIZATION_H
#define TILEPROOF_ANALYSIS_HAZARDS_INITIALIZATION_H

#include "Analysis/Hazards/RangeSet.h"
#include "Analysis/Hazards/Witness/Witnesses.h"

namespace tileproof {

/// The cause of the suspicion that a word is read before the sequence writes
/// it.
std::string causeOfEarlyRead(const Watch &watch, const Spot &spot);

class Initialization final : public Observer {
public:
  Initialization(Watch &watch, Witnesses &witnesses)
      : watch(watch), witnesses(witnesses) {}

  /// It may say false in vain. The bytes are counted from the buffer's start.
  bool isKnownWritten(uint32_t buffer) const {
    return buffers[buffer].isWritten;
  }
  void forEachUnwritten(uint32_t buffer,
                        llvm::function_ref<void(uint64_t, uint64_t)> visit);
  void markWritten(uint32_t buffer, uint64_t begin, uint64_t end);
  /// Keeps what to say if the rest of the buffer is read.
  void noteWriter(uint32_t buffer, Note note) {
    writers.insert_or_assign(buffer, std::move(note));
  }

  void loaded(Array &array) override;
  void executing(const Instruction &instruction) override;
  void memoryWritten(Coord tile, uint32_t address) override;
  void transferBegan(const Channel &channel) override {
    if (channel.sink && mayMeetUnwritten(channel))
      noteTransfer(channel);
  }
  void accessed(const Core &core, const BufferAccess &executed) override {
    State &state = buffers[executed.buffer];
    state.isUsedByCore = true;
    if (!state.isWritten)
      noteAccess(core, executed);
  }
  void sent(const StreamSource &source, uint64_t words) override {
    if (const Channel *channel = asChannel(source.owner);
        channel && mayMeetUnwritten(*channel))
      checkSent(*channel, words);
  }

private:
  struct State {
    /// As `Watch::addressOf` has it.
    uint64_t address = 0;
    bool isWritten = false;
    bool isUsedByCore = false;
  };

  bool mayMeetUnwritten(const Channel &channel) const {
    const std::optional<uint32_t> &buffer = channel.current().buffer;
    return channel.port.tile.row != 0 && !(buffer && isKnownWritten(*buffer));
  }
  void noteTransfer(const Channel &channel);
  void noteAccess(const Core &core, const BufferAccess &executed);
  void checkSent(const Channel &channel, uint64_t words);
  void refresh(uint32_t buffer);
  /// What the sequence writes at some time.
  const RangeSet &hostWrites();
  bool mayBeWrittenByName(uint32_t buffer) const;
  /// The bytes are counted from the buffer's start.
  void checkRead(const Agent &agent, OpId at, uint32_t buffer, uint64_t begin,
                 uint64_t end);

  Watch &watch;
  Witnesses &witnesses;
  /// It lasts from one configuration to the next.
  RangeSet written;
  std::optional<RangeSet> writtenByHost;
  std::vector<State> buffers;
  std::map<uint32_t, Note> writers;
};

} // namespace tileproof

#endif
