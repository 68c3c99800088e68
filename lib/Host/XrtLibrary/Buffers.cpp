// Buffers. What a sync does, and what a missing one earns, is the simulator's.

#include "Host/XrtLibrary/States.h"

namespace xrt {
namespace {

/// The part of a buffer that a call names.
npu::Window partOf(const bo &buffer, size_t bytes, size_t offset,
                   const char *call) {
  const npu::Window &whole = stateOf(buffer).window;
  if (offset > whole.bytes || bytes > whole.bytes - offset)
    refuse(std::errc::invalid_argument,
           std::string(call) + " names " + std::to_string(bytes) +
               " bytes at offset " + std::to_string(offset) +
               " of a buffer that has " + std::to_string(whole.bytes));
  return {whole.memory, whole.offset + offset, bytes};
}

} // namespace

bo::bo(xclDeviceHandle npu, void *memory, size_t bytes, flags kind,
       memory_group group) {
  if (!npu)
    stateOf(device());
  if (kind == flags::normal)
    refuse(std::errc::not_supported,
           "an NPU's buffer needs flags: XRT_BO_FLAGS_HOST_ONLY for data, or "
           "XCL_BO_FLAGS_CACHEABLE for instructions");
  if (reinterpret_cast<uintptr_t>(memory) % npu::pageBytes != 0)
    refuse(std::errc::invalid_argument,
           "the memory of a buffer must start at a multiple of 4096");
  handle = std::make_shared<bo_impl>(
      npu::Window{simulator().allocate(bytes, memory), 0, bytes}, kind, group);
}

bo::bo(const device &npu, void *memory, size_t bytes, flags kind,
       memory_group group)
    : bo(static_cast<xclDeviceHandle>(npu), memory, bytes, kind, group) {}
bo::bo(const hw_context &context, void *memory, size_t bytes, flags kind,
       memory_group group)
    : bo(context.get_device(), memory, bytes, kind, group) {}
bo::bo(const device &npu, void *memory, size_t bytes, memory_group group)
    : bo(npu, memory, bytes, flags::normal, group) {}
bo::bo(const hw_context &context, void *memory, size_t bytes,
       memory_group group)
    : bo(context, memory, bytes, flags::normal, group) {}

bo::bo(xclDeviceHandle npu, size_t bytes, flags kind, memory_group group)
    : bo(npu, nullptr, bytes, kind, group) {}
bo::bo(const device &npu, size_t bytes, flags kind, memory_group group)
    : bo(npu, nullptr, bytes, kind, group) {}
bo::bo(const hw_context &context, size_t bytes, flags kind, memory_group group)
    : bo(context, nullptr, bytes, kind, group) {}
bo::bo(const device &npu, size_t bytes, memory_group group)
    : bo(npu, bytes, flags::normal, group) {}
bo::bo(const hw_context &context, size_t bytes, memory_group group)
    : bo(context, bytes, flags::normal, group) {}

bo::bo(const bo &parent, size_t bytes, size_t offset)
    : shared(std::make_shared<bo_impl>(
          partOf(parent, bytes, offset, "a sub-buffer"), parent.get_flags(),
          parent.get_memory_group())) {}

bo::~bo() = default;

size_t bo::size() const { return stateOf(*this).window.bytes; }

uint64_t bo::address() const {
  const npu::Window &window = stateOf(*this).window;
  return window.memory->address() + window.offset;
}

bo::flags bo::get_flags() const { return stateOf(*this).kind; }

memory_group bo::get_memory_group() const { return stateOf(*this).group; }

void *bo::map() {
  const npu::Window &window = stateOf(*this).window;
  return window.memory->map() + window.offset;
}

const void *bo::map() const { return bo(*this).map(); }

void bo::sync(xclBOSyncDirection, size_t bytes, size_t offset) {
  npu::Window part = partOf(*this, bytes, offset, "sync");
  part.memory->sync(part.offset, bytes);
}

void bo::write(const void *from, size_t bytes, size_t offset) {
  npu::Window part = partOf(*this, bytes, offset, "write");
  part.memory->write(part.offset,
                     {static_cast<const std::byte *>(from), bytes});
}

void bo::read(void *to, size_t bytes, size_t offset) {
  npu::Window part = partOf(*this, bytes, offset, "read");
  part.memory->read(part.offset, {static_cast<std::byte *>(to), bytes});
}

void bo::copy(const bo &from, size_t bytes, size_t fromOffset, size_t offset) {
  bo source(from, bytes, fromOffset);
  std::vector<std::byte> copied(bytes);
  source.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
  source.read(copied.data());
  write(copied.data(), bytes, offset);
  sync(XCL_BO_SYNC_BO_TO_DEVICE, bytes, offset);
}

ext::bo::bo(const device &npu, void *memory, size_t bytes)
    : xrt::bo(npu, memory, bytes, flags::host_only, 0) {}
ext::bo::bo(const device &npu, void *memory, size_t bytes, access_mode)
    : bo(npu, memory, bytes) {}
ext::bo::bo(const device &npu, size_t bytes) : bo(npu, nullptr, bytes) {}
ext::bo::bo(const device &npu, size_t bytes, access_mode) : bo(npu, bytes) {}
ext::bo::bo(const hw_context &context, size_t bytes)
    : bo(context.get_device(), bytes) {}
ext::bo::bo(const hw_context &context, size_t bytes, access_mode)
    : bo(context, bytes) {}

} // namespace xrt
