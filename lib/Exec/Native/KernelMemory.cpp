#include "Exec/Native/KernelMemory.h"

#include "Dialect/IR/Queries.h"
#include "Dialect/Reader/Reader.h"
#include "Elaborate/Design.h"
#include "Elaborate/Tiles/Addresses.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Demangle/Demangle.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The symbols of the kernels that one core links.
class LinkedNeeds {
public:
  /// The deepest stack below a call, and the functions on it that have locals.
  struct Chain {
    uint64_t bytes = 0;
    std::vector<std::string> frames = {};
  };

  explicit LinkedNeeds(ArrayRef<const Kernel *> kernels) {
    for (const Kernel *kernel : kernels)
      for (const MemoryNeed &need : kernel->memoryNeeds) {
        owners[&need] = kernel;
        symbols.try_emplace({need.isExported ? nullptr : kernel, need.name},
                            &need);
      }
  }

  /// As `user` sees the name, or else the core. Null if no kernel defines it.
  const MemoryNeed *find(StringRef name,
                         const MemoryNeed *user = nullptr) const {
    const MemoryNeed *local = symbols.lookup({owners.lookup(user), name});
    return local ? local : symbols.lookup({nullptr, name});
  }

  /// A function that calls itself counts once.
  Chain chainOf(const MemoryNeed &function) {
    if (auto [known, isNew] = chains.try_emplace(&function); !isNew)
      return known->second;
    auto frame = [&](uint64_t bytes) {
      return cat(bytes, " at ", function.line);
    };
    Chain deepest = {function.bytes};
    if (function.bytes > 0)
      deepest.frames = {frame(function.bytes)};
    for (const MemoryNeed::Use &use : function.uses) {
      const MemoryNeed *callee = find(use.name, &function);
      if (!use.liveBytes || !callee || callee->isVariable)
        continue;
      Chain below = chainOf(*callee);
      if (*use.liveBytes > 0)
        below.frames.insert(below.frames.begin(), frame(*use.liveBytes));
      below.bytes += *use.liveBytes;
      if (below.bytes > deepest.bytes)
        deepest = std::move(below);
    }
    return chains[&function] = deepest;
  }

  /// Adds to `reached` all that the linker keeps because of this call.
  void reach(func::CallOp call) {
    size_t next = reached.size();
    if (const MemoryNeed *callee = find(call.getCallee()))
      reached.try_emplace(callee, call);
    for (; next < reached.size(); ++next) {
      const MemoryNeed *user = reached.begin()[next].first;
      for (const MemoryNeed::Use &use : user->uses)
        if (const MemoryNeed *used = find(use.name, user))
          reached.try_emplace(used, call);
    }
  }

  std::string describe(const MemoryNeed &variable) const {
    return cat("'", llvm::demangle(variable.name), "' takes ",
               counted(variable.bytes, "byte"), ", and is ",
               variable.line.empty()
                   ? cat("in ", owners.lookup(&variable)->source)
                   : cat("used at ", variable.line));
  }

  /// With the first call that leads to each.
  llvm::MapVector<const MemoryNeed *, func::CallOp> reached;

private:
  DenseMap<const MemoryNeed *, const Kernel *> owners;
  DenseMap<std::pair<const Kernel *, StringRef>, const MemoryNeed *> symbols;
  DenseMap<const MemoryNeed *, Chain> chains;
};

/// The bytes that a core's tile has for static data.
struct DataRoom {
  /// In the largest gap, with the buffers where we have placed them.
  uint64_t asPlaced = 0;
  /// Wherever a compiler puts the buffers that the design leaves to it.
  uint64_t atMost = 0;
};

uint64_t largestGap(const std::multimap<uint64_t, uint64_t> &taken,
                    uint64_t memoryBytes) {
  uint64_t largest = 0;
  uint64_t end = 0;
  for (auto [start, bytes] : taken) {
    largest = std::max(largest, start - std::min(start, end));
    end = std::max(end, start + bytes);
  }
  return std::max(largest, memoryBytes - std::min(memoryBytes, end));
}

DataRoom roomOf(const Design &design, aie::CoreOp core, Coord tile) {
  std::multimap<uint64_t, uint64_t> fixed;
  auto address = core->getAttrOfType<IntegerAttr>("stack_address");
  if (address || !core->hasAttr("stack_bank"))
    fixed.emplace(address ? address.getValue().getLimitedValue(UINT32_MAX) : 0,
                  stackBytes(core));
  std::multimap<uint64_t, uint64_t> all = fixed;
  uint64_t total = stackBytes(core);
  for (const Buffer &buffer : design.configuration.buffers)
    if (buffer.tile == tile) {
      all.emplace(buffer.address, buffer.bytes);
      total += buffer.bytes;
    }
  for (auto [value, index] : design.buffers) {
    const Buffer &buffer = design.configuration.buffers[index];
    auto op = value.getDefiningOp<aie::BufferOp>();
    // Such a buffer keeps a place for the static data.
    if (buffer.tile == tile && op && op->hasAttr("core_data"))
      return {UINT64_MAX, UINT64_MAX};
    if (buffer.tile == tile && op && op.getAddress())
      fixed.emplace(buffer.address, buffer.bytes);
  }
  uint64_t memory = design.configuration.device->limits(tile).memoryBytes;
  DataRoom room = {
      largestGap(all, memory),
      std::min(largestGap(fixed, memory), memory - std::min(memory, total))};
  Operation *tileOp = core.getTile().getDefiningOp();
  if (core->hasAttr("data_size"))
    room.asPlaced = room.atMost;
  else if ((tileOp && tileOp->hasAttr("allocation_scheme")) ||
           !aie::compilersOf(core).choice.flags.allocationScheme.empty())
    room.atMost = room.asPlaced;
  return room;
}

std::optional<Finding> checkStack(LinkedNeeds &needs, func::CallOp call,
                                  aie::CoreOp core, Coord tile) {
  const MemoryNeed *callee = needs.find(call.getCallee());
  LinkedNeeds::Chain chain =
      callee ? needs.chainOf(*callee) : LinkedNeeds::Chain();
  if (chain.bytes <= stackBytes(core))
    return std::nullopt;
  Finding finding(Rule::KernelStackOverflow, idOf(call),
                  cat("@", call.getCallee(), " needs at least ", chain.bytes,
                      " bytes of stack for its local variables (",
                      listed(chain.frames), "), but core ", tile, " has ",
                      stackBytes(core)));
  if (core.getStackSize()) {
    finding.note(idOf(core), "raise this core's stack_size");
  } else {
    finding.severity = Severity::Warning;
    finding.note(idOf(core),
                 "give this core a stack_size; only the newest compilers grow "
                 "the default, and the others let the stack overwrite buffers");
  }
  return finding;
}

std::optional<Finding> checkStaticData(const LinkedNeeds &needs,
                                       const DataRoom &room, Coord tile) {
  constexpr size_t variablesShown = 3;
  std::multimap<uint64_t, const MemoryNeed *, std::greater<>> variables;
  uint64_t total = 0;
  for (const MemoryNeed *need : llvm::make_first_range(needs.reached))
    if (need->isVariable && need->bytes > 0) {
      variables.emplace(need->bytes, need);
      total += need->bytes;
    }
  if (total <= std::min(room.asPlaced, room.atMost))
    return std::nullopt;
  auto placeOf = [&](const MemoryNeed *need) {
    return idOf(needs.reached.lookup(need));
  };
  bool isSure = total > room.atMost;
  Finding finding(
      Rule::KernelDataOverfull, placeOf(variables.begin()->second),
      cat("the kernels of core ", tile, " have at least ", total,
          " bytes of static data, but its stack and buffers leave ",
          isSure ? cat("no gap of more than ", room.atMost)
                 : cat("no gap of more than ", room.asPlaced,
                       " if they are spread over the banks, as by default")));
  if (!isSure)
    finding.severity = Severity::Warning;
  for (const MemoryNeed *need : llvm::make_second_range(variables))
    if (finding.notes.size() < variablesShown)
      finding.note(placeOf(need), needs.describe(*need));
  return finding;
}

} // namespace

void checkKernelMemory(const Design &design, const Kernels &kernels,
                       FindingList &report) {
  const std::vector<const Kernel *> *linked = kernels.ofCore.data();
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    for (const CoreCode &code : part.cores) {
      auto core = cast<aie::CoreOp>(code.body->getParentOp());
      LinkedNeeds needs(*linked++);
      DenseSet<StringRef> callees;
      auto add = [&](std::optional<Finding> finding, StringRef subject) {
        if (!finding)
          return;
        finding->repeatKey = cat(nameOf(finding->rule), " ", subject);
        report.add(std::move(*finding));
      };
      for (auto call : code.body->getOps<func::CallOp>())
        if (callees.insert(call.getCallee()).second) {
          add(checkStack(needs, call, core, code.tile), call.getCallee());
          needs.reach(call);
        }
      if (!needs.reached.empty())
        add(checkStaticData(needs, roomOf(part, core, code.tile), code.tile),
            needs.reached.front().first->name);
    }
  }
}

} // namespace tileproof
