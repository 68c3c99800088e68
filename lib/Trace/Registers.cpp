#include "Trace/Registers.h"

#include "llvm/Support/Format.h"

namespace tileproof::trace {

void Registers::write(Coord tile, uint32_t address, uint32_t value,
                      uint32_t mask) {
  Contents &contents = all[{tile, address}];
  contents.value = (contents.value & ~mask) | (value & mask);
  contents.mask |= mask;
}

void Registers::overwrite(const Registers &other) {
  for (const auto &[where, contents] : other.all)
    all[where] = contents;
}

std::optional<uint32_t> Registers::get(Coord tile, FieldPlace field) const {
  auto found = all.find({tile, field.address});
  if (found == all.end())
    return std::nullopt;
  return (found->second.value & field.mask()) >> field.shift;
}

std::vector<RegisterWrite> Registers::writes() const {
  std::vector<RegisterWrite> list;
  list.reserve(all.size());
  for (const auto &[where, contents] : all)
    list.push_back({where.first, where.second, contents.value});
  return list;
}

void Registers::printCsv(llvm::raw_ostream &out) const {
  out << "col,row,address,value,mask\n";
  for (const auto &[where, contents] : all)
    out << where.first.column << ',' << where.first.row << ','
        << llvm::format_hex(where.second, 0) << ','
        << llvm::format_hex(contents.value, 10) << ','
        << llvm::format_hex(contents.mask, 10) << '\n';
}

} // namespace tileproof::trace
