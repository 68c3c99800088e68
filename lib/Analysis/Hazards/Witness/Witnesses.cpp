#include "Analysis/Hazards/Witness/Witnesses.h"

#include "Support/Wording.h"

namespace tileproof {

constexpr const char *unknownEnding =
    "; none of that data reaches the host at first, but the run is too long "
    "to follow it to the end";

Witnesses::Witnesses(Watch &watch, Workload &workload, bool isActive)
    : timing(workload, {}, /*timelineLimit=*/0),
      activities(watch, watch.options.isOrderChecked ? nullptr : &timing),
      order(timing), log(watch, activities), watch(watch), active(isActive),
      timed(timing, activities, order) {
  // What has not reached the host with so many results is taken to be harmless.
  log.onLimit = [this](bool hostHasReceived) {
    reportArrivals();
    for (Suspicion &suspicion : suspicions)
      suspicion.isLost |=
          std::exchange(suspicion.isFollowed, false) && !hostHasReceived;
    undefinedBits = 0;
  };
}

Propagation &Witnesses::flow() {
  log.catchUp();
  return log.propagation;
}

bool Witnesses::demand() {
  if (!watch.reports())
    return false;
  isMissed |= !active;
  return active;
}

Suspicion *Witnesses::raise(Rule rule, const std::string &cause,
                            llvm::function_ref<Suspicion()> make) {
  if (!demand())
    return nullptr;
  Suspicion *&known = byCause[{rule, cause}];
  if (known)
    return known->isReported || known->isLost || !known->isFollowed ? nullptr
                                                                    : known;
  size_t number = suspicions.size();
  known = &suspicions.emplace_back(make());
  known->finding.dispatch = watch.dispatch;
  known->isLost = number >= std::numeric_limits<uint64_t>::digits;
  if (known->isLost)
    return nullptr;
  known->bit = uint64_t{1} << number;
  activities.wake();
  log.resume();
  if (watch.options.followsKernels &&
      (rule == Rule::UnwrittenRead || rule == Rule::KernelReadsOutside)) {
    undefinedBits |= known->bit;
    log.propagation.followedElsewhere |= known->bit;
  }
  return known;
}

void Witnesses::withdraw(Rule rule, const std::string &cause) {
  if (auto known = byCause.find({rule, cause}); known != byCause.end())
    known->second->isConfirmed = false;
}

void Witnesses::spoil(Suspicion &suspicion, Activity *activity, uint64_t begin,
                      uint64_t end) {
  activity->spoilt.add(begin, end, suspicion.taint());
  // The rest of a long transfer may still show it.
  if (activity->isFollowed && suspicion.ifHarmless != Severity::Warning)
    suspicion.ifHarmless = Severity::Warning;
}

void Witnesses::spoilMemory(Suspicion &suspicion, uint64_t begin,
                            uint64_t end) {
  flow().memory.add(begin, end, suspicion.taint());
}

void Witnesses::spoilBuffered(Suspicion &suspicion, const StreamSink &sink) {
  log.catchUp();
  log.spoilBuffered(sink, suspicion.taint());
}

void Witnesses::reportArrivals() {
  log.catchUp();
  std::vector<HostBytes> arrived(suspicions.size());
  TaintMap &memory = log.propagation.memory;
  uint64_t host = HostAddress::of(0, 0);
  memory.forEach(
      host, UINT64_MAX, [&](uint64_t begin, uint64_t end, Taint taint) {
        doubtful |= taint.possible;
        if (watch.isResult(*HostAddress::argumentOf(begin)))
          for (uint64_t bits = taint.certain; bits != 0; bits &= bits - 1)
            arrived[std::countr_zero(bits)].add(begin, end);
      });
  memory.clear(host, UINT64_MAX);
  doubtful |= log.propagation.escaped;
  for (auto [suspicion, bytes] : llvm::zip(suspicions, arrived)) {
    if (bytes.count == 0 || !suspicion.isConfirmed ||
        std::exchange(suspicion.isReported, true))
      continue;
    watch.array->fabric.faults.add(suspicion.finding).message +=
        cat("; the host gets wrong data in ", watch.nameOf(bytes));
  }
}

void Witnesses::endDispatch(bool hasFinished) {
  if (suspicions.empty())
    return;
  reportArrivals();
  for (Suspicion &suspicion : suspicions)
    suspicion.isLost |=
        watch.array->fabric.lostTrack || !watch.options.hasSequence ||
        (!hasFinished && suspicion.finding.dispatch == watch.dispatch);
}

std::vector<Finding> Witnesses::conclude() {
  std::vector<Finding> findings;
  for (Suspicion &suspicion : suspicions) {
    std::optional<Severity> severity =
        suspicion.isLost || (doubtful & suspicion.bit) != 0
            ? Severity::Warning
            : suspicion.ifHarmless;
    if (!suspicion.isConfirmed || suspicion.isReported)
      continue;
    if (!severity) {
      if (!suspicion.isFollowed)
        findings
            .emplace_back(Rule::BudgetSpent, suspicion.finding.at,
                          suspicion.finding.message + unknownEnding)
            .severity = Severity::Remark;
      continue;
    }
    Finding &finding = findings.emplace_back(suspicion.finding);
    finding.severity = *severity;
    if (severity == Severity::Remark)
      finding.message += suspicion.isFollowed
                             ? "; none of that data reaches the host"
                             : unknownEnding;
  }
  return findings;
}

} // namespace tileproof
