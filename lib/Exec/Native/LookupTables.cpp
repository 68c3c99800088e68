#include "Exec/Native/LookupTables.h"

#include "Support/Wording.h"

#include "llvm/Support/Path.h"

namespace tileproof {

LookupTable::LookupTable(const TileproofTable &table,
                         const Configuration &configuration,
                         const llvm::DenseMap<const void *, uint32_t> &buffers,
                         std::string user, OpId call)
    : table(table), device(*configuration.device), user(std::move(user)),
      call(call) {
  for (auto [copy, pointer] : llvm::zip(copies, table.copies))
    for (auto [start, number] : buffers) {
      const Buffer &buffer = configuration.buffers[number];
      uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) -
                         reinterpret_cast<uintptr_t>(start);
      if (start && offset < buffer.bytes)
        copy = {&buffer, buffer.address + offset};
    }
}

std::string LookupTable::nameOf(unsigned copy) const {
  if (copies[copy].buffer)
    return copies[copy].buffer->name;
  return copy == 0 ? "the first array" : "the second array";
}

Finding LookupTable::finding(Rule rule, const std::string &what) const {
  Finding made(rule, call,
               cat(llvm::sys::path::filename(table.file), ":", table.line,
                   " makes a look-up table ", what));
  for (const Copy &copy : copies)
    if (copy.buffer &&
        (&copy == &copies.front() || copy.buffer != copies.front().buffer))
      made.note(copy.buffer->at, cat(user, " reads it from this buffer"));
  if (made.notes.empty())
    made.note(call, cat(user, " has it in arrays of its own"));
  return made;
}

std::optional<Finding> LookupTable::checkPlacement() const {
  const char *rule = "; the API needs the two copies in different banks";
  if (table.copies[0] == table.copies[1])
    return finding(Rule::LookupMisplaced,
                   cat("that has ", nameOf(0), " as both copies", rule));
  uint32_t alignment = device.architecture->vectorAlignment;
  for (const Copy &copy : copies) {
    // A compiler may align a buffer that we have not.
    uint64_t offset = copy.buffer ? copy.address - copy.buffer->address : 0;
    if (copy.address % alignment != 0 && offset % alignment != 0)
      return finding(Rule::LookupMisplaced,
                     cat("at byte ", offset, " of ", copy.buffer->name,
                         "; the API needs a multiple of ", alignment));
  }
  auto [first, second] = copies;
  if (!first.buffer || !second.buffer ||
      first.buffer->tile != second.buffer->tile)
    return std::nullopt;
  const TileLimits &limits = device.limits(first.buffer->tile);
  uint64_t bankBytes = limits.memoryBytes / limits.banks;
  for (uint64_t offset : {uint64_t{0}, uint64_t{table.bytes} - 1})
    if (uint64_t bank = (first.address + offset) / bankBytes;
        bank == (second.address + offset) / bankBytes)
      return finding(Rule::LookupMisplaced,
                     cat("whose copies, ", nameOf(0), " and ", nameOf(1),
                         ", are both in bank ", bank, " of tile ",
                         first.buffer->tile, rule));
  return std::nullopt;
}

Finding LookupTable::copiesDiffer(unsigned entry,
                                  std::optional<unsigned> within) const {
  std::string how =
      within ? cat(nameOf(*within), " does not repeat each ",
                   device.architecture->vectorAlignment / 2, " bytes")
             : cat(nameOf(1), " is no copy of ", nameOf(0));
  return finding(Rule::LookupCopiesDiffer,
                 cat("whose copies of entry ", entry, " differ: ", how,
                     ", and the chip takes some lanes from each"));
}

} // namespace tileproof
