#include "Analysis/Hazards/Coverage.h"

#include "Support/Wording.h"

#include "llvm/ADT/BitVector.h"

namespace tileproof {
namespace {

constexpr size_t mostOutputRuns = 1'000'000;

} // namespace

void Coverage::noteRead(const Channel &channel, uint32_t number) {
  Argument &argument = arguments[number];
  const std::optional<HostBuffers> &real = watch.options.buffers;
  if (!std::exchange(argument.isRead, true) && argument.writers.empty() &&
      real && !real->given.contains(number))
    watch.report(Rule::InputNotGiven, cat(number), channel.current().at,
                 cat("this transfer reads argument ", number,
                     ", which was not given and so holds zeros; --in=", number,
                     "=FILE gives it"));
}

void Coverage::noteTransfer(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  if (!watch.reports())
    return;
  std::optional<uint32_t> number = HostAddress::argumentOf(descriptor.address);
  if (!number || *number >= watch.sequence.arguments.size())
    return;
  if (channel.source)
    return noteRead(channel, *number);

  Argument &argument = arguments[*number];
  const Dimension &inner = descriptor.pattern.front();
  bool isOneRun = isDense(descriptor.pattern, descriptor.length) &&
                  descriptor.length * wordBytes == channel.extent();
  uint64_t runWords = inner.stride == 1 && inner.wrap != 0 ? inner.wrap : 1;
  argument.runs += isOneRun ? 1 : llvm::divideCeil(descriptor.length, runWords);
  if (channel.takesTrace())
    argument.trace = descriptor.at;
  argument.isFollowed &= !channel.takesTrace() && !descriptor.addressOpen &&
                         argument.runs <= mostOutputRuns;
  if (argument.isFollowed || argument.writers.empty())
    argument.writers.push_back({descriptor.at, descriptor.address,
                                isOneRun ? Pattern() : descriptor.pattern,
                                descriptor.length});
}

bool Coverage::isTiled(uint32_t number, const Argument &argument) const {
  uint64_t bytes = watch.sequence.arguments[number].bytes;
  uint64_t words = bytes / wordBytes;
  // A few long runs are sooner sorted than marked.
  constexpr uint64_t longRun = 4096;
  if (bytes % wordBytes != 0 || bytes > HostAddress::maxArgumentBytes ||
      words > argument.runs * longRun)
    return false;
  llvm::BitVector written(words);
  uint64_t count = 0;
  for (const Writer &writer : argument.writers) {
    uint64_t offset = HostAddress::offsetOf(writer.address);
    uint64_t first = offset / wordBytes;
    if (offset % wordBytes != 0 ||
        first + extentOf(writer.pattern, writer.length) > words)
      return false;
    forEachRun(writer.pattern, 0, writer.length,
               [&](uint64_t begin, uint64_t length, uint64_t) {
                 written.set(first + begin, first + begin + length);
                 count += length;
               });
  }
  return count == words && written.all();
}

std::vector<Coverage::Run> Coverage::sortedRuns(const Argument &argument) {
  std::vector<Run> runs;
  for (uint32_t index = 0; index < argument.writers.size(); ++index) {
    const Writer &writer = argument.writers[index];
    forEachRun(writer.pattern, 0, writer.length,
               [&](uint64_t offset, uint64_t words, uint64_t) {
                 uint64_t begin = writer.address + offset * wordBytes;
                 runs.push_back({begin, begin + words * wordBytes, index});
               });
  }
  std::ranges::sort(runs, {}, [](const Run &run) {
    return std::pair(run.begin, run.writer);
  });
  return runs;
}

void Coverage::checkWritten(uint32_t number, Argument &argument) {
  uint64_t start = HostAddress::of(number, 0);
  uint64_t size = start + watch.sequence.arguments[number].bytes;
  HostBytes gaps;
  HostBytes twice;
  std::pair<uint32_t, uint32_t> writers;
  Run furthest = {start, start, 0};
  for (const Run &run : sortedRuns(argument)) {
    if (furthest.end < std::min(run.begin, size))
      gaps.add(furthest.end, std::min(run.begin, size));
    if (uint64_t from = std::max(run.begin, twice.end),
        to = std::min(run.end, furthest.end);
        from < to) {
      if (twice.count == 0)
        writers = std::minmax(furthest.writer, run.writer);
      twice.add(from, to);
    }
    if (run.end > furthest.end)
      furthest = run;
  }
  if (furthest.end < size)
    gaps.add(furthest.end, size);

  Finding *finding = nullptr;
  if (twice.count > 0) {
    finding = watch.report(
        Rule::OutputOverwritten, cat(number),
        argument.writers[writers.second].at,
        cat("this transfer writes over results that nothing has read, so the "
            "host gets only the last of those for ",
            watch.nameOf(twice),
            gaps.count > 0 ? cat(", and none for ", watch.nameOf(gaps)) : ""));
    if (finding && finding->at != argument.writers[writers.first].at)
      finding->note(argument.writers[writers.first].at,
                    "they are first written here");
  } else if (gaps.count > 0) {
    finding = watch.report(Rule::OutputUnwritten, cat(number),
                           argument.writers.back().at,
                           cat("no transfer writes ", watch.nameOf(gaps)));
    if (finding)
      finding->note(watch.sequence.at, "its size is given here");
  }
  if (finding)
    finding->parts = {part::argument(number)};
}

void Coverage::remark(Rule rule, uint32_t number, OpId at,
                      std::string message) {
  if (Finding *finding =
          watch.report(rule, cat(number), at, std::move(message)))
    finding->severity = Severity::Remark;
}

void Coverage::endDispatch() {
  if (watch.dispatch > 0)
    return;
  // What is also read may be updated in place, or be a staging area.
  for (auto &[number, argument] : arguments) {
    if (argument.isRead)
      continue;
    if (argument.isFollowed && !isTiled(number, argument))
      checkWritten(number, argument);
    else if (argument.runs > mostOutputRuns)
      remark(Rule::BudgetSpent, number, argument.writers.front().at,
             cat("argument ", number, " is written in more than ",
                 mostOutputRuns,
                 " runs of adjacent words, so it is not searched for gaps and "
                 "overlaps"));
  }
  if (watch.options.buffers)
    for (uint32_t number : watch.options.buffers->saved) {
      const Argument &argument = arguments[number];
      if (argument.trace)
        remark(Rule::OutputUnwritten, number, *argument.trace,
               cat("argument ", number,
                   " is saved without the trace that this transfer receives; "
                   "--trace=FILE saves a predicted one"));
      else if (argument.writers.empty())
        if (Finding *finding = watch.report(
                Rule::OutputUnwritten, cat(number), watch.sequence.at,
                cat("argument ", number,
                    " is saved, but no transfer writes it")))
          finding->severity = Severity::Warning;
    }
  arguments.clear();
}

} // namespace tileproof
