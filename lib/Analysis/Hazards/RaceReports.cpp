#include "Analysis/Hazards/RaceReports.h"

#include "Analysis/Hangs/WaitNotes.h"
#include "Analysis/Hazards/Initialization.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

const char *verbOf(Use use, bool going) {
  if (use == Use::Either)
    return going ? "using" : "uses";
  if (use == Use::Read)
    return going ? "reading" : "reads";
  return going ? "writing" : "writes";
}

Finding describeRace(const Watch &watch, const Race &race) {
  const Race::Side *first = &race.later;
  const Race::Side *second = &race.earlier;
  // The author of a design thinks from its cores.
  if (second->agent && asCore(second->agent) &&
      !(first->agent && asCore(first->agent)))
    std::swap(first, second);
  std::string place = watch.nameOf(race.spot);
  if (!race.spot.tile)
    place =
        cat("byte ", HostAddress::offsetOf(race.spot.address), " of ", place);
  Finding finding(
      Rule::DataRace, first->touch.at,
      cat(watch.nameOf(first->agent), " ", verbOf(first->touch.use, false), " ",
          place, " while ", watch.nameOf(second->agent), " may be ",
          verbOf(second->touch.use, true), " it: nothing orders the two"));
  finding.note(second->touch.at,
               cat(watch.nameOf(second->agent), " ",
                   verbOf(second->touch.use, false), " it here"));
  if (std::optional<uint32_t> buffer = watch.bufferAt(race.spot);
      buffer && !watch.poolOf[*buffer])
    finding.note(
        watch.configuration().buffers[*buffer].at,
        "the buffer is declared here; guard both accesses with a lock");
  else if (buffer)
    finding.note(
        {}, "use a fifo's object only between its acquire and its release");

  finding.parts = watch.partsOf(race.spot);
  for (const Race::Side *side : {first, second}) {
    const Channel *channel = side->agent ? asChannel(side->agent) : nullptr;
    if (!channel)
      continue;
    finding.parts.push_back(part::channel(channel->port));
    for (const auto &use :
         {channel->current().acquire, channel->current().release})
      if (use)
        finding.parts.push_back(part::lock(use->lock));
  }
  return finding;
}

/// Whether the timing model has the two far apart, and in the order that the
/// design seems to mean: a read after its data is there, and a write after the
/// data that it replaces has been read.
bool isSafeByTiming(const Race &race) {
  const Touch *first = &race.earlier.touch;
  const Touch *second = &race.later.touch;
  Touch::Found found = first->found;
  if (second->activity->time.begin < first->activity->time.begin)
    std::swap(first, second);
  if (!needsLongDelay(first->activity->time, second->activity->time.begin))
    return false;
  if (first->use != Use::Write)
    return found != Touch::Nothing;
  return second->use == Use::Write || found != Touch::Unread;
}

void reportAtOnce(Watch &watch, const Race &race, Severity severity,
                  std::string_view ending) {
  if (Finding *finding = watch.report(
          Rule::DataRace, cat(watch.causeOf(race.spot), ending), {}, {})) {
    *finding = describeRace(watch, race);
    finding->severity = severity;
    finding->message += ending;
  }
}

} // namespace

void reportDoubt(Watch &watch, const Race &race, Doubt doubt) {
  // Even a certain race with the host leaves the verdict as it is.
  if (!race.earlier.agent || !race.later.agent)
    return;
  Finding *finding = watch.report(
      Rule::UnknownControl, watch.causeOf(race.spot) + " may race", {}, {});
  if (!finding)
    return;
  *finding = describeRace(watch, race);
  finding->severity = Severity::Warning;
  bool byKernel = doubt == Doubt::KernelMayWrite;
  if (watch.options.buffers) {
    finding->message +=
        byKernel ? "; that is a race unless the kernel writes only other bytes"
                 : "; that is a race unless they use different bytes";
    return;
  }
  finding->rule = Rule::UnknownControl;
  finding->message +=
      cat(", and 'check' cannot tell whether ",
          byKernel ? "a kernel writes it" : "they use the same bytes",
          "; 'run' looks further");
  // Kernels that share a filled buffer most often take it as a table.
  if (std::optional<uint32_t> buffer = watch.bufferAt(race.spot);
      byKernel && buffer && asCore(race.earlier.agent) &&
      asCore(race.later.agent) &&
      (race.earlier.touch.found != Touch::Nothing ||
       !watch.configuration().buffers[*buffer].initial.empty()))
    finding->severity = Severity::Remark;
}

void reportRace(Watch &watch, Witnesses &witnesses, const Race &race) {
  // How soon the firmware's writes land is not known, and many designs that
  // work rely on it.
  if (!race.earlier.agent || !race.later.agent) {
    witnesses.withdraw(Rule::UnwrittenRead, causeOfEarlyRead(watch, race.spot));
    return reportAtOnce(watch, race, Severity::Warning, "");
  }
  if (!witnesses.demand())
    return;
  if (!witnesses.order.holds() || isSafeByTiming(race))
    return reportAtOnce(
        watch, race, Severity::Remark,
        ", though they overlap only if one is ten times as slow as expected");
  Suspicion *suspicion =
      witnesses.raise(Rule::DataRace, watch.causeOf(race.spot), [&] {
        return Suspicion{describeRace(watch, race), Severity::Remark};
      });
  if (!suspicion)
    return;
  uint64_t begin = watch.addressOf(race.spot);
  bool bothWrite = race.earlier.touch.use == race.later.touch.use;
  for (const Touch *touch : {&race.earlier.touch, &race.later.touch})
    if (bothWrite || touch->use != Use::Write)
      Witnesses::spoil(*suspicion, touch->activity.get(), begin,
                       begin + race.bytes);
}

} // namespace tileproof
