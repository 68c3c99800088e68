#include "Exec/Native/NativeExecutor.h"

namespace tileproof {

NativeExecutor::NativeExecutor(const Configuration &configuration,
                               std::deque<NativeCore> &cores, DataMemory &data)
    : memory(configuration, data), configuration(configuration), cores(cores),
      pool(configuration.cores.size()) {}

std::unique_ptr<CoreProgram> NativeExecutor::start(uint32_t core) {
  return std::make_unique<NativeProgram>(
      configuration, configuration.cores[core], cores[core], memory);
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
  return llvm::all_of(configuration.setUp, keepsToObjects) &&
         llvm::all_of(instructions, keepsToObjects);
}

void NativeExecutor::expect(CoreProgram &program,
                            std::span<const Holding> holdings) {
  auto &native = static_cast<NativeProgram &>(program);
  native.overlapsArray = overlapsArray && native.hasOnlyDefinedData();
  if (native.overlapsArray)
    pool.add(native, holdings, native.outcome);
}

void NativeExecutor::resumeAll(std::span<CoreProgram *const> programs,
                               std::span<Request> requests,
                               std::span<const Holding> holdings) {
  for (CoreProgram *program : programs)
    if (auto &native = static_cast<NativeProgram &>(*program);
        !native.overlapsArray)
      pool.add(native, holdings, native.outcome);
  pool.finish();
  for (auto [program, request] : llvm::zip(programs, requests)) {
    auto &native = static_cast<NativeProgram &>(*program);
    request = native.outcome;
    native.overlapsArray = false;
  }
}

} // namespace tileproof
