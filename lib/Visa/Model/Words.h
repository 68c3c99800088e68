// Lists of words as the tables write them, and the phrases that messages make
// of them.

#ifndef TILEPROOF_VISA_MODEL_WORDS_H
#define TILEPROOF_VISA_MODEL_WORDS_H

#include "Support/Wording.h"

#include <string>
#include <string_view>
#include <vector>

namespace tileproof::visa {

/// Words that single blanks separate: "eq ne gt".
using WordList = std::string_view;

std::vector<std::string> split(WordList list);
bool isAmong(std::string_view word, WordList list);
std::string lowered(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string either(std::span<const std::string> items);
/// The same for the words of a list, each after `prefix`.
std::string either(WordList list, std::string_view prefix = "");

/// The user's text in quotes, cut short if it is long.
std::string quote(std::string_view text);

} // namespace tileproof::visa

#endif
