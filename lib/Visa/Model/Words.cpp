#include "Visa/Model/Words.h"

#include <algorithm>

namespace tileproof::visa {

static std::string_view takeWord(WordList &list) {
  // Words are too short for memchr to pay.
  std::string_view word(list.begin(), std::ranges::find(list, ' '));
  list.remove_prefix(std::min(word.size() + 1, list.size()));
  return word;
}

std::vector<std::string> split(WordList list) {
  std::vector<std::string> words;
  while (!list.empty())
    words.emplace_back(takeWord(list));
  return words;
}

bool isAmong(std::string_view word, WordList list) {
  // With a predicate, the comparison is a loop in place and no call of memcmp.
  auto same = [](char a, char b) { return a == b; };
  while (!list.empty())
    if (std::ranges::equal(takeWord(list), word, same))
      return true;
  return false;
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char &letter : lower)
    if (letter >= 'A' && letter <= 'Z')
      letter = static_cast<char>(letter - 'A' + 'a');
  return lower;
}

std::string either(std::span<const std::string> items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0)
      text += i + 1 == items.size() ? " or " : ", ";
    text += items[i];
  }
  return text;
}

std::string either(WordList list, std::string_view prefix) {
  std::vector<std::string> words = split(list);
  for (std::string &word : words)
    word.insert(0, prefix);
  return either(words);
}

std::string quote(std::string_view text) {
  constexpr size_t longest = 80;
  return cat("'", text.substr(0, longest),
             text.size() > longest ? "...'" : "'");
}

} // namespace tileproof::visa
