// What all of tileproof's XRT headers need. The names, values and layouts in
// these headers are those of XRT's binary interface, so a program runs on
// either library. docs/xrt.md lists what is left out.

#ifndef TILEPROOF_XRT_DETAIL_COMMON_H
#define TILEPROOF_XRT_DETAIL_COMMON_H

// Host programs count on XRT to include more than it needs.
#include <algorithm>
#include <any>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#define TILEPROOF_XRT_PUBLIC __attribute__((visibility("default")))

#define XCL_BO_FLAGS_NONE (0U)
#define XCL_BO_FLAGS_CACHEABLE (1U << 24)
#define XCL_BO_FLAGS_SVM (1U << 27)
#define XCL_BO_FLAGS_DEV_ONLY (1U << 28)
#define XCL_BO_FLAGS_HOST_ONLY (1U << 29)
#define XCL_BO_FLAGS_P2P (1U << 30)
#define XRT_BO_FLAGS_NONE XCL_BO_FLAGS_NONE
#define XRT_BO_FLAGS_CACHEABLE XCL_BO_FLAGS_CACHEABLE
#define XRT_BO_FLAGS_SVM XCL_BO_FLAGS_SVM
#define XRT_BO_FLAGS_DEV_ONLY XCL_BO_FLAGS_DEV_ONLY
#define XRT_BO_FLAGS_HOST_ONLY XCL_BO_FLAGS_HOST_ONLY
#define XRT_BO_FLAGS_P2P XCL_BO_FLAGS_P2P

/// On an NPU both do the same: they flush the processor's caches.
enum xclBOSyncDirection {
  XCL_BO_SYNC_BO_TO_DEVICE = 0,
  XCL_BO_SYNC_BO_FROM_DEVICE = 1,
};

enum ert_cmd_state {
  ERT_CMD_STATE_NEW = 1,
  ERT_CMD_STATE_QUEUED = 2,
  ERT_CMD_STATE_RUNNING = 3,
  ERT_CMD_STATE_COMPLETED = 4,
  ERT_CMD_STATE_ERROR = 5,
  ERT_CMD_STATE_ABORT = 6,
  ERT_CMD_STATE_SUBMITTED = 7,
  ERT_CMD_STATE_TIMEOUT = 8,
  ERT_CMD_STATE_NORESPONSE = 9,
  ERT_CMD_STATE_SKERROR = 10,
  ERT_CMD_STATE_SKCRASHED = 11,
};

using xclDeviceHandle = void *;
using xrtBufferFlags = std::uint64_t;
using xrtMemoryGroup = std::uint32_t;

namespace xrt::detail {

/// Stands where a call passes the version of its headers, which is not read.
struct abi {
  unsigned version[3] = {};
};

/// All that an object of XRT consists of: a share in what the library keeps.
template <typename State>
class shared {
public:
  shared() = default;
  explicit shared(std::shared_ptr<State> state) : handle(std::move(state)) {}

  explicit operator bool() const { return handle != nullptr; }
  const std::shared_ptr<State> &get_handle() const { return handle; }
  bool operator==(const shared &other) const { return handle == other.handle; }
  bool operator!=(const shared &other) const { return handle != other.handle; }
  bool operator<(const shared &other) const { return handle < other.handle; }

protected:
  std::shared_ptr<State> handle;
};

} // namespace xrt::detail

/// For a class whose destructor is a symbol of the library.
#define TILEPROOF_XRT_VALUE(Class)                                             \
  using shared::shared;                                                        \
  Class() = default;                                                           \
  Class(const Class &) = default;                                              \
  Class(Class &&) = default;                                                   \
  Class &operator=(const Class &) = default;                                   \
  Class &operator=(Class &&) = default;                                        \
  ~Class()

#endif
