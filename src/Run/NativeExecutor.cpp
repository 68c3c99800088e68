#include "Run/NativeExecutor.h"

#include "Run/Fiber.h"
#include "Run/Runtime.h"
#include "Support/Wording.h"

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <cstring>

namespace tileproof {
namespace {

/// How often a loop repeats before it yields, and what that costs the array.
constexpr uint32_t repeatsPerTurn = 4096;
constexpr uint32_t stepsPerTurn = 256;
/// Less work than this is not worth waking threads for.
constexpr std::chrono::microseconds worthThreads{100};

class NativeProgram final : public CoreProgram {
public:
  NativeProgram(const Configuration &configuration, const CoreOutline &outline,
                const NativeCore &core, std::span<std::byte *const> addresses)
      : configuration(configuration), outline(outline), core(core),
        addresses(addresses), fiber([this] {
          for (auto *initialize : this->core.code.initializers)
            initialize();
          this->core.code.entry(this);
        }) {
    uint32_t widest = 0;
    for (const Site &site : outline.sites)
      widest = std::max(widest, site.kind == Site::MoveWords ? site.count : 0);
    scratch.resize(size_t{widest} * wordBytes);
    backing.data = scratch.data();
    words = &backing;
  }

  Request resume(std::span<const Holding> now) override;

  static void request(NativeProgram *self, uint32_t site, int32_t lock,
                      int32_t value) {
    self->next = {site, lock, value};
    self->fiber.suspend();
  }
  static void yield(NativeProgram *self, uint32_t site) {
    if (++self->repeats < repeatsPerTurn)
      return;
    self->next = {.site = site, .steps = stepsPerTurn};
    self->fiber.suspend();
  }
  static void *buffer(NativeProgram *self, uint32_t slot) {
    return self->addresses[self->core.buffers[slot]];
  }
  static void *object(NativeProgram *self, uint32_t site, uint32_t index) {
    return self
        ->addresses[heldBuffer(self->configuration, self->holdings,
                               self->outline.sites[site].fifoEnd, index)];
  }
  static void *wordsOf(NativeProgram *self) { return self->scratch.data(); }
  static void calling(NativeProgram *self, uint32_t call) { self->call = call; }

private:
  const Configuration &configuration;
  const CoreOutline &outline;
  const NativeCore &core;
  std::span<std::byte *const> addresses;
  std::span<const Holding> holdings;
  std::vector<std::byte> scratch;
  Backing backing;
  Request next;
  uint32_t repeats = 0;
  uint32_t call = 0;
  Fiber fiber;
};

Request NativeProgram::resume(std::span<const Holding> now) {
  holdings = now;
  repeats = 0;
  const char *crash = fiber.resume();
  if (!crash)
    return next;
  const NativeCore::Call *in = call == 0 ? nullptr : &core.calls[call - 1];
  failure.emplace(Rule::CoreCrashed, in ? in->at : outline.at,
                  cat("core ", outline.tile, " crashed in ",
                      in ? "@" + in->kernel : "its own code", ": ", crash));
  return {Request::fail};
}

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

void refuseExit() { Fiber::abandon("it called exit"); }

} // namespace

NativeExecutor::NativeExecutor(const Configuration &configuration,
                               std::span<const NativeCore> cores,
                               DataMemory &memory)
    : configuration(configuration), cores(cores) {
  for (const Buffer &buffer : configuration.buffers)
    addresses.push_back(memory.addressOf(buffer));
}

Linker::Symbols NativeExecutor::symbols() {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  return {{runtime::request, address(NativeProgram::request)},
          {runtime::yield, address(NativeProgram::yield)},
          {runtime::buffer, address(NativeProgram::buffer)},
          {runtime::object, address(NativeProgram::object)},
          {runtime::words, address(NativeProgram::wordsOf)},
          {runtime::calling, address(NativeProgram::calling)},
          {"memrefCopy", address(copyMemRef)},
          {"exit", address(refuseExit)}};
}

std::unique_ptr<CoreProgram> NativeExecutor::start(uint32_t core) {
  return std::make_unique<NativeProgram>(
      configuration, configuration.cores[core], cores[core], addresses);
}

void NativeExecutor::resumeAll(std::span<CoreProgram *const> programs,
                               std::span<Request> requests,
                               std::span<const Holding> holdings) {
  using Clock = std::chrono::steady_clock;
  std::atomic<size_t> next = 0;
  auto work = [&] {
    size_t done = 0;
    for (size_t i = next++; i < programs.size(); i = next++, ++done)
      requests[i] = programs[i]->resume(holdings);
    return done;
  };
  std::optional<llvm::parallel::TaskGroup> helpers;
  if (usualTime * (programs.size() - 1) > worthThreads) {
    helpers.emplace();
    for (size_t i = 1;
         i < std::min(programs.size(), llvm::parallel::getThreadCount()); ++i)
      helpers->spawn(work);
  }
  Clock::time_point begin = Clock::now();
  if (size_t done = work())
    usualTime = (Clock::now() - begin) / done;
}

} // namespace tileproof
