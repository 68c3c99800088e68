#include "Exec/Native/KernelMonitor.h"

#include "Exec/Native/NativeProgram.h"
#include "Sim/RegisterView.h"
#include "Support/Wording.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StableHashing.h"

#include <cstring>

namespace tileproof {
namespace {

/// Arguments that never repeat must not fill the memory.
constexpr size_t mostRemembered = size_t{1} << 14;
/// A core's addresses have 20 bits. From AIE2 on, the upper half is the bus to
/// its tile's registers.
constexpr uint64_t coreAddresses = uint64_t{1} << 20;
constexpr uint64_t firstRegister = coreAddresses / 2;
/// Below this, a pointer was never set.
constexpr uint64_t nullAddresses = 4096;

} // namespace

KernelMonitor::KernelMonitor(NativeProgram &program, const BufferViews &views,
                             KernelProofs &proofs)
    : program(program), views(views), proofs(proofs) {
  TileproofCore *registers = &program.core;
  keep(registers, sizeof(TileproofCore));
}

void KernelMonitor::keep(void *address, uint64_t bytes) {
  kept.emplace_back(static_cast<std::byte *>(address), bytes);
}

KernelMonitor::Call KernelMonitor::identify(const FunctionSite &function,
                                            const uint64_t *arguments) const {
  Call found = {&function};
  found.repeats = function.effects == FunctionSite::None &&
                  !program.core.kernelsSynchronise;
  llvm::SmallVector<uint64_t, 16> facts = {function.id};
  auto addFacts = [&](uint64_t shape, uint64_t value) {
    facts.push_back(shape);
    facts.push_back(value);
  };
  for (uint64_t i = 0; i < function.arguments; ++i) {
    if ((function.pointers >> i & 1) == 0 || arguments[i] == 0) {
      addFacts(0, arguments[i]);
      continue;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto place = views.locate(reinterpret_cast<const void *>(arguments[i]));
    found.repeats &= place.has_value();
    if (place) {
      addFacts(place->shape, place->offset);
      found.buffers.push_back(place->buffer);
      found.positions.push_back(i);
    } else {
      addFacts(0, 1);
    }
  }
  // A map keeps the highest numbers for itself.
  found.key = llvm::stable_hash_combine(facts) >> 1;
  return found;
}

KernelProofs::Proof KernelMonitor::findProof(uint64_t key) {
  if (auto own = proved.find(key); own != proved.end())
    return own->second;
  std::scoped_lock lock(proofs.mutex);
  auto proof = proofs.calls.find(key);
  if (proof == proofs.calls.end())
    return KernelProofs::None;
  if (proved.size() < mostRemembered)
    proved.insert(*proof);
  return proof->second;
}

llvm::SmallVector<const std::byte *, 6>
KernelMonitor::moveArguments(uint64_t *arguments) {
  llvm::SmallVector<const std::byte *, 6> unfilled;
  for (auto [buffer, position] : llvm::zip(call->buffers, call->positions)) {
    if ((call->function->movable >> position & 1) == 0 ||
        llvm::count(call->buffers, buffer) > 1)
      continue;
    const std::byte *start = views.addresses()[buffer];
    if (const std::byte *source = program.due.sourceOf(
            start, program.configuration.buffers[buffer].bytes)) {
      arguments[position] += reinterpret_cast<uintptr_t>(source) -
                             reinterpret_cast<uintptr_t>(start);
      unfilled.push_back(start);
    }
  }
  program.due.make(unfilled);
  return unfilled;
}

bool KernelMonitor::canWait() const {
  return call->function->postponed && call->repeats &&
         proved.lookup(call->key) == KernelProofs::StaysInside &&
         llvm::none_of(program.core.buffersOfOwnCode, [&](uint32_t buffer) {
           return llvm::is_contained(call->buffers, buffer);
         });
}

void KernelMonitor::postpone(uint64_t *arguments) {
  auto unfilled = moveArguments(arguments);
  llvm::SmallVector<const std::byte *, 6> used;
  for (uint32_t buffer : call->buffers)
    if (!llvm::is_contained(unfilled, views.addresses()[buffer]))
      used.push_back(views.addresses()[buffer]);
  program.postponed.add(*call->function, arguments, program.placeOfCall(), used,
                        program.due);
}

CallMode KernelMonitor::enter(const FunctionSite &function,
                              uint64_t *arguments) {
  if (watched) {
    ++nested;
    return CallMode::Careful;
  }
  Call &now = call.emplace(identify(function, arguments));
  bool mayBeUndefined = llvm::any_of(now.buffers, [&](uint32_t buffer) {
    return program.mayBeUndefined(buffer);
  });
  if (program.postponesCall(!mayBeUndefined && canWait())) {
    postpone(arguments);
    return CallMode::Postponed;
  }
  Definedness *definedness = program.definedness();
  std::vector<BufferBytes> undefined;
  if (mayBeUndefined) {
    program.takeTurn();
    for (uint32_t buffer : now.buffers)
      llvm::append_range(undefined, definedness->undefinedIn(buffer));
  }
  now.hasUndefined = !undefined.empty();
  KernelProofs::Proof proof =
      now.hasUndefined ? KernelProofs::None : findProof(now.key);
  if (proof == KernelProofs::StaysInside)
    moveArguments(arguments);
  else
    program.due.make();
  if (proof != KernelProofs::None)
    return CallMode::Quick;

  now.effectKey =
      llvm::hash_combine(now.key, llvm::hash_combine_range(now.buffers));
  for (auto [buffer, begin, end] : undefined)
    now.effectKey = llvm::hash_combine(now.effectKey, buffer, begin, end);
  if (auto known = effects.find(now.effectKey); known != effects.end()) {
    program.takeTurn();
    if (definedness)
      definedness->kernelRan(known->second);
    return CallMode::Quick;
  }
  watched.emplace(kept, std::move(undefined));
  return CallMode::Careful;
}

bool KernelMonitor::leave(uint64_t result) {
  if (nested > 0) {
    --nested;
    return false;
  }
  auto *lanes = reinterpret_cast<std::byte *>(&program.core.undefined);
  if (!call->repeats)
    watched->assumeTheWorst();
  else if (watched->tryAgain(result,
                             program.core.hasUndefinedLanes ? lanes : nullptr))
    return true;
  finish();
  return false;
}

void KernelMonitor::finish() {
  const std::vector<Buffer> &buffers = program.configuration.buffers;
  KernelEffect effect = {watched->written(), {}, {}};
  if (call->function->effects == FunctionSite::MayWrite)
    for (uint32_t buffer : call->buffers)
      effect.written.push_back({buffer, 0, buffers[buffer].bytes});
  for (auto [buffer, site] : watched->writers())
    effect.writers.emplace_back(
        buffer, Note{program.place(),
                     cat(site->line, " writes only a part of it, when core ",
                         program.outline.tile, " calls ", program.activity())});
  std::vector<const char *> harmless;
  for (WatchedCall::Doubt &doubt : watched->doubts)
    if (!doubt.spoilt.empty() || doubt.escapes)
      effect.faults.push_back({describe(doubt), std::move(doubt.source),
                               std::move(doubt.spoilt), call->repeats,
                               doubt.escapes});
    else if (doubt.kind == WatchedCall::Doubt::Outside)
      harmless.push_back(doubt.site->line);
  watched.reset();
  {
    std::scoped_lock lock(proofs.mutex);
    proofs.harmlessLines.insert(harmless.begin(), harmless.end());
    if (effect.faults.empty() && proofs.calls.size() < mostRemembered)
      proofs.calls.try_emplace(call->key, call->proof);
  }
  if (effect.faults.empty() && proved.size() < mostRemembered)
    proved.try_emplace(call->key, call->proof);

  Definedness *definedness = program.definedness();
  if (!definedness)
    for (const KernelEffect::Fault &fault : effect.faults)
      program.warn(fault.finding);
  if (!call->hasUndefined && effect.faults.empty()) {
    for (const BufferBytes &bytes : effect.written)
      if (!llvm::is_contained(call->buffers, bytes.buffer))
        program.noteWrite(bytes.buffer);
    return;
  }
  program.takeTurn();
  if (definedness)
    definedness->kernelRan(effect);
  if (effects.size() == mostRemembered)
    effects.clear();
  effects.emplace(call->effectKey, std::move(effect));
}

Finding KernelMonitor::describe(Rule rule, const AccessSite &site,
                                std::optional<uint32_t> buffer, int64_t offset,
                                uint64_t bytes, std::string_view why) const {
  const Buffer *placed =
      buffer ? &program.configuration.buffers[*buffer] : nullptr;
  std::string size =
      cat("which has ",
          counted(placed ? placed->bytes : site.variableBytes, "byte"));
  Finding finding(rule, program.place(),
                  cat(site.line, site.writes ? " writes " : " reads ",
                      counted(bytes, "byte"), " at byte ", offset, " of ",
                      placed ? placed->name : site.variable, ", ",
                      why.empty() ? size : why));
  finding.repeatKey = cat(nameOf(rule), site.line);
  if (placed)
    finding.note(placed->at, cat("core ", program.outline.tile, " gave ",
                                 program.activity(), " this buffer"));
  else
    finding.note(program.outline.at, cat("core ", program.outline.tile,
                                         " has called ", program.activity()));
  return finding;
}

Finding KernelMonitor::describe(const WatchedCall::Doubt &doubt) const {
  if (doubt.kind == WatchedCall::Doubt::Outside)
    return describe(Rule::KernelReadsOutside, *doubt.site, doubt.buffer,
                    doubt.offset, doubt.bytes);
  if (doubt.kind == WatchedCall::Doubt::Unwritten)
    return describe(Rule::UnwrittenRead, *doubt.site, doubt.buffer,
                    doubt.offset, doubt.bytes, "which nothing has written");
  Finding finding(Rule::UnwrittenRead, program.place(),
                  cat(call->function->line, ": what ", program.activity(),
                      " writes on core ", program.outline.tile,
                      " comes from lanes that the API leaves undefined"));
  finding.repeatKey = call->function->line;
  for (auto [buffer, site] : watched->writers())
    if (llvm::any_of(doubt.spoilt, [&](const BufferBytes &bytes) {
          return bytes.buffer == buffer;
        }))
      finding.note(program.configuration.buffers[buffer].at,
                   cat(site->line, " writes this buffer"));
  return finding;
}

void KernelMonitor::checkAlignment(const AccessSite &site,
                                   std::optional<uint32_t> buffer,
                                   int64_t offset, uint64_t bytes) {
  const Buffer *placed =
      buffer ? &program.configuration.buffers[*buffer] : nullptr;
  bool isAligned = placed ? placed->aligns(offset, site.alignment)
                          : offset % site.alignment == 0;
  if (!placed && site.variableAlignment < site.alignment) {
    if (settled.insert(&site).second)
      program.warn(
          describe(Rule::KernelMisaligned, site, buffer, offset, bytes,
                   cat("which is not declared with alignas(", site.alignment,
                       "), so Peano may put it anywhere; chess_storage does "
                       "not count")));
  } else if (!isAligned && !(watched && watched->trial())) {
    program.stop([&] {
      return describe(
          Rule::KernelMisaligned, site, buffer, offset, bytes,
          cat("an address that is not a multiple of ", site.alignment));
    });
  }
}

void *KernelMonitor::checkOutside(const AccessSite &site,
                                  std::optional<uint32_t> buffer,
                                  std::span<std::byte> object, int64_t offset,
                                  uint64_t bytes) {
  bool isTrial = watched && watched->trial();
  if (isTrial && bytes > coreAddresses)
    program.stop([&] { return describe(*watched->trial()); });
  if ((site.writes && !isTrial) || bytes > coreAddresses)
    program.stop([&] {
      return describe(site.writes ? Rule::KernelWritesOutside
                                  : Rule::KernelReadsOutside,
                      site, buffer, offset, bytes);
    });
  if (watched)
    call->proof = KernelProofs::ReadsOutsideHarmlessly;
  // What lies there in the tile is what the chip would read.
  std::byte *real = nullptr;
  if (buffer) {
    const Buffer &placed = program.configuration.buffers[*buffer];
    int64_t first = placed.address + offset;
    if (first >= 0 &&
        first + bytes <=
            program.configuration.device->limits(placed.tile).memoryBytes)
      real = object.data() + offset;
  }
  if (watched && call->repeats)
    return watched->accessOutside(buffer, object, offset, bytes, site, real);
  if (settled.insert(&site).second) {
    std::scoped_lock lock(proofs.mutex);
    if (!proofs.harmlessLines.contains(std::string_view(site.line)))
      program.warn(
          describe(Rule::KernelReadsOutside, site, buffer, offset, bytes));
  }
  if (real)
    return real;
  spare.assign(bytes, std::byte{0});
  for (int64_t i = std::max<int64_t>(offset, 0);
       i < std::min(offset + std::ssize(spare), std::ssize(object)); ++i)
    spare[i - offset] = object[i];
  return spare.data();
}

void *KernelMonitor::readRegisters(uint64_t address, uint64_t bytes,
                                   const AccessSite &site) {
  // Bit 0 of this register lets the core onto the bus.
  constexpr uint32_t busControl = 0x32038;
  if (watched)
    call->repeats &= watched->trial() != nullptr;
  program.takeTurn(/*steps=*/1);
  Coord tile = program.outline.tile;
  auto offset = static_cast<uint32_t>(address - firstRegister);
  std::optional<uint32_t> word;
  if (!site.writes && bytes == wordBytes && offset % wordBytes == 0 &&
      (program.registers->read({tile, busControl}).value_or(0) & 1) != 0)
    word = program.registers->read({tile, offset});
  if (!word)
    program.stop([&] {
      return Finding(
          Rule::NotModelled, program.place(),
          cat(site.line, site.writes ? " writes" : " reads", " register ",
              hex(offset), " of tile ", tile,
              "; only reads of whole words that the model knows can be "
              "followed, with the processor bus on"));
    });
  spare.resize(wordBytes);
  std::memcpy(spare.data(), &*word, wordBytes);
  return spare.data();
}

void *KernelMonitor::translate(uint64_t address, uint64_t bytes,
                               const AccessSite &site) {
  if (address >= firstRegister &&
      program.configuration.device->architecture->countingLocks)
    return readRegisters(address, bytes, site);
  std::byte *found = views.translate(program.outline.tile, address);
  if (!found && watched && watched->trial())
    program.stop([&] { return describe(*watched->trial()); });
  if (!found)
    program.stop([&] {
      return Finding(
          site.writes ? Rule::KernelWritesOutside : Rule::KernelReadsOutside,
          program.place(),
          cat(site.line, site.writes ? " writes" : " reads", " at address ",
              hex(address), ", where core ", program.outline.tile,
              " has no memory; ", program.activity(), " sees its own from ",
              hex(views.ownAddress(program.outline.tile))));
    });
  if (watched && !watched->trial() && !views.locate(found))
    call->repeats = false;
  return found;
}

void *KernelMonitor::check(void *address, uint64_t bytes,
                           const AccessSite &site, void *variable) {
  if (bytes == 0)
    return address;
  if (watched && watched->hasRunAway())
    program.stop([&] { return describe(*watched->trial()); });
  std::optional<uint32_t> buffer;
  std::span object(static_cast<std::byte *>(variable), site.variableBytes);
  if (!variable) {
    // A kernel may keep a pointer in 32 bits, as the chip does.
    auto number = reinterpret_cast<uintptr_t>(address);
    if (number < nullAddresses)
      program.stop([&] {
        return Finding(Rule::CoreCrashed, program.place(),
                       cat("core ", program.outline.tile, " crashed in ",
                           program.activity(), ": it used a null pointer, at ",
                           site.line));
      });
    if (number < coreAddresses)
      address = translate(number, bytes, site);
    else if (std::byte *whole = number >= coreAddresses && number <= UINT32_MAX
                                    ? views.complete(number)
                                    : nullptr)
      address = whole;
    std::optional<BufferViews::Place> place = views.locate(address);
    if (!place)
      return address;
    buffer = place->buffer;
    object = {views.addresses()[*buffer],
              program.configuration.buffers[*buffer].bytes};
  }
  int64_t offset = static_cast<std::byte *>(address) - object.data();
  if (site.alignment > 1)
    checkAlignment(site, buffer, offset, bytes);
  if (offset < 0 || bytes > object.size() || offset + bytes > object.size())
    return checkOutside(site, buffer, object, offset, bytes);
  if (buffer && watched)
    return watched->access(*buffer, object, offset, bytes, site);
  if (buffer && site.writes)
    program.noteWrite(*buffer);
  return address;
}

} // namespace tileproof
