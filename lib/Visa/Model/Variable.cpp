#include "Visa/Model/Variable.h"

#include "Visa/Model/Words.h"

#include <array>

namespace tileproof::visa {

namespace {

struct AlignmentEntry {
  std::string_view name;
  WordList otherNames;
  int64_t bytes;
  int64_t registers;
};

/// In the order of Alignment.
constexpr auto alignmentTable = std::to_array<AlignmentEntry>({
    {"byte", "", 1, 0},
    {"word", "", 2, 0},
    {"dword", "", 4, 0},
    {"qword", "", 8, 0},
    {"oword", "", 16, 0},
    {"GRF", "", 0, 1},
    {"GRFx2", "2GRF", 0, 2},
    {"hword", "", 32, 0},
    {"wordx32", "32word", 64, 0},
    {"wordx64", "64word", 128, 0},
});

constexpr VariableKind general = VariableKind::General;
constexpr VariableKind surface = VariableKind::Surface;
constexpr uint32_t writable = Predefined::everyDword;

constexpr auto predefinedTable = std::to_array<Predefined>({
    {"%null", general, Type::UD, 1, writable},
    {"%thread_x", general, Type::UW},
    {"%thread_y", general, Type::UW},
    {"%group_id_x"},
    {"%group_id_y"},
    {"%group_id_z"},
    {"%tsc", general, Type::UD, 5, 0b10000},
    {"%r0", general, Type::UD, 8},
    {"%arg", general, Type::UD, 256, writable},
    {"%retval", general, Type::UD, 96, writable},
    {"%sp", general, Type::UQ, 1, writable},
    {"%fp", general, Type::UQ, 1, writable},
    {"%hw_id"},
    {"%sr0", general, Type::UD, 4, 0b110},
    {"%cr0", general, Type::UD, 1, writable},
    {"%ce0"},
    {"%dbg0", general, Type::UD, 2, writable},
    {"%color", general, Type::UW},
    {"%impl_arg_buf_ptr", general, Type::UQ, 1, writable},
    {"%local_id_buf_ptr", general, Type::UQ, 1, writable},
    {"%msg0", general, Type::UD, 3},
    {"%scratchloc", general, Type::UQ},
    {"%global_timer", general, Type::UD, 2, 0, 402},
    {"%slm", surface},
    {"T1", surface},
    {"T2", surface},
    {"TSS", surface},
    {"%bss", surface},
    {"%scratch", surface},
    // The bindless sampler.
    {"S31", VariableKind::Sampler},
});

} // namespace

std::string_view describe(VariableKind kind) {
  constexpr std::array names = {"a general variable", "a predicate",
                                "an address variable", "a sampler",
                                "a surface"};
  return names[static_cast<size_t>(kind)];
}

std::optional<Alignment> findAlignment(std::string_view name) {
  for (size_t i = 0; i < alignmentTable.size(); ++i)
    if (alignmentTable[i].name == name ||
        isAmong(name, alignmentTable[i].otherNames))
      return static_cast<Alignment>(i);
  return std::nullopt;
}

std::optional<Alignment> findAlignment(int64_t bytes) {
  for (size_t i = 0; i < alignmentTable.size(); ++i)
    if (bytes > 0 && alignmentTable[i].bytes == bytes)
      return static_cast<Alignment>(i);
  return std::nullopt;
}

std::string_view nameOf(Alignment alignment) {
  return alignmentTable[static_cast<size_t>(alignment)].name;
}

int64_t sizeOf(Alignment alignment, int64_t registerBytes) {
  const AlignmentEntry &entry = alignmentTable[static_cast<size_t>(alignment)];
  return entry.bytes + entry.registers * registerBytes;
}

std::string listAlignments() {
  std::vector<std::string> names;
  names.reserve(alignmentTable.size());
  for (const AlignmentEntry &entry : alignmentTable)
    names.emplace_back(entry.name);
  return either(names);
}

std::span<const Predefined> predefinedVariables() { return predefinedTable; }

Finding &noteDeclaration(Finding &finding, const Variable &variable) {
  if (variable.at)
    finding.note(variable.at, cat(quote(variable.name), " is declared here"));
  return finding;
}

} // namespace tileproof::visa
