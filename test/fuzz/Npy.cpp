// An argument file of `run`. What is read must come back the same once saved.

#include "Fuzz.h"

#include "Support/Files/ArrayFile.h"
#include "Support/Files/InputFile.h"

#include <algorithm>

namespace tileproof {

static llvm::Expected<ArrayFile> readNpy(llvm::StringRef bytes) {
  return ArrayFile::fromNpy("in.npy", llvm::cantFail(readInput(fileOf(bytes))));
}

void fuzz(llvm::StringRef bytes) {
  llvm::Expected<ArrayFile> file = readNpy(bytes);
  if (!file)
    return llvm::consumeError(file.takeError());
  std::string saved;
  llvm::raw_string_ostream out(saved);
  arrayOutput("out.npy", *file->type(), file->bytes()).write(out);
  llvm::Expected<ArrayFile> again = readNpy(saved);
  if (!again || again->description() != file->description() ||
      !std::ranges::equal(again->bytes(), file->bytes()))
    llvm::reportFatalInternalError("the saved array differs");
}

} // namespace tileproof
