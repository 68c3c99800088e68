// Every place that an operand may have, with the kinds and types that fit it.

#ifndef TILEPROOF_VISA_MODEL_SLOTS_H
#define TILEPROOF_VISA_MODEL_SLOTS_H

#include "Visa/Model/Form.h"

namespace tileproof::visa::slot {

using enum OperandKind;
using Syntax = Slot::Syntax;

constexpr Slot value(std::string_view role, TypeSet types = {}) {
  return {role, {Direct, Indirect, Immediate}, false, types};
}
constexpr Slot raw(std::string_view role, TypeSet types = {}) {
  return {role, {Raw}, false, types};
}
constexpr Slot rawResult(TypeSet types = {}) {
  return {"result", {Raw}, true, types};
}
constexpr Slot special(std::string_view role, Syntax syntax,
                       WordList words = {}) {
  return {.role = role, .syntax = syntax, .words = words};
}
constexpr Slot number(std::string_view role) {
  return special(role, Syntax::Number);
}
constexpr Slot scalar(std::string_view role) {
  return {role, {Element, Immediate}};
}
/// Another slot, with other kinds.
constexpr Slot taking(Slot slot, EnumSet<OperandKind> kinds) {
  slot.kinds = kinds;
  return slot;
}
constexpr Slot typed(Slot slot, TypeSet types) {
  slot.types = types;
  return slot;
}
constexpr Slot optional(Slot slot) {
  slot.count = Slot::Count::Optional;
  return slot;
}
constexpr Slot repeated(Slot slot) {
  slot.count = Slot::Count::Any;
  return slot;
}

inline constexpr TypeSet ud = {Type::UD};

inline constexpr Slot guard = {"predicate", {Predicate}};
inline constexpr Slot open = special("'('", Syntax::Punctuation, "(");
inline constexpr Slot comma = special("','", Syntax::Punctuation, ",");
inline constexpr Slot close = special("')'", Syntax::Punctuation, ")");
inline constexpr Slot slash = special("'/'", Syntax::Punctuation, "/");

// Moves, arithmetic, logic and comparisons.
inline constexpr Slot dst = {"destination", {Direct, Indirect}, true};
inline constexpr Slot src = value("source");
inline constexpr Slot src0 = value("first source");
inline constexpr Slot src1 = value("second source");
inline constexpr Slot src2 = value("third source");
inline constexpr Slot src3 = value("fourth source");
inline constexpr Slot carry = {"carry", {Direct, Indirect}, true};
inline constexpr Slot earlyOut = {"early-out flag", {Predicate}, true};
inline constexpr Slot directDst = taking(dst, {Direct});
inline constexpr Slot directSrc = taking(src, {Direct});
inline constexpr Slot directSrc0 = taking(src0, {Direct});
inline constexpr Slot plainSrc0 = taking(src0, {Direct, Immediate});
inline constexpr Slot plainSrc1 = taking(src1, {Direct, Immediate});
inline constexpr Slot movDst = taking(dst, {Direct, Indirect, Address});
inline constexpr Slot movSrc =
    taking(src, src.kinds.with({Address, AddressOf, Predicate}));
inline constexpr Slot stateDst = taking(dst, {Direct, State});
inline constexpr Slot stateSrc = taking(src, src.kinds.with({State}));
inline constexpr Slot flagDst = taking(dst, {Predicate});
inline constexpr Slot compareDst = taking(dst, {Direct, Predicate});
inline constexpr Slot logicDst = taking(dst, dst.kinds.with({Predicate}));
inline constexpr Slot logicSrc = taking(src, src.kinds.with({Predicate}));
inline constexpr Slot logicSrc0 = taking(src0, logicSrc.kinds);
inline constexpr Slot logicSrc1 = taking(src1, logicSrc.kinds);
inline constexpr Slot randomBits = {"random bits",
                                    {Direct, Immediate},
                                    false,
                                    {Type::UB, Type::UW, Type::HF, Type::F}};
inline constexpr Slot table = {"table", {Direct}, false, ud};
inline constexpr Slot indices = {
    "indices", {Direct}, false, {Type::UB, Type::UW}};
inline constexpr Slot udResult = rawResult(ud);
inline constexpr Slot udSrc0 = raw(src0.role, ud);
inline constexpr Slot udSrc1 = raw(src1.role, ud);
inline constexpr Slot udSrc2 = raw(src2.role, ud);

// Addresses.
inline constexpr Slot addressDst = taking(dst, {Address});
inline constexpr Slot addressBase = taking(src0, {Direct, Address, AddressOf});
inline constexpr Slot addressOffset =
    typed(taking(src1, {Direct, Immediate, AddressOf}),
          types::bytes.with(types::words));

// Control flow, synchronisation and markers.
inline constexpr Slot target = special("target", Syntax::Label);
inline constexpr Slot targets = special("targets", Syntax::LabelList);
inline constexpr Slot function = special("function", Syntax::Label);
inline constexpr Slot index = value("index");
inline constexpr Slot callee = value("function's address");
inline constexpr Slot argumentSize = number("argument size");
inline constexpr Slot returnSize = number("return size");
inline constexpr Slot barrier = value("barrier");
inline constexpr Slot threads = value("thread count or barrier type");
inline constexpr Slot producers = optional(value("producer count"));
inline constexpr Slot consumers = optional(value("consumer count"));
inline constexpr Slot threadMask = {"thread mask", {Direct, Immediate}};
inline constexpr Slot marked = {"variable", {General, AddressName, Predicate}};
inline constexpr Slot fileName = special("file name", Syntax::String);
inline constexpr Slot lineNumber = number("line number");

// Messages of several families.
inline constexpr Slot surface = {"surface", {Surface}};
inline constexpr Slot sampler = {"sampler", {Sampler}};
inline constexpr Slot result = rawResult();
inline constexpr Slot data = raw("data");
inline constexpr Slot secondData = raw("second data operand");
inline constexpr Slot offset = value("offset");
inline constexpr Slot offsets = raw("offsets");
inline constexpr Slot address = value("address");
inline constexpr Slot addresses = raw("addresses");
inline constexpr Slot u = raw("U coordinates");
inline constexpr Slot v = raw("V coordinates");
inline constexpr Slot r = raw("R coordinates");
inline constexpr Slot lod = raw("level of detail");

// Dataport messages.
inline constexpr TypeSet fourBytes = types::dwords.with({Type::F, Type::TF32});
inline constexpr Slot dwordData = raw("data", fourBytes);
inline constexpr Slot dwordResult = rawResult(fourBytes);
inline constexpr Slot udOffsets = typed(offsets, ud);
inline constexpr Slot modified =
    optional(special("modifier", Syntax::Keyword, ".mod"));
inline constexpr Slot width = number("width");
inline constexpr Slot height = number("height");
inline constexpr Slot plane = optional(number("plane"));
inline constexpr Slot x = value("X offset");
inline constexpr Slot y = value("Y offset");
inline constexpr Slot pixelData =
    repeated({"payload", {Raw, Direct, Immediate}});

// Sampler messages.
inline constexpr Slot texelOffsets = value("texel offsets");
/// In 64-bit mode, a general variable holds the address of the state.
inline constexpr Slot samplerPointer = {.role = "sampler",
                                        .kinds = {Sampler, General, Direct},
                                        .syntax = Syntax::IndexedState};
inline constexpr Slot surfacePointer = {.role = "surface",
                                        .kinds = {Surface, General, Direct},
                                        .syntax = Syntax::IndexedState};
inline constexpr Slot indexedSampler = {.role = "sampler",
                                        .kinds = {Sampler},
                                        .syntax = Syntax::IndexedState,
                                        .inMode64 = &samplerPointer};
inline constexpr Slot indexedSurface = {.role = "surface",
                                        .kinds = {Surface},
                                        .syntax = Syntax::IndexedState,
                                        .inMode64 = &surfacePointer};
/// The paired surface in the newer syntax, and a parameter in the older.
inline constexpr Slot pairedSurface = raw("paired surface or first parameter");
inline constexpr Slot parameters = repeated(raw("parameter"));
inline constexpr Slot setting = value("parameter");
inline constexpr Slot avsFormat =
    special("output format", Syntax::Keyword,
            "AVS_16_FULL AVS_16_DOWN_SAMPLE AVS_8_FULL AVS_8_DOWN_SAMPLE");
inline constexpr Slot avsBlock =
    special("block size", Syntax::Keyword, "AVS_16x4 AVS_8x4 AVS_16x8");

// Matrices.
inline constexpr TypeSet scaledSums = {Type::HF, Type::F, Type::BF};
inline constexpr TypeSet scaledFactors = {Type::UD, Type::HF, Type::BF};
inline constexpr Slot accumulator = raw("accumulator");
inline constexpr Slot weights = raw("src1", types::dwords);
inline constexpr Slot activations = {"src2", {Element}, false, types::dwords};
inline constexpr Slot scaledResult = rawResult(scaledSums);
inline constexpr Slot scaledAccumulator = typed(accumulator, scaledSums);
inline constexpr Slot scaledWeights = raw("src1", scaledFactors);
inline constexpr Slot scaledActivations = raw("src2", scaledFactors);
inline constexpr Slot weightScales = {"src3", {Element}, false, {Type::UB}};
inline constexpr Slot activationScales = {"src4", {Element}, false, {Type::UB}};

// Raw sends, URB writes and motion estimation.
inline constexpr Slot extendedNumber = number("extended descriptor");
inline constexpr Slot sourceLength = number("source length");
inline constexpr Slot secondLength = number("second source length");
inline constexpr Slot resultLength = number("result length");
inline constexpr Slot descriptor = {"descriptor", {Direct, Immediate}};
inline constexpr Slot extendedDescriptor = {"extended descriptor",
                                            descriptor.kinds};
inline constexpr Slot indirectDescriptor = {"indirect descriptor",
                                            descriptor.kinds};
inline constexpr Slot descriptorNumber = number("descriptor");
inline constexpr Slot outputCount = number("output count");
inline constexpr Slot globalOffset = number("offset");
inline constexpr Slot channelMask = raw("channel mask");
inline constexpr Slot handle = raw("handle");
inline constexpr Slot streamMode = number("stream mode");
inline constexpr Slot searchControl = number("search control");
inline constexpr Slot input = raw("input");

// LSC messages. Those without a syntax of their own stand inside an address.
inline constexpr Slot lscResult = {.role = "result",
                                   .kinds = {Raw},
                                   .written = true,
                                   .syntax = Syntax::LscData};
inline constexpr Slot lscData = {
    .role = "data", .kinds = {Raw}, .syntax = Syntax::LscData};
inline constexpr Slot lscAddress = special("address", Syntax::LscAddress);
inline constexpr Slot atomicData = {
    .role = "data", .kinds = {Raw}, .syntax = Syntax::Payload};
inline constexpr Slot atomicSecondData = {
    .role = secondData.role, .kinds = {Raw}, .syntax = Syntax::Payload};
inline constexpr Slot counterSecondData = optional(atomicSecondData);
inline constexpr Slot stateResult = {.role = "result",
                                     .kinds = {Raw},
                                     .written = true,
                                     .syntax = Syntax::Payload};
inline constexpr Slot lscSurface = scalar("surface");
inline constexpr Slot stride = scalar("stride");
inline constexpr Slot blockBase = scalar("base");
inline constexpr Slot blockDescriptor = scalar("block descriptor");
inline constexpr Slot surfaceWidth = scalar("surface width");
inline constexpr Slot surfaceHeight = scalar("surface height");
inline constexpr Slot surfacePitch = scalar("surface pitch");
inline constexpr Slot blockX = scalar("X offset");
inline constexpr Slot blockY = scalar("Y offset");

} // namespace tileproof::visa::slot

#endif
