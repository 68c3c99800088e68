// The simulated NPU. There is one, and its number is 0.

#ifndef TILEPROOF_XRT_XRT_DEVICE_H
#define TILEPROOF_XRT_XRT_DEVICE_H

#include <xrt/experimental/xrt_xclbin.h>

namespace xrt {

namespace info {
enum class device : unsigned { bdf = 0, name = 5 };
} // namespace info

class device_impl;

class TILEPROOF_XRT_PUBLIC device : public detail::shared<device_impl> {
public:
  TILEPROOF_XRT_VALUE(device);
  explicit device(unsigned index);
  explicit device(int index) : device(static_cast<unsigned>(index)) {}
  explicit device(const std::string &bdf);

  template <info::device What>
  std::string get_info() const {
    return std::any_cast<std::string>(get_info_std(What, {}));
  }

  /// A context can then be made from the id.
  uuid register_xclbin(const xclbin &image);
  uuid get_xclbin_uuid() const;
  /// An NPU refuses these two.
  uuid load_xclbin(const std::string &path);
  uuid load_xclbin(const xclbin &image);

  operator xclDeviceHandle() const;
  explicit operator bool() const { return handle != nullptr; }

private:
  std::any get_info_std(info::device what, const detail::abi &) const;
};

TILEPROOF_XRT_PUBLIC bool operator==(const device &a, const device &b);

} // namespace xrt

#endif
