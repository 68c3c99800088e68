#include "Driver/Data/Mismatches.h"

#include "Driver/Data/Regions.h"
#include "Driver/Data/Relations.h"
#include "Driver/Data/WayBack.h"
#include "Support/Wording.h"

#include <random>

namespace tileproof::data {
namespace {

/// Of the wrong elements, and of the right ones, whose cores are looked up.
constexpr uint64_t sampleSize = 1024;

/// One expectation that is not met.
struct Stage {
  const Expectation *expectation;
  ArrayComparison *comparison;
  /// The wrong element whose way is told.
  uint64_t index = 0;
  WayBack way = {};
  Time time = 0;
  /// Where to look first.
  std::vector<Note> suspects = {};

  /// As `WayBack::stages` has it.
  std::string name() const {
    const Holder &holder = expectation->holder;
    return holder.kind == Holder::Fifo
               ? cat("@", llvm::StringRef(holder.label).rsplit(':').first)
               : holder.title();
  }
};

/// About so many of the set bits, from all over.
std::vector<uint64_t> sampleOf(const llvm::BitVector &set, uint64_t size) {
  std::minstd_rand chance; // NOLINT(bugprone-random-generator-seed)
  uint64_t gap = llvm::divideCeil(set.count(), size);
  std::vector<uint64_t> sample;
  for (uint64_t skip = 0; uint64_t index : set.set_bits())
    if (skip-- == 0) {
      sample.push_back(index);
      skip = chance() % (2 * gap - 1);
    }
  return sample;
}

/// About how many of the set elements each core has written.
std::map<Coord, double> writersOf(const History &history,
                                  const Expectation &expectation,
                                  const llvm::BitVector &set, bool &hasOthers) {
  uint64_t count = set.count();
  std::vector<uint64_t> sample = sampleOf(set, sampleSize);
  std::map<Coord, double> cores;
  for (const WayEnd &end : traceBack(history, expectation.sight(sample)).ends)
    if (end.kind == WayEnd::Written &&
        history[end.where.time].kind == History::Event::Access)
      cores[history.uses[history[end.where.time].what].core] +=
          static_cast<double>(count) / static_cast<double>(sample.size());
    else
      hasOthers = true;
  return cores;
}

std::string describeShare(const History &history,
                          const Expectation &expectation) {
  constexpr size_t mostNamed = 8;
  if (expectation.holder.kind != Holder::Argument || expectation.wrong.all())
    return "";
  bool hasOthers = false;
  std::map<Coord, double> ofWrong =
      writersOf(history, expectation, expectation.wrong, hasOthers);
  if (hasOthers || ofWrong.size() > mostNamed)
    return "";
  std::map<Coord, double> ofRight =
      writersOf(history, expectation, llvm::BitVector(expectation.wrong).flip(),
                hasOthers);
  std::vector<std::string> names;
  for (auto [core, count] : ofWrong) {
    if (ofRight[core] > count)
      return "";
    ofRight.erase(core);
    names.push_back(cat(core));
  }
  if (ofRight.empty())
    return "";
  return cat(expectation.mismatches > sampleSize ? "in a sample, " : "",
             "the wrong elements are the share of core",
             names.size() > 1 ? "s " : " ", listed(names), ", and those of ",
             counted(ofRight.size(), "other core"), " are right");
}

/// Of the objects that have brought an argument's element.
uint64_t objectElementsOf(const History &history, const Stage &stage) {
  const Expectation &expectation = *stage.expectation;
  if (expectation.holder.kind == Holder::Fifo)
    return expectation.objectElements();
  if (!stage.way.writtenAt ||
      history[*stage.way.writtenAt].kind != History::Event::Receive)
    return 0;
  const History::Move &move = history.moves[history[*stage.way.writtenAt].what];
  return history.streams[move.stream].fifo().objectBytes /
         expectation.got.elementBytes;
}

void suspectDmas(const std::vector<Note> &reorderings, Stage &stage) {
  for (const Note &dma : reorderings)
    stage.suspects.push_back(
        {dma.at,
         cat("look here: ", dma.message,
             reorderings.size() == 1
                 ? " is the only DMA that can have changed that order"
                 : " is one of the DMAs that can have changed that order")});
}

void suspectInputs(Stage &stage) {
  for (const WayBack::Input &input : stage.way.inputs)
    if (Note note = {input.at,
                     cat("look here: ", input.element.array,
                         " may be given in another order than this transfer "
                         "and the kernels expect")};
        !llvm::is_contained(stage.suspects, note))
      stage.suspects.push_back(note);
}

/// Whether the results are right where they come from the same place of an
/// input, and wrong where they do not, as in a design that works element by
/// element. The values need not tell, as other inputs mix into them.
std::string describeMisplacement(const History &history, Stage &stage) {
  constexpr uint64_t probes = 8;
  const Expectation &expectation = *stage.expectation;
  const llvm::BitVector &wrong = expectation.wrong;
  if (expectation.holder.kind != Holder::Argument ||
      wrong.size() - expectation.mismatches < probes)
    return "";
  auto isInPlace = [&](const std::string &array, uint64_t index) {
    WayBack way =
        findWayBack(history, *expectation.sight(std::array{index})[0]);
    return llvm::any_of(way.inputs, [&](const WayBack::Input &input) {
      return input.element.array == array && input.element.index == index;
    });
  };
  for (const WayBack::Input &input : stage.way.inputs) {
    const History::Element &element = input.element;
    auto keeps = [&](uint64_t index) {
      return isInPlace(element.array, index);
    };
    if (element.index == stage.index ||
        element.type.elementCount() != wrong.size() ||
        !llvm::all_of(sampleOf(llvm::BitVector(wrong).flip(), probes), keeps) ||
        llvm::any_of(sampleOf(wrong, probes), keeps))
      continue;
    // What another input passes in its right place is not to blame.
    std::vector<Note> dmas = input.reorderings;
    for (const WayBack::Input &other : stage.way.inputs)
      if (other.element.index == stage.index)
        std::erase_if(dmas, [&](const Note &dma) {
          return llvm::is_contained(other.reorderings, dma);
        });
    suspectDmas(dmas, stage);
    return cat("in a sample, the right elements come from the same place of ",
               element.array, " and the wrong ones from another, as ",
               spellIndex(stage.index, expectation.comparedShape()),
               " does from ", spellIndex(element.index, element.type.shape));
  }
  return "";
}

void examine(const History &history, Stage &stage, const Agreement &agreement) {
  const Expectation &expectation = *stage.expectation;
  // The oldest events go first.
  for (uint64_t index : {expectation.first.index,
                         static_cast<uint64_t>(expectation.wrong.find_last())})
    if (std::optional<Sighting> element =
            expectation.sight(std::array{index}).front()) {
      stage.index = index;
      stage.way = findWayBack(history, *element, agreement);
      if (!stage.way.isForgotten)
        break;
    }
  bool isFifo = expectation.holder.kind == Holder::Fifo;
  stage.time = isFifo ? expectation.firstAt
                      : stage.way.writtenAt.value_or(history.now()) + 1;

  Shape shape = expectation.comparedShape();
  Relation relation;
  if (expectation.got.size() == expectation.wrong.size())
    relation = findRelation({expectation.got, expectation.expected,
                             expectation.wrong, expectation.tolerance, shape,
                             objectElementsOf(history, stage)});
  bool isOrder = relation.kind == Relation::Order;
  std::string misplacement = describeMisplacement(history, stage);
  if (stage.suspects.empty() && isOrder)
    suspectDmas(stage.way.reorderings, stage);
  if (stage.suspects.empty() &&
      (isOrder || (!isFifo && sparesDiagonal(expectation.wrong, shape))))
    suspectInputs(stage);
  if (relation.kind == Relation::Arithmetic && stage.way.maker)
    stage.suspects.push_back(
        {stage.way.maker->at, cat("look here: ", stage.way.maker->message,
                                  " is the last to compute on them")});
  for (const std::string &sentence :
       {relation.sentence, misplacement,
        isOrder ? "" : describeRegion(expectation.wrong, shape, isFifo),
        describeShare(history, expectation)})
    if (!sentence.empty())
      stage.comparison->patterns.push_back(sentence);
}

std::string spellElement(const Expectation &expectation, uint64_t index) {
  const Shape &object = expectation.holder.type.shape;
  if (expectation.holder.kind != Holder::Fifo || object.empty())
    return cat("element ", spellIndex(index, expectation.comparedShape()));
  uint64_t size = expectation.objectElements();
  return cat("element ", spellIndex(index % size, object), " of object ",
             index / size);
}

std::string spellCount(const Expectation &expectation) {
  return cat(expectation.holder.title(), " differs from ", expectation.path,
             " in ", expectation.mismatches, " of ",
             counted(expectation.wrong.size(), "element"));
}

Finding findingOf(const History &history, const Stage &stage, bool hasOthers) {
  const Expectation &expectation = *stage.expectation;
  const Holder &holder = expectation.holder;
  int precision = expectation.got.precision();
  OpId at = holder.kind == Holder::Argument && !stage.way.notes.empty()
                ? stage.way.notes.front().at
                : holder.at;
  Finding finding(
      Rule::ResultMismatch, at ? at : holder.at,
      cat(history.hostCalls() > 1 ? cat("in call ", history.hostCalls(), ", ")
                                  : "",
          hasOthers ? "this is the first stage that is wrong: " : "",
          spellCount(expectation), "; the worst error is ",
          spellValue(expectation.worst.error, precision), ", in ",
          spellElement(expectation, expectation.worst.index)));
  for (const std::string &pattern : stage.comparison->patterns)
    finding.note(finding.at, pattern);
  llvm::append_range(finding.notes, stage.suspects);
  uint64_t first = expectation.first.index;
  finding.note(finding.at,
               cat("the first is ", spellElement(expectation, first),
                   ", which is ", spellValue(expectation.first.got, precision),
                   " and not ",
                   spellValue(expectation.expected[first],
                              std::min(expectation.expected.precision(), 24))));
  if (!stage.way.notes.empty() && stage.index != first)
    finding.note(
        finding.at,
        cat("its history is no longer kept, so these notes follow the last, ",
            spellElement(expectation, stage.index)));
  llvm::append_range(finding.notes, stage.way.notes);
  return finding;
}

} // namespace

std::vector<ArrayComparison>
reportMismatches(const History &history,
                 std::span<const Expectation *const> all,
                 std::vector<Finding> &findings) {
  Agreement agreement = [&](const PayloadInfo &fifo, bool produces,
                            Coord tile) {
    for (const Expectation *each : all) {
      auto [name, end] = llvm::StringRef(each->holder.label).rsplit(':');
      if (each->holder.kind == Holder::Fifo && cat("@", name) == fifo.name &&
          each->mismatches == 0 && each->surplus == 0 && !each->wrong.empty() &&
          (end == (produces ? "producer" : "consumer") ||
           end == cat(tile.column, ",", tile.row)))
        return each->path;
    }
    return std::string();
  };
  std::vector<ArrayComparison> comparisons(all.size());
  std::vector<Stage> stages;
  for (auto [each, comparison] : llvm::zip(all, comparisons)) {
    comparison = {each->holder.label, each->path, each->wrong.size(),
                  each->mismatches,   0,          {}};
    if (each->mismatches == 0)
      continue;
    comparison.worstError = static_cast<double>(each->worst.error);
    examine(history, stages.emplace_back(Stage{each, &comparison}), agreement);
  }
  // An argument's transfer begins before the objects come that it takes, so one
  // that feeds no other stage goes last.
  for (Stage &stage : stages)
    if (stage.expectation->holder.kind != Holder::Fifo &&
        llvm::none_of(stages, [&](const Stage &other) {
          return &other != &stage && other.way.stages.contains(stage.name());
        }))
      stage.time = UINT64_MAX;
  std::ranges::sort(stages, {}, [](const Stage &stage) {
    return std::tuple(stage.time,
                      !stage.expectation->holder.label.ends_with(":producer"),
                      stage.comparison);
  });

  std::vector<size_t> findingOfStage;
  for (const Stage &stage : stages) {
    const Stage *cause =
        llvm::find_if(llvm::ArrayRef(stages), [&](auto &other) {
          return &other == &stage || other.name() == stage.name() ||
                 stage.way.stages.contains(other.name());
        });
    if (cause == &stage) {
      findingOfStage.push_back(findings.size());
      findings.push_back(findingOf(history, stage, all.size() > 1));
      continue;
    }
    findingOfStage.push_back(findingOfStage[cause - stages.data()]);
    findings[findingOfStage.back()].note(
        stage.expectation->holder.at,
        cat("further on, ", spellCount(*stage.expectation)));
  }
  return comparisons;
}

} // namespace tileproof::data
