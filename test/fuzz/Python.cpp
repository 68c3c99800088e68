// What the Python package says of the script behind Inputs/located.mlir,
// through the C functions that it calls. The findings are then told in that
// script.

#include "Fuzz.h"

#include "Driver/Python/CApi.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <array>

namespace tileproof {

static bool succeeds(python::Handle *handle, const char *method,
                     const std::string &arguments) {
  return !llvm::cantFail(llvm::json::parse(tileproofCall(
                             handle, method, arguments.c_str(), nullptr, 0)))
              .getAsObject()
              ->get("error");
}

static python::Handle *openDesign(const std::string &device) {
  python::Handle *handle = tileproofCreate(nullptr);
  llvm::json::Value arguments = llvm::json::Object{
      {"name", TILEPROOF_FUZZ_INPUTS "/located.mlir"},
      {"isPath", true},
      {"options", R"({"session": {"device": ")" + device + "\"}}"}};
  if (!succeeds(handle, "open", llvm::formatv("{0}", arguments)))
    llvm::reportFatalUsageError("cannot open located.mlir");
  return handle;
}

void fuzz(llvm::StringRef bytes) {
  static const std::array designs = {openDesign("shallow"),
                                     openDesign("hasty")};
  // The size chooses the device, and whether to make the page, which is slow.
  python::Handle *handle = tileproofCreate(designs[bytes.size() % 2]);
  if (succeeds(handle, "program", "{\"program\": " + bytes.str() + "}") &&
      succeeds(handle, "check", R"({"seconds": 60})") && bytes.size() % 5 == 0)
    succeeds(handle, "page", "{}");
  tileproofDestroy(handle);
}

} // namespace tileproof
