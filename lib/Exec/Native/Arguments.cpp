#include "Exec/Native/Arguments.h"

#include "Dialect/IR/Queries.h"
#include "Sim/BufferDescriptor.h"
#include "Support/Files/ArrayFile.h"
#include "Support/Wording.h"

#include "mlir/Support/DebugStringHelper.h"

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

/// What NumPy has no type for is saved as bytes.
ArrayType arrayTypeOf(BaseMemRefType type) {
  Type element = type.getElementType();
  ArrayType array = {ElementKind::Signed, aie::elementBytes(type)};
  if (element.isBF16())
    array.kind = ElementKind::BFloat;
  else if (element.isF16() || element.isF32() || element.isF64())
    array.kind = ElementKind::Float;
  else if (element.isUnsignedInteger() &&
           array.elementBytes <= sizeof(uint64_t))
    array.kind = ElementKind::Unsigned;
  else if (!element.isIntOrIndex() || array.elementBytes > sizeof(uint64_t))
    return {.shape = {declaredBytes(type)}};
  if (type.hasStaticShape())
    array.shape.assign(type.getShape().begin(), type.getShape().end());
  return array;
}

/// Bytes suit anything, and any integer one of its width. Floats and integers
/// that are taken for each other are the mistake to catch.
bool suits(const ArrayType &file, const ArrayType &wanted) {
  auto isInteger = [](const ArrayType &type) {
    return type.kind != ElementKind::Float &&
           type.kind != ElementKind::BFloat &&
           type.kind != ElementKind::Complex;
  };
  if (file.elementBytes == 1 && file.kind != ElementKind::Signed)
    return true;
  return file.elementBytes == wanted.elementBytes &&
         (file.kind == wanted.kind || (isInteger(file) && isInteger(wanted)) ||
          (wanted.kind == ElementKind::BFloat &&
           file.kind == ElementKind::Unsigned));
}

} // namespace

llvm::Expected<Arguments> readArguments(aie::RuntimeSequenceOp sequence,
                                        const ArgumentFiles &inputs) {
  Arguments arguments(sequence.getBody().getNumArguments());
  for (const auto &[number, path] : inputs) {
    llvm::Expected<BaseMemRefType> type = typeOf(sequence, "--in", number);
    if (!type)
      return type.takeError();
    llvm::Expected<ArrayFile> file = ArrayFile::read(path);
    if (!file)
      return file.takeError();
    if (file->bytes().size() < declaredBytes(*type) ||
        (file->type() && !suits(*file->type(), arrayTypeOf(*type))))
      return llvm::createStringError(cat(
          path, " holds ", file->description(),
          file->type() ? cat(" (", counted(file->bytes().size(), "byte"), ")")
                       : "",
          ", but argument ", number, " is ", debugString(*type), " (",
          counted(declaredBytes(*type), "byte"), ")"));
    arguments[number].assign(file->bytes().begin(), file->bytes().end());
  }
  for (auto [bytes, argument] :
       llvm::zip(arguments, sequence.getBody().getArguments())) {
    uint64_t size = declaredBytes(argument.getType());
    if (size > HostAddress::maxArgumentBytes)
      return llvm::createStringError(
          cat("argument ", argument.getArgNumber(), " has ", size,
              " bytes, and arguments are limited to ",
              HostAddress::maxArgumentBytes));
    bytes.resize(std::max<size_t>(bytes.size(), size));
  }
  return arguments;
}

llvm::Error checkArgumentOutputs(aie::RuntimeSequenceOp sequence,
                                 const ArgumentFiles &outputs) {
  for (const auto &[number, path] : outputs)
    if (llvm::Error error = typeOf(sequence, "--out", number).takeError())
      return error;
  return llvm::Error::success();
}

std::vector<Output> argumentOutputs(aie::RuntimeSequenceOp sequence,
                                    const Arguments &arguments,
                                    const ArgumentFiles &outputs) {
  std::vector<Output> files;
  for (const auto &[number, path] : outputs)
    files.push_back(arrayOutput(
        path, arrayTypeOf(llvm::cantFail(typeOf(sequence, "--out", number))),
        arguments[number]));
  return files;
}

} // namespace tileproof
