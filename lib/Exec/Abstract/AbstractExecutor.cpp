#include "Exec/Abstract/AbstractExecutor.h"

#include "Exec/Abstract/Slopes.h"

#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

/// How many of a script's steps run before a loop yields, and how many of them
/// cost as much as one step of the array.
constexpr uint32_t stepsPerTurn = 1024;
constexpr uint32_t stepsPerArrayStep = 8;

/// Nothing where the result is undefined.
std::optional<uint64_t> divide(const Step &step, int64_t a, int64_t b) {
  auto mask = llvm::maskTrailingOnes<uint64_t>(step.width);
  if (b == 0 || (a == INT64_MIN && b == -1))
    return std::nullopt;
  switch (step.code) {
  case Step::DivideSigned:
    return a / b;
  case Step::DivideUnsigned:
    return (a & mask) / (b & mask);
  case Step::CeilDivideSigned:
    return llvm::divideCeilSigned(a, b);
  case Step::CeilDivideUnsigned:
    return llvm::divideCeil(a & mask, b & mask);
  case Step::FloorDivideSigned:
    return llvm::divideFloorSigned(a, b);
  case Step::RemainderSigned:
    return a % b;
  default:
    return (a & mask) % (b & mask);
  }
}

/// Sign extension keeps the unsigned order, so comparisons need no mask.
std::optional<uint64_t> calculate(const Step &step, int64_t a, int64_t b) {
  auto x = static_cast<uint64_t>(a);
  auto y = static_cast<uint64_t>(b);
  switch (step.code) {
  case Step::Add:
    return x + y;
  case Step::Subtract:
    return x - y;
  case Step::Multiply:
    return x * y;
  case Step::And:
    return x & y;
  case Step::Or:
    return x | y;
  case Step::Xor:
    return x ^ y;
  case Step::ShiftLeft:
    return y < step.width ? std::optional(x << y) : std::nullopt;
  case Step::ShiftRightSigned:
    return y < step.width ? std::optional(a >> y) : std::nullopt;
  case Step::ShiftRightUnsigned:
    x &= llvm::maskTrailingOnes<uint64_t>(step.width);
    return y < step.width ? std::optional(x >> y) : std::nullopt;
  case Step::MinSigned:
    return std::min(a, b);
  case Step::MinUnsigned:
    return std::min(x, y);
  case Step::MaxSigned:
    return std::max(a, b);
  case Step::MaxUnsigned:
    return std::max(x, y);
  case Step::Equal:
    return a == b;
  case Step::NotEqual:
    return a != b;
  case Step::LessSigned:
    return a < b;
  case Step::LessUnsigned:
    return x < y;
  case Step::AtMostSigned:
    return a <= b;
  case Step::AtMostUnsigned:
    return x <= y;
  default:
    return divide(step, a, b);
  }
}

class AbstractProgram final : public CoreProgram {
public:
  AbstractProgram(const Configuration &configuration, const Script &script,
                  std::span<const Step> steps, KnownMemory &memory)
      : steps(steps.data()), cells(script.cells),
        buffers(configuration.buffers.size()), script(script), memory(memory),
        slopes(cells.size()) {
    for (Cell &cell : cells)
      if (!cell.known)
        cell.value = unset;
  }

  Request resume(std::span<const Holding> holdings) override {
    return periodsLeft ? run<true>(holdings) : run<false>(holdings);
  }
  void describe(Snapshot &snapshot) override;

private:
  template <bool followsSlopes>
  Request run(std::span<const Holding> holdings);
  [[gnu::noinline]] void compute(const Step &step);
  void access(const Step &step);
  [[gnu::noinline]] void mayHaveUsed(const Script::Doubt::Access &access);
  void forget(uint32_t list) {
    for (uint32_t store : script.storeLists[list])
      memory.forget(store);
  }
  /// Skips what an unknown value decides. False if that cannot be done.
  [[gnu::noinline]] bool rejoin(const Script::Doubt &doubt);
  [[gnu::noinline]] Request giveUp(uint32_t doubt) {
    failure = script.doubts[doubt].finding;
    return {Request::fail};
  }

  /// What a cell that is not known holds, until it is first set.
  static constexpr int64_t unset = INT64_MIN;

  const Step *steps;
  std::vector<Cell> cells;
  uint32_t next = 0;
  /// The stores below this number are the configuration's buffers.
  uint32_t buffers;
  const Script &script;
  KnownMemory &memory;
  std::vector<int64_t> slopes;
  /// See `Snapshot::omitsUnset`.
  std::vector<bool> wasUnset;
};

void AbstractProgram::describe(Snapshot &snapshot) {
  snapshot.fixed(next);
  if (snapshot.omitsUnset && wasUnset.empty())
    for (const Cell &cell : cells)
      wasUnset.push_back(!cell.known && cell.value == unset);
  for (size_t i = 0; i < cells.size(); ++i) {
    bool isConstant = script.cells[i].known;
    if (isConstant || (snapshot.omitsUnset && wasUnset[i]))
      continue;
    snapshot.fixed(cells[i].known);
    if (cells[i].known)
      snapshot.variable(cells[i].value, slopes[i]);
  }
}

void AbstractProgram::compute(const Step &step) {
  Cell a = cells[step.a];
  std::optional<uint64_t> value;
  if (step.code == Step::Select) {
    Cell chosen = cells[a.value != 0 ? step.b : step.c];
    if (a.known && chosen.known)
      value = chosen.value;
  } else if (!a.known) {
    value.reset();
  } else if (step.code == Step::Copy) {
    value = a.value;
  } else if (step.code == Step::ZeroExtend) {
    value = a.value & llvm::maskTrailingOnes<uint64_t>(step.b);
  } else if (step.code == Step::Load) {
    value = memory.load(a.value, step.b);
  } else if (cells[step.b].known) {
    value = calculate(step, a.value, cells[step.b].value);
  }
  Cell result = {llvm::SignExtend64(value.value_or(0), step.width),
                 value.has_value()};
  if (periodsLeft)
    slopes[step.result] = Slopes(cells, slopes, *periodsLeft).of(step, result);
  cells[step.result] = result;
}

void AbstractProgram::mayHaveUsed(const Script::Doubt::Access &access) {
  script.hasBeenVague = true;
  const std::vector<uint32_t> &all = script.storeLists[access.stores];
  Cell pointer = cells[access.root];
  bool isOne = pointer.known || all.size() == 1;
  const AccessTable &table = script.accesses;
  for (uint32_t store : all)
    if (store < buffers &&
        (!pointer.known || KnownMemory::split(pointer.value).first == store))
      accesses.push_back(
          {&(isOne ? table.unplaced : table.vague)[access.number], store, 0});
}

void AbstractProgram::access(const Step &step) {
  Cell pointer = cells[step.a];
  auto [store, start] = KnownMemory::split(pointer.value);
  if (!pointer.known || !cells[step.b].known)
    mayHaveUsed({step.c, step.a, step.result});
  else if (store < buffers && llvm::isInt<48>(cells[step.b].value))
    addAccess(script.accesses.exact[step.c], static_cast<uint32_t>(store),
              static_cast<int64_t>(start) + cells[step.b].value);
}

bool AbstractProgram::rejoin(const Script::Doubt &doubt) {
  if (!doubt.rejoin)
    return false;
  for (uint32_t cell : doubt.cells)
    cells[cell] = {};
  for (const Script::Doubt::Access &access : doubt.accesses)
    mayHaveUsed(access);
  forget(doubt.stores);
  next = *doubt.rejoin;
  return true;
}

template <bool followsSlopes>
Request AbstractProgram::run(std::span<const Holding> holdings) {
  // The steps of a counting loop are worth doing without a call.
  auto computeWith = [&](const Step &step, auto operation) {
    if (followsSlopes || !cells[step.a].known || !cells[step.b].known)
      return compute(step);
    cells[step.result] = {
        llvm::SignExtend64(operation(cells[step.a].value, cells[step.b].value),
                           step.width),
        true};
  };
  for (uint32_t done = 0;; ++done) {
    const Step &step = steps[next++];
    uint32_t cost = 1 + done / stepsPerArrayStep;
    if (followsSlopes)
      Slopes(cells, slopes, *periodsLeft).holdOperands(step);
    switch (step.code) {
    case Step::Add:
      computeWith(step, std::plus<uint64_t>());
      break;
    case Step::LessSigned:
      computeWith(step, std::less<>());
      break;
    case Step::Copy:
      if (followsSlopes || step.width < 64 || !cells[step.a].known)
        compute(step);
      else
        cells[step.result] = {cells[step.a].value, true};
      break;
    case Step::Store:
      if (!cells[step.a].known)
        forget(step.result);
      else
        memory.store(cells[step.a].value, step.b,
                     cells[step.c].known ? std::optional(cells[step.c].value)
                                         : std::nullopt);
      break;
    case Step::Forget:
      forget(step.a);
      break;
    case Step::Object:
      cells[step.result] = {
          KnownMemory::pointerTo(holdings[cells[step.a].value].buffer(step.b)),
          true};
      if (followsSlopes)
        slopes[step.result] = 0;
      break;
    case Step::Access:
      access(step);
      break;
    case Step::Jump:
      next = step.a;
      break;
    case Step::Branch:
      if (cells[step.a].known)
        next = cells[step.a].value != 0 ? step.b : next;
      else if (!rejoin(script.doubts[step.c]))
        return giveUp(step.c);
      break;
    case Step::Request:
      if (!cells[step.a].known || !cells[step.b].known)
        return giveUp(step.result);
      return {step.c, static_cast<int32_t>(cells[step.a].value),
              static_cast<int32_t>(cells[step.b].value), cost};
    case Step::Yield:
      if (done >= stepsPerTurn)
        return {.site = step.c, .steps = cost};
      break;
    case Step::Spin:
      return {Request::spin};
    case Step::GiveUp:
      return giveUp(step.c);
    default:
      compute(step);
    }
  }
}

} // namespace

std::unique_ptr<CoreProgram> AbstractExecutor::start(uint32_t core) {
  // Cores that do the same share one list, which so stays in the cache.
  auto alike = std::ranges::find(scripts, scripts[core].steps, &Script::steps);
  return std::make_unique<AbstractProgram>(configuration, scripts[core],
                                           alike->steps, memory);
}

} // namespace tileproof
