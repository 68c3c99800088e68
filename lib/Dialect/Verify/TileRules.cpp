// The rules of tiles, cores, buffers, locks and cascades.

#include "Dialect/Verify/Rules.h"

#include "Dialect/IR/LaterAttributes.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

static void checkScheme(Checker &check, Operation *op, TileKind kind,
                        StringAttr scheme) {
  if (scheme && check.device.architecture->limits(kind).memoryBytes == 0)
    check.error(op, "a shim tile has no memory, so it takes no "
                    "allocation_scheme");
}

static void checkOp(Checker &check, TileOp op) {
  if (std::optional<TileInfo> tile = check.tile(op, op.getCoord()))
    checkScheme(check, op, tile->kind, op.getAllocationSchemeAttr());
}

static void checkOp(Checker &check, LogicalTileOp op) {
  const TargetModel &device = check.device;
  // One coordinate alone binds only the placer.
  bool binding = check.strict || !tileInfo(op) || tileInfo(op)->coord();
  auto allowed = [&](uint32_t index) {
    Coord tile = device.tileAt(index);
    return device.kindOf(tile) == op.getKind() &&
           (!binding || (op.getCol().value_or(tile.column) == tile.column &&
                         op.getRow().value_or(tile.row) == tile.row));
  };
  auto text = [](std::optional<int32_t> number) {
    return number ? cat(*number) : "?";
  };
  if (llvm::none_of(llvm::seq(device.tileCount()), allowed))
    check.fatal(op, device.name, " has no ",
                stringifyTileType(op.getTileType()), " at (", text(op.getCol()),
                ", ", text(op.getRow()), ")");
  else
    checkScheme(check, op, op.getKind(), op.getAllocationSchemeAttr());
}

static void checkLinking(Checker &check, CoreOp op) {
  if (op.getLinkWith() && (op.getLinkFiles() || op.getLinkMergeFiles()))
    check.error(op, "a core takes link_with or the newer lists of files, and "
                    "not both");
  if (!op.getLinkFiles() || !op.getLinkMergeFiles())
    return;
  DenseSet<Attribute> linked(llvm::from_range, op.getLinkFilesAttr());
  for (auto file : op.getLinkMergeFilesAttr().getAsRange<StringAttr>())
    if (linked.contains(file))
      check.error(op, "'", file.getValue(),
                  "' is in both link_files and link_merge_files");
}

/// aiecc writes down what it measures in a linked core, and stops if that is
/// more than the core reserves.
static void checkMeasured(Checker &check, CoreOp op, std::string_view what,
                          StringRef name) {
  std::optional<uint32_t> reserved = laterNumber(op, name);
  std::optional<uint32_t> measured = laterNumber(op, cat("measured_", name));
  if (reserved && measured && *measured > *reserved)
    check.error(Rule::TileOverfull, op, "the compiler has measured ", *measured,
                " bytes of ", what, ", but this core reserves ", *reserved,
                "; set ", name, " to at least ", *measured);
}

static void checkOp(Checker &check, CoreOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile(), TileKind::Core);
  if (!tile)
    return;
  Region &body = op.getBody();
  if (body.empty() || body.getNumArguments() != 0) {
    check.fatal(op, "a core needs a body without arguments that ends with "
                    "aie.end");
    return;
  }
  checkLinking(check, op);
  if (!check.strict)
    return;
  checkMeasured(check, op, "stack", "stack_size");
  checkMeasured(check, op, "static data", "data_size");
  if (op->getParentOp() != check.deviceOp)
    check.error(op, "a core must be directly inside its aie.device");
  if (Operation *other =
          check.claim(op, "core " + check.identify(op.getTile())))
    check.error(op, describe(*tile), " has one core, and is given two programs")
        .note(idOf(other), "the other is here");
}

/// Whether the core or the DMA that runs `user` reaches the tile `owner`.
static void checkReach(Checker &check, Operation *thing, std::string_view noun,
                       Coord owner, Operation *user) {
  std::optional<TileInfo> from;
  bool isCore = false;
  if (auto core = user->getParentOfType<CoreOp>()) {
    isCore = true;
    if (check.usable(core))
      from = tileInfo(core.getTile());
    if (from && from->kind != TileKind::Core)
      return;
  } else if (auto start = dyn_cast<aiex::StartBdChainOp>(user)) {
    from = tileInfo(start.getTile());
  } else if (Operation *program = dmaOwner(user);
             check.strict || isa_and_nonnull<MemOp, MemTileDmaOp>(program)) {
    from = dmaTile(check, program);
  }
  if (!from || !from->coord() ||
      (isCore ? check.device.coreReaches(*from->coord(), owner)
              : check.device.dmaWindow(*from->coord(), owner).has_value()))
    return;
  check
      .error(Rule::OutOfReach, user, isCore ? "the core" : "the DMA",
             " of tile ", *from->coord(), " cannot reach a ", noun, " of tile ",
             owner)
      .note(idOf(thing), cat("the ", noun, " is defined here"));
}

/// Reports, for each core or DMA, only its first use that is out of reach.
static void checkUses(Checker &check, Operation *op, std::string_view noun,
                      const TileInfo &tile) {
  if (!tile.coord())
    return;
  llvm::SmallDenseMap<Operation *, Operation *> firstUsers;
  for (Operation *user : op->getUsers()) {
    if (!check.usable(user))
      continue;
    Operation *agent = user->getParentOfType<CoreOp>();
    if (!agent)
      agent = dmaOwner(user);
    Operation *&first = firstUsers[agent ? agent : user];
    if (!first || idOf(user) < idOf(first))
      first = user;
  }
  for (Operation *user : llvm::make_second_range(firstUsers))
    checkReach(check, op, noun, *tile.coord(), user);
}

static void checkOp(Checker &check, BufferOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (!tile)
    return;
  if (tile->limits().memoryBytes == 0) {
    check.fatal(op, describe(*tile), " has no memory for a buffer");
    return;
  }
  checkUses(check, op, "buffer", *tile);
  if (!check.strict)
    return;
  auto type = cast<MemRefType>(op.getBuffer().getType());
  checkElementType(check, op, type);
  if (op.getInitialValue())
    checkContents(check, op, type, *op.getInitialValue());
  else if (op->getParentOfType<CoreOp>())
    check.error(op, "a buffer inside a core needs an initial value; define "
                    "others in the device");
}

static void checkOp(Checker &check, LockOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (!tile)
    return;
  checkUses(check, op, "lock", *tile);
  uint32_t count = tile->limits().locks;
  std::optional<int32_t> number = op.getLockID();
  if (count == 0) {
    if (check.strict)
      check.fatal(op, describe(*tile), " has no DMA, and so no locks");
  } else if (number && std::cmp_greater_equal(*number, count)) {
    check.error(op, describe(*tile), " has locks 0 to ", count - 1,
                ", and no lock ", *number);
  } else if (number && check.strict) {
    if (Operation *other = check.claim(
            op, cat("lock ", *number, " ", check.identify(op.getTile()))))
      check
          .error(op, "lock ", *number, " of ", describe(*tile),
                 " is defined twice")
          .note(idOf(other), "the first definition is here");
  }
}

static bool runsOnCore(Operation *op) {
  return op->getParentOfType<CoreOp>() || op->getParentOfType<func::FuncOp>();
}

static void checkOp(Checker &check, UseLockOp op) {
  Operation *program = dmaOwner(op);
  if (!program && !runsOnCore(op)) {
    check.fatal(op, "only a core or a BD can use a lock");
    return;
  }
  // A core may choose among locks, get one as an argument, or name one by the
  // number that it knows it by.
  Operation *source = op.getLock().getDefiningOp();
  bool mayBeChosen =
      (!program || isa<BdChainOp>(program)) && !tileInfo(op.getLock());
  if (!isa_and_nonnull<LockOp>(source) && !mayBeChosen)
    check.fatal(op, "aie.use_lock needs a lock that comes from aie.lock");
  else if (check.firstGeneration() &&
           op.getAction() == LockAction::AcquireGreaterEqual)
    check.error(op, "the locks of ", check.device.name,
                " do not count, so there is no AcquireGreaterEqual");
  else if (isa_and_nonnull<MemOp, MemTileDmaOp, ShimDmaOp>(program) &&
           !getConstantIntValue(op.getValue()))
    check.error(op, "in a BD, a lock's amount must be a constant");
}

static void checkOp(Checker &check, CascadeFlowOp op) {
  auto source = check.tile(op, op.getSourceTile(), TileKind::Core);
  auto dest =
      source ? check.tile(op, op.getDestTile(), TileKind::Core) : std::nullopt;
  if (!dest || !source->coord() || !dest->coord())
    return;
  Coord from = *source->coord();
  Coord to = *dest->coord();
  if (distance(from, to) != 1)
    check.error(op, "a cascade joins neighbours, and ", from, " is not beside ",
                to);
  else if (check.strict && !check.firstGeneration() &&
           (to.column < from.column || to.row > from.row))
    check.error(op, "a cascade leads south or east, and ", to, " is ",
                to.row > from.row ? "north" : "west", " of ", from);
}

static void checkOp(Checker &check, ConfigureCascadeOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile(), TileKind::Core);
  if (!tile)
    return;
  auto upstream = [](CascadeDir side) {
    return side == CascadeDir::North || side == CascadeDir::West;
  };
  if (!tile->coord())
    check.error(op, "a cascade's sides can be set only on a placed tile");
  else if (check.firstGeneration())
    check.error(op, "the cascades of ", check.device.name, " are fixed");
  else if (!upstream(op.getInputDir()) || upstream(op.getOutputDir()))
    check.error(op, "a cascade enters from North or West, and leaves to South "
                    "or East");
}

static void checkCascadeValue(Checker &check, Operation *op, Type type) {
  uint64_t bits = uint64_t{8} * check.device.architecture->cascadeBytes;
  if (bitWidth(type) != bits)
    check.error(op, "the cascade of ", check.device.name, " carries ", bits,
                " bits, and ", debugString(type), " has ", bitWidth(type));
}

static void checkOnCore(Checker &check, Operation *op) {
  if (!runsOnCore(op))
    check.error(op, nameOf(op), " must be inside an aie.core");
}

void checkElementType(Checker &check, Operation *op, MemRefType type) {
  if (elementBytes(type) == 0)
    check.fatal(op, "the elements of ", debugString(type),
                " have no known size");
  else if (isa<aiex::BlockFloatType>(type.getElementType()) &&
           !check.device.architecture->blockFloat)
    check.error(op, check.device.name,
                " has no block floating point; the npu2 devices do");
}

void checkContents(Checker &check, Operation *op, MemRefType type,
                   ElementsAttr contents) {
  // One value is printed with no type, and then read as that of every element.
  bool isOne = contents.getNumElements() == 1 && isa<BufferOp>(op) &&
               isa<DenseElementsAttr>(contents);
  if ((contents.getNumElements() != type.getNumElements() && !isOne) ||
      elementBytes(contents.getElementType()) != elementBytes(type))
    check.error(op, "an initial value of ",
                debugString(contents.getShapedType()), " does not fit ",
                debugString(type));
}

void checkTileOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<TileOp, LogicalTileOp, CoreOp, BufferOp, LockOp, UseLockOp,
            CascadeFlowOp, ConfigureCascadeOp>(
          [&](auto each) { checkOp(check, each); })
      .Case([&](ExternalBufferOp buffer) {
        if (check.strict)
          checkElementType(check, op, cast<MemRefType>(buffer.getType()));
      })
      .Case<GetCascadeOp, PutCascadeOp>([&](auto each) {
        checkCascadeValue(check, op, each.getCascadeValue().getType());
        if (check.strict)
          checkOnCore(check, op);
      })
      .Case<GetStreamOp, PutStreamOp>([&](auto) { checkOnCore(check, op); });
}

} // namespace tileproof::rules
