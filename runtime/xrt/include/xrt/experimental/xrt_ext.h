// Buffers that need no group, and kernels whose instructions are in an ELF.

#ifndef TILEPROOF_XRT_EXPERIMENTAL_XRT_EXT_H
#define TILEPROOF_XRT_EXPERIMENTAL_XRT_EXT_H

#include <xrt/experimental/xrt_module.h>
#include <xrt/xrt_kernel.h>

namespace xrt::ext {

class TILEPROOF_XRT_PUBLIC bo : public xrt::bo {
public:
  /// It changes nothing.
  enum class access_mode : std::uint64_t {
    none = 0,
    local = 0,
    read = 1,
    write = 2,
    read_write = 3,
    shared = 4,
    process = 8,
    hybrid = 16,
  };
  friend constexpr access_mode operator|(access_mode a, access_mode b) {
    return access_mode(std::uint64_t(a) | std::uint64_t(b));
  }

  bo(const device &npu, std::size_t bytes);
  bo(const device &npu, std::size_t bytes, access_mode mode);
  bo(const hw_context &context, std::size_t bytes);
  bo(const hw_context &context, std::size_t bytes, access_mode mode);
  bo(const device &npu, void *memory, std::size_t bytes);
  bo(const device &npu, void *memory, std::size_t bytes, access_mode mode);
};

class TILEPROOF_XRT_PUBLIC kernel : public xrt::kernel {
public:
  /// A kernel of the context's xclbin. Its runs pass 0 for the instructions.
  kernel(const hw_context &context, const module &instructions,
         const std::string &name);
  /// "DEVICE:SEQUENCE" of the context's ELF. Its runs pass only the sequence's
  /// arguments.
  kernel(const hw_context &context, const std::string &name);
};

} // namespace xrt::ext

#endif
