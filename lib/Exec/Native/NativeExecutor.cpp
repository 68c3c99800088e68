#include "Exec/Native/NativeExecutor.h"

#include "llvm/Support/MathExtras.h"

namespace tileproof {

NativeExecutor::NativeExecutor(const Configuration &configuration,
                               std::deque<NativeCore> &cores, DataMemory &data)
    : memory(configuration, data), configuration(configuration), cores(cores),
      data(data), pool(configuration.cores.size()) {}

std::unique_ptr<CoreProgram> NativeExecutor::start(uint32_t core) {
  return std::make_unique<NativeProgram>(
      configuration, configuration.cores[core], cores[core], memory, pool);
}

bool NativeExecutor::sharesOnlyObjects(
    std::span<const Instruction> instructions) const {
  std::set<uint32_t> objects;
  for (const Pool &each : configuration.pools)
    if (each.guarded && !each.external)
      objects.insert(each.buffers.begin(), each.buffers.end());
  std::map<uint32_t, const NativeCore *> owners;
  for (const NativeCore &core : cores) {
    if (core.namesBuffers || core.kernelsSynchronise)
      return false;
    for (uint32_t buffer : core.buffers)
      if (owners.try_emplace(buffer, &core).first->second != &core)
        return false;
  }
  auto keepsToObjects = [&](const Instruction &instruction) {
    const auto *write = std::get_if<WriteDescriptor>(&instruction.action);
    if (!write)
      return !std::holds_alternative<WriteWords>(instruction.action);
    const std::optional<uint32_t> &buffer = write->descriptor.buffer;
    return configuration.device->kindOf(write->tile) != TileKind::Core ||
           (buffer && objects.contains(*buffer));
  };
  auto controls = [](const Route &route) {
    return llvm::any_of(route.sinks, [](const Route::Sink &sink) {
      return sink.port.kind == Port::Control;
    });
  };
  return llvm::all_of(configuration.setUp, keepsToObjects) &&
         llvm::all_of(instructions, keepsToObjects) &&
         llvm::none_of(configuration.wiring.routes, controls);
}

bool NativeExecutor::overlapArray(std::span<const Instruction> instructions) {
  overlapsArray = sharesOnlyObjects(instructions);
  return overlapsArray;
}

void NativeExecutor::copyLazily() {
  if (!overlapsArray)
    return;
  postponesCalls = true;
  std::vector<unsigned> users(configuration.pools.size());
  for (const FifoEnd &end : configuration.fifoEnds)
    ++users[end.pool];
  std::set<uint32_t> named;
  for (const NativeCore &core : cores)
    named.insert(core.buffers.begin(), core.buffers.end());
  for (const FifoEnd &end : configuration.fifoEnds) {
    const Pool &pool = configuration.pools[end.pool];
    if (end.produces || users[end.pool] > 1 || !pool.guarded || pool.external)
      continue;
    for (uint32_t buffer : pool.buffers)
      if (!named.contains(buffer))
        memory.pending[buffer] = &data.allowPending(
            configuration.buffers[buffer], memory.views.addresses()[buffer]);
  }
}

void NativeExecutor::keepInStep() {
  overlapsArray = postponesCalls = false;
  llvm::fill(memory.pending, nullptr);
  data.forbidPending();
}

void NativeExecutor::rest() {
  // A core's job may be making its postponed calls.
  pool.stop();
  catchUp();
  pool.stop();
  for (NativeCore &core : cores)
    if (core.program)
      core.program->giveUpCopies();
  data.finishPending();
}

bool NativeExecutor::expect(CoreProgram &program,
                            std::span<const Holding> holdings) {
  auto &native = static_cast<NativeProgram &>(program);
  native.overlapsArray = overlapsArray && native.hasOnlyDefinedData();
  mustWait |= !native.overlapsArray;
  if (!native.overlapsArray)
    return true;
  native.beginResume(holdings);
  if (!postponesCalls || !native.mayPostpone()) {
    native.beginJob();
    return true;
  }
  isBehind = true;
  return native.resumePostponing();
}

void NativeExecutor::catchUp() {
  if (!std::exchange(isBehind, false))
    return;
  for (NativeCore &core : cores)
    core.program->postponedCalls().begin();
  for (NativeCore &core : cores)
    core.program->postponedCalls().finish();
}

size_t NativeExecutor::resumeBatch(std::span<CoreProgram *const> programs,
                                   std::span<Request> requests,
                                   std::span<const Holding> holdings) {
  // The other threads go on with the rest, while the array serves these.
  constexpr size_t parts = 4;
  if (!std::exchange(mustWait, false))
    programs = programs.first(llvm::divideCeil(programs.size(), parts));
  for (CoreProgram *program : programs)
    if (auto &native = static_cast<NativeProgram &>(*program);
        !native.overlapsArray) {
      native.beginResume(holdings);
      native.beginJob();
    }
  for (CoreProgram *program : programs)
    CorePool::prefetch(static_cast<NativeProgram *>(program));
  for (CoreProgram *program : programs)
    pool.finish(static_cast<NativeProgram &>(*program));
  for (auto [program, request] : llvm::zip_first(programs, requests))
    request = static_cast<NativeProgram &>(*program).endResume();
  return programs.size();
}

} // namespace tileproof
