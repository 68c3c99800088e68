// memory_allocator.h: the host's copies of buffers.

#include "Host/Library/Connection.h"
#include "Support/MemoryCap.h"
#include "Support/Wording.h"
#include "tileproof/design.h"

#include <sys/mman.h>

using namespace tileproof;
using namespace tileproof::host;

namespace {

/// 4 GiB, or half of a memory cap.
uint64_t arenaBytes() {
  static uint64_t bytes =
      std::min(uint64_t{1} << 32, memoryCap().value_or(UINT64_MAX) / 2);
  return bytes;
}

/// The host's copies lie as the device's do, in one range like a board's, so a
/// program that overruns one does not damage its heap. Null if there is no
/// room.
std::byte *arena() {
  static void *start = mmap(nullptr, arenaBytes(), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? nullptr : static_cast<std::byte *>(start);
}

/// By the host's address. Programs read their buffers after the context has
/// gone, so none is ever freed.
std::map<uint64_t, ext_mem_model_t> &allocations() {
  static auto *all = new std::map<uint64_t, ext_mem_model_t>;
  return *all;
}

void synchronise(Call way, const ext_mem_model_t &handle) {
  std::scoped_lock guard(Connection::get().mutex);
  auto found = allocations().find(reinterpret_cast<u64>(handle.virtualAddr));
  if (found == allocations().end()) {
    refuse(Result::BadArguments,
           "this handle to sync is not one that mlir_aie_mem_alloc filled in");
    return;
  }
  const ext_mem_model_t &known = found->second;
  std::span bytes(static_cast<std::byte *>(known.virtualAddr), known.size);
  Connection::get().call({way,
                          {static_cast<int64_t>(known.physicalAddr),
                           static_cast<int64_t>(known.size)}},
                         way == Call::ToDevice ? bytes : bytes.first(0),
                         way == Call::FromDevice ? bytes : bytes.first(0));
}

} // namespace

std::optional<uint64_t> host::deviceAddressOf(uint64_t pointer) {
  uint64_t address = pointer - reinterpret_cast<u64>(arena());
  if (!arena() || address >= arenaBytes())
    return std::nullopt;
  return address;
}

u64 host::bind(int external, u64 pointer) {
  u64 address = deviceAddressOf(pointer).value_or(0);
  call(Call::Bind, external, address);
  return address;
}

int *mlir_aie_mem_alloc(aie_libxaie_ctx_t *context, ext_mem_model_t &handle,
                        int words) {
  std::scoped_lock guard(Connection::get().mutex);
  handle = {};
  size_t bytes = static_cast<size_t>(words) * wordBytes;
  Reply reply = arena() && bytes <= arenaBytes() ? call(Call::Allocate, bytes)
                                                 : Reply{Result::Failed};
  if (reply.result != Result::Ok || reply.value + bytes > arenaBytes()) {
    refuse(Result::Failed, cat("mlir_aie_mem_alloc cannot give ", words,
                               " words; all buffers together may have ",
                               arenaBytes() >> 20, " MiB"));
    return nullptr;
  }
  void *copy = arena() + reply.value;
  handle = {copy, reply.value, bytes, -1, {copy, reply.value, bytes}};
  allocations()[reinterpret_cast<u64>(copy)] = handle;
  context->allocations.push_back(handle);
  return static_cast<int *>(copy);
}

void mlir_aie_sync_mem_dev(ext_mem_model_t &handle) {
  synchronise(Call::ToDevice, handle);
}

void mlir_aie_sync_mem_cpu(ext_mem_model_t &handle) {
  synchronise(Call::FromDevice, handle);
}

u64 mlir_aie_get_device_address(aie_libxaie_ctx_t *, void *pointer) {
  std::optional<u64> address = deviceAddressOf(reinterpret_cast<u64>(pointer));
  if (!address)
    refuse(Result::BadArguments, "only a pointer from mlir_aie_mem_alloc has "
                                 "an address on the device");
  return address.value_or(0);
}
