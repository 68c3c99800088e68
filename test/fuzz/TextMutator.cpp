// Changes a text by its tokens and lines. Few of libFuzzer's own changes, which
// are to bytes, get past a parser.

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <random>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

namespace {

using llvm::StringRef;
using Pieces = std::vector<StringRef>;

bool isWordCharacter(char each) { return llvm::isAlnum(each) || each == '_'; }

/// The numbers and names of a text. A number inside `4x8xi32` counts too.
Pieces tokensOf(StringRef text) {
  Pieces tokens;
  for (size_t at = 0, end = 1; at < text.size(); at = end++) {
    bool isNumber = llvm::isDigit(text[at]);
    bool isHex = text.substr(at).starts_with("0x");
    if (at > 0 && text[at] == 'x' && llvm::isDigit(text[at - 1]))
      continue;
    if (!isWordCharacter(text[at]) && !StringRef("%@^").contains(text[at]))
      continue;
    end = std::min(
        text.size(),
        text.find_if_not(isNumber && !isHex ? llvm::isDigit : isWordCharacter,
                         end));
    tokens.push_back(text.slice(at, end));
  }
  return tokens;
}

/// Tokens with the same result can often stand for each other.
std::pair<char, char> kindOf(StringRef token, StringRef text) {
  if (!llvm::isAlpha(token.front()))
    return {llvm::isDigit(token.front()) ? '0' : token.front(), 0};
  return {llvm::isUpper(token.front()) ? 'A' : 'a',
          token.begin() == text.begin() ? '\n' : token.begin()[-1]};
}

/// Each line with its ending. One that opens a brace runs on until it closes.
Pieces statementsOf(StringRef text) {
  Pieces statements;
  std::vector<const char *> open;
  for (StringRef rest = text; !rest.empty();) {
    StringRef line = rest.take_front(rest.split('\n').first.size() + 1);
    rest = rest.drop_front(line.size());
    if (line.count('{') > line.count('}')) {
      open.push_back(line.begin());
    } else if (line.count('{') == line.count('}') || open.empty()) {
      statements.push_back(line);
    } else {
      statements.emplace_back(open.back(), line.end() - open.back());
      open.pop_back();
    }
  }
  return statements;
}

/// The items of lists and dictionaries that hold no brackets themselves.
Pieces itemsOf(StringRef text) {
  Pieces items;
  for (size_t at = 0; (at = text.find_first_of(",([{", at)) < text.size();) {
    size_t end = text.find_first_of(",()[]{}\n", ++at);
    if (end < text.size() && StringRef(",)]}").contains(text[end]))
      items.push_back(text.slice(at, end));
  }
  return items;
}

class Mutator {
public:
  /// What is put into `text` comes from `donor`.
  Mutator(StringRef text, StringRef donor, unsigned seed)
      : text(text), donor(donor), random(seed) {}

  std::string mutate() {
    switch (below(12)) {
    case 0:
    case 1:
    case 2:
      return changeNumber();
    case 3:
    case 4:
      return changeToken();
    case 5:
    case 6:
      return changeList();
    case 7:
    case 8:
      return text.contains("aie") ? changeType() : changeToken();
    default:
      return changeStatements();
    }
  }

private:
  size_t below(size_t count) { return random() % count; }
  /// An empty piece at the text's start, if there is none to pick.
  StringRef pick(const Pieces &pieces) {
    return pieces.empty() ? text.take_front(0) : pieces[below(pieces.size())];
  }
  std::string replace(StringRef piece, const llvm::Twine &with) const {
    size_t at = piece.begin() - text.begin();
    return (text.take_front(at) + with + text.substr(at + piece.size())).str();
  }
  /// A token of `from` that could stand where `token` does in `home`.
  StringRef pickAlike(StringRef token, StringRef home, StringRef from) {
    Pieces alike = tokensOf(from);
    llvm::erase_if(alike, [&](StringRef other) {
      return token.empty() || kindOf(other, from) != kindOf(token, home);
    });
    return pick(alike);
  }

  /// A type must stay the same wherever its value is used.
  std::string replaceAll(StringRef piece, StringRef with) const {
    return piece.empty() ? text.str()
                         : llvm::join(llvm::split(text, piece), with);
  }

  std::string numberAfter(StringRef number) {
    uint64_t old = 0;
    number.getAsInteger(0, old);
    constexpr std::array widths = {8, 16, 20, 30, 31, 32, 61, 62, 63};
    uint64_t edge = uint64_t{1} << widths[below(widths.size())];
    auto values = std::to_array<uint64_t>(
        {0, UINT64_MAX, below(9), below(70), old + 1, old - 1, old * 2, old / 2,
         uint64_t{1} << below(64), edge, edge - 1, -edge});
    return llvm::itostr(static_cast<int64_t>(values[below(values.size())]));
  }

  std::string changeNumber() {
    StringRef number = pickAlike("0", "0", text);
    return replace(number, numberAfter(number));
  }

  std::string changeType() {
    StringRef element =
        pick({"i0", "i1", "i4", "i8", "ui32", "i33", "i64", "i128", "index",
              "bf16", "f64", "complex<f32>", "vector<4xi32>", "memref<4xi32>"});
    StringRef type = text.substr(text.find("memref<", below(text.size() + 1)));
    if (type.empty())
      return replaceAll(pick({" index", " i32"}), " " + element.str());
    type = type.take_front(type.find('>'));
    StringRef inner = type.split('<').second;
    std::string size = numberAfter(inner.take_while(llvm::isDigit)) + "x";
    std::string shape = pick({"", "?x", "*x", size, size + size,
                              inner.take_front(inner.rfind('x') + 1)})
                            .str();
    if (below(2) == 0)
      element = inner.substr(inner.rfind('x') + 1);
    return replaceAll(type.str() + ">",
                      "memref<" + shape + element.str() +
                          (below(8) == 0 ? ", strided<[2], offset: 3>>" : ">"));
  }

  std::string changeToken() {
    StringRef token = pick(tokensOf(text));
    bool isName = !token.empty() && !isWordCharacter(token.front());
    return replace(token, pickAlike(token, text, isName ? text : donor));
  }

  std::string changeList() {
    StringRef item = pick(itemsOf(text));
    StringRef other = pick(itemsOf(donor));
    switch (below(4)) {
    case 0:
      return replace(item, item + "," + item);
    case 1:
      return replace(item, item + "," + other);
    case 2:
      return replace(item, other);
    default:
      // With the comma on one side of it.
      if (item.end() != text.end() && *item.end() == ',')
        return replace({item.begin(), item.size() + 1}, "");
      if (item.begin() != text.begin() && item.begin()[-1] == ',')
        return replace({item.begin() - 1, item.size() + 1}, "");
      return replace(item, "");
    }
  }

  /// Gives a statement's values, symbols and labels names that `text` has.
  std::string adopt(StringRef statement) {
    std::string adopted;
    const char *copied = statement.begin();
    for (StringRef token : tokensOf(statement)) {
      if (isWordCharacter(token.front()))
        continue;
      adopted.append(copied, token.begin());
      copied = token.end();
      if (StringRef(copied, statement.end() - copied).starts_with(" ="))
        adopted += "%new" + llvm::utostr(below(100));
      else
        adopted += text.contains(token) ? token : pickAlike(token, donor, text);
    }
    return adopted.append(copied, statement.end());
  }

  std::string changeStatements() {
    StringRef here = pick(statementsOf(text));
    StringRef other = pick(statementsOf(donor));
    switch (below(4)) {
    case 0:
      return replace(here, "");
    case 1:
      return replace(here, here + adopt(here));
    case 2:
      return replace(here, adopt(other));
    default:
      return replace(here, adopt(other) + here);
    }
  }

  StringRef text;
  StringRef donor;
  std::minstd_rand random;
};

size_t store(StringRef text, uint8_t *out, size_t most) {
  return llvm::copy(text.take_front(most), out) - out;
}

StringRef textOf(const uint8_t *data, size_t size) {
  return llvm::toStringRef(llvm::ArrayRef(data, size));
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t most, unsigned seed) {
  if (seed % 8 == 0)
    return LLVMFuzzerMutate(data, size, most);
  StringRef text = textOf(data, size);
  return store(Mutator(text, text, seed).mutate(), data, most);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *donor,
                                            size_t donorSize, uint8_t *out,
                                            size_t most, unsigned seed) {
  return store(
      Mutator(textOf(data, size), textOf(donor, donorSize), seed).mutate(), out,
      most);
}
// NOLINTEND(readability-identifier-naming)
