// An ELF's instructions, for a kernel of an xclbin.

#ifndef TILEPROOF_XRT_EXPERIMENTAL_XRT_MODULE_H
#define TILEPROOF_XRT_EXPERIMENTAL_XRT_MODULE_H

#include <xrt/experimental/xrt_elf.h>
#include <xrt/xrt_bo.h>

namespace xrt {

class TILEPROOF_XRT_PUBLIC module : public detail::shared<elf_impl> {
public:
  module() = default;
  explicit module(const elf &instructions);
};

} // namespace xrt

#endif
