#include "Driver/Html/Lanes.h"

#include "Diagnostics/Render/JsonReport.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LEB128.h"

namespace tileproof::page {

void Series::add(uint64_t start, uint64_t end) {
  llvm::raw_string_ostream out(bytes);
  llvm::encodeULEB128(start - lastEnd, out);
  llvm::encodeULEB128(end - start, out);
  lastEnd = end;
  ++count;
}

void Series::print(llvm::json::OStream &json) const {
  constexpr std::array kinds = {"compute", "move",    "wait",
                                "event",   "missing", "critical"};
  json.value(llvm::json::Object{{"kind", kinds[kind]},
                                {"name", validUtf8(name)},
                                {"kernel", validUtf8(kernel)},
                                {"count", count},
                                {"spans", llvm::encodeBase64(bytes)}});
}

void LaneGroup::print(llvm::json::OStream &json) const {
  json.object([&] {
    json.attribute("name", validUtf8(name));
    if (tile)
      json.attribute("tile", llvm::json::Array{tile->column, tile->row});
    json.attribute("cycles", cycles);
    json.attribute("predicted", predicted);
    json.attribute("shift", shift);
    json.attributeArray("lanes", [&] {
      for (const Lane &lane : lanes)
        json.object([&] {
          json.attribute("name", validUtf8(lane.name));
          json.attributeArray("series", [&] {
            for (const Series &each : lane.series)
              each.print(json);
          });
        });
    });
  });
}

} // namespace tileproof::page
