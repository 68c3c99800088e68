// The rules of the dataport messages that came before LSC.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

#include <algorithm>
#include <bit>

namespace tileproof::visa {

namespace {

void forbidSurfaces(const Checker &check, WordList barred) {
  const Operand &surface = check.inst.get(slot::surface);
  if (surface.variable->predefined && isAmong(surface.variable->name, barred))
    check.flag(Rule::VisaSurface, surface,
               cat(check.inst.name(),
                   " needs an image, so its surface cannot be ",
                   surface.variable->name));
}

void checkMedia(const Checker &check) {
  constexpr int64_t longestSide = 64;
  constexpr int64_t mostBytes = 256;
  const Instruction &inst = check.inst;
  forbidSurfaces(check, "%slm");
  if (const Operand *plane = inst.find(slot::plane))
    check.requireRange(*plane, 0, 3);
  const SuffixValue &field = inst.get(suffix::field);
  if (inst.is(Trait::Store) && isAmong(field.text, "top_mod bottom_mod"))
    check.flag(Rule::VisaSuffix, field.at,
               cat("only media_ld takes .", field.text,
                   "; a store takes .nomod, .modified, .top or .bottom"));

  const Operand &width = inst.get(slot::width);
  const Operand &height = inst.get(slot::height);
  bool widthFits = check.requireRange(width, 1, longestSide);
  if (!check.requireRange(height, 1, longestSide) || !widthFits)
    return;
  // Each row is padded to a power of two.
  int64_t rows =
      mostBytes /
      static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(width.value)));
  if (height.value > rows)
    check.flag(Rule::VisaBlockSize, height,
               cat("a media block ", width.value, " bytes wide has at most ",
                   rows, " rows, but this has ", height.value));
}

void checkOwords(const Checker &check) {
  const Instruction &inst = check.inst;
  const Operand &surface = inst.get(slot::surface);
  bool slm = surface.variable->is("%slm");
  if (slm)
    check.requireFeature(Feature::SlmOwords, surface.at,
                         cat(inst.name(), " on %slm"));
  if (slm && inst.owords == 16)
    check.requireFeature(Feature::SixteenOwords, inst.lanesAt,
                         "the block of 16 owords");
  else
    check.requireOneOf(Rule::VisaBlockSize, inst.lanesAt, "count of owords",
                       inst.owords, slm ? "1 2 4 8 16" : "1 2 4 8",
                       slm ? "" : " (or 16 on %slm)");
}

void checkScattered(const Checker &check) {
  const SuffixValue &size = check.inst.get(suffix::elementSize);
  check.requireOneOf(Rule::VisaOutOfRange, size.at, suffix::elementSize.role,
                     size.number, "1 2 4");
  check.requireLanes("1 8 16");
}

TypeSet atomicTypes(const Instruction &inst) {
  std::string_view operation = inst.get(suffix::atomic).text;
  if (inst.find(suffix::atomicWidth))
    return {Type::UD};
  if (isAmong(operation, "minsint maxsint"))
    return {Type::D};
  if (isAmong(operation, "add sub"))
    return types::dwords;
  return {operation.starts_with('f') ? Type::F : Type::UD};
}

void checkAtomic(const Checker &check) {
  const Instruction &inst = check.inst;
  std::string_view operation = inst.get(suffix::atomic).text;
  std::string when =
      cat(" for .", operation, inst.find(suffix::atomicWidth) ? ".16" : "");
  auto checkData = [&](const Slot &slot, bool used) {
    if (used)
      check.requireType(inst.get(slot), atomicTypes(inst), when);
    else
      check.requireNull(inst.get(slot), when);
  };
  checkData(slot::data, !isAmong(operation, "inc dec"));
  checkData(slot::secondData, isAmong(operation, "cmpxchg fcmpwr"));
  checkData(slot::result, true);
}

} // namespace

void checkDataport(const Checker &check) {
  const Instruction &inst = check.inst;
  if (inst.is(form::media))
    checkMedia(check);
  else if (inst.is(form::oword))
    checkOwords(check);
  else if (inst.is(form::gather) || inst.is(form::scatter))
    checkScattered(check);
  else if (inst.is(form::typed4))
    forbidSurfaces(check, "%slm %scratch");
  else if (inst.is(form::dwordAtomic))
    checkAtomic(check);
}

} // namespace tileproof::visa
