#include "Exec/Kernel/MemoryNeeds.h"

#include "Exec/Kernel/Flattening.h"
#include "Exec/Kernel/KernelCache.h"
#include "Exec/Kernel/Loops.h"
#include "Exec/Kernel/NativeCode.h"
#include "Exec/Kernel/SourceLines.h"
#include "Support/Wording.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/StackLifetime.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace tileproof {
namespace {

/// On a variable that counts: its bytes, and its line.
constexpr StringLiteral needTag = "tileproof.need";
constexpr uint64_t chipPointerBytes = 4;
/// What is no larger may live in one register.
constexpr uint64_t registerBytes = 64;
/// About all of a core's vector and accumulator registers.
constexpr uint64_t registerFileBytes = 2048;

struct ChipSize {
  uint64_t plain = 0;
  /// In the API's types, which are registers on the chip and arrays here.
  uint64_t ofApi = 0;
};

/// Leaves out padding, of which the host has more.
ChipSize chipSizeOf(Type *type) {
  if (auto *array = dyn_cast<ArrayType>(type)) {
    ChipSize each = chipSizeOf(array->getElementType());
    return {each.plain * array->getNumElements(),
            each.ofApi * array->getNumElements()};
  }
  auto *record = dyn_cast<StructType>(type);
  if (!record)
    return {type->isPointerTy()
                ? chipPointerBytes
                : std::min<uint64_t>(type->getScalarSizeInBits(), 64) *
                      (isa<FixedVectorType>(type)
                           ? cast<FixedVectorType>(type)->getNumElements()
                           : 1) /
                      8};
  // Its further members are the host's own.
  if (record->hasName() && record->getName().contains("::product_sum"))
    return {0, chipSizeOf(record->getElementType(0)).plain};
  ChipSize sum;
  for (Type *member : record->elements()) {
    ChipSize size = chipSizeOf(member);
    sum = {sum.plain + size.plain, sum.ofApi + size.ofApi};
  }
  if (record->hasName() && record->getName().contains(".aie::"))
    return {0, sum.plain + sum.ofApi};
  return sum;
}

MDNode *tagFor(LLVMContext &context, uint64_t bytes, StringRef line) {
  return MDNode::get(context, {ConstantAsMetadata::get(ConstantInt::get(
                                   Type::getInt64Ty(context), bytes)),
                               MDString::get(context, line)});
}

uint64_t bytesIn(const MDNode *tag) {
  return mdconst::extract<ConstantInt>(tag->getOperand(0))->getZExtValue();
}

StringRef lineIn(const MDNode *tag) {
  return cast<MDString>(tag->getOperand(1))->getString();
}

/// Adds the symbols that an instruction or a constant mentions.
void addMentions(const User &user, SetVector<const GlobalValue *> &symbols) {
  for (const Value *operand : user.operand_values())
    if (const auto *symbol = dyn_cast<GlobalValue>(operand))
      symbols.insert(symbol);
    else if (const auto *part = dyn_cast<Constant>(operand))
      addMentions(*part, symbols);
}

class NeedTagger {
public:
  NeedTagger(Module &module, StringRef headers)
      : module(module), headers(headers) {}

  /// False if the module is not worth optimising.
  bool run() {
    for (Function &function : module)
      if (isOwnFunction(function, headers))
        for (Instruction &instruction : instructions(function)) {
          if (auto *local = dyn_cast<AllocaInst>(&instruction))
            tagLocal(*local);
          tagMentions(instruction, instruction.getDebugLoc());
        }
    for (GlobalVariable &variable : module.globals())
      if (variable.hasExternalLinkage() && !variable.isDeclaration())
        tagGlobal(variable, nullptr);
    return matters;
  }

private:
  void tagLocal(AllocaInst &local) {
    ChipSize size = chipSizeOf(local.getAllocatedType());
    uint64_t bytes =
        size.plain + size.ofApi - std::min(size.ofApi, registerFileBytes);
    if (bytes <= registerBytes || local.isArrayAllocation())
      return;
    std::string line = lineOf(*local.getFunction());
    for (User *user : local.users())
      if (auto *mark = dyn_cast<IntrinsicInst>(user);
          mark && mark->getIntrinsicID() == Intrinsic::lifetime_start)
        line = ownLine(mark->getDebugLoc(), headers);
    local.setMetadata(needTag, tagFor(module.getContext(), bytes, line));
    matters = true;
  }

  void tagGlobal(GlobalVariable &variable, const DILocation *usedAt) {
    if (variable.hasMetadata(needTag) ||
        variable.getName().starts_with("_ZN3aie"))
      return;
    ChipSize size = chipSizeOf(variable.getValueType());
    uint64_t bytes = size.plain + size.ofApi;
    variable.setMetadata(
        needTag, tagFor(module.getContext(), bytes, ownLine(usedAt, headers)));
    matters |= bytes > registerBytes;
    tagMentions(variable, usedAt);
  }

  void tagMentions(const User &user, const DILocation *at) {
    SetVector<const GlobalValue *> symbols;
    addMentions(user, symbols);
    for (const GlobalValue *symbol : symbols)
      if (symbol->isDeclaration())
        matters |= !symbol->getName().starts_with("llvm.") &&
                   !symbol->getName().starts_with("tileproof");
      else if (GlobalVariable *variable =
                   module.getNamedGlobal(symbol->getName()))
        tagGlobal(*variable, at);
  }

  Module &module;
  StringRef headers;
  bool matters = false;
};

/// Locals whose lives do not overlap may share their place, also with those of
/// a callee that is inlined.
void measureFrame(const Function &function, MemoryNeed &need,
                  SetVector<const GlobalValue *> &mentioned) {
  SmallVector<const AllocaInst *> locals;
  for (const Instruction &instruction : instructions(function))
    if (isa<AllocaInst>(instruction) && instruction.hasMetadata(needTag))
      locals.push_back(cast<AllocaInst>(&instruction));
  StackLifetime lives(function, locals, StackLifetime::LivenessType::Must);
  lives.run();

  StringMap<uint64_t> calls;
  for (const Instruction &instruction : instructions(function)) {
    addMentions(instruction, mentioned);
    const auto *call = dyn_cast<CallBase>(&instruction);
    if (!(call || instruction.isTerminator()) ||
        !lives.isReachable(&instruction))
      continue;
    uint64_t live = 0;
    const MDNode *largest = nullptr;
    for (const AllocaInst *local : locals) {
      if (!lives.isAliveAfter(local, &instruction))
        continue;
      const MDNode *tag = local->getMetadata(needTag);
      live += bytesIn(tag);
      if (!largest || bytesIn(tag) > bytesIn(largest))
        largest = tag;
    }
    if (largest && live > need.bytes) {
      need.bytes = live;
      need.line = lineIn(largest);
    }
    if (const Function *callee = call ? call->getCalledFunction() : nullptr) {
      uint64_t &most = calls[callee->getName()];
      most = std::max(most, call->isTailCall() ? 0 : live);
    }
  }
  for (const GlobalValue *symbol : mentioned)
    if (auto call = calls.find(symbol->getName()); call != calls.end())
      need.uses.push_back({symbol->getName().str(), call->second});
  mentioned.remove_if([&](const GlobalValue *symbol) {
    return calls.contains(symbol->getName());
  });
}

uint64_t parseCount(StringRef text) {
  uint64_t count = 0;
  std::ignore = text.getAsInteger(10, count);
  return count;
}

} // namespace

std::vector<MemoryNeed> findMemoryNeeds(const Module &module,
                                        TargetMachine &machine,
                                        StringRef headers) {
  std::unique_ptr<Module> copy = CloneModule(module);
  if (!NeedTagger(*copy, headers).run())
    return {};
  lowerLoopPromises(*copy, headers, /*checked=*/false);
  flatten(*copy, machine, headers);
  optimizeModule(*copy, machine);

  std::vector<MemoryNeed> needs;
  for (const GlobalValue &symbol : copy->global_values()) {
    if (symbol.isDeclaration())
      continue;
    MemoryNeed need = {symbol.getName().str(), !symbol.hasLocalLinkage(),
                       isa<GlobalVariable>(symbol)};
    SetVector<const GlobalValue *> mentioned;
    if (const auto *function = dyn_cast<Function>(&symbol))
      measureFrame(*function, need, mentioned);
    else
      addMentions(symbol, mentioned);
    // What is left of a variable that was split up has a copy of its tag.
    if (const auto *variable = dyn_cast<GlobalVariable>(&symbol))
      if (const MDNode *tag = variable->getMetadata(needTag)) {
        ChipSize left = chipSizeOf(variable->getValueType());
        need.bytes = std::min(bytesIn(tag), left.plain + left.ofApi);
        need.line = lineIn(tag);
      }
    for (const GlobalValue *each : mentioned)
      need.uses.push_back({each->getName().str()});
    needs.push_back(std::move(need));
  }
  return needs;
}

std::string packMemoryNeeds(const std::vector<MemoryNeed> &needs) {
  std::vector<std::string> packed;
  for (const MemoryNeed &need : needs) {
    std::vector<std::string> fields = {need.name, cat(need.isExported),
                                       cat(need.isVariable), cat(need.bytes),
                                       need.line};
    for (const MemoryNeed::Use &use : need.uses)
      append_values(fields, use.name, use.liveBytes ? cat(*use.liveBytes) : "");
    packed.push_back(packStrings(fields));
  }
  return packStrings(packed);
}

std::vector<MemoryNeed> unpackMemoryNeeds(StringRef packed) {
  constexpr size_t fixedFields = 5;
  std::vector<MemoryNeed> needs;
  for (const std::string &each : unpackStrings(packed)) {
    std::vector<std::string> fields = unpackStrings(each);
    fields.resize(std::max(fields.size(), fixedFields));
    MemoryNeed need = {fields[0], fields[1] == "1", fields[2] == "1",
                       parseCount(fields[3]), fields[4]};
    for (size_t i = fixedFields; i + 1 < fields.size(); i += 2)
      need.uses.push_back(
          {fields[i], fields[i + 1].empty()
                          ? std::nullopt
                          : std::optional(parseCount(fields[i + 1]))});
    needs.push_back(std::move(need));
  }
  return needs;
}

} // namespace tileproof
