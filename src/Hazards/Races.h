// Two accesses to one place, one of them a write, that nothing orders.

#ifndef TILEPROOF_HAZARDS_RACES_H
#define TILEPROOF_HAZARDS_RACES_H

#include "Hazards/Shadow.h"

namespace tileproof {

class Races final : public Observer {
public:
  /// If it trusts pools, it passes over the objects that their own locks guard.
  Races(Watch &watch, HappensBefore &order, bool trustsPools)
      : watch(watch), order(order), trustsPools(trustsPools) {}

  void access(const Core &core, const CoreAccess &access, uint32_t buffer,
              int64_t offset);

  void loaded(Array &array) override;
  void executing(const Instruction &instruction) override;
  void transferBegan(const Channel &channel) override;
  void sent(const Outlet &outlet, uint64_t words) override;
  void received(const Inlet &inlet, uint64_t words) override;

  /// Whether a core has used an object that it did not hold, so that trust in
  /// pools may have hidden a race.
  bool trustBroken = false;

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
  };
  /// Following each word is put off until two channels could conflict.
  struct Argument {
    std::vector<Stretch> untouched;
    bool written = false;
    bool shared = false;
    /// How many runs of adjacent words have been followed.
    uint64_t runs = 0;
    Shadow shadow;
  };

  bool trusts(std::optional<uint32_t> buffer) const;
  bool holds(const Core &core, uint32_t buffer) const;
  void touchTile(const Channel &channel, uint64_t wordsMoved);
  void touchHost(const Channel &channel, uint64_t words);
  void follow(Argument &argument, const Stretch &stretch);
  void touch(Shadow &shadow, const Agent *agent, Spot spot, uint64_t bytes,
             const Touch &touch);

  Watch &watch;
  HappensBefore &order;
  bool trustsPools;
  std::vector<Shadow> tiles;
  std::map<uint32_t, Argument> arguments;
  /// What the host last wrote to each word.
  std::map<std::pair<Coord, uint32_t>, uint32_t> hostWords;
};

} // namespace tileproof

#endif
