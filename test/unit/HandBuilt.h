// A design that a test builds by hand, with no MLIR: its configuration, its
// sequence, and memories and cores to run them on.

#ifndef TILEPROOF_TEST_UNIT_HANDBUILT_H
#define TILEPROOF_TEST_UNIT_HANDBUILT_H

#include "Sim/Machine.h"

#include <deque>

namespace tileproof::test {

using Outcome = Array::Outcome;
using Words = std::vector<uint32_t>;

constexpr Coord shim = {0, 0};
/// Two core tiles that are neighbours.
constexpr Coord lower = {0, 2};
constexpr Coord upper = {0, 3};

inline Port mm2s(Coord tile, uint32_t number = 0) {
  return {tile, Port::Dma, Direction::MM2S, number};
}
inline Port s2mm(Coord tile, uint32_t number = 0) {
  return {tile, Port::Dma, Direction::S2MM, number};
}

/// Stands for an op of the design.
inline OpId op(uint32_t number) { return OpId::ofNumber(number); }

/// A BD for adjacent words of its tile, or of one of the host's arguments.
inline BufferDescriptor tileBd(uint64_t first, uint64_t length) {
  return {.valid = true, .address = first * wordBytes, .length = length};
}
inline BufferDescriptor hostBd(uint32_t argument, uint64_t first,
                               uint64_t length) {
  return {.valid = true,
          .address = HostAddress::of(argument, first * wordBytes),
          .length = length};
}

/// A line of a core's program.
struct Step {
  Site site;
  int32_t value = 0;
  std::optional<CoreAccess> access = {};
  uint32_t buffer = 0;
  uint32_t firstWord = 0;
};

inline Step useLock(LockId lock, LockAction action, int32_t value) {
  return {{.kind = Site::UseLock, .action = action, .lock = lock}, value};
}
inline Step acquire(LockId lock, int32_t value = 1) {
  return useLock(lock, LockAction::AcquireAtLeast, value);
}
inline Step release(LockId lock, int32_t value = 1) {
  return useLock(lock, LockAction::Release, value);
}
inline Step access(Use use, OpId at, uint32_t buffer, uint32_t first = 0,
                   uint64_t words = 4) {
  return {.site = {.kind = Site::Yield},
          .access = CoreAccess{at, use, true, words * wordBytes},
          .buffer = buffer,
          .firstWord = first};
}

/// Goes through its steps, and then starts over unless the last ends it.
class ScriptedProgram final : public CoreProgram {
public:
  explicit ScriptedProgram(const std::vector<Step> &steps) : steps(steps) {}

  Request resume(std::span<const Holding>) override {
    uint32_t site = std::exchange(next, (next + 1) % steps.size());
    const Step &step = steps[site];
    if (step.access)
      accesses.push_back(
          {&*step.access, step.buffer, int64_t{step.firstWord} * wordBytes});
    return {.site = site, .value = step.value};
  }
  void describe(Snapshot &snapshot) override { snapshot.fixed(next); }

private:
  const std::vector<Step> &steps;
  uint32_t next = 0;
};

/// The first words of each tile and of each argument.
class SmallMemory final : public Memory {
public:
  static constexpr size_t wordsEach = 1024;

  Words &ofTile(Coord tile) { return region(tile, 0).words; }
  Words &ofArgument(uint32_t number) { return region(shim, number).words; }

  Place reach(Coord tile, uint64_t address, uint64_t) override {
    if (!keepsData)
      return {};
    Region &found = region(tile, HostAddress::argumentOf(address).value_or(0));
    return {&found.backing, HostAddress::offsetOf(address)};
  }
  void overwritten(Coord, uint64_t, uint64_t) override {}
  void write(Coord tile, uint32_t address, uint32_t value,
             uint32_t mask) override {
    uint32_t &word = ofTile(tile).at(address / wordBytes);
    word = (word & ~mask) | (value & mask);
    ++writes;
  }
  std::optional<uint32_t> read(Coord tile, uint32_t address) override {
    return ofTile(tile).at(address / wordBytes);
  }
  bool holdsData() const override { return keepsData; }
  void describe(Snapshot &snapshot) const override { snapshot.fixed(writes); }

  /// If not, words are only counted, and transfers may be of any length.
  bool keepsData = true;

private:
  struct Region {
    Words words = Words(wordsEach);
    Backing backing = {reinterpret_cast<std::byte *>(words.data())};
  };

  Region &region(Coord tile, uint32_t argument) {
    return regions[{tile.row == 0 ? shim : tile, argument}];
  }

  std::map<std::pair<Coord, uint32_t>, Region> regions;
  uint32_t writes = 0;
};

class HandBuilt final : public Backend, CoreExecutor {
public:
  explicit HandBuilt(std::string_view device = "npu2") {
    configuration.device = findTargetModel(device);
  }

  LockId lock(Coord tile, uint32_t number, int32_t initial = 0) {
    LockId id = lockIdOf(*configuration.device, tile, number);
    configuration.locks[id].initial = initial;
    return id;
  }
  /// Adds a buffer of initialised words at the start of the tile.
  uint32_t buffer(Coord tile, uint64_t words) {
    configuration.buffers.push_back(
        {.name = "@x",
         .at = {},
         .tile = tile,
         .bytes = words * wordBytes,
         .initial = std::vector(words * wordBytes, std::byte{1})});
    return configuration.buffers.size() - 1;
  }
  /// The reference holds until the next route is added.
  Route &route(Port from, Port to) {
    return configuration.wiring.routes.emplace_back(
        Route{.at = {}, .source = from, .sinks = {{to}}, .buffering = {4, 4}});
  }
  void core(Coord tile, std::vector<Step> steps) {
    steps.push_back({{.kind = Site::End}});
    addCore(tile, std::move(steps), {});
  }
  void loopingCore(Coord tile, std::vector<Step> steps) {
    addCore(tile, std::move(steps), {0});
  }
  /// Has the configuration start a channel on a ring of one BD. The locks are
  /// numbered as its tile does.
  void ring(Port channel, uint32_t number, BufferDescriptor bd, uint32_t takes,
            uint32_t gives) {
    bd.acquire = {takes, LockAction::AcquireAtLeast, 1};
    bd.release = {gives, LockAction::Release, 1};
    bd.next = number;
    configuration.setUp.push_back(
        {{}, WriteDescriptor{channel.tile, number, bd}});
    configuration.setUp.push_back({{}, Push{channel, number}});
  }

  /// Each appends to the sequence, and gives the op that it has made.
  OpId host(Action action) {
    sequence.instructions.push_back({nextOp(), std::move(action)});
    return sequence.instructions.back().at;
  }
  OpId task(Port channel, uint32_t number, BufferDescriptor bd,
            uint32_t runs = 1) {
    bd.at = nextOp();
    host(WriteDescriptor{channel.tile, number, bd});
    host(Push{channel, number, runs, /*tct=*/true});
    return bd.at;
  }

  /// Loads the configuration, which must not change afterwards.
  Array &load(Scenario scenario = {}, Observers observers = {}) {
    machine.emplace(*this, std::move(scenario), budget, std::move(observers));
    return array();
  }
  Outcome dispatch() { return running().dispatch(sequence); }
  Array &array() { return running().array(); }
  Channel &channel(Port port) { return array().channel(port); }
  int32_t valueOf(LockId id) { return array().fabric.locks.valueOf(id); }
  Core::State stateOf(Coord tile) { return array().cores.find(tile)->state(); }
  std::vector<Rule> faults() {
    std::vector<Rule> rules;
    for (const Finding &finding : array().fabric.faults.findings())
      rules.push_back(finding.rule);
    return rules;
  }

  /// Every number gives the same configuration.
  Parts load(uint32_t number, bool) override {
    loads.push_back(number);
    return {configuration, memory, *this};
  }

  Configuration configuration;
  Sequence sequence;
  SmallMemory memory;
  Budget budget;
  /// The configurations that have been asked for.
  Words loads;

private:
  std::unique_ptr<CoreProgram> start(uint32_t core) override {
    return std::make_unique<ScriptedProgram>(programs[core]);
  }

  Machine &running() {
    return machine ? *machine : machine.emplace(*this, Scenario{}, budget);
  }
  /// The ops of cores have lower numbers.
  OpId nextOp() const { return op(100 + sequence.instructions.size()); }
  void addCore(Coord tile, std::vector<Step> steps, Words successors) {
    CoreOutline &outline = configuration.cores.emplace_back();
    outline.tile = tile;
    outline.successors = {std::move(successors)};
    for (const Step &step : steps)
      outline.sites.push_back(step.site);
    programs.push_back(std::move(steps));
  }

  std::deque<std::vector<Step>> programs;
  std::optional<Machine> machine;
};

inline void fill(Words &memory, const Words &words) {
  std::ranges::copy(words, memory.begin());
}
inline Words firstOf(const Words &memory, ptrdiff_t count) {
  return {memory.begin(), memory.begin() + count};
}

} // namespace tileproof::test

#endif
