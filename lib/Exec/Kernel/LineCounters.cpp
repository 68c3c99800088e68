#include "Exec/Kernel/LineCounters.h"

#include "Exec/Kernel/SourceLines.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace tileproof {
namespace {

using FileLine = std::pair<const DIFile *, unsigned>;

/// Jumps and the ends of variables' lives stand at closing braces, which are no
/// code to the reader.
SmallVector<FileLine> linesIn(const BasicBlock &block) {
  SmallVector<FileLine> lines;
  if (const DISubprogram *scope = block.getParent()->getSubprogram();
      block.isEntryBlock())
    lines.emplace_back(scope->getFile(), scope->getLine());
  for (const Instruction &instruction : block) {
    const DILocation *at = instruction.getDebugLoc();
    bool isJump =
        instruction.isTerminator() && instruction.getNumSuccessors() < 2;
    if (at && at->getLine() != 0 && !isJump &&
        !instruction.isLifetimeStartOrEnd() &&
        !is_contained(lines, FileLine(at->getFile(), at->getLine())))
      lines.emplace_back(at->getFile(), at->getLine());
  }
  return lines;
}

} // namespace

void addLineCounters(Module &module, StringRef headers) {
  std::vector<BasicBlock *> blocks;
  for (Function &function : module)
    if (isOwnFunction(function, headers) &&
        !function.getSubprogram()->isArtificial())
      for (BasicBlock &block : function)
        if (!linesIn(block).empty())
          blocks.push_back(&block);
  if (blocks.empty())
    return;

  IRBuilder<> builder(module.getContext());
  auto define = [&](StringRef name, Constant *value) {
    auto *variable =
        cast<GlobalVariable>(module.getOrInsertGlobal(name, value->getType()));
    variable->setInitializer(value);
    variable->setLinkage(GlobalValue::InternalLinkage);
    return variable;
  };
  StringMap<Constant *> texts;
  auto text = [&](StringRef characters) {
    Constant *&known = texts[characters];
    if (!known)
      known = builder.CreateGlobalString(characters, "", 0, &module);
    return known;
  };
  Type *wide = builder.getInt64Ty();
  GlobalVariable *all =
      define(counters::array,
             Constant::getNullValue(llvm::ArrayType::get(wide, blocks.size())));
  all->setSection(counters::section);
  Value *step = module.getOrInsertGlobal(counters::step, builder.getInt8Ty());
  std::vector<Constant *> records;
  for (auto [index, block] : enumerate(blocks)) {
    Constant *counter =
        ConstantExpr::getGetElementPtr(wide, all, builder.getInt64(index));
    for (auto [file, line] : linesIn(*block)) {
      SmallString<256> path = file->getFilename();
      sys::path::make_absolute(file->getDirectory(), path);
      sys::path::remove_dots(path);
      records.push_back(ConstantStruct::getAnon(
          {text(path), text(block->getParent()->getName()),
           builder.getInt64(line), counter}));
    }
    builder.SetInsertPoint(block->getFirstNonPHIOrDbgOrAlloca());
    builder.SetCurrentDebugLocation({});
    Value *once =
        builder.CreateZExt(builder.CreateLoad(builder.getInt8Ty(), step), wide);
    builder.CreateStore(
        builder.CreateAdd(builder.CreateLoad(wide, counter), once), counter);
  }

  GlobalVariable *table =
      define("tileproof.table",
             ConstantArray::get(llvm::ArrayType::get(records.front()->getType(),
                                                     records.size()),
                                records));
  table->setConstant(true);
  Function *announcer =
      Function::Create(FunctionType::get(builder.getVoidTy(), false),
                       GlobalValue::InternalLinkage, "", module);
  builder.SetInsertPoint(
      BasicBlock::Create(module.getContext(), "", announcer));
  builder.CreateCall(
      module.getOrInsertFunction(counters::announce, builder.getVoidTy(),
                                 builder.getPtrTy(), builder.getPtrTy(), wide),
      {module.getOrInsertGlobal("tileproofCore", builder.getInt8Ty()), table,
       builder.getInt64(records.size())});
  builder.CreateRetVoid();
  appendToGlobalCtors(module, announcer, 0);
}

} // namespace tileproof
