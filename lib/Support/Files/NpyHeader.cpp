// A .npy header is the magic, two bytes of version, the length of a text, and
// that text: a Python dictionary such as
//
//   {'descr': '<i4', 'fortran_order': False, 'shape': (64, 64), }

#include "Support/Files/NpyHeader.h"

#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"

#include <array>
#include <optional>

namespace tileproof {
namespace {

/// NumPy's own limit.
constexpr size_t maxRank = 64;
constexpr size_t dataAlignment = 64;
/// Indexed by ElementKind.
constexpr llvm::StringLiteral kindLetters = "biufVcV";

llvm::Error refuse(const std::string &why) {
  return llvm::createStringError(why);
}

/// Reads the few Python literals that a header holds.
class Literals {
public:
  explicit Literals(llvm::StringRef text) : rest(text) {}

  bool take(llvm::StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  std::optional<llvm::StringRef> string() {
    for (llvm::StringRef quote : {"'", "\""}) {
      if (!take(quote) || !rest.contains(quote))
        continue;
      auto [text, after] = rest.split(quote);
      rest = after;
      return text;
    }
    return std::nullopt;
  }

  bool boolean(bool &value) {
    value = take("True");
    return value || take("False");
  }

  bool tuple(std::vector<uint64_t> &numbers) {
    return take("(") && list(")", [&] {
             rest = rest.ltrim();
             if (rest.consumeInteger(10, numbers.emplace_back()))
               return false;
             // Python 2 marked long integers.
             rest.consume_front("L");
             return true;
           });
  }

  /// Reads items, with commas between them, up to `end`.
  bool list(llvm::StringRef end, llvm::function_ref<bool()> item) {
    while (!take(end)) {
      if (!item())
        return false;
      if (!take(","))
        return take(end);
    }
    return true;
  }

private:
  llvm::StringRef rest;
};

bool isElementSize(ElementKind kind, uint32_t bytes) {
  switch (kind) {
  case ElementKind::Bool:
    return bytes == 1;
  case ElementKind::Complex:
    return bytes == 8 || bytes == 16;
  case ElementKind::Opaque:
    return bytes > 0;
  default:
    return bytes <= 8 && llvm::isPowerOf2_32(bytes);
  }
}

/// Reads a type such as "<i4": byte order, kind and size.
llvm::Error parseElementType(llvm::StringRef spelling, NpyHeader &header) {
  llvm::StringRef rest = spelling.ltrim("<>|=");
  if (rest.starts_with("O"))
    return refuse("it holds Python objects; save an array of numbers");
  ArrayType &type = header.type;
  size_t kind =
      rest.empty() ? llvm::StringRef::npos : kindLetters.rfind(rest[0]);
  if (kind != llvm::StringRef::npos)
    type.kind = static_cast<ElementKind>(kind);
  if (kind == llvm::StringRef::npos ||
      rest.drop_front().getAsInteger(10, type.elementBytes) ||
      !isElementSize(type.kind, type.elementBytes)) {
    std::string shown;
    llvm::raw_string_ostream(shown).write_escaped(spelling.take_front(32));
    return refuse(cat("its elements, of type '", shown,
                      "', are not numbers of up to 64 bits"));
  }
  if (type.kind == ElementKind::Opaque && type.elementBytes == 2)
    type.kind = ElementKind::BFloat;
  header.bigEndian =
      spelling.starts_with(">") && type.kind != ElementKind::Opaque;
  return llvm::Error::success();
}

llvm::Error parseDictionary(llvm::StringRef text, NpyHeader &header) {
  Literals literals(text);
  llvm::StringSet<> keys;
  std::optional<llvm::StringRef> elementType;
  bool structured = false;
  auto entry = [&] {
    std::optional<llvm::StringRef> key = literals.string();
    if (!key || !literals.take(":") || !keys.insert(*key).second)
      return false;
    if (*key == "shape")
      return literals.tuple(header.type.shape);
    if (*key == "fortran_order")
      return literals.boolean(header.fortranOrder);
    if (*key != "descr")
      return false;
    structured = literals.take("[");
    elementType = literals.string();
    return !structured && elementType;
  };
  bool wellFormed = literals.take("{") && literals.list("}", entry);
  if (structured)
    return refuse("it is a structured array; save one of its fields");
  if (!wellFormed || keys.size() != 3)
    return refuse("its header is damaged");
  if (header.type.shape.size() > maxRank)
    return refuse(cat("it has more than ", maxRank, " dimensions"));
  return parseElementType(*elementType, header);
}

} // namespace

llvm::Expected<NpyHeader> parseNpyHeader(llvm::StringRef file) {
  llvm::StringRef rest = file;
  if (file.empty())
    return refuse("it is empty");
  if (!rest.consume_front(npyMagic))
    return refuse("it does not start as a .npy file does; raw bytes, as from "
                  "tofile(), need a name that does not end in .npy");
  std::string cutShort = "it is cut short, inside its header";
  if (rest.size() < 2 + sizeof(uint32_t))
    return refuse(cutShort);
  unsigned version = rest.bytes_begin()[0];
  if (version < 1 || version > 3)
    return refuse(cat("it is in version ", version,
                      " of the .npy format, and only 1 to 3 are known"));
  rest = rest.drop_front(2);
  size_t length = version == 1 ? llvm::support::endian::read16le(rest.data())
                               : llvm::support::endian::read32le(rest.data());
  rest = rest.drop_front(version == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
  if (rest.size() < length)
    return refuse(cutShort);

  NpyHeader header;
  header.dataOffset = file.size() - rest.size() + length;
  if (llvm::Error error = parseDictionary(rest.take_front(length), header))
    return error;
  return header;
}

std::string printNpyHeader(const ArrayType &type, size_t leastBytes) {
  bool ordered = type.elementBytes > 1 && type.kind != ElementKind::Opaque;
  std::string text =
      cat("{'descr': '", ordered ? "<" : "|",
          kindLetters.substr(static_cast<size_t>(type.kind), 1),
          type.elementBytes, "', 'fortran_order': False, 'shape': (");
  for (size_t i = 0; i < type.shape.size(); ++i)
    text += cat(i == 0 ? "" : ", ", type.shape[i]);
  text += type.shape.size() == 1 ? ",), }" : "), }";

  // Version 1.0, whose length is 16 bits wide.
  std::array<char, 4> fields = {1, 0};
  size_t before = npyMagic.size() + fields.size();
  text.resize(llvm::alignTo(std::max(before + text.size() + 1, leastBytes),
                            dataAlignment) -
                  before,
              ' ');
  text.back() = '\n';
  llvm::support::endian::write16le(&fields[2], text.size());
  return cat(npyMagic, std::string_view(fields.data(), fields.size()), text);
}

} // namespace tileproof
