// A buffer that the host and the NPU share.

#ifndef TILEPROOF_XRT_XRT_BO_H
#define TILEPROOF_XRT_XRT_BO_H

#include <xrt/xrt_hw_context.h>

namespace xrt {

using memory_group = xrtMemoryGroup;

class bo_impl;

class TILEPROOF_XRT_PUBLIC bo : public detail::shared<bo_impl> {
public:
  enum class flags : std::uint32_t {
    normal = XRT_BO_FLAGS_NONE,
    cacheable = XRT_BO_FLAGS_CACHEABLE,
    svm = XRT_BO_FLAGS_SVM,
    device_only = XRT_BO_FLAGS_DEV_ONLY,
    host_only = XRT_BO_FLAGS_HOST_ONLY,
    p2p = XRT_BO_FLAGS_P2P,
  };

  TILEPROOF_XRT_VALUE(bo);

  // New memory, which starts as zeros. An NPU refuses the forms with no flags.
  bo(const device &npu, std::size_t bytes, flags kind, memory_group group);
  bo(const hw_context &context, std::size_t bytes, flags kind,
     memory_group group);
  bo(xclDeviceHandle npu, std::size_t bytes, flags kind, memory_group group);
  bo(xclDeviceHandle npu, std::size_t bytes, xrtBufferFlags kind,
     memory_group group)
      : bo(npu, bytes, static_cast<flags>(kind), group) {}
  bo(const device &npu, std::size_t bytes, memory_group group);
  bo(const hw_context &context, std::size_t bytes, memory_group group);

  // The program's own memory, which must start on a page.
  bo(const device &npu, void *memory, std::size_t bytes, flags kind,
     memory_group group);
  bo(const hw_context &context, void *memory, std::size_t bytes, flags kind,
     memory_group group);
  bo(xclDeviceHandle npu, void *memory, std::size_t bytes, flags kind,
     memory_group group);
  bo(xclDeviceHandle npu, void *memory, std::size_t bytes, xrtBufferFlags kind,
     memory_group group)
      : bo(npu, memory, bytes, static_cast<flags>(kind), group) {}
  bo(const device &npu, void *memory, std::size_t bytes, memory_group group);
  bo(const hw_context &context, void *memory, std::size_t bytes,
     memory_group group);

  /// A window on another buffer.
  bo(const bo &parent, std::size_t bytes, std::size_t offset);

  std::size_t size() const;
  std::uint64_t address() const;
  flags get_flags() const;
  memory_group get_memory_group() const;

  void *map();
  const void *map() const;
  template <typename Pointer>
  Pointer map() {
    return reinterpret_cast<Pointer>(map());
  }
  template <typename Pointer>
  Pointer map() const {
    return reinterpret_cast<Pointer>(map());
  }

  void sync(xclBOSyncDirection direction, std::size_t bytes,
            std::size_t offset);
  void sync(xclBOSyncDirection direction) { sync(direction, size(), 0); }

  /// Neither of these syncs.
  void write(const void *from, std::size_t bytes, std::size_t offset);
  void write(const void *from) { write(from, size(), 0); }
  void read(void *to, std::size_t bytes, std::size_t offset);
  void read(void *to) { read(to, size(), 0); }

  /// It syncs both buffers.
  void copy(const bo &from, std::size_t bytes, std::size_t fromOffset = 0,
            std::size_t offset = 0);
  void copy(const bo &from) { copy(from, from.size()); }
};

} // namespace xrt

#endif
