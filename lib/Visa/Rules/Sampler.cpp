// The rules of sampler messages.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

/// sample, load, sample_unorm and avs.
void checkOlderMessage(const Checker &check, const Operand &surface) {
  const Instruction &inst = check.inst;
  if (inst.is(form::avs) ? surface.variable->is("%slm")
                         : surface.variable->predefined != nullptr)
    check.flag(Rule::VisaSurface, surface,
               cat(check.roleOf(surface), " must be a declared one, but ",
                   surface.variable->name, " is predefined"));
  if (const Operand *sampler = inst.find(slot::sampler);
      sampler && sampler->variable->predefined)
    check.flag(Rule::VisaSurface, *sampler,
               cat(check.roleOf(*sampler), " must be a declared one, but ",
                   sampler->variable->name, " is predefined"));
  if (inst.lanesAt && check.requireLanes("8 16 32") && inst.lanes == 32)
    check.flag(
        Rule::VisaMessageTooWide, inst.lanesAt,
        cat(inst.name(), " runs 8 or 16 lanes; the compiler reads 32 as 8"));
}

void checkCoarse(const Checker &check, const SuffixValue &coarse) {
  check.requireLanes("8 16", " with .cps");
  if (check.inst.is(Trait::Coarse))
    return;
  std::vector<std::string> names;
  for (const Opcode &opcode : opcodes())
    if (opcode.is(Trait::Coarse))
      names.emplace_back(opcode.name);
  check.flag(Rule::VisaSuffix, coarse.at,
             cat(check.inst.name(), " does not take .cps, which is for ",
                 listed(names)));
}

/// The operand after the result is a paired surface in newer dumps and the
/// first parameter in older ones, under the same version number. It is known to
/// be the former if it is an integer among float coordinates, or if another
/// message has %null there.
void checkPairedSurface(const Checker &check, const Operand &paired) {
  if (paired.isNull())
    check.facts.newSamplerSyntax = true;
  if (paired.isNull() || check.target.has(Feature::PairedSurfaces))
    return;
  const Operand *next = check.inst.find(slot::parameters);
  if (!next)
    return;
  Finding finding(Rule::VisaNotOnPlatform, paired.at,
                  check.lacks(Feature::PairedSurfaces,
                              "the paired surface, so this must be %null"));
  noteDeclaration(finding, *paired.variable);
  if (!check.inst.is(form::load3d) && types::integers.has(paired.type) &&
      types::floats.has(next->type))
    check.report.add(std::move(finding));
  else
    check.facts.pairedSurfaces.push_back(std::move(finding));
}

} // namespace

void checkSampler(const Checker &check) {
  const Instruction &inst = check.inst;
  if (const Operand *surface = inst.find(slot::surface))
    checkOlderMessage(check, *surface);
  if (const SuffixValue *coarse = inst.find(suffix::coarse))
    checkCoarse(check, *coarse);
  if (const Operand *paired = inst.find(slot::pairedSurface))
    checkPairedSurface(check, *paired);
  const SuffixValue &channels = inst.get(suffix::channels);
  if (inst.is(Trait::OneChannel) && channels.number != 1)
    check.flag(Rule::VisaChannels, channels.at,
               cat(inst.name(), " gathers one channel, but ",
                   quote(channels.text), " names ", channels.number));
}

void finishSampler(const Context &context) {
  if (context.facts.newSamplerSyntax)
    for (Finding &finding : context.facts.pairedSurfaces)
      context.report.add(std::move(finding));
  context.facts.pairedSurfaces.clear();
}

} // namespace tileproof::visa
