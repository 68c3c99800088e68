#include "Driver/Data/Expectation.h"

#include "Support/Wording.h"

#include <cmath>
#include <cstring>

namespace tileproof::data {
namespace {

/// Of a fifo's objects, for finding out how they are wrong.
constexpr size_t mostKeptBytes = size_t{32} << 20;
constexpr uint64_t mostElements = INT32_MAX;
/// So many elements are first compared as bytes.
constexpr uint64_t chunkElements = 256;

bool isIntegerKind(ElementKind kind) {
  return kind == ElementKind::Signed || kind == ElementKind::Unsigned ||
         kind == ElementKind::Bool;
}

/// Whether they have values that only unsigned integers of this width hold.
bool needsUnsigned(const Elements &values, uint32_t bytes) {
  Number limit = std::ldexp(Number{1}, static_cast<int>(bytes) * 8 - 1);
  bool isLarge = false;
  for (uint64_t i = 0; i < values.size(); ++i) {
    if (values[i] < 0 || values[i] >= 2 * limit)
      return false;
    isLarge |= values[i] >= limit;
  }
  return isLarge;
}

} // namespace

Expectation::Expectation(Holder holder, std::string path, ArrayFile file,
                         const History &history)
    : holder(std::move(holder)), path(std::move(path)), file(std::move(file)),
      history(history) {}

llvm::Expected<std::unique_ptr<Expectation>>
Expectation::create(Holder holder, const std::string &path, Tolerance tolerance,
                    const History &history) {
  llvm::Expected<ArrayFile> file = ArrayFile::read(path);
  if (!file)
    return file.takeError();
  std::unique_ptr<Expectation> made(
      new Expectation(std::move(holder), path, std::move(*file), history));
  made->tolerance = tolerance;
  if (llvm::Error error = made->chooseTypes())
    return error;
  if (made->holder.kind == Holder::Fifo)
    made->firstObject = history.objectsAt(made->holder.label);
  return made;
}

llvm::Error Expectation::chooseTypes() {
  ArrayType own = holder.type;
  uint64_t bytes = file.bytes().size();
  ArrayType given = file.type().value_or(
      ArrayType{own.kind, own.elementBytes, {bytes / own.elementBytes}});
  bool isFifo = holder.kind == Holder::Fifo;
  uint64_t declared = own.shape.empty() && !isFifo ? 0 : own.elementCount();
  auto refuse = [&](const std::string &why) {
    return llvm::createStringError(cat(path, " holds ", file.description(),
                                       ", but ", isFifo ? "an object of " : "",
                                       holder.title(), " is ",
                                       describe(holder.type), why));
  };
  if (own.kind == ElementKind::BFloat && given.elementBytes == 2 &&
      given.kind == ElementKind::Unsigned)
    given.kind = ElementKind::BFloat;
  if (given.kind == ElementKind::Opaque || given.kind == ElementKind::Complex)
    return refuse("; give real numbers, or raw bytes");
  // Designs declare words or bytes for whatever they move.
  if (!isFifo && given.elementCount() != declared && bytes == own.byteCount()) {
    own = given;
    declared = own.elementCount();
  }
  uint64_t count = given.elementCount();
  if (count == 0 || bytes != given.byteCount() ||
      (isFifo ? count % declared != 0 : count < declared))
    return refuse(isFifo ? "; give a whole number of objects" : "");
  if (count > mostElements)
    return llvm::createStringError(cat(path, " has more than the ",
                                       mostElements,
                                       " elements that can be compared"));

  expected = {given.kind, given.elementBytes, file.bytes()};
  got = {own.kind, own.elementBytes};
  // MLIR's integers have no sign, so the expected values say which is meant.
  if (own.kind == ElementKind::Signed && isIntegerKind(given.kind)) {
    if (given.elementBytes == own.elementBytes)
      got.kind = given.kind;
    else if (needsUnsigned(expected, own.elementBytes))
      got.kind = ElementKind::Unsigned;
  }
  tolerance.precision = got.isLike(expected) ? 0 : got.precision();
  shape = own.shape.size() > 1 && count == declared ? own.shape : given.shape;
  return llvm::Error::success();
}

void Expectation::compare(Elements next) {
  uint64_t start = wrong.size();
  wrong.resize(start + next.size());
  for (uint64_t done = 0; done < next.size(); done += chunkElements) {
    uint64_t count = std::min(chunkElements, next.size() - done);
    if (next.isLike(expected) &&
        std::memcmp(&next.bytes[done * next.elementBytes],
                    &expected.bytes[(start + done) * next.elementBytes],
                    count * next.elementBytes) == 0)
      continue;
    for (uint64_t i = done; i < done + count; ++i) {
      Number value = next[i];
      Number wanted = expected[start + i];
      if (tolerance.admits(value, wanted))
        continue;
      wrong.set(start + i);
      Number error = std::abs(value - wanted);
      Mismatch found = {start + i, value,
                        std::isnan(error) ? HUGE_VALL : error};
      if (mismatches++ == 0) {
        first = worst = found;
        firstAt = history.now();
      } else if (found.error > worst.error) {
        worst = found;
      }
    }
  }
}

void Expectation::take(std::span<const std::byte> bytes) {
  if (std::exchange(sequences, history.sequences) != history.sequences &&
      wrong.size() == expected.size() && mismatches == 0 && surplus == 0) {
    firstObject += wrong.size() / objectElements();
    wrong.clear();
    kept.clear();
  }
  partial.insert(partial.end(), bytes.begin(), bytes.end());
  size_t whole = partial.size() - partial.size() % holder.type.byteCount();
  size_t used =
      std::min(whole, (expected.size() - wrong.size()) * got.elementBytes);
  surplus += (whole - used) / got.elementBytes;
  if (expected.size() * got.elementBytes <= mostKeptBytes) {
    kept.reserve(expected.size() * got.elementBytes);
    kept.insert(kept.end(), partial.data(), partial.data() + used);
    got.bytes = kept;
  }
  compare({got.kind, got.elementBytes, {partial.data(), used}});
  partial.erase(partial.begin(),
                partial.begin() + static_cast<ptrdiff_t>(whole));
}

llvm::Error Expectation::compareWhole(std::span<const std::byte> bytes) {
  uint64_t needed = expected.size() * got.elementBytes;
  if (bytes.size() < needed)
    return llvm::createStringError(
        cat(path, " holds ", file.description(), ", but ", holder.title(),
            " has only ", counted(bytes.size() / got.elementBytes, "element")));
  wrong.clear();
  mismatches = 0;
  got.bytes = bytes.first(needed);
  compare(got);
  return llvm::Error::success();
}

Shape Expectation::comparedShape() const {
  if (holder.kind != Holder::Fifo)
    return shape;
  Shape all = holder.type.shape;
  all.insert(all.begin(), wrong.size() / objectElements());
  return all;
}

std::vector<std::optional<Sighting>>
Expectation::sight(std::span<const uint64_t> indices) const {
  std::vector<std::optional<Sighting>> all;
  for (uint64_t index : indices) {
    uint64_t offset = index * got.elementBytes;
    if (holder.kind == Holder::Fifo) {
      std::vector<std::optional<Sighting>> object =
          history.sight(holder.label, firstObject + index / objectElements());
      all.push_back(object.empty() ? std::nullopt
                                   : object[index % objectElements()]);
    } else {
      all.emplace_back(Sighting{holder.buffer
                                    ? history.addressOf(*holder.buffer) + offset
                                    : HostAddress::of(holder.argument, offset),
                                history.now()});
    }
  }
  return all;
}

} // namespace tileproof::data
