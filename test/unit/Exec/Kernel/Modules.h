// Modules of LLVM IR that tests write out by hand.

#ifndef TILEPROOF_TEST_UNIT_EXEC_KERNEL_MODULES_H
#define TILEPROOF_TEST_UNIT_EXEC_KERNEL_MODULES_H

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace tileproof::test {

inline std::unique_ptr<llvm::Module> parseModule(const std::string &text,
                                                 llvm::LLVMContext &context) {
  llvm::SMDiagnostic error;
  auto module = llvm::parseAssemblyString(text, error, context);
  if (!module)
    llvm::report_fatal_error(error.getMessage());
  return module;
}

} // namespace tileproof::test

#endif
