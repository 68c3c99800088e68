// Two accesses to one place, one of them a write, that nothing orders.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_RACES_H
#define TILEPROOF_ANALYSIS_HAZARDS_RACES_H

#include "Analysis/Hazards/RaceReports.h"

namespace tileproof {

class Races final : public Observer {
public:
  Races(Watch &watch, HappensBefore &order, Witnesses &witnesses)
      : held(watch.options.shortcuts), watch(watch), order(order),
        witnesses(witnesses), shortcuts(held) {}

  void loaded(Array &array) override;
  void executing(const Instruction &instruction) override;
  void transferBegan(const Channel &channel) override;
  void accessed(const Core &core, const BufferAccess &access) override;
  void sent(const StreamSource &source, uint64_t words) override;
  void received(const StreamSink &sink, uint64_t words) override;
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
  /// Following each word is put off until two channels could conflict.
  struct Argument {
    std::map<Port, std::vector<Stretch>> untouched;
    bool written = false;
    bool followed = false;
    /// How many transfers, and runs of adjacent words, have been followed.
    uint64_t transfers = 0;
    uint64_t runs = 0;
    bool hasMergedPeriods = false;
    Shadow shadow;
  };

  bool trusts(std::optional<uint32_t> buffer) const;
  bool holds(const Core &core, uint32_t buffer) const;
  void touchTile(const Channel &channel, uint64_t wordsMoved);
  void touchHost(const Channel &channel, uint64_t words);
  /// The channel's next words.
  Stretch stretchOf(const Channel &channel, uint64_t words);
  static void putOff(std::vector<Stretch> &earlier, const Stretch &stretch);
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
  std::vector<Shadow> tiles;
  std::map<uint32_t, Argument> arguments;
  /// What the host last wrote to each word.
  std::map<std::pair<Coord, uint32_t>, uint32_t> hostWords;
};

} // namespace tileproof

#endif
