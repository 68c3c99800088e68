// A compiled design. Only its id and its kernels' names are read.

#ifndef TILEPROOF_XRT_EXPERIMENTAL_XRT_XCLBIN_H
#define TILEPROOF_XRT_EXPERIMENTAL_XRT_XCLBIN_H

#include <xrt/xrt_uuid.h>

namespace xrt {

class xclbin_impl;

class TILEPROOF_XRT_PUBLIC xclbin : public detail::shared<xclbin_impl> {
public:
  class kernel_impl;

  class kernel : public detail::shared<kernel_impl> {
  public:
    using shared::shared;

    std::string get_name() const;
    /// The opcode, the instructions and their length count too.
    std::size_t get_num_args() const;
  };

  using shared::shared;
  xclbin() = default;
  /// If there is no such file, the design stands for it.
  explicit xclbin(const std::string &path);
  explicit xclbin(const char *path) : xclbin(std::string(path)) {}
  explicit xclbin(const std::vector<char> &contents);
  explicit xclbin(const std::string_view &contents);

  uuid get_uuid() const;
  std::vector<kernel> get_kernels() const;
  /// Empty if it has none of that name.
  kernel get_kernel(const std::string &name) const;
};

} // namespace xrt

#endif
