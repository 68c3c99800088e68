// Tells a design's findings in terms of the Python that built it.

#ifndef TILEPROOF_DRIVER_PYTHON_ORIGINS_H
#define TILEPROOF_DRIVER_PYTHON_ORIGINS_H

#include "Diagnostics/Render/FileMap.h"
#include "Dialect/Reader/OpTable.h"
#include "Driver/Python/ProgramSources.h"

#include <set>

namespace tileproof {
class Pipeline;
} // namespace tileproof

namespace tileproof::python {

/// An op comes from the first frame of its `loc(...)`. The name on a core's is
/// that of its worker's function. A fifo's further frames are those of its
/// ends, and are named by the ends' numbers.
class Origins {
public:
  Origins(std::shared_ptr<Pipeline> pipeline, ProgramSources program);

  /// The program's files, and then the design for the ops that are from none.
  const SourceText &text() const { return joined; }
  const FileMap &files() const { return map; }
  /// Where in `text` an op of the design comes from.
  Position placeOf(OpId op) const;
  /// The last op of the design that starts in this line or before it.
  OpId opAround(Position at) const;

  /// The findings refer to `text` afterwards. A fix that cannot be made in
  /// Python becomes a note.
  FindingList retell(const FindingList &report) const;
  /// Names cores by their workers, and lines as the program has them.
  std::string reword(llvm::StringRef message) const;

private:
  Finding retell(const Finding &finding) const;
  Position inText(llvm::StringRef file, Position at) const;
  const std::map<std::string, std::string> &workers() const;

  const ProgramSources::Keyword *find(const OpTable::Frame &frame,
                                      llvm::StringRef role) const;
  Edit set(const ProgramSources::Keyword &keyword, std::string value) const;
  std::vector<Edit> depthEdits(const Fix &fix) const;
  std::vector<Edit> editsFor(const Finding &finding, const Fix &fix) const;

  std::shared_ptr<Pipeline> pipeline;
  ProgramSources program;
  FileMap map;
  SourceText joined;
  OpTable ops;
  mutable std::set<OpId> ids;
  /// What to say for each "core (0, 2)".
  mutable std::optional<std::map<std::string, std::string>> workerNames;
};

} // namespace tileproof::python

#endif
