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
      .add_option("design", xrt->design, "An MLIR file; - is standard input")
      ->type_name("FILE");
  command
      .add_option("program", xrt->request.program,
                  "Its C++ sources, its .py file or its executable; its "
                  "arguments follow --")
      ->type_name("FILE");
  command
      .add_option("--host-flag", xrt->request.flags,
                  "A flag for the program's compiler")
      ->type_name("FLAG")
      ->allow_extra_args(false);
  command
      .add_option("--xclbin-kernel", xrt->request.kernels,
                  "A kernel of the xclbin, and the device that it runs")
      ->type_name("NAME[=DEVICE]")
      ->allow_extra_args(false);
  command.add_flag(
      "--print-root", xrt->printsRoot,
      "Print the folder that stands for XRT's, to build a program with");
  // A hang is always explained, but a command line of `host` stays valid.
  command.add_flag("--explain-timeouts")->group("");
  addDeviceOptions(command, *xrt);
}

} // namespace tileproof
