#include "Driver/Data/Layouts.h"

#include "Diagnostics/Render/TextReport.h"
#include "Driver/Data/WayBack.h"
#include "Exec/Abstract/AbstractBackend.h"
#include "Support/Wording.h"

namespace tileproof::data {
namespace {

using Sightings = std::vector<std::optional<Sighting>>;

/// Most layouts show in the first steps, so longer runs are made only for those
/// that do not.
constexpr std::array<uint64_t, 3> layoutBudgets = {50'000, 400'000, 3'000'000};
constexpr size_t mostLayoutEvents = size_t{4} << 20;

/// The start of a dispatch, as `check` follows it.
struct DryRun {
  DryRun(const Design &design, const Catalog &catalog, uint64_t steps)
      : scripted(scriptAll(design)), backend(scripted),
        history(catalog, design.sequence, mostLayoutEvents),
        machine(backend, {}, {steps, steps}, {&history}) {
    history.beginHostCall();
    isCutShort =
        machine.dispatch(design.sequence) == Array::Outcome::OutOfSteps;
  }

  std::deque<Scripted> scripted;
  AbstractBackend backend;
  History history;
  Machine machine;
  bool isCutShort = false;
};

bool hasPlace(const WayEnd &end) {
  return end.kind == WayEnd::Rests || end.kind == WayEnd::Written;
}

bool reachesHost(const Ways &ways) {
  return llvm::any_of(ways.ends, [](const WayEnd &end) {
    return hasPlace(end) && History::isHost(end.where.address);
  });
}

/// At most so many rows and columns of the indices.
std::string spellGrid(const ElementLayout &layout, uint64_t columns) {
  constexpr uint64_t mostShown = 16;
  auto spell = [&](uint64_t index) -> std::string {
    int64_t element = layout.elements[index];
    if (element >= 0)
      return cat(element);
    return element == ElementLayout::padding ? "." : "?";
  };
  uint64_t size = layout.elements.size();
  uint64_t rows = llvm::divideCeil(size, columns);
  size_t width = cat(*llvm::max_element(layout.elements)).size();
  std::string text;
  for (uint64_t row = 0; row < std::min(rows, mostShown); ++row) {
    text += " ";
    for (uint64_t column = 0;
         column < std::min({columns, mostShown, size - row * columns});
         ++column) {
      std::string cell = spell(row * columns + column);
      text += cat(std::string(width + 1 - cell.size(), ' '), cell);
    }
    text += columns > mostShown ? " ...\n" : "\n";
  }
  return rows > mostShown ? text + "  ...\n" : text;
}

std::string spellWay(const History &history, const Ways &ways, bool isForward) {
  std::vector<std::string> steps;
  std::string last;
  for (const Hop &hop : ways.hops) {
    const History::Event &event = history[hop.where.time];
    const History::Move &move = history.moves[event.what];
    const History::Stream &stream = history.streams[move.stream];
    std::string name = stream.configuration->nameOfPort(stream.port);
    uint32_t line = move.descriptor.at.start().line;
    bool isHost = History::isHost(hop.where.address);
    std::string step =
        isHost ? cat("the transfer ",
                     line == 0 ? "of " + name : cat("in line ", line))
               : name;
    if (step != std::exchange(last, step))
      steps.push_back(step);
    if (!isHost && reorders(move.descriptor))
      steps.back() += cat(" (reordered by its ",
                          stream.port.sends() ? "producer" : "consumer", ")");
  }
  if (!isForward)
    std::ranges::reverse(steps);
  return printable(llvm::join(steps, ", then "));
}

ElementLayout layoutOf(const History &history, const Sightings &elements,
                       std::string object, const ArrayType &type,
                       bool produces) {
  ElementLayout layout = {std::move(object), type.shape};
  Ways back = traceBack(history, elements);
  Ways forward = traceForward(history, elements);
  layout.isOutput = reachesHost(back) == reachesHost(forward)
                        ? produces
                        : reachesHost(forward);
  Ways ways = layout.isOutput ? forward : back;
  // At a shim, an object is a part of the stream, and its place is the host's.
  if (auto first =
          llvm::find_if(elements, [](auto each) { return each.has_value(); });
      first != elements.end() && History::isHost((*first)->address)) {
    layout.isOutput = !produces;
    ways.hops = (produces ? forward : back).hops;
    ways.hops.resize(std::min<size_t>(ways.hops.size(), 1));
    for (auto [end, element] : llvm::zip(ways.ends, elements))
      end = {element ? WayEnd::Rests : WayEnd::Padding,
             element.value_or(Sighting())};
  }

  ArrayType otherType;
  std::vector<int64_t> placed;
  for (const WayEnd &end : ways.ends) {
    layout.elements.push_back(end.kind == WayEnd::Padding
                                  ? ElementLayout::padding
                                  : ElementLayout::elsewhere);
    if (!hasPlace(end))
      continue;
    History::Element element = history.elementAt(end.where);
    if (element.buffer)
      element.array += cat(" on tile ", element.buffer->tile);
    if (layout.other.empty()) {
      layout.other = element.array;
      otherType = element.type;
    }
    if (element.array == layout.other)
      placed.push_back(layout.elements.back() =
                           static_cast<int64_t>(element.index));
  }
  layout.otherShape = otherType.shape;

  layout.text = cat(printable(layout.object), " is ", describe(type));
  if (placed.empty() || ways.hops.empty()) {
    layout.other.clear();
    layout.text += placed.empty() ? ", and its elements cannot be followed.\n"
                                  : ", and no DMA moves it.\n";
    return layout;
  }
  layout.text +=
      cat(", and ", layout.isOutput ? "goes to " : "holds ",
          spellElements(placed, otherType.shape), " of ",
          printable(layout.other), ", which is ", describe(otherType),
          ".\nIts way is ", spellWay(history, ways, layout.isOutput), ".\n");
  std::optional<Strided> strided = fitStrides(placed);
  layout.text += cat(
      "The flat indices there",
      strided && placed.size() > 1 ? cat(" run ", strided->text()) : " are");
  if (llvm::is_contained(layout.elements, ElementLayout::padding))
    layout.text += "; '.' is padding";
  if (llvm::is_contained(layout.elements, ElementLayout::elsewhere))
    layout.text += "; '?' is elsewhere";
  constexpr uint64_t usualColumns = 16;
  uint64_t columns = usualColumns;
  if (type.shape.size() > 1)
    columns = type.shape.back();
  else if (strided && strided->sizes.size() > 1)
    columns = strided->sizes.back();
  layout.text += cat(":\n", spellGrid(layout, columns));
  return layout;
}

std::optional<ElementLayout>
layoutOfObject(const History &history, const Endpoint &end, uint64_t object) {
  Sightings elements = history.sight(end.label, object);
  if (elements.empty())
    return std::nullopt;
  return layoutOf(history, elements,
                  cat("object ", object, " of ", end.fifo.name, " at its ",
                      end.produces ? "producer" : "consumer", " on tile ",
                      end.tile),
                  end.type, end.produces);
}

/// That of the buffer in which the transfer's first element ends or starts.
std::optional<ElementLayout> layoutOfTransfer(const History &history,
                                              uint32_t line) {
  for (Time time = history.oldest(); time < history.now(); ++time) {
    const History::Event &event = history[time];
    bool sends = event.kind == History::Event::Send;
    if ((!sends && event.kind != History::Event::Receive) || event.words == 0 ||
        !History::isHost(event.address))
      continue;
    const History::Move &move = history.moves[event.what];
    if (move.descriptor.at.start().line != line &&
        move.taskAt.start().line != line)
      continue;
    Sightings first = {Sighting{event.address, time + (sends ? 0 : 1)}};
    Ways ways =
        sends ? traceForward(history, first) : traceBack(history, first);
    if (ways.hops.size() < 2)
      return std::nullopt;
    Sighting far = ways.hops.back().where;
    History::Element element = history.elementAt(far);
    if (!element.buffer)
      return std::nullopt;
    Sightings elements;
    for (uint64_t byte = 0; byte < element.buffer->bytes;
         byte += element.type.elementBytes)
      elements.emplace_back(Sighting{history.addressOf(*element.buffer) + byte,
                                     far.time + (sends ? 1 : 0)});
    return layoutOf(history, elements,
                    cat("the first object of the transfer in line ", line, ", ",
                        element.array, " on tile ", element.buffer->tile, ","),
                    element.type, !sends);
  }
  return std::nullopt;
}

} // namespace

llvm::Expected<std::pair<llvm::StringRef, Shape>>
parseIndexed(llvm::StringRef text) {
  llvm::StringRef name = text.take_front(text.find_first_of("[="));
  llvm::StringRef rest = text.drop_front(name.size());
  Shape numbers;
  bool isRight = rest.consume_front("=") ||
                 (rest.consume_front("[") && rest.consume_back("]"));
  for (llvm::StringRef number : llvm::split(rest, ','))
    isRight &= !number.trim().getAsInteger(10, numbers.emplace_back());
  if (name == text)
    return std::pair(name, Shape());
  if (!isRight)
    return llvm::createStringError(
        cat("expected numbers after the name, as in ", name, "=3, not '", text,
            "'"));
  return std::pair(name, numbers);
}

llvm::Expected<ElementLayout> findLayout(const Design &design,
                                         llvm::StringRef request) {
  if (!design.unsupported.findings().empty())
    return llvm::createStringError("the design cannot be followed");
  auto parsed = parseIndexed(request);
  if (!parsed)
    return parsed.takeError();
  auto [name, numbers] = *parsed;
  Catalog catalog(design, nullptr);
  uint32_t line = 0;
  std::string label;
  if (!name.starts_with("line:") ||
      name.split(':').second.getAsInteger(10, line)) {
    llvm::Expected<Holder> holder = catalog.find(name);
    if (!holder)
      return holder.takeError();
    if (holder->kind != Holder::Fifo)
      return llvm::createStringError(
          cat(holder->title(), " has no objects; name a fifo, or a transfer as "
                               "in line:34"));
    label = holder->label;
  }
  if (numbers.size() > (label.empty() ? 0 : 1))
    return llvm::createStringError(
        "only a fifo takes a number, which is that of one object");
  uint64_t object = numbers.empty() ? 0 : numbers.front();

  for (uint64_t steps : layoutBudgets) {
    DryRun run(design, catalog, steps);
    std::optional<ElementLayout> layout;
    if (label.empty())
      layout = layoutOfTransfer(run.history, line);
    for (const Endpoint &end :
         catalog.endpointsOf(run.machine.array().fabric.configuration))
      if (end.label == label)
        layout = layoutOfObject(run.history, end, object);
    // An object that is still under way has yet to reach the host.
    if (layout &&
        (!run.isCutShort || steps == layoutBudgets.back() ||
         (layout->other.starts_with("argument") &&
          !llvm::is_contained(layout->elements, ElementLayout::elsewhere))))
      return std::move(*layout);
    if (!run.isCutShort)
      break;
  }
  return llvm::createStringError(cat(
      label.empty() ? cat("no transfer in line ", line,
                          " moves words between the host and a tile's buffer")
                    : cat("object ", object, " does not pass @", label),
      " in the part of the first dispatch that can be followed without "
      "data"));
}

std::vector<ElementLayout> findCoreLayouts(const Design &design, size_t most) {
  std::vector<ElementLayout> all;
  if (!design.unsupported.findings().empty())
    return all;
  Catalog catalog(design, nullptr);
  DryRun run(design, catalog, layoutBudgets.front());
  const Configuration &configuration = run.machine.array().fabric.configuration;
  std::set<std::string> shown;
  for (const Endpoint &end : catalog.endpointsOf(configuration)) {
    if (all.size() == most ||
        configuration.device->kindOf(end.tile) != TileKind::Core ||
        end.fifo.objectBytes == 0 || shown.contains(end.fifo.name))
      continue;
    std::optional<ElementLayout> layout = layoutOfObject(run.history, end, 0);
    if (layout && !layout->other.empty()) {
      shown.insert(end.fifo.name);
      all.push_back(std::move(*layout));
    }
  }
  return all;
}

} // namespace tileproof::data
