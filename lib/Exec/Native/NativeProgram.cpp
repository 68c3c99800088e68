#include "Exec/Native/NativeProgram.h"

#include "Exec/Estimate/Counters.h"
#include "Exec/Kernel/Loops.h"
#include "Exec/Native/LookupTables.h"
#include "Exec/Native/Runtime.h"
#include "Support/Wording.h"

#include <cstring>

namespace tileproof {
namespace {

/// How often a loop repeats before it yields, and what that costs the array.
constexpr uint32_t repeatsPerTurn = 4096;
constexpr uint32_t stepsPerTurn = 256;
/// How many accesses a core collects before it hands them over.
constexpr size_t accessesPerTurn = 4096;

/// What MLIR calls for a `memref.copy` with strides. Each side is a rank and a
/// descriptor: two pointers, an offset, the sizes and the strides.
struct AnyMemRef {
  int64_t rank;
  int64_t *descriptor;

  std::byte *data() const {
    return reinterpret_cast<std::byte **>(descriptor)[1];
  }
  int64_t offset() const { return descriptor[2]; }
  int64_t size(int64_t dimension) const { return descriptor[3 + dimension]; }
  int64_t stride(int64_t dimension) const {
    return descriptor[3 + rank + dimension];
  }
};

void copyMemRef(int64_t elementBytes, const AnyMemRef *from,
                const AnyMemRef *to) {
  int64_t count = 1;
  for (int64_t d = 0; d < from->rank; ++d)
    count *= from->size(d);
  for (int64_t i = 0; i < count; ++i) {
    int64_t source = from->offset();
    int64_t target = to->offset();
    for (int64_t d = from->rank, rest = i; d-- > 0; rest /= from->size(d)) {
      source += rest % from->size(d) * from->stride(d);
      target += rest % from->size(d) * to->stride(d);
    }
    std::memmove(to->data() + target * elementBytes,
                 from->data() + source * elementBytes, elementBytes);
  }
}

NativeCore &native(TileproofCore *core) {
  return *static_cast<NativeCore *>(core);
}

} // namespace

/// Runtime.h describes the first of these, and tileproof/core.h the others.
struct NativeProgram::Calls {
  static void request(NativeProgram *self, uint32_t site, int32_t lock,
                      int32_t value) {
    self->await({site, lock, value});
  }
  static void post(NativeProgram *self, uint32_t site) {
    self->post({site});
    if (self->requests.size() == self->requests.capacity())
      self->fiber.suspend();
  }
  static void yield(NativeProgram *self, uint32_t site) {
    if (++self->repeats >= repeatsPerTurn)
      self->await({.site = site, .steps = stepsPerTurn});
  }
  static void *buffer(NativeProgram *self, uint32_t slot) {
    return self->memory.views.addresses()[self->core.buffers[slot]];
  }
  static void *object(NativeProgram *self, uint32_t site, uint32_t index) {
    const Objects &objects = *self->objects[site];
    return objects.addresses[objects.after(index)];
  }
  static void accessed(NativeProgram *self, uint32_t number, const void *buffer,
                       int64_t offset) {
    self->noteAccess(number, buffer, offset);
  }
  static void *words(NativeProgram *self) { return self->scratch.data(); }
  static void calling(NativeProgram *self, uint32_t call) {
    self->call = call;
    // Another thread may be using the registers.
    if (!self->isPostponing)
      self->core.place = self->placeOfCall();
    if (self->core.meter)
      self->core.meter->calling(call);
  }
  static TileproofCore *registers(NativeProgram *self) { return &self->core; }
  static void raise(NativeProgram *self, uint32_t number) {
    event(&self->core, number);
  }

  static void event(TileproofCore *core, unsigned number) {
    if (uint32_t call = native(core).program->call)
      native(core).raisers[number % 2].insert(call - 1);
  }
  /// A kernel that reads the counter is always timed.
  static uint64_t cycles(TileproofCore *core) {
    return native(core).meter->readClock();
  }
  template <LockAction action>
  static void lock(TileproofCore *core, int number, int value) {
    native(core).program->useLock(action, number, value);
  }
  static LookupTable lookupTable(NativeProgram &self,
                                 const TileproofTable &table) {
    return {table, self.configuration, self.memory.buffers,
            cat(self.activity(), " on core ", self.outline.tile), self.place()};
  }
  static void useTables(TileproofCore *core, const TileproofTable *table) {
    NativeProgram &self = *native(core).program;
    if (!self.core.placedTables.emplace(table->copies[0], table->copies[1])
             .second)
      return;
    if (auto finding = lookupTable(self, *table).checkPlacement())
      self.core.warnings.emplace(finding->message, *finding);
  }
  static void copiesDiffer(TileproofCore *core, const TileproofTable *table,
                           unsigned entry, int within) {
    NativeProgram &self = *native(core).program;
    self.stop([&] {
      return lookupTable(self, *table)
          .copiesDiffer(entry, within < 0 ? std::nullopt
                                          : std::optional<unsigned>(within));
    });
  }
  static void putCascade(TileproofCore *core, const void *value) {
    NativeProgram &self = *native(core).program;
    std::memcpy(self.scratch.data(), value,
                self.configuration.device->architecture->cascadeBytes);
    self.moveWords(Port::Cascade, Direction::MM2S, 0);
  }
  static void getCascade(TileproofCore *core, void *value) {
    NativeProgram &self = *native(core).program;
    self.moveWords(Port::Cascade, Direction::S2MM, 0);
    std::memcpy(value, self.scratch.data(),
                self.configuration.device->architecture->cascadeBytes);
  }
  static void putStream(TileproofCore *core, unsigned port, unsigned word) {
    NativeProgram &self = *native(core).program;
    std::memcpy(self.scratch.data(), &word, wordBytes);
    self.moveWords(Port::Core, Direction::MM2S, port);
  }
  static void endPacket(TileproofCore *core, unsigned port) {
    NativeProgram &self = *native(core).program;
    self.await({self.kernelSite([&](const Site &site) {
      return site.kind == Site::MoveWords && site.count == 0 &&
             site.port.number == port;
    })});
  }
  static unsigned getStream(TileproofCore *core, unsigned port) {
    NativeProgram &self = *native(core).program;
    self.moveWords(Port::Core, Direction::S2MM, port);
    unsigned word = 0;
    std::memcpy(&word, self.scratch.data(), wordBytes);
    return word;
  }
  static CallMode enter(TileproofCore *core, const FunctionSite *function,
                        uint64_t *arguments) {
    return native(core).program->monitor.enter(*function, arguments);
  }
  static bool leave(TileproofCore *core, uint64_t result) {
    bool isTried = native(core).program->monitor.leave(result);
    native(core).console.isLive = !native(core).program->monitor.isTrying();
    return isTried;
  }
  static void lines(TileproofCore *core, const CountedLine *table,
                    uint64_t count) {
    native(core).countedLines.emplace(table, count);
  }
  static void *check(TileproofCore *core, void *address, uint64_t bytes,
                     const AccessSite *site, void *variable) {
    return native(core).program->monitor.check(address, bytes, *site, variable);
  }
  static void keep(TileproofCore *core, void *address, uint64_t bytes) {
    native(core).program->monitor.keep(address, bytes);
  }
  static void fewTrips(TileproofCore *core, const char *line, uint64_t trips,
                       uint64_t promised, int bindsOnlyChess) {
    NativeProgram &self = *native(core).program;
    self.breakPromise(line, trips, promised, bindsOnlyChess);
    if (self.failure)
      Fiber::abandon("it was stopped");
  }
  static void count(TileproofCore *core, const BlockCost *const *blocks,
                    uint64_t *counts, uint64_t size) {
    if (!native(core).program->monitor.isTrying())
      native(core).meter->add({blocks, size}, counts);
    std::fill_n(counts, size, 0);
  }
  static void spin(TileproofCore *core, const char *line) {
    static_assert(tripsPerSpin == repeatsPerTurn);
    native(core).spinningAt = line;
    native(core).program->takeTurn(stepsPerTurn);
  }
};

Linker::Symbols NativeProgram::symbols() {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  return {{runtime::request, address(Calls::request)},
          {runtime::post, address(Calls::post)},
          {runtime::yield, address(Calls::yield)},
          {runtime::buffer, address(Calls::buffer)},
          {runtime::object, address(Calls::object)},
          {runtime::access, address(Calls::accessed)},
          {runtime::words, address(Calls::words)},
          {runtime::calling, address(Calls::calling)},
          {runtime::registers, address(Calls::registers)},
          {runtime::event, address(Calls::raise)},
          {"tileproofEvent", address(Calls::event)},
          {"tileproofCycles", address(Calls::cycles)},
          {"tileproofAcquireEqual", address(Calls::lock<LockAction::Acquire>)},
          {"tileproofAcquireAtLeast",
           address(Calls::lock<LockAction::AcquireAtLeast>)},
          {"tileproofRelease", address(Calls::lock<LockAction::Release>)},
          {"tileproofUseTables", address(Calls::useTables)},
          {"tileproofCopiesDiffer", address(Calls::copiesDiffer)},
          {"tileproofPutCascade", address(Calls::putCascade)},
          {"tileproofGetCascade", address(Calls::getCascade)},
          {"tileproofPutStream", address(Calls::putStream)},
          {"tileproofEndPacket", address(Calls::endPacket)},
          {"tileproofGetStream", address(Calls::getStream)},
          {checks::enter, address(Calls::enter)},
          {checks::leave, address(Calls::leave)},
          {checks::access, address(Calls::check)},
          {checks::keeps, address(Calls::keep)},
          {counters::announce, address(Calls::lines)},
          {"tileproofFewTrips", address(Calls::fewTrips)},
          {estimate::countsHook, address(Calls::count)},
          {"tileproofSpin", address(Calls::spin)},
          {"memrefCopy", address(copyMemRef)}};
}

CoreMemory::CoreMemory(const Configuration &configuration, DataMemory &data)
    : views(configuration, data), pending(configuration.buffers.size()) {
  for (auto [buffer, address] : llvm::enumerate(views.addresses()))
    buffers.try_emplace(address, buffer);
}

NativeProgram::NativeProgram(const Configuration &configuration,
                             const CoreOutline &outline, NativeCore &core,
                             CoreMemory &memory, CorePool &pool)
    : configuration(configuration), outline(outline), core(core),
      memory(memory), pool(pool), monitor(*this, memory.views, memory.proofs),
      fiber([this] {
        for (auto *initialize : this->core.code.initializers)
          callCompiled(initialize);
        callCompiled(this->core.code.entry, this);
      }),
      postponed(pool, core) {
  const TargetModel &device = *configuration.device;
  core.rounding = rnd_floor;
  core.saturation = 0;
  core.column = outline.tile.column;
  core.row = outline.tile.row;
  core.firstCoreRow = device.memoryRows + 1;
  core.place = 1;
  core.program = this;
  uint32_t widest = device.architecture->cascadeBytes / wordBytes;
  for (const Site &site : outline.sites)
    widest = std::max(widest, site.kind == Site::MoveWords ? site.count : 0);
  scratch.resize(size_t{widest} * wordBytes);
  backing.data = scratch.data();
  words = &backing;
  std::set<uint32_t> own(core.buffers.begin(), core.buffers.end());
  for (const Site &site : outline.sites)
    if (site.kind == Site::AcquireObjects) {
      const Pool &ofEnd =
          configuration.pools[configuration.fifoEnds[site.fifoEnd].pool];
      if (!ofEnd.external)
        own.insert(ofEnd.buffers.begin(), ofEnd.buffers.end());
    }
  for (const Site &site : outline.sites) {
    Objects *&ofSite = objects.emplace_back();
    if (site.kind != Site::AcquireObjects && site.kind != Site::ReleaseObjects)
      continue;
    ofSite = &objectsOfEnd[site.fifoEnd];
    const Pool &ofEnd =
        configuration.pools[configuration.fifoEnds[site.fifoEnd].pool];
    if (!ofSite->addresses.empty())
      continue;
    for (uint32_t buffer : ofEnd.buffers)
      ofSite->addresses.push_back(
          ofEnd.external ? nullptr : memory.views.addresses()[buffer]);
    if (!configuration.fifoEnds[site.fifoEnd].produces && !ofEnd.external)
      consumedEnds.push_back(site.fifoEnd);
  }
  if (outline.callsKernels)
    ownBuffers.assign(own.begin(), own.end());
}

NativeProgram::~NativeProgram() {
  if (core.program == this)
    core.program = nullptr;
}

bool NativeProgram::hasOnlyDefinedData() const {
  return !definedness() || llvm::none_of(ownBuffers, [&](uint32_t buffer) {
    return definedness()->mayBeUndefined(buffer);
  });
}

bool NativeProgram::mayBeUndefined(uint32_t buffer) const {
  return definedness() &&
         (overlapsArray ? !llvm::is_contained(ownBuffers, buffer)
                        : definedness()->mayBeUndefined(buffer));
}

Request NativeProgram::resume(std::span<const Holding> holdings) {
  beginResume(holdings);
  resumeFiber();
  return endResume();
}

void NativeProgram::beginResume(std::span<const Holding> holdings) {
  if (!requests.empty())
    return;
  for (uint32_t end : consumedEnds)
    for (uint32_t i = 0; i < holdings[end].held; ++i)
      if (PendingCopies *copies = memory.pending[holdings[end].buffer(i)])
        due.takeFrom(*copies);
}

void NativeProgram::beginJob() {
  callsCanWait = true;
  mustCatchUp = !postponed.empty();
  if (mustCatchUp)
    postponed.prepare();
  pool.add(*this);
}

void NativeProgram::compute(SpareFiber &spare) {
  if (mustCatchUp)
    postponed.compute(spare);
  resumeFiber();
}

bool NativeProgram::resumePostponing() {
  isPostponing = true;
  resumeFiber();
  isPostponing = false;
  if (requests.empty()) {
    beginJob();
    return true;
  }
  if (mustCatchUp || postponed.areEnough())
    postponed.begin();
  return mustCatchUp;
}

bool NativeProgram::postponesCall(bool canWait) {
  if (isPostponing && (!canWait || postponed.areTooMany())) {
    fiber.suspend();
    core.place = placeOfCall();
  }
  callsCanWait &= canWait;
  return isPostponing;
}

bool NativeProgram::showsPostponedCalls(const Request &request) const {
  if (request.site >= Request::again)
    return true;
  const Site &site = outline.sites[request.site];
  if (site.kind != Site::ReleaseObjects)
    return site.kind != Site::AcquireObjects;
  return llvm::any_of(objects[request.site]->addresses,
                      [&](void *object) { return postponed.use(object); });
}

void NativeProgram::resumeFiber() {
  if (!requests.empty())
    return;
  if (!core.monitorMakesCopies)
    due.make();
  core.spinningAt = nullptr;
  CoreConsole::setCurrent(&core.console);
  const char *crash = fiber.resume();
  CoreConsole::setCurrent(nullptr);
  core.currentCall = call;
  if (!crash)
    return;
  if (!failure) {
    std::string line = core.code.firstLineAmong(fiber.backtrace());
    failure.emplace(Rule::CoreCrashed, place(),
                    cat("core ", outline.tile, " crashed in ", activity(), ": ",
                        crash, line.empty() ? "" : ", at ", line));
  }
  post({Request::fail});
}

Request NativeProgram::endResume() {
  overlapsArray = false;
  if (std::exchange(mustCatchUp, false))
    postponed.finish();
  if (requestsSeen == 0)
    giveUpCopies();
  Request request = requests[requestsSeen];
  if (++requestsSeen == requests.size()) {
    requests.clear();
    requestsSeen = 0;
  }
  return request;
}

void NativeProgram::giveUpCopies() {
  // A kernel that has paused may go on reading a copy's source.
  if (core.currentCall != 0)
    due.make();
  else
    due.giveBack();
}

void NativeProgram::noteAccess(uint32_t number, const void *buffer,
                               int64_t offset) {
  const CoreAccess *access = &core.accesses.exact[number];
  bool isCounted = access->isRepeated && access->hasExtent && !access->byKernel;
  if (isCounted && core.exactAccessesLeft == 0)
    access = &core.accesses.vague[number];
  if (!access->hasExtent && access->isRepeated) {
    reportedVaguely.resize(core.accesses.vague.size());
    if (std::exchange(reportedVaguely[number], buffer) == buffer)
      return;
  }
  if (isCounted && access->hasExtent && --core.exactAccessesLeft == 0)
    core.warnings
        .try_emplace("", Rule::DataRace, access->at,
                     "this loop makes so many accesses at computed places that "
                     "only the first of them were examined for hazards")
        .first->second.severity = Severity::Remark;
  auto found = memory.buffers.find(buffer);
  if (found == memory.buffers.end() || !llvm::isInt<48>(offset))
    return;
  if (accesses.size() >= accessesPerTurn && number == access->firstOfOp)
    takeTurn();
  addAccess(*access, found->second, offset);
}

void NativeProgram::post(const Request &request) {
  requests.push_back(request);
  mustCatchUp |= !postponed.empty() && showsPostponedCalls(request);
  repeats = 0;
  reportedVaguely.clear();
  writtenVaguely.clear();
  if (request.site >= Request::again)
    return;
  if (const Site &site = outline.sites[request.site];
      site.kind == Site::ReleaseObjects)
    objects[request.site]->first = objects[request.site]->after(site.count);
}

void NativeProgram::stop(llvm::function_ref<Finding()> why) {
  failure = why();
  Fiber::abandon("it was stopped");
}

void NativeProgram::breakPromise(const char *line, uint64_t trips,
                                 uint64_t promised, bool bindsOnlyChess) {
  if (monitor.isTrying() ||
      (bindsOnlyChess && core.warnings.contains(std::string_view(line))))
    return;
  Finding finding(
      Rule::LoopPromiseBroken, place(),
      cat("the loop at ", line, " promises at least ",
          counted(promised, "trip"), ", but makes ", trips, " when core ",
          outline.tile, " calls ", activity(),
          bindsOnlyChess
              ? "; Chess relies on this promise, and Peano ignores it"
              : ""));
  if (!bindsOnlyChess) {
    failure = std::move(finding);
    return;
  }
  finding.severity = Severity::Warning;
  core.warnings.emplace(line, std::move(finding));
}

OpId NativeProgram::place() const {
  return call == 0 ? outline.at : core.calls[call - 1].at;
}

std::string NativeProgram::activity() const {
  return call == 0 ? "its own code" : "@" + core.calls[call - 1].name;
}

uint32_t
NativeProgram::kernelSite(llvm::function_ref<bool(const Site &)> test) {
  if (call == 0)
    stop([&] {
      return Finding(
          Rule::NotModelled, outline.at,
          "a kernel's constructor uses a lock or a port, which is not "
          "modelled");
    });
  for (uint32_t site : core.calls[call - 1].sites)
    if (test(outline.sites[site]))
      return site;
  Fiber::abandon("it used a stream port that a core does not have");
}

void NativeProgram::useLock(LockAction action, int32_t lock, int32_t value) {
  await({kernelSite([&](const Site &site) {
           return site.kind == Site::UseLock && site.action == action;
         }),
         lock, value});
}

void NativeProgram::moveWords(Port::Kind kind, Direction direction,
                              uint32_t number) {
  Port port = {outline.tile, kind, direction, number};
  await({kernelSite([&](const Site &site) { return site.port == port; })});
}

void NativeProgram::noteWrite(uint32_t buffer) {
  if (!mayBeUndefined(buffer) || llvm::is_contained(writtenVaguely, buffer))
    return;
  writtenVaguely.push_back(buffer);
  accesses.push_back({&core.anyWrite, buffer, 0});
}

void NativeProgram::warn(Finding finding) {
  finding.severity = Severity::Warning;
  std::string key = std::exchange(finding.repeatKey, {});
  core.warnings.try_emplace(std::move(key), std::move(finding));
}

} // namespace tileproof
