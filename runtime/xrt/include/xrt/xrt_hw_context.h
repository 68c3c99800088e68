// A part of the array with a design loaded. Its state lasts from run to run.

#ifndef TILEPROOF_XRT_XRT_HW_CONTEXT_H
#define TILEPROOF_XRT_XRT_HW_CONTEXT_H

#include <xrt/experimental/xrt_elf.h>
#include <xrt/xrt_device.h>

namespace xrt {

class hw_context_impl;

class TILEPROOF_XRT_PUBLIC hw_context : public detail::shared<hw_context_impl> {
public:
  /// These wishes change nothing.
  enum class access_mode : std::uint8_t { exclusive = 0, shared = 1 };
  using cfg_param_type = std::map<std::string, std::uint32_t>;
  using qos_type = cfg_param_type;

  TILEPROOF_XRT_VALUE(hw_context);
  hw_context(const device &npu, const uuid &image,
             access_mode mode = access_mode::shared);
  hw_context(const device &npu, const uuid &image,
             const cfg_param_type &wishes);
  hw_context(const device &npu, const elf &image);
  hw_context(const device &npu, const elf &image, const cfg_param_type &wishes,
             access_mode mode = access_mode::shared);

  void update_qos(const qos_type &wishes);
  device get_device() const;
  xclbin get_xclbin() const;
  uuid get_xclbin_uuid() const;
  access_mode get_mode() const;
};

} // namespace xrt

#endif
