#include "PythonCommand.h"

#include "Driver/Answers.h"
#include "FilePlan.h"
#include "SharedOptions.h"
#include "Support/Files/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

#include <unistd.h>

namespace tileproof {

CLI::App *addPython(CLI::App &app, PythonCommand &python) {
  CLI::App *command = app.add_subcommand(
      "python", "Run an IRON script, unmodified, on the simulated array");
  command
      ->add_option("script", python.arguments,
                   "The script, or -m MODULE. All that follows it is passed to "
                   "Python unchanged")
      ->type_name("SCRIPT");
  addWord<std::string>(*command, "--npu", python.npu,
                       {{"npu1", "npu1"}, {"npu2", "npu2"}},
                       "The NPU to simulate: npu1 is Phoenix, and npu2 is "
                       "Strix (default: npu2)");
  command->add_flag("--hardware", python.usesHardware,
                    "Check each design, and if it has no error, pass it on to "
                    "the real compiler and NPU");
  command
      ->add_option("--interpreter", python.interpreter,
                   "The Python in which IRON is installed (default: "
                   "$TILEPROOF_PYTHON, or else the Python that has tileproof's "
                   "wheel and IRON, or else python3)")
      ->type_name("PROGRAM")
      ->envname("TILEPROOF_PYTHON");
  command
      ->add_option("--design", python.design,
                   "The design's MLIR, for a script that loads an xclbin built "
                   "by the real compiler (default: the .prj folder or aie.mlir "
                   "beside the xclbin)")
      ->type_name("FILE");
  command
      ->add_option("--sarif", python.sarif,
                   "Save all findings as SARIF, for code scanning")
      ->type_name("FILE");
  command
      ->add_option("--save-call", python.savedCall,
                   "Save the first call that fails, or else the last, in a new "
                   "folder. 'tileproof run FOLDER' repeats it")
      ->type_name("FOLDER");
  addDeviceOptions(*command, python);
  for (const char *name : {"--insts", "--status"})
    command->remove_option(command->get_option(name));
  return command;
}

size_t PythonCommand::takeArguments(const CLI::App &command,
                                    llvm::ArrayRef<const char *> words) {
  size_t own = 2;
  for (; own < words.size(); ++own) {
    llvm::StringRef word = words[own];
    if (word == "--" || (!word.starts_with("--") && word != "-h"))
      break;
    const CLI::Option *option = command.get_option_no_throw(word.str());
    if (option && option->get_items_expected_min() > 0 &&
        own + 1 < words.size())
      ++own;
  }
  llvm::ArrayRef<const char *> rest = words.drop_front(own);
  if (!rest.empty() && llvm::StringRef(rest.front()) == "--")
    rest = rest.drop_front();
  arguments.assign(rest.begin(), rest.end());
  return own;
}

ExitStatus PythonCommand::run() const {
  if (arguments.empty())
    return complain("name a script, or a module with -m\n"
                    "Run 'tileproof python --help' to see the options.");
  FilePlan plan;
  if (!arguments.front().starts_with('-'))
    plan.reads(arguments.front());
  plan.reads(design);
  plan.reads(choice);
  plan.uses(load);
  plan.writes("--sarif", sarif);
  plan.writes("--trace", trace);
  plan.writes("--report", page, Contents::Page);
  orThrow(plan.check());

  std::string settings;
  llvm::raw_string_ostream(settings)
      << llvm::json::Value(llvm::json::Object{{"options", saved().json()},
                                              {"npu", npu},
                                              {"hardware", usesHardware},
                                              {"design", design},
                                              {"sarif", sarif},
                                              {"saved_call", savedCall}});
  // In a wheel, the package is the folder that all is installed in.
  std::string start = installedPath("_startup/sitecustomize.py");
  if (!llvm::sys::fs::exists(start))
    start = installedPath(
        "share/tileproof/python/tileproof/_startup/sitecustomize.py");
  std::vector<std::string> words = {
      interpreter.empty() ? "python3" : interpreter, start, settings};
  llvm::append_range(words, arguments);
  std::vector<char *> pointers(words.size() + 1);
  llvm::transform(words, pointers.begin(),
                  [](std::string &word) { return word.data(); });
  execvp(pointers.front(), pointers.data());
  return complain(cat("cannot start '", words.front(),
                      "': ", std::generic_category().message(errno),
                      "; name the Python that has IRON with --interpreter"));
}

} // namespace tileproof
