// An array's state between two turns, as numbers that are sorted by how they
// may change from one period of a steady state to the next.
//
// Each part of the array adds its own. It must add whatever can change its
// course, and promises to take the same course whenever the fixed numbers are
// the same and the others are as their kinds require.

#ifndef TILEPROOF_SIM_SNAPSHOT_H
#define TILEPROOF_SIM_SNAPSHOT_H

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace tileproof {

class Snapshot {
public:
  /// What every period leaves as it found it.
  template <typename... Values>
  void fixed(Values... values) {
    (fixedValues.push_back(numberOf(values)), ...);
  }
  template <typename List>
  void fixedList(const List &list) {
    fixed(list.size());
    for (const auto &each : list)
      fixed(each);
  }
  /// A count that decides nothing while it is from `least` to `most`. If it can
  /// start over, `lap` must change when it does.
  template <typename Number>
  void count(Number &value, int64_t least = -largest, int64_t most = largest,
             uint64_t lap = 0) {
    Count &added = add(counts, value);
    added.least = least;
    added.most = most;
    added.lap = lap;
  }
  /// A time that is only advanced, copied, and compared with others on its
  /// axis.
  template <typename Number>
  void time(uint32_t axis, Number &value) {
    add(times, value).axis = axis;
  }
  /// One such time for each axis, from the first on.
  void clock(std::span<double> all) {
    fixed(all.size());
    clocks.push_back(all);
    clockTimes.insert(clockTimes.end(), all.begin(), all.end());
  }
  /// A variable of a core's program; see `CoreProgram::periodsLeft`.
  void variable(int64_t &value, int64_t &slope) {
    Variable &added = add(variables, value);
    added.slopePlace = &slope;
    added.slope = slope;
  }
  /// Work that a leap must still do. Before anything changes, `catchUp` is told
  /// by how much `measure` is about to grow.
  void chore(uint64_t measure, std::function<void(uint64_t)> catchUp) {
    chores.push_back({measure, std::move(catchUp)});
  }

  void clear();
  size_t size() const;
  size_t variableCount() const { return variables.size(); }
  /// Appends the fixed numbers and the variables.
  void addValues(std::vector<int64_t> &values) const;

  /// How many counts and variables differ from the earlier ones. Nothing if a
  /// fixed number does.
  std::optional<size_t> changesSince(const Snapshot &earlier) const;
  /// How many further periods, like the one since `earlier`, the counts and the
  /// times allow.
  uint64_t periodsAllowed(const Snapshot &earlier) const;
  /// The change of each variable since `earlier`.
  std::vector<int64_t> slopesSince(const Snapshot &earlier) const;
  /// Gives the variables those slopes, in the array and here. A wrong one only
  /// fails `keepsSlopes`.
  void setSlopes(std::span<const int64_t> slopes);
  /// Whether each variable has changed by its slope, and still has that slope.
  bool keepsSlopes(const Snapshot &earlier) const;
  /// Advances the array, which must be as it was when this was taken.
  void leap(const Snapshot &earlier, uint64_t periods) const;

  /// Whether a period has instructions of the host's. They then only drive
  /// shims, and the shims are idle.
  bool spansInstructions = false;
  /// Whether to leave out what had not yet been set when the first snapshot of
  /// this kind was taken. From that state, it is set before it is used.
  bool omitsUnset = false;

  static constexpr uint64_t endless = UINT64_MAX;

private:
  /// Doubles are exact up to here.
  static constexpr int64_t largest = int64_t{1} << 52;

  struct Entry {
    std::variant<uint32_t *, uint64_t *, int64_t *> place;
    int64_t value;

    /// Wraps around, as a core's integers do.
    int64_t since(const Entry &earlier) const {
      return static_cast<int64_t>(static_cast<uint64_t>(value) - earlier.value);
    }
  };
  struct Count : Entry {
    int64_t least;
    int64_t most;
    uint64_t lap;
  };
  struct Time : Entry {
    uint32_t axis;
  };
  struct Variable : Entry {
    int64_t *slopePlace;
    int64_t slope;
  };
  struct Chore {
    uint64_t measure;
    std::function<void(uint64_t)> catchUp;
  };

  /// To copy an entry that has just been put together would stall the
  /// processor.
  template <typename Kind, typename Number>
  static Kind &add(std::vector<Kind> &entries, Number &value) {
    Kind &added = entries.emplace_back();
    added.place = &value;
    added.value = static_cast<int64_t>(value);
    return added;
  }

  template <typename Value>
  static int64_t numberOf(Value value) {
    return static_cast<int64_t>(value);
  }
  template <typename Value>
  static int64_t numberOf(Value *pointer) {
    return reinterpret_cast<intptr_t>(pointer);
  }
  template <typename Value>
  static int64_t numberOf(std::optional<Value> value) {
    return value ? numberOf(*value) : INT64_MIN;
  }

  uint64_t periodsByTimes(const Snapshot &earlier) const;

  std::vector<int64_t> fixedValues;
  std::vector<Count> counts;
  std::vector<Time> times;
  std::vector<std::span<double>> clocks;
  /// What those held, one after the other.
  std::vector<double> clockTimes;
  std::vector<Variable> variables;
  std::vector<Chore> chores;
};

/// How often `slope` can be added to `value` with the sum still from `least` to
/// `most`.
uint64_t periodsWithin(int64_t value, int64_t slope, int64_t least,
                       int64_t most);

} // namespace tileproof

#endif
