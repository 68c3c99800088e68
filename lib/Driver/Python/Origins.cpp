#include "Driver/Python/Origins.h"

#include "Dialect/IR/FifoOps.h"
#include "Driver/Choosing.h"
#include "Driver/Pipeline.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace tileproof::python {
namespace {

SourceText join(const ProgramSources &program, const SourceText &design,
                FileMap &map) {
  std::string text;
  uint32_t lines = 0;
  auto add = [&](const std::string &name, StringRef contents) {
    map.files.push_back({name, lines});
    contents.consume_back("\n");
    text += cat(contents, "\n");
    lines += contents.count('\n') + 1;
  };
  for (const ProgramSources::File &file : program.files)
    add(file.name, file.text);
  add(design.name(), design.text());
  return {map.files.front().name, llvm::MemoryBuffer::getMemBufferCopy(text)};
}

std::string withEdits(const SourceText &source, ArrayRef<Edit> edits) {
  std::string text = source.text().str();
  for (const Edit &edit : llvm::reverse(edits)) {
    size_t begin = source.offsetOf(edit.begin);
    text.replace(begin, source.offsetOf(edit.end) - begin, edit.text);
  }
  return text;
}

std::vector<aie::FifoOp> fifosOf(ModuleOp module) {
  std::vector<aie::FifoOp> fifos;
  if (module)
    module.walk([&](aie::FifoOp fifo) { fifos.push_back(fifo); });
  return fifos;
}

std::vector<int64_t> depthsOf(aie::FifoOp fifo) {
  std::vector<int64_t> depths(fifo->getNumOperands());
  for (auto [end, depth] : llvm::enumerate(depths))
    depth = fifo.getDepth(end);
  return depths;
}

} // namespace

Origins::Origins(std::shared_ptr<Pipeline> pipeline, ProgramSources program)
    : pipeline(std::move(pipeline)), program(std::move(program)),
      joined(join(this->program, *this->pipeline->source, map)),
      ops(*this->pipeline->source) {
  std::erase_if(
      this->program.keywords, [&](const ProgramSources::Keyword &each) {
        auto file =
            std::ranges::find(map.files, each.file, &FileMap::File::name);
        // The design comes last, and has no keywords.
        return map.files.end() - file < 2 || !each.begin ||
               each.end < each.begin ||
               each.end.line > std::next(file)->linesBefore - file->linesBefore;
      });
}

Position Origins::inText(StringRef file, Position at) const {
  auto found = std::ranges::find(map.files, file.str(), &FileMap::File::name);
  return found == map.files.end()
             ? Position()
             : Position{found->linesBefore + at.line, at.column};
}

Position Origins::placeOf(OpId op) const {
  Position own = op.start();
  if (!own)
    return own;
  if (std::vector<OpTable::Frame> frames = ops.framesOf(op); !frames.empty())
    if (Position place = inText(frames.front().file,
                                {frames.front().line, frames.front().column}))
      return place;
  return {map.files.back().linesBefore + own.line, own.column};
}

OpId Origins::opAround(Position at) const {
  if (ModuleOp module = pipeline->fragment(); module && ids.empty())
    module.walk([&](Operation *op) { ids.insert(idOf(op)); });
  auto next = ids.lower_bound(Position{at.line + 1, 0});
  return next == ids.begin() ? OpId() : *std::prev(next);
}

/// Only elaboration knows where a logical tile is. Where devices disagree on a
/// tile's worker, its core keeps its name.
const std::map<std::string, std::string> &Origins::workers() const {
  if (workerNames)
    return *workerNames;
  workerNames.emplace();
  OwningOpRef<ModuleOp> copy = pipeline->copyModule();
  if (!copy)
    return *workerNames;
  for (aie::DeviceOp device : devicesOf(*copy)) {
    FindingList known;
    std::optional<Design> design =
        elaborate(device, elaborationOptions(pipeline->options), known);
    if (!design)
      continue;
    for (const CoreOutline &core : design->configuration.cores) {
      std::vector<OpTable::Frame> frames = ops.framesOf(core.at);
      std::string plain = cat("core ", core.tile);
      std::string name =
          frames.empty() || frames.front().name.empty()
              ? plain
              : cat("worker ", frames.front().name, " at ", core.tile);
      if (auto slot = workerNames->try_emplace(plain, name).first;
          slot->second != name)
        slot->second = plain;
    }
  }
  return *workerNames;
}

std::string Origins::reword(StringRef message) const {
  static const llvm::Regex phrase(
      "core \\([0-9]+, [0-9]+\\)|(before|after|transfer in) line ([0-9]+)|"
      "a core takes its depth only from a list");
  std::string result;
  StringRef rest = message;
  for (SmallVector<StringRef> parts; phrase.match(rest, &parts);) {
    result.append(rest.begin(), parts[0].begin());
    rest = rest.drop_front(parts[0].end() - rest.begin());
    if (uint32_t line = 0; llvm::to_integer(parts[2], line, 10)) {
      FileMap::Place place = map.locate(placeOf(opAround({line, 1})));
      result += cat(parts[1], " ", place.file, ":", place.at.line);
    } else if (!parts[0].starts_with("core")) {
      result += "a worker takes its depth only from prod() or cons()";
    } else {
      auto worker = workers().find(parts[0].str());
      result += worker == workers().end() ? parts[0].str() : worker->second;
    }
  }
  return result += rest;
}

const ProgramSources::Keyword *Origins::find(const OpTable::Frame &frame,
                                             StringRef role) const {
  for (const ProgramSources::Keyword &each : program.keywords)
    if (each.file == frame.file && each.line == frame.line &&
        each.role == role && (each.column == 0 || each.column == frame.column))
      return &each;
  return nullptr;
}

Edit Origins::set(const ProgramSources::Keyword &keyword,
                  std::string value) const {
  return {inText(keyword.file, keyword.begin),
          inText(keyword.file, keyword.end), keyword.prefix + std::move(value)};
}

/// IRON writes one depth if all ends have the same, and else a list. None
/// unless every change has its place in the program.
std::vector<Edit> Origins::depthEdits(const Fix &fix) const {
  std::shared_ptr<Pipeline> fixed =
      pipeline->withText(withEdits(*pipeline->source, fix.edits));
  std::vector<aie::FifoOp> changed = fifosOf(fixed->module());
  std::vector<Edit> edits;
  for (auto [before, after] : llvm::zip(fifosOf(pipeline->module()), changed)) {
    std::vector<int64_t> old = depthsOf(before);
    std::vector<int64_t> wanted = depthsOf(after);
    if (old == wanted && before.hasDepthList() == after.hasDepthList())
      continue;
    std::vector<OpTable::Frame> frames = ops.framesOf(idOf(before));
    if (frames.empty() || (after.hasDepthList() && llvm::all_equal(wanted)))
      return {};
    if (!after.hasDepthList()) {
      const ProgramSources::Keyword *whole = find(frames.front(), "fifo");
      if (!whole)
        return {};
      edits.push_back(set(*whole, cat(wanted.front())));
    }
    for (auto [end, depth] : llvm::enumerate(wanted)) {
      auto frame = std::ranges::find(frames, cat(end), &OpTable::Frame::name);
      const ProgramSources::Keyword *own =
          frame == frames.end() ? nullptr
                                : find(*frame, end == 0 ? "prod" : "cons");
      // An end with no depth of its own follows its fifo's. A shim has no pool.
      bool follows = !after.hasDepthList() && (!own || !own->prefix.empty());
      if (follows || depth == old[end] || depth == 0)
        continue;
      if (!own)
        return {};
      edits.push_back(set(*own, cat(depth)));
    }
  }
  // A line in a loop makes several fifos, and must do for the deepest.
  std::ranges::sort(edits, std::greater(), [](const Edit &edit) {
    return std::tuple(edit.begin, edit.text.size(), edit.text);
  });
  edits.erase(std::ranges::unique(edits, {}, &Edit::begin).begin(),
              edits.end());
  return edits;
}

std::vector<Edit> Origins::editsFor(const Finding &finding,
                                    const Fix &fix) const {
  if (finding.rule != Rule::ResultNotAwaited)
    return depthEdits(fix);
  std::vector<OpTable::Frame> frames = ops.framesOf(finding.at);
  const ProgramSources::Keyword *wait =
      frames.empty() ? nullptr : find(frames.front(), "wait");
  return wait ? std::vector{set(*wait, "True")} : std::vector<Edit>();
}

Finding Origins::retell(const Finding &finding) const {
  Finding told = finding;
  told.at = placeOf(finding.at);
  told.message = reword(finding.message);
  told.notes.clear();
  told.fixes.clear();
  bool isInProgram = told.at.start().line <= map.files.back().linesBefore;
  for (const Note &note : finding.notes) {
    Note moved = {placeOf(note.at), reword(note.message)};
    if (!(isInProgram && isSourceNote(note)) &&
        !llvm::is_contained(told.notes, moved))
      told.notes.push_back(std::move(moved));
  }
  for (const Fix &fix : finding.fixes)
    if (std::vector<Edit> edits = editsFor(finding, fix); !edits.empty())
      told.fix(reword(fix.message), std::move(edits));
    else
      told.note(placeOf(opAround(fix.edits.front().begin)),
                "to fix it: " + reword(fix.message));
  return told;
}

FindingList Origins::retell(const FindingList &report) const {
  FindingList told;
  for (const Finding &finding : report.findings())
    told.add(retell(finding));
  for (Silenced silenced : report.silenced()) {
    silenced.finding = retell(silenced.finding);
    told.addSilenced(std::move(silenced));
  }
  return told;
}

} // namespace tileproof::python
