// Dispatches the copier of designs.py as often as the program's argument says.

#include <xrt/experimental/xrt_ext.h>

#include <cstdio>

int main(int, char **arguments) {
  constexpr size_t bytes = 64;
  xrt::device device(0);
  xrt::ext::kernel kernel(xrt::hw_context(device, xrt::elf("aie.elf")), "main");
  xrt::ext::bo from(device, bytes);
  xrt::ext::bo to(device, bytes);
  // No dispatch touches this one, so it must cost nothing.
  xrt::ext::bo spare(device, size_t{1} << 30);
  int *source = from.map<int *>();
  int *result = to.map<int *>();
  int copied = 0;
  for (int left = std::stoi(arguments[1]); left > 0; --left) {
    source[0] = left;
    from.sync(XCL_BO_SYNC_BO_TO_DEVICE);
    kernel(from, to, spare).wait2();
    to.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
    copied += result[0] == left;
  }
  std::printf("copied %d\n", copied);
}
