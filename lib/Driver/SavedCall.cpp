#include "Driver/SavedCall.h"

#include "Diagnostics/SourceText.h"
#include "Support/Wording.h"
#include "tileproof/SavedOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

namespace tileproof {
namespace {

constexpr int64_t savedCallVersion = 1;

std::string inFolder(std::string text, const std::string &folder) {
  constexpr std::string_view mark = "$FOLDER";
  if (size_t at = text.find(mark); at != std::string::npos)
    text.replace(at, mark.size(), folder);
  return text;
}

/// The user's source for an object replaces the saved one, and the user's flags
/// follow the saved ones.
void addKernels(const KernelRequest &saved, const std::string &folder,
                KernelRequest &kernels) {
  auto objectOf = [](llvm::StringRef text) { return text.split('=').first; };
  const KernelRequest given = kernels;
  for (const std::string &source : saved.sources)
    if (!llvm::is_contained(llvm::map_range(given.sources, objectOf),
                            objectOf(source)))
      kernels.sources.push_back(inFolder(source, folder));
  kernels.flags.clear();
  for (const std::string &flag : saved.flags)
    kernels.flags.push_back(inFolder(flag, folder));
  llvm::append_range(kernels.flags, given.flags);
  for (const std::string &each : saved.folders)
    kernels.folders.push_back(inFolder(each, folder));
  kernels.checked &= saved.checked;
}

/// No option that names an output is taken from someone else's folder.
void addOptions(const SavedOptions &saved, SessionOptions &session,
                LoadOptions &load) {
  auto fill = [](auto &option, const auto &value) {
    if (option == std::remove_reference_t<decltype(option)>())
      option = value;
  };
  fill(session.device, saved.session.device);
  fill(session.sequence, saved.session.sequence);
  fill(session.instructions, saved.session.instructions);
  fill(session.compiler, saved.session.compiler);
  fill(session.allocationScheme, saved.session.allocationScheme);
  fill(session.controlOverlay, saved.session.controlOverlay);
  fill(session.packetFifos, saved.session.packetFifos);
  fill(session.dynamicFifos, saved.session.dynamicFifos);
  fill(session.scalars, saved.session.scalars);
  fill(session.parameters, saved.session.parameters);
  fill(session.dispatches, saved.session.dispatches);
  fill(session.budget, saved.session.budget);
  fill(session.ignored, saved.session.ignored);
  fill(session.errors, saved.session.errors);
  fill(load.schedule, saved.load.schedule);
  fill(load.prefill, saved.load.prefill);
}

} // namespace

llvm::Expected<std::map<unsigned, std::string>>
takeSavedCall(const std::string &path, SessionOptions &session,
              LoadOptions &load) {
  namespace json = llvm::json;
  std::map<unsigned, std::string> inputs;
  std::string file = path + "/tileproof.json";
  if (!llvm::sys::fs::exists(file))
    return inputs;
  auto refuse = [&](const std::string &why) {
    return llvm::createStringError(cat(file, ": ", why));
  };
  llvm::Expected<SourceText> text = SourceText::load(file);
  if (!text)
    return text.takeError();
  llvm::Expected<json::Value> value = json::parse(text->text());
  if (!value)
    return refuse(toString(value.takeError()));
  const json::Object *call = value->getAsObject();
  if (!call || call->getInteger("version") != savedCallVersion ||
      !call->get("options") || !call->getObject("inputs"))
    return refuse(cat("this is not a saved call of version ", savedCallVersion,
                      "; a later tileproof may have written it"));

  std::string options;
  llvm::raw_string_ostream(options) << *call->get("options");
  try {
    SavedOptions saved = SavedOptions::fromJson(options);
    saved.session.instructions = inFolder(saved.session.instructions, path);
    addKernels(saved.load.kernels, path, load.kernels);
    addOptions(saved, session, load);
  } catch (const UsageError &error) {
    return refuse(error.what());
  }
  for (const auto &[key, name] : *call->getObject("inputs")) {
    unsigned number = 0;
    if (!llvm::to_integer(key.str(), number, 10) || !name.getAsString())
      return refuse("\"inputs\" must give a file for each argument's number");
    inputs[number] = cat(path, "/", *name.getAsString());
  }
  return inputs;
}

} // namespace tileproof
