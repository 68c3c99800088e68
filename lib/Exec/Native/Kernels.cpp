#include "Exec/Native/Kernels.h"

#include "Exec/Kernel/KernelJobs.h"
#include "Exec/Native/ObjectNames.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace tileproof {
namespace {

/// A source or a flag, and the object that it is for; empty for all.
struct Setting {
  std::string object;
  std::string value;
};

/// A source that is for every core is also for the object of its name.
bool isFor(const Setting &source, const std::string &object) {
  return source.object.empty()
             ? llvm::is_contained(sourceNamesOf(object),
                                  path::filename(source.value))
             : source.object == object;
}

class KernelBuilder {
public:
  KernelBuilder(const Design &design, const KernelRequest &request,
                llvm::raw_ostream &log, bool countsLines)
      : design(design), cores(design.allCores()), request(request), log(log),
        declarations(declarationsAround(design.device)),
        countsLines(countsLines) {
    for (const CoreCode *core : cores) {
      bool calls = !core->body->getOps<func::CallOp>().empty();
      objectsOfCore.push_back(objectsOf(*core));
      objects.insert(objectsOfCore.back().begin(), objectsOfCore.back().end());
      if (calls)
        wanted.insert(objectsOfCore.back().begin(), objectsOfCore.back().end());
    }
  }

  llvm::Expected<Kernels> build(const std::string &designPath, bool areTimed,
                                bool onlyCached);

private:
  llvm::Error parse(StringRef option, ArrayRef<std::string> texts,
                    std::vector<Setting> &settings) const;
  bool hasVariants(const Declaration &declaration) const;
  std::vector<std::string> namesOfSources(const std::string &object) const;
  llvm::Error search(const std::string &designPath);
  KernelJob jobFor(const Setting &source) const;
  llvm::Error findSources(const std::string &designPath);
  std::vector<const Kernel *> definersOf(StringRef symbol, size_t core) const;
  llvm::Error pick(size_t core);

  const Design &design;
  std::vector<const CoreCode *> cores;
  const KernelRequest &request;
  llvm::raw_ostream &log;
  std::vector<Declaration> declarations;
  bool countsLines;
  std::vector<std::set<std::string>> objectsOfCore;
  std::set<std::string> objects;
  /// Those of the cores that call something.
  std::set<std::string> wanted;
  /// In the order of `result.all`.
  std::vector<Setting> sources;
  std::vector<Setting> flags;
  Kernels result;
};

llvm::Error KernelBuilder::parse(StringRef option, ArrayRef<std::string> texts,
                                 std::vector<Setting> &settings) const {
  for (StringRef text : texts) {
    auto [object, value] = text.split('=');
    bool named = objects.contains(object.str());
    // Its function is declared, but never called.
    if (!named && std::ranges::count(declarations, object.str(),
                                     &Declaration::object) > 0)
      continue;
    if (value.empty() || fs::exists(text) ||
        (!named && (text.starts_with('-') || !object.ends_with(".o"))))
      settings.push_back({"", text.str()});
    else if (named)
      settings.push_back({object.str(), value.str()});
    else
      return llvm::createStringError(cat(
          option, "=", text, ": no core is linked with '", object,
          "'; the design names ",
          objects.empty() ? "no object" : listed(llvm::to_vector(objects))));
  }
  return llvm::Error::success();
}

/// Variants come of one source, with flags that only IRON knew.
bool KernelBuilder::hasVariants(const Declaration &declaration) const {
  return llvm::any_of(declarations, [&](const Declaration &other) {
    return other.function == declaration.function &&
           other.symbol != declaration.symbol;
  });
}

/// IRON names its copy of a source after the function.
std::vector<std::string>
KernelBuilder::namesOfSources(const std::string &object) const {
  std::vector<std::string> names = sourceNamesOf(object);
  for (const Declaration &each : declarations)
    if (each.object == object &&
        (!hasVariants(each) ||
         std::ranges::count(flags, object, &Setting::object) > 0))
      names.push_back(each.function + ".cc");
  return names;
}

llvm::Error KernelBuilder::search(const std::string &designPath) {
  std::vector<std::string> folders = {path::parent_path(designPath).str()};
  for (const std::string &folder : request.folders) {
    if (!fs::is_directory(folder))
      return llvm::createStringError(
          cat("--kernel-path: '", folder, "' is not a folder"));
    folders.push_back(folder);
  }
  auto hasSource = [&](const std::string &object) {
    return std::ranges::count(sources, object, &Setting::object) > 0;
  };
  if (hasSource(""))
    return llvm::Error::success();
  for (const std::string &object : wanted)
    for (const std::string &folder : folders)
      for (const std::string &name : namesOfSources(object)) {
        llvm::SmallString<128> file(folder);
        path::append(file, name);
        if (hasSource(object) || !fs::is_regular_file(file))
          continue;
        log << "tileproof: taking '" << file << "' for " << object << "\n";
        if (llvm::any_of(declarations,
                         [&](const Declaration &each) {
                           return each.object == object &&
                                  each.symbol != each.function;
                         }) &&
            flags.empty())
          log << "tileproof: warning: IRON's library chooses a kernel's shapes "
                 "with -D flags, which it does not record; give them with "
                 "--kernel-flag, or run the script with 'tileproof python'\n";
        sources.push_back({object, file.str().str()});
      }
  return llvm::Error::success();
}

KernelJob KernelBuilder::jobFor(const Setting &source) const {
  KernelOptions options = {.architecture =
                               *design.configuration.device->architecture,
                           .checked = request.checked,
                           .isTimed = result.areTimed,
                           .countsLines = countsLines};
  for (const Declaration &each : declarations)
    if (each.symbol != each.function &&
        (isFor(source, each.object) ||
         (source.object.empty() && !hasVariants(each))))
      options.renames[each.function] = each.symbol;
  for (const Setting &flag : flags) {
    if (!flag.object.empty() && !isFor(source, flag.object))
      continue;
    if (StringRef names = flag.value; names.consume_front("--redefine-sym="))
      options.renames[names.split('=').first.str()] = names.split('=').second;
    else
      options.flags.push_back(flag.value);
  }
  return {source.value, std::move(options)};
}

/// The core's own objects hide the sources that are for every core.
std::vector<const Kernel *> KernelBuilder::definersOf(StringRef symbol,
                                                      size_t core) const {
  std::vector<const Kernel *> own;
  std::vector<const Kernel *> common;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!result.all[i]->defines(symbol))
      continue;
    if (llvm::any_of(objectsOfCore[core], [&](const std::string &object) {
          return isFor(sources[i], object);
        }))
      own.push_back(result.all[i].get());
    else if (sources[i].object.empty())
      common.push_back(result.all[i].get());
  }
  return own.empty() ? common : own;
}

/// As from an archive, a core takes only the kernels that it needs.
llvm::Error KernelBuilder::pick(size_t core) {
  std::vector<const Kernel *> &picked = result.ofCore.emplace_back();
  std::vector<StringRef> needed;
  for (auto call : cores[core]->body->getOps<func::CallOp>())
    needed.push_back(call.getCallee());
  while (!needed.empty()) {
    StringRef symbol = needed.back();
    needed.pop_back();
    std::vector<const Kernel *> definers = definersOf(symbol, core);
    if (definers.size() > 1)
      return llvm::createStringError(
          cat("'", definers[0]->source, "' and '", definers[1]->source,
              "' both define ", symbol, " for core ", cores[core]->tile,
              "; --kernel=OBJECT=FILE keeps a source to the cores that are "
              "linked with OBJECT"));
    if (definers.empty() || llvm::is_contained(picked, definers.front()))
      continue;
    picked.push_back(definers.front());
    llvm::append_range(needed, picked.back()->undefinedSymbols);
  }
  return llvm::Error::success();
}

llvm::Error KernelBuilder::findSources(const std::string &designPath) {
  if (llvm::Error error = parse("--kernel", request.sources, sources))
    return error;
  if (llvm::Error error = parse("--kernel-flag", request.flags, flags))
    return error;
  return search(designPath);
}

llvm::Expected<Kernels> KernelBuilder::build(const std::string &designPath,
                                             bool areTimed, bool onlyCached) {
  if (llvm::Error error = findSources(designPath))
    return error;
  result.areTimed = areTimed;
  std::vector<KernelJob> jobs;
  jobs.reserve(sources.size());
  for (const Setting &source : sources)
    jobs.emplace_back(jobFor(source)).options.isCachedOnly = onlyCached;
  llvm::Error failure = compileKernels(jobs);
  if (!failure && !areTimed && llvm::any_of(jobs, [](const KernelJob &job) {
        return job.kernel->needs("tileproofCycles");
      })) {
    result.areTimed = true;
    for (KernelJob &job : jobs) {
      job.options.isTimed = true;
      job.kernel.reset();
    }
    failure = compileKernels(jobs);
  }
  for (KernelJob &job : jobs) {
    if (!job.kernel)
      break;
    log << job.kernel->warnings;
    result.all.push_back(std::move(job.kernel));
  }
  if (failure)
    return failure;
  for (size_t core = 0; core < cores.size(); ++core)
    if (llvm::Error error = pick(core))
      return error;
  result.checked = request.checked;
  return std::move(result);
}

} // namespace

llvm::Expected<Kernels> buildKernels(const Design &design,
                                     const std::string &designPath,
                                     const KernelRequest &request,
                                     llvm::raw_ostream &log,
                                     KernelCounts counts, bool onlyCached) {
  return KernelBuilder(design, request, log, counts.lines)
      .build(designPath, counts.time, onlyCached);
}

} // namespace tileproof
