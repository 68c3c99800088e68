#include "Driver/Data/Inspection.h"

#include "Driver/Data/Layouts.h"
#include "Driver/Data/Mismatches.h"
#include "Driver/Data/WayBack.h"
#include "Exec/Native/NativeCores.h"
#include "Support/Wording.h"

#include "llvm/Support/Path.h"

namespace tileproof::data {
namespace {

/// They take 48 bytes each.
constexpr size_t mostKeptEvents = size_t{1} << 20;

llvm::Error about(llvm::StringRef option, llvm::Error error) {
  return error ? llvm::createStringError(
                     cat(option, ": ", llvm::toString(std::move(error))))
               : llvm::Error::success();
}

/// Each has a second ending, which tells it from the user's own files.
std::string fileNameOf(const Holder &holder) {
  std::string name = holder.label;
  if (holder.kind == Holder::Fifo)
    name[name.rfind(':')] = '.';
  else
    name += ".buffer";
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isAlnum(c) && c != '.' && c != '-'; },
      '_');
  return name + ".npy";
}

} // namespace

bool Inspection::isWanted(const LoadOptions &options) {
  return !options.dumps.empty() || !options.dumpFolder.empty() ||
         !options.expected.empty() || !options.origins.empty() ||
         options.keepsHistory || !options.coverage.empty();
}

Inspection::Inspection(const Design &design, const Kernels &kernels,
                       NativeCores &cores, const LoadOptions &options)
    : design(design), cores(cores), options(options), catalog(design, &kernels),
      taps(catalog) {}

llvm::Expected<std::unique_ptr<Inspection>>
Inspection::create(const Design &design, const Kernels &kernels,
                   NativeCores &cores, const LoadOptions &options) {
  if (!(options.absoluteTolerance >= 0) || !(options.relativeTolerance >= 0))
    return llvm::createStringError("--atol and --rtol must be 0 or more");
  std::unique_ptr<Inspection> self(
      new Inspection(design, kernels, cores, options));
  if (llvm::Error error = about("--dump", self->addDumps()))
    return error;
  if (options.keepsHistory || !options.origins.empty())
    llvm::cantFail(self->needHistory());
  for (const std::string &element : options.origins) {
    auto parsed = parseIndexed(element);
    if (llvm::Error error = about(
            "--origin", parsed ? self->catalog.find(parsed->first).takeError()
                               : parsed.takeError()))
      return error;
  }
  for (const auto &[name, path] : options.expected)
    if (llvm::Error error = self->expect(name, path))
      return error;
  if (!options.coverage.empty()) {
    if (llvm::Error error = checkOutputs(options.coverage))
      return error;
    self->coverage.emplace(options.coverage);
  }
  return self;
}

llvm::Error Inspection::addDump(const Holder &holder, const std::string &path) {
  if (!isNpyName(path) && !llvm::StringRef(path).ends_with_insensitive(".bin"))
    return llvm::createStringError(cat(
        "the name '", path, "' must end in .npy, or in .bin for raw bytes"));
  if (llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path))
    return llvm::createStringError(cat("'", path, "' is no ordinary file"));
  for (const auto &[name, file] : options.expected)
    if (llvm::sys::fs::equivalent(file, path))
      return llvm::createStringError(cat("it would replace the expected array ",
                                         file, "; choose another name"));
  DumpFile &file = files.emplace_back(holder, path);
  if (holder.kind == Holder::Fifo)
    taps.add(holder, file);
  return llvm::Error::success();
}

llvm::Error Inspection::addDumps() {
  std::vector<std::string> paths;
  for (const auto &[name, path] : options.dumps) {
    llvm::Expected<Holder> holder = catalog.find(name);
    if (!holder)
      return holder.takeError();
    if (llvm::Error error = addDump(*holder, path))
      return error;
    paths.push_back(path);
  }
  if (!options.dumpFolder.empty())
    for (const Holder &holder : catalog.all()) {
      llvm::SmallString<256> path(options.dumpFolder);
      llvm::sys::path::append(path, fileNameOf(holder));
      if (llvm::Error error = addDump(holder, path.str().str()))
        return error;
    }
  return checkOutputs(paths);
}

llvm::Error Inspection::needHistory() {
  if (!history && hasStarted)
    return llvm::createStringError(
        "a comparison that starts after the first dispatch needs the design "
        "to be loaded with its history kept");
  if (!history)
    history.emplace(catalog, design.sequence, mostKeptEvents);
  return llvm::Error::success();
}

llvm::Expected<Observers> Inspection::start() {
  if (!options.dumpFolder.empty())
    if (std::error_code error =
            llvm::sys::fs::create_directories(options.dumpFolder))
      return llvm::createStringError(cat("cannot make the folder '",
                                         options.dumpFolder,
                                         "': ", error.message()));
  for (DumpFile &file : files)
    if (llvm::Error error = hasStarted ? file.flush() : file.open())
      return error;
  hasStarted = true;
  if (history)
    return Observers{&*history, &taps};
  return files.empty() ? Observers{} : Observers{&taps};
}

void Inspection::beginCall() {
  if (history)
    history->beginHostCall();
}

/// Another sequence's argument of the same number is something else.
bool Inspection::isInCall(const Holder &holder) const {
  return holder.kind != Holder::Argument || holder.at == design.sequence.at;
}

std::span<const std::byte> Inspection::contentsOf(const Holder &holder) const {
  if (holder.buffer)
    return {cores.memory.addressOf(*holder.buffer), holder.buffer->bytes};
  std::span<const std::byte> all =
      cores.memory.arguments.contents(holder.argument);
  auto given = givenBytes.find(holder.argument);
  return given == givenBytes.end()
             ? all
             : all.first(std::min(all.size(), given->second));
}

llvm::Error Inspection::compareAll(bool hasFinished) {
  std::vector<Open *> chosen;
  std::vector<const Expectation *> compared;
  for (Open &each : open) {
    Expectation &expectation = *each.expectation;
    bool isFifo = expectation.holder.kind == Holder::Fifo;
    // After a hang, nothing says that memory should be complete.
    if (each.hasDiffered || (!isFifo && !hasFinished) ||
        !isInCall(expectation.holder))
      continue;
    if (!isFifo)
      if (llvm::Error error =
              expectation.compareWhole(contentsOf(expectation.holder)))
        return about("--expect", std::move(error));
    chosen.push_back(&each);
    compared.push_back(&expectation);
  }
  if (compared.empty())
    return llvm::Error::success();
  for (auto [each, comparison] :
       llvm::zip(chosen, reportMismatches(*history, compared, findings))) {
    each->hasDiffered = comparison.mismatches > 0;
    comparisons[each->index] = comparison;
  }
  return llvm::Error::success();
}

void Inspection::save(const HostBuffers &buffers) {
  givenBytes = buffers.given;
  auto keep = [&](llvm::Error error) {
    if (error)
      failure = llvm::toString(std::move(error));
  };
  for (DumpFile &file : files) {
    if (file.holder.kind != Holder::Fifo && isInCall(file.holder))
      file.replace(contentsOf(file.holder));
    keep(file.flush());
  }
  if (coverage)
    keep(coverage->save(cores.countedLines()));
}

llvm::Error Inspection::endCall(bool hasFinished) {
  hasStopped = !hasFinished;
  if (!failure.empty())
    return llvm::createStringError(std::exchange(failure, {}));
  return compareAll(hasFinished);
}

/// Only now is it known how many objects there are.
void Inspection::close(Open &each) {
  Expectation &expectation = *each.expectation;
  taps.remove(expectation);
  if (expectation.holder.kind != Holder::Fifo || each.hasDiffered ||
      hasStopped || !hasStarted)
    return;
  uint64_t size = expectation.objectElements();
  uint64_t wanted = expectation.expected.size() / size;
  uint64_t passed = (expectation.wrong.size() + expectation.surplus) / size;
  if (passed == wanted)
    return;
  Finding &finding = findings.emplace_back(
      Rule::ResultMismatch, expectation.holder.at,
      cat(expectation.path, " has ", counted(wanted, "object"), ", but ",
          passed < wanted ? "only " : "", passed, " passed ",
          expectation.holder.title(),
          passed < wanted ? "" : ", and the rest were not compared"));
  // A producer may run ahead of what the host asks for.
  if (passed > wanted)
    finding.severity = Severity::Warning;
}

llvm::Error Inspection::expect(const std::string &name,
                               const std::string &path) {
  llvm::Expected<Holder> holder = catalog.find(name);
  if (!holder)
    return about("--expect", holder.takeError());
  std::unique_ptr<Expectation> next;
  if (!path.empty()) {
    if (llvm::Error error = needHistory())
      return error;
    if (llvm::Error error = Expectation::create(*holder, path,
                                                {options.absoluteTolerance,
                                                 options.relativeTolerance},
                                                *history)
                                .moveInto(next))
      return about("--expect", std::move(error));
  }
  auto old = llvm::find_if(open, [&](const Open &each) {
    return each.expectation->holder.title() == holder->title();
  });
  if (old != open.end()) {
    close(*old);
    open.erase(old);
  }
  if (!next)
    return llvm::Error::success();
  if (holder->kind == Holder::Fifo)
    taps.add(*holder, *next);
  open.push_back({std::move(next), comparisons.size()});
  comparisons.push_back({holder->label, path, 0, 0, 0, {}});
  return llvm::Error::success();
}

void Inspection::finish() {
  for (Open &each : open)
    close(each);
  open.clear();
}

llvm::Expected<Origin> Inspection::origin(llvm::StringRef element,
                                          std::vector<Note> &steps) const {
  if (!history || history->hostCalls() == 0)
    return llvm::createStringError("an element has no origin until the design "
                                   "has been dispatched with its history kept");
  auto parsed = parseIndexed(element);
  if (!parsed)
    return about("--origin", parsed.takeError());
  llvm::Expected<Holder> holder = catalog.find(parsed->first);
  if (!holder)
    return about("--origin", holder.takeError());
  bool isFifo = holder->kind == Holder::Fifo;
  Shape shape = holder->type.shape;
  if (isFifo)
    shape.insert(shape.begin(), history->objectsAt(holder->label));
  else if (shape.empty())
    shape = {contentsOf(*holder).size() / holder->type.elementBytes};
  ArrayType type = {holder->type.kind, holder->type.elementBytes, shape};

  const Shape &index = parsed->second;
  Shape limits = index.size() == 1 ? Shape{type.elementCount()} : shape;
  if (!llvm::equal(index, limits, std::less()))
    return llvm::createStringError(
        cat("--origin: ", holder->title(), " is ", describe(type), ", and '",
            element,
            "' names none of its elements; write NAME=INDEX, with one flat "
            "index or one for each dimension"));
  uint64_t flat = 0;
  for (auto [each, size] : llvm::zip(index, limits))
    flat = flat * size + each;

  uint64_t offset = flat * type.elementBytes;
  std::optional<Sighting> where =
      Sighting{holder->buffer ? history->addressOf(*holder->buffer) + offset
                              : HostAddress::of(holder->argument, offset),
               history->now()};
  if (uint64_t size = holder->type.elementCount(); isFifo) {
    auto object = history->sight(holder->label, flat / size);
    where = object.empty() ? std::nullopt : object[flat % size];
  }
  if (where)
    steps = findWayBack(*history, *where).notes;
  else
    steps = {{holder->at, "it is padding, or its history is no longer kept"}};
  return Origin{
      cat("element ", spellIndex(flat, shape), " of ", holder->title()),
      {},
      ""};
}

std::vector<Dump> Inspection::dumps() const {
  std::vector<Dump> all;
  all.reserve(files.size());
  for (const DumpFile &file : files)
    all.push_back(file.describe());
  return all;
}

} // namespace tileproof::data
