#include "Visa/Parse/Suffixes.h"

namespace tileproof::visa {

namespace {

using Syntax = Suffix::Syntax;

/// The next suffix with its dot, or nothing.
std::string_view peekSuffix(const Reader &in) {
  if (in.peek() != '.')
    return {};
  return in.peekWhile(
      [](char c) { return isWordPart(c) || c == '-' || c == '<' || c == '>'; },
      1);
}

/// How many of the letters make up `word`, in their order; -1 if they do not.
int64_t countLetters(std::string_view word, WordList letters) {
  int64_t count = 0;
  for (const std::string &letter : split(letters))
    if (word.starts_with(letter)) {
      word.remove_prefix(letter.size());
      ++count;
    }
  return word.empty() ? count : -1;
}

bool isTruthTable(std::string_view word) {
  return word.size() > 1 && word.front() == 'x' &&
         word.find_first_not_of("0123456789abcdefABCDEF", 1) ==
             std::string_view::npos;
}

bool atNumber(const Reader &in) {
  return in.peek() == '.' && (isDigit(in.peek(1)) || in.peek(1) == '(');
}

/// Whether `value.text` is what the suffix takes. May rewrite the value.
bool matches(const Suffix &suffix, SuffixValue &value) {
  switch (suffix.syntax) {
  case Syntax::AnyCaseWord:
    value.text = lowered(value.text);
    return isAmong(value.text, suffix.words);
  case Syntax::TruthTable:
    return isTruthTable(value.text);
  case Syntax::Letters:
    return countLetters(value.text, suffix.words) >= 0;
  case Syntax::AnyCaseLetters:
    value.number = countLetters(lowered(value.text), lowered(suffix.words));
    return value.number > 0;
  case Syntax::Tags:
    return value.text.starts_with('<') && value.text.ends_with('>');
  default:
    return isAmong(value.text, suffix.words);
  }
}

bool readSuffix(Reader &in, const Suffix &suffix, Instruction &instruction) {
  std::string_view next = peekSuffix(in);
  if (next.empty())
    return false;
  SuffixValue value = {&suffix, in.here(), std::string(next.substr(1))};
  if ((suffix.syntax == Syntax::Number ||
       suffix.syntax == Syntax::NumberOrWord) &&
      atNumber(in)) {
    in.take(".");
    value.number = in.bounded(cat("the ", suffix.role), 0, Reader::largestField,
                              Precedence::Primary);
  } else if (matches(suffix, value)) {
    in.take(next);
  } else {
    return false;
  }
  if (suffix.syntax == Syntax::Words) {
    value.number = 1;
    for (next = peekSuffix(in);
         !next.empty() && isAmong(next.substr(1), suffix.words);
         next = peekSuffix(in)) {
      value.text += in.take(next);
      ++value.number;
    }
  }
  instruction.suffixes.push_back(std::move(value));
  return true;
}

std::string describe(const Suffix &suffix) {
  switch (suffix.syntax) {
  case Syntax::Number:
    return "a dot and a number";
  case Syntax::NumberOrWord:
    return cat("a number, ", either(suffix.words, "."));
  case Syntax::TruthTable:
    return ".x and hex digits";
  case Syntax::Letters:
  case Syntax::AnyCaseLetters:
    return cat("some of ", listed(split(suffix.words)), ", in that order");
  case Syntax::Tags:
    return ".<A><B> and the like";
  default:
    return either(suffix.words, ".");
  }
}

} // namespace

void readSuffixes(Reader &in, Instruction &instruction) {
  // Those that could stand where the reading has got to.
  std::vector<const Suffix *> passed;
  for (const Suffix *suffix : instruction.opcode->form->suffixes) {
    if (!suffix)
      break;
    if (readSuffix(in, *suffix, instruction))
      passed.clear();
    else if (!suffix->optional)
      in.expected(cat("the ", suffix->role, " of ", instruction.name(), " (",
                      describe(*suffix), ")"),
                  Rule::VisaSuffix);
    else if (in.peek() == '.')
      passed.push_back(suffix);
  }
  if (in.peek() != '.')
    return;
  std::string message = cat(instruction.name(), " does not take ",
                            quote(peekSuffix(in)), " here");
  for (const Suffix *suffix : passed)
    message += cat("; it may take ", describe(*suffix));
  in.stop({Rule::VisaSuffix, in.here(), message});
}

} // namespace tileproof::visa
