#include "Driver/ArgumentFiles.h"

#include "Diagnostics/Render/TextReport.h"
#include "Dialect/IR/Queries.h"
#include "Driver/Data/Catalog.h"
#include "Driver/LoadedDesign.h"
#include "Support/Wording.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/WithColor.h"

#include <set>

using namespace mlir;

namespace tileproof {
namespace {

llvm::Expected<BaseMemRefType> typeOf(aie::RuntimeSequenceOp sequence,
                                      const char *flag, unsigned number) {
  Region &body = sequence.getBody();
  if (number >= body.getNumArguments())
    return llvm::createStringError(
        cat(flag, "=", number, ": the sequence has ",
            counted(body.getNumArguments(), "argument"), ", counted from 0"));
  Type type = body.getArgument(number).getType();
  if (!isa<BaseMemRefType>(type))
    return llvm::createStringError(
        cat(flag, "=", number, ": this argument is the scalar ",
            debugString(type), "; give it with --scalar"));
  return cast<BaseMemRefType>(type);
}

uint64_t declaredBytes(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && memref.hasStaticShape() ? aie::byteSize(memref) : 0;
}

/// Bytes suit anything, and any integer one of its width. Floats and integers
/// that are taken for each other are the mistake to catch.
bool suits(const ArrayType &file, const ArrayType &wanted) {
  auto isInteger = [](const ArrayType &type) {
    return type.kind != ElementKind::Float &&
           type.kind != ElementKind::BFloat &&
           type.kind != ElementKind::Complex;
  };
  if (file.elementBytes == 1 &&
      (file.kind == ElementKind::Unsigned || file.kind == ElementKind::Opaque))
    return true;
  return file.elementBytes == wanted.elementBytes &&
         (file.kind == wanted.kind || (isInteger(file) && isInteger(wanted)) ||
          (wanted.kind == ElementKind::BFloat &&
           file.kind == ElementKind::Unsigned));
}

/// The bytes of a row, of a plane and so on, as far as the shape tells them.
std::set<uint64_t> strideBytes(ArrayRef<int64_t> shape, uint64_t elementBytes) {
  std::set<uint64_t> strides;
  uint64_t stride = elementBytes;
  shape = shape.drop_while([](int64_t size) { return size == 1; });
  for (; shape.size() > 1 && shape.back() > 0; shape = shape.drop_back())
    strides.insert(stride *= shape.back());
  return strides;
}

/// One shape may join dimensions that the other keeps apart, as a flat one
/// does. Otherwise their rows differ, as those of a transposed table do.
bool hasSameRows(const ArrayType &file, BaseMemRefType type) {
  if (!type.hasRank())
    return true;
  uint64_t element = aie::elementBytes(type);
  std::set<uint64_t> wanted = strideBytes(type.getShape(), element);
  std::set<uint64_t> given =
      strideBytes(SmallVector<int64_t>(file.shape.begin(), file.shape.end()),
                  file.elementBytes);
  for (std::set<uint64_t> *strides : {&wanted, &given})
    strides->erase(strides->begin(), strides->upper_bound(element));
  return std::ranges::includes(wanted, given) ||
         std::ranges::includes(given, wanted);
}

/// How many of an argument's bytes the transfers span. Nothing if the sequence
/// is in terms of registers.
std::optional<uint64_t> bytesReached(const Design &design, unsigned number) {
  uint64_t reached = 0;
  for (const Instruction &instruction : design.sequence.instructions) {
    if (std::holds_alternative<PatchAddress>(instruction.action))
      return std::nullopt;
    const auto *write = std::get_if<WriteDescriptor>(&instruction.action);
    if (!write || HostAddress::argumentOf(write->descriptor.address) != number)
      continue;
    const BufferDescriptor &bd = write->descriptor;
    uint64_t words =
        extentOf(bd.pattern, bd.length) +
        uint64_t{std::max(bd.iteration.wrap, 1U) - 1} * bd.iteration.stride;
    reached = std::max(reached,
                       HostAddress::offsetOf(bd.address) + words * wordBytes);
  }
  return reached;
}

/// Refuses a file that would be read as something that it is not.
llvm::Error checkFile(const Design &design, unsigned number,
                      BaseMemRefType type, const std::string &path,
                      const ArrayFile &file, llvm::raw_ostream &log) {
  uint64_t size = file.bytes().size();
  uint64_t declared = declaredBytes(type);
  std::string both =
      cat(path == "-" ? "standard input" : path, " holds ", file.description(),
          file.type() ? cat(" (", counted(size, "byte"), ")") : "",
          ", but argument ", number, " is ", debugString(type),
          declared > 0 ? cat(" (", counted(declared, "byte"), ")") : "");
  if (size < declared ||
      (file.type() ? !suits(*file.type(), data::arrayTypeOf(type))
                   : declared == 0 && size % aie::elementBytes(type) != 0))
    return llvm::createStringError(both);
  if (file.type() && !hasSameRows(*file.type(), type))
    return llvm::createStringError(
        both + "; give it that shape, or save it flat if its elements are in "
               "the order that the design expects");
  if (size == declared || declared == 0)
    return llvm::Error::success();

  // A design may declare less than it uses.
  std::optional<uint64_t> reached = bytesReached(design, number);
  if (reached > declared || (!reached && file.type()))
    return llvm::Error::success();
  if (reached && !file.type())
    return llvm::createStringError(
        both + ", and no transfer goes past that; are its elements wider? A "
               ".npy file says what they are");
  log << "tileproof: warning: " << both
      << (file.type() ? ", and no transfer uses the rest\n"
                      : "; are its elements wider?\n");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::vector<ArrayFile>> bindFiles(LoadedDesign &loaded,
                                                 const ArgumentFiles &inputs,
                                                 const ArgumentFiles &outputs,
                                                 llvm::raw_ostream &log) {
  const Design &design = *loaded.design();
  aie::RuntimeSequenceOp sequence = design.sequenceOp;
  std::vector<ArrayFile> files;
  for (const auto &[number, path] : inputs) {
    llvm::Expected<BaseMemRefType> type = typeOf(sequence, "--in", number);
    if (!type)
      return type.takeError();
    llvm::Expected<ArrayFile> file = ArrayFile::read(path);
    if (!file)
      return file.takeError();
    if (llvm::Error error = checkFile(design, number, *type, path, *file, log))
      return error;
    llvm::cantFail(loaded.bind(number, file->bytes()));
    files.push_back(std::move(*file));
  }
  for (const auto &[number, path] : outputs) {
    if (llvm::Error error = typeOf(sequence, "--out", number).takeError())
      return error;
    llvm::cantFail(loaded.expectResult(number));
  }
  return files;
}

std::vector<Output> argumentOutputs(LoadedDesign &loaded,
                                    const ArgumentFiles &outputs) {
  aie::RuntimeSequenceOp sequence = loaded.design()->sequenceOp;
  std::vector<Output> files;
  for (const auto &[number, path] : outputs)
    files.push_back(arrayOutput(
        path,
        data::arrayTypeOf(llvm::cantFail(typeOf(sequence, "--out", number))),
        loaded.cores().memory.arguments.contents(number)));
  return files;
}

Output captureOutput(const std::string &path, Device::Capture capture,
                     llvm::raw_ostream &log) {
  for (const std::string &warning : capture.warnings)
    llvm::WithColor::warning(log, "--trace", !log.colors_enabled())
        << printable(warning) << '\n';
  return {
      path, [path, words = std::move(capture.words)](llvm::raw_ostream &out) {
        if (isNpyName(path))
          return arrayOutput(
                     path,
                     {ElementKind::Unsigned, sizeof(uint32_t), {words.size()}},
                     std::as_bytes(std::span(words)))
              .write(out);
        for (uint32_t word : words)
          out << llvm::format_hex_no_prefix(word, 8) << '\n';
      }};
}

} // namespace tileproof
