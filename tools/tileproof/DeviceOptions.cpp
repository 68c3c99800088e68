#include "DeviceOptions.h"

#include "SharedOptions.h"

namespace tileproof {

void addDeviceOptions(CLI::App &command, DeviceOptions &options) {
  addReport(command, options.page);
  addKernels(command, options.load.kernels);
  addDataOptions(command, options.load);
  addChoice(command, options.choice);
  command
      .add_option("--trace", options.trace,
                  "Save the trace that the design is predicted to record, for "
                  "'tileproof trace'. The design must enable tracing")
      ->type_name("FILE")
      ->group(performanceHeading);
  HelpSection section(command, simulationHeading);
  command
      .add_option("--threads", options.threads,
                  "The most threads to use (default: one for each processor)")
      ->type_name("N")
      ->check(numberBetween(1U, 1024U));
  command
      .add_option("--schedule", options.load.schedule,
                  "Run the cores and DMA channels in a random order, with N as "
                  "the seed, to bring out races")
      ->type_name("N")
      ->check(numberBetween(0U, std::numeric_limits<uint32_t>::max()));
  command
      .add_option_function<unsigned>(
          "--prefill",
          [&options](unsigned byte) { options.load.prefill = byte; },
          "Fill the tiles' buffers with this byte at the start, to see whether "
          "a result depends on unwritten memory (default: 0)")
      ->type_name("BYTE")
      ->check(numberBetween(0U, 255U));
  command.add_flag("--status", options.printsStatus,
                   "Print the state of each tile's core, locks and DMAs when "
                   "the run ends or hangs");
}

} // namespace tileproof
