// The command line of `tileproof xrt`.

#include "Driver/Answers.h"
#include "Driver/SavedCall.h"
#include "SharedOptions.h"
#include "XrtCommand.h"

namespace tileproof {

void addXrt(CLI::App &app, std::vector<std::string> arguments,
            std::optional<int> &status) {
  auto xrt = std::make_shared<XrtCommand>();
  xrt->request.arguments = std::move(arguments);
  CLI::App &command =
      *app.add_subcommand("xrt",
                          "Run an XRT host program on the simulated array")
           ->callback([xrt, &status] {
             orThrow(takeSavedCall(xrt->design, xrt->choice, xrt->load));
             status = xrt->run();
           });
  command
      .add_option(
          "design", xrt->design,
          "The design's MLIR file or build folder; - reads standard input")
      ->type_name("DESIGN");
  command
      .add_option(
          "program", xrt->request.program,
          "The host program: its C++ sources, its .py file or its executable")
      ->type_name("PROGRAM");
  command
      .add_option(
          "--host-flag", xrt->request.flags,
          "Pass a flag, such as -IFOLDER, to the compiler of the host program")
      ->type_name("FLAG")
      ->allow_extra_args(false);
  command
      .add_option("--xclbin-kernel", xrt->request.kernels,
                  "Name a kernel of the xclbin, such as MLIR_AIE, and the "
                  "aie.device that it runs, for a design with several devices")
      ->type_name("NAME[=DEVICE]")
      ->allow_extra_args(false);
  command.add_flag("--print-root", xrt->printsRoot,
                   "Print the folder with tileproof's XRT headers and library, "
                   "to build the program yourself");
  // A hang is always explained, but a command line of `host` stays valid.
  command.add_flag("--explain-timeouts")->group("");
  addDeviceOptions(command, *xrt);
}

} // namespace tileproof
