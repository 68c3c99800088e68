#include "Driver/Repeats.h"

#include "Dialect/IR/TileOps.h"
#include "Support/Wording.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Its attributes other than lists of sizes are names, ids and the like.
llvm::hash_code formOf(Operation *op) {
  llvm::hash_code form = llvm::hash_combine(
      op->getName(), llvm::hash_combine_range(op->getOperandTypes()),
      llvm::hash_combine_range(op->getResultTypes()));
  for (NamedAttribute attribute : op->getAttrs())
    if (attribute.getName() == "static_sizes" ||
        isa<AffineMapAttr>(attribute.getValue()))
      form = llvm::hash_combine(form, attribute.getValue());
  return form;
}

class Forms {
public:
  llvm::hash_code of(Operation *op) {
    auto core = op->getParentOfType<aie::CoreOp>();
    if (!core)
      return formOf(op);
    if (!inCores.contains(op))
      add(core);
    return inCores.lookup(op);
  }

private:
  /// Constants count where they are used, since their own places may vary.
  void add(aie::CoreOp core) {
    llvm::hash_code body = 0;
    SmallVector<std::pair<Operation *, size_t>> places;
    size_t place = 0;
    core.getBody().walk([&](Operation *op) {
      places.emplace_back(op, place);
      if (op->hasTrait<OpTrait::ConstantLike>())
        return;
      ++place;
      body = llvm::hash_combine(body, formOf(op));
      for (Value operand : op->getOperands())
        if (Attribute value;
            isa<scf::ForOp>(op) && matchPattern(operand, m_Constant(&value)))
          body = llvm::hash_combine(body, value);
    });
    for (auto [op, number] : places)
      inCores[op] = llvm::hash_combine(body, number);
  }

  llvm::DenseMap<Operation *, llvm::hash_code> inCores;
};

} // namespace

void markRepeats(llvm::function_ref<OpTable()> makeTable, FindingList &report) {
  std::map<MessageId, size_t> counts;
  for (const Finding &finding : report.findings())
    counts[finding.messageId] += finding.repeatsInLikeOps;
  Forms forms;
  std::optional<OpTable> ops;
  for (Finding &finding : report.takeFindings()) {
    if (finding.repeatsInLikeOps) {
      // Most findings are alone of their kind.
      bool isAlone = counts[finding.messageId] == 1;
      if (!isAlone && !ops)
        ops.emplace(makeTable());
      Operation *op = isAlone ? nullptr : ops->opOf(finding.at);
      finding.repeatKey =
          cat(nameOf(finding.rule), " ", finding.messageId.file, ":",
              finding.messageId.line, " ", op ? size_t{forms.of(op)} : 0);
    }
    report.add(std::move(finding));
  }
}

} // namespace tileproof
