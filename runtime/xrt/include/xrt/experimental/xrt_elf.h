// Compiled instructions, alone or with their configuration. The design stands
// for them.

#ifndef TILEPROOF_XRT_EXPERIMENTAL_XRT_ELF_H
#define TILEPROOF_XRT_EXPERIMENTAL_XRT_ELF_H

#include <xrt/detail/common.h>

namespace xrt {

class elf_impl;

class TILEPROOF_XRT_PUBLIC elf : public detail::shared<elf_impl> {
public:
  using shared::shared;
  elf() = default;
  /// The file need not exist.
  explicit elf(const std::string &path);
  explicit elf(const char *path) : elf(std::string(path)) {}
  explicit elf(const std::string_view &contents);
  explicit elf(std::istream &contents);
  elf(const void *contents, std::size_t bytes);
};

} // namespace xrt

#endif
