#include "DeviceOptions.h"

#include "SharedOptions.h"

namespace tileproof {

void addDeviceOptions(CLI::App &command, DeviceOptions &options) {
  addKernels(command, options.load.kernels);
  addDataOptions(command, options.load);
  command
      .add_option("--threads", options.threads,
                  "The most threads to run cores on; the computer's by default")
      ->type_name("N")
      ->check(CLI::Range(1U, 1024U).description(""));
  command
      .add_option("--schedule", options.load.schedule,
                  "Let agents go in an order that this number picks by chance")
      ->type_name("N");
  command
      .add_option_function<unsigned>(
          "--prefill",
          [&options](unsigned byte) { options.load.prefill = byte; },
          "What the tiles' buffers hold in each byte at the start")
      ->type_name("BYTE")
      ->check(CLI::Range(0U, 255U).description(""));
  command
      .add_option("--trace", options.trace,
                  "Where to save the capture that the design would record")
      ->type_name("FILE");
  addReport(command, options.page);
  command.add_flag("--status", options.printsStatus,
                   "Print each tile's state after the end or a hang");
  addChoice(command, options.choice);
}

} // namespace tileproof
