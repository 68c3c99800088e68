#include "Analysis/Search/Causes.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof {
namespace {

constexpr size_t mostRepeatNotes = 3;

std::vector<Position> placesOf(const Finding &finding) {
  std::vector<Position> places = {finding.at};
  for (const Note &note : finding.notes)
    places.push_back(note.at);
  return places;
}

bool follows(const Dated &effect, const Dated &cause,
             const std::set<Position> &ofRaces) {
  RuleClass kind = classOf(effect.finding.rule);
  RuleClass causeKind = classOf(cause.finding.rule);
  if (cause.finding.severity == Severity::Remark)
    return false;
  if (effect.finding.severity == Severity::Remark)
    return causeKind == RuleClass::Deadlock;
  // A task that is left over from one dispatch is in the next one's way.
  if (kind == RuleClass::Dma && cause.dispatch < effect.dispatch)
    return causeKind == RuleClass::Dma || causeKind == RuleClass::Race;
  if (kind != RuleClass::Race && kind != RuleClass::Uninitialized)
    return false;
  if (kind == RuleClass::Uninitialized && causeKind == RuleClass::Race)
    return llvm::any_of(placesOf(effect.finding),
                        [&](Position at) { return ofRaces.contains(at); });
  if (cause.dispatch > effect.dispatch)
    return false;
  // A descriptor that was rewritten or dropped moves the wrong words.
  return causeKind == RuleClass::Lock || causeKind == RuleClass::Route ||
         cause.finding.rule == Rule::DescriptorRewritten ||
         cause.finding.severity == Severity::Error;
}

std::string shapeOf(const Finding &finding) {
  std::string shape = cat(nameOf(finding.rule), finding.message);
  std::erase_if(shape, llvm::isDigit);
  return shape;
}

} // namespace

void keepCauses(std::vector<Dated> &findings) {
  // Two of a kind stand for all, as a finding is not its own cause.
  std::map<std::tuple<Rule, Severity, uint32_t>, unsigned> kinds;
  std::vector<const Dated *> causes;
  std::set<Position> ofRaces;
  for (const Dated &each : findings) {
    const Finding &finding = each.finding;
    if (++kinds[{finding.rule, finding.severity, each.dispatch}] <= 2)
      causes.push_back(&each);
    if (classOf(finding.rule) == RuleClass::Race &&
        finding.severity != Severity::Remark)
      for (Position at : placesOf(finding))
        ofRaces.insert(at);
  }
  std::vector<Dated> kept;
  std::map<std::string, size_t> firsts;
  std::vector<std::set<Position>> repeats;
  for (const Dated &each : findings) {
    if (llvm::any_of(causes, [&](const Dated *other) {
          return other != &each && follows(each, *other, ofRaces);
        }))
      continue;
    auto [first, fresh] =
        firsts.try_emplace(shapeOf(each.finding), kept.size());
    if (fresh) {
      kept.push_back(each);
      repeats.emplace_back();
    } else if (each.finding.at != kept[first->second].finding.at) {
      repeats[first->second].insert(each.finding.at);
    }
  }
  for (auto [dated, places] : llvm::zip(kept, repeats))
    for (auto [index, at] : llvm::enumerate(places)) {
      size_t more = places.size() - index - 1;
      bool last = index + 1 == mostRepeatNotes && more > 0;
      dated.finding.note(
          at, cat("the same happens here",
                  last ? cat(", and in ", counted(more, "more place")) : ""));
      if (last)
        break;
    }
  findings = std::move(kept);
}

} // namespace tileproof
