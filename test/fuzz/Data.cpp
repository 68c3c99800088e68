// A line that names data in Inputs/moves.mlir, as --layout and --origin do, and
// after it the array that --expect compares that data with.

#include "Fuzz.h"

#include "tileproof/Session.h"

#include <array>
#include <numeric>

namespace tileproof {

static void compare(Session &session, llvm::StringRef element,
                    llvm::StringRef array) {
  LoadOptions options;
  options.keepsHistory = true;
  options.relativeTolerance = array.size() % 3 == 0 ? 0.25 : 0;
  if (!array.empty())
    options.expected[element.substr(0, element.find_first_of("=[")).str()] =
        fileOf(array);
  Device device = session.load(options);
  std::array<int32_t, 32> words = {};
  std::iota(words.begin(), words.end(), 0);
  device.bind(0, words.data(), sizeof words);
  device.bind(2, words.data(), sizeof words / 2);
  device.dispatch();
  device.finish();
  device.origin(element.str());
}

void fuzz(llvm::StringRef bytes) {
  static Session session = Session::open(TILEPROOF_FUZZ_INPUTS "/moves.mlir");
  auto [name, array] = bytes.split('\n');
  try {
    if (bytes.contains('\n'))
      compare(session, name, array);
    else
      session.layout(name.str());
  } catch (const UsageError &) {
    return;
  }
}

} // namespace tileproof
