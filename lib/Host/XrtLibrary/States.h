// What stands behind XRT's objects.

#ifndef TILEPROOF_HOST_XRTLIBRARY_STATES_H
#define TILEPROOF_HOST_XRTLIBRARY_STATES_H

#include "Host/XrtLibrary/Npu.h"

#include <xrt/experimental/xrt_ext.h>
#include <xrt/experimental/xrt_kernel.h>

#include <atomic>
#include <mutex>
#include <system_error>

namespace xrt {

namespace npu = tileproof::npu;

/// Throws unless the program was started by `tileproof xrt`.
npu::Npu &simulator();

/// XRT's own errors carry a number from errno.
[[noreturn]] inline void refuse(std::errc code, const std::string &why) {
  throw std::system_error(std::make_error_code(code), why);
}

template <typename State>
State &stateOf(const detail::shared<State> &object) {
  if (!object)
    refuse(std::errc::invalid_argument,
           "this XRT object is empty: it was moved from, or made with no "
           "arguments");
  return *object.get_handle();
}

class xclbin::kernel_impl : public npu::Kernel {
public:
  /// Unless it is empty, why this is no kernel.
  std::string refusal = {};
};

class xclbin_impl : public npu::Xclbin {
public:
  /// The error for a program that wants a kernel which is not there.
  std::string lacks(const std::string &wanted) const;

  /// What a search that has found nothing gets.
  xclbin::kernel_impl pastEnd = {};
};

class elf_impl {};

class device_impl {
public:
  std::mutex mutex;
  std::map<uuid, xclbin> registered;
  uuid latest;
};

class hw_context_impl {
public:
  device owner;
  /// Empty for the context of a full ELF.
  xclbin image;
  hw_context::access_mode mode;
  unsigned slot;
  std::unique_ptr<npu::Context> array;
  /// Of the run that was started last.
  npu::Turn turn = {0, std::make_shared<std::atomic<uint64_t>>(0)};
};

class bo_impl {
public:
  npu::Window window;
  bo::flags kind;
  memory_group group;
};

class kernel_impl {
public:
  size_t arguments() const {
    return described.places +
           (flow == npu::Command::Flow::FullElf ? 0 : npu::leadingArguments);
  }

  hw_context context;
  npu::Kernel described;
  npu::Command::Flow flow;
};

class run_impl {
public:
  /// Runs it to its end.
  void execute();
  /// Why it has not completed.
  std::string failure() const;

  std::shared_ptr<kernel_impl> started;
  std::vector<npu::Argument> arguments;
  npu::Window scratchpad;
  std::vector<std::function<void(ert_cmd_state)>> callbacks;
  std::atomic<ert_cmd_state> state = ERT_CMD_STATE_NEW;
  /// Whether the program has yet to learn that it has ended.
  std::atomic<bool> isPending = false;
  bool isListed = false;
  npu::Turn turn;
};

} // namespace xrt

#endif
