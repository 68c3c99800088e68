// Two accesses to one place, one of them a write, that nothing orders.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_RACES_H
#define TILEPROOF_ANALYSIS_HAZARDS_RACES_H

#include "Analysis/Hazards/Hull.h"
#include "Analysis/Hazards/RaceReports.h"

namespace tileproof {

class Races final : public Observer {
public:
  Races(Watch &watch, HappensBefore &order, Witnesses &witnesses)
      : held(watch.options.shortcuts), watch(watch), order(order),
        witnesses(witnesses), shortcuts(held) {}

  void loaded(Array &array) override;
  void executing(const Instruction &instruction) override;
  void transferBegan(const Channel &channel) override {
    if (channel.source && channel.port.tile.row > 0 && !trusts(channel))
      touchTile(channel, 0);
  }
  void accessed(const Core &core, const BufferAccess &access) override;
  void sent(const StreamSource &source, uint64_t words) override {
    if (const Channel *channel = asChannel(source.owner);
        channel && channel->port.tile.row == 0)
      touchHost(*channel, words);
  }
  void received(const StreamSink &sink, uint64_t words) override {
    const Channel *channel = asChannel(sink.owner);
    if (channel && channel->port.tile.row == 0)
      touchHost(*channel, words);
    // A receiver knows nothing of its sender until the first word comes.
    else if (channel && !trusts(*channel) &&
             channel->movedInDescriptor() == words)
      touchTile(*channel, words);
  }
  void transferSkipped(const Channel &channel) override;
  void describe(Snapshot &snapshot) override;

  /// The shortcuts that have not failed.
  Shortcuts held;

private:
  /// Some of the words that a shim's descriptor moves.
  struct Stretch {
    const Channel *channel;
    uint64_t address;
    Pattern pattern;
    uint64_t firstStep;
    uint64_t steps;
    /// Its moment is that of the first of them.
    Touch touch;

    bool repeats(const Stretch &other) const {
      return address == other.address && pattern == other.pattern &&
             steps == other.steps && touch.at == other.touch.at;
    }
  };
  /// What one channel has moved, and has yet to be followed.
  struct Backlog {
    Hull hull;
    std::deque<Stretch> stretches;
  };
  /// Following each word is put off until two channels could conflict.
  struct Argument {
    std::map<Port, Backlog> untouched;
    bool followed = false;
    /// How many transfers, and runs of adjacent words, have been followed.
    uint64_t transfers = 0;
    uint64_t runs = 0;
    bool hasMergedPeriods = false;
    /// Whether the backlogs lack transfers, which only their hulls have.
    bool hasSkippedRounds = false;
    Shadow shadow;
  };

  struct Object {
    /// Whether it is passed over.
    bool isTrusted = false;
    /// The core that was last seen to hold it, and at which end of a fifo.
    uint32_t fifoEnd = 0;
    const Core *holder = nullptr;
  };
  /// What a shim's channel has last used, which saves looking it up.
  struct Latest {
    std::optional<uint32_t> number = {};
    Argument *argument = nullptr;
    Backlog *backlog = nullptr;
  };

  bool trusts(const Channel &channel) const {
    const std::optional<uint32_t> &buffer = channel.current().buffer;
    return buffer && objects[*buffer].isTrusted;
  }
  bool isHeldAt(uint32_t fifoEnd, uint32_t buffer) const;
  [[gnu::noinline]] bool holds(const Core &core, uint32_t buffer);
  [[gnu::noinline]] void touchBuffer(const Core &core,
                                     const BufferAccess &access);
  [[gnu::noinline]] void touchSomewhere(const Core &core,
                                        const BufferAccess &access);
  [[gnu::noinline]] void compare(const Shadow &shadow, const Agent *agent,
                                 Spot spot, uint64_t bytes, const Touch &touch);
  static bool mayConflict(const Argument &argument, Hull &own,
                          const Channel &channel);
  [[gnu::noinline]] void touchTile(const Channel &channel, uint64_t wordsMoved);
  [[gnu::noinline]] void touchHost(const Channel &channel, uint64_t words);
  /// The channel's next words.
  Stretch stretchOf(const Channel &channel, uint64_t words);
  static void putOff(std::deque<Stretch> &earlier, const Stretch &stretch);
  bool admit(Argument &argument, const Stretch &stretch);
  void follow(Argument &argument, const Stretch &stretch);
  void describeFollowed(Snapshot &snapshot, uint32_t number,
                        Argument &argument);
  void touch(Shadow &shadow, const Agent *agent, Spot spot, uint64_t bytes,
             const Touch &touch);

  Watch &watch;
  HappensBefore &order;
  Witnesses &witnesses;
  Shortcuts shortcuts;
  /// By buffer.
  std::vector<Object> objects;
  std::vector<Shadow> tiles;
  /// By tile: the accesses that may be anywhere in their buffer, or be left
  /// out.
  std::map<Coord, Shadow> unplaced;
  std::map<uint32_t, Argument> arguments;
  /// By the channels' serial numbers.
  std::vector<Latest> latest;
  /// What the host last wrote to each word.
  std::map<std::pair<Coord, uint32_t>, uint32_t> hostWords;
};

} // namespace tileproof

#endif
