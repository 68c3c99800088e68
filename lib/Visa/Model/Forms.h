// How each group of instructions is written: whether a predicate may precede
// it, its suffixes, its execution size and its operands.

#ifndef TILEPROOF_VISA_MODEL_FORMS_H
#define TILEPROOF_VISA_MODEL_FORMS_H

#include "Visa/Model/Slots.h"
#include "Visa/Model/Suffixes.h"

namespace tileproof::visa::form {

using namespace slot;
using enum Lanes;

inline constexpr bool predicated = true;
inline constexpr bool always = false;
inline constexpr const Suffix *sat = &suffix::saturate;
inline constexpr const Suffix *channels = &suffix::channels;
inline constexpr const Suffix *caches = &suffix::caches;

// Moves, arithmetic, logic, comparisons and addresses.
inline constexpr Form unary = {predicated, {sat}, Masked, {&dst, &src}};
inline constexpr Form binary = {
    predicated, {sat}, Masked, {&dst, &src0, &src1}};
inline constexpr Form ternary = {
    predicated, {sat}, Masked, {&dst, &src0, &src1, &src2}};
inline constexpr Form quaternary = {
    predicated, {sat}, Masked, {&dst, &src0, &src1, &src2, &src3}};
inline constexpr Form line = {
    predicated, {sat}, Masked, {&dst, &directSrc0, &src1}};
inline constexpr Form withCarry = {
    predicated, {}, Masked, {&dst, &carry, &src0, &src1}};
inline constexpr Form invm = {
    predicated, {sat}, Masked, {&dst, &earlyOut, &src0, &src1}};
inline constexpr Form rsqtm = {
    predicated, {sat}, Masked, {&dst, &earlyOut, &src}};
inline constexpr Form srnd = {
    predicated, {sat}, Masked, {&directDst, &plainSrc0, &randomBits}};
inline constexpr Form mov = {predicated, {sat}, Masked, {&movDst, &movSrc}};
inline constexpr Form movs = {always, {}, Masked, {&stateDst, &stateSrc}};
inline constexpr Form setp = {always, {}, Masked, {&flagDst, &src}};
inline constexpr Form fcvt = {always, {sat}, Masked, {&directDst, &directSrc}};
inline constexpr Form shuffle = {
    predicated, {}, Masked, {&udResult, &table, &indices}};
inline constexpr Form dnscl = {
    predicated,
    {&suffix::conversion, &suffix::packing, &suffix::rounding},
    Masked,
    {&udResult, &udSrc0, &udSrc1, &udSrc2}};
inline constexpr Form unaryLogic = {
    predicated, {sat}, Masked, {&logicDst, &logicSrc}};
inline constexpr Form binaryLogic = {
    predicated, {sat}, Masked, {&logicDst, &logicSrc0, &logicSrc1}};
inline constexpr Form bfn = {predicated,
                             {&suffix::truthTable, sat},
                             Masked,
                             {&dst, &src0, &src1, &src2}};
inline constexpr Form lfsr = {predicated,
                              {&suffix::lfsrWidth},
                              Masked,
                              {&directDst, &directSrc0, &plainSrc1}};
inline constexpr Form cmp = {
    always, {&suffix::relation}, Masked, {&compareDst, &src0, &src1}};
inline constexpr Form addrAdd = {
    always, {}, Masked, {&addressDst, &addressBase, &addressOffset}};

// Control flow, synchronisation and markers.
inline constexpr Form bare = {always, {}, None, {}};
inline constexpr Form branch = {predicated, {}, Masked, {&target}};
inline constexpr Form ret = {predicated, {}, Masked, {}};
inline constexpr Form switchJump = {always, {}, Masked, {&index, &targets}};
inline constexpr Form fccall = {predicated, {}, Masked, {&function}};
inline constexpr Form fcall = {
    predicated, {}, Masked, {&function, &argumentSize, &returnSize}};
inline constexpr Form ifcall = {predicated,
                                {&suffix::uniform, &suffix::noReturn},
                                Masked,
                                {&callee, &argumentSize, &returnSize}};
inline constexpr Form faddr = {always, {}, None, {&function, &dst}};
inline constexpr Form signal = {
    always, {}, None, {&barrier, &threads, &producers, &consumers}};
inline constexpr Form awaitBarrier = {always, {}, None, {&barrier}};
inline constexpr Form awaitThreads = {always, {}, None, {&threadMask}};
inline constexpr Form fence = {always, {&suffix::flushes}, None, {}};
inline constexpr Form lifetime = {always, {}, None, {&marked}};
inline constexpr Form file = {always, {}, None, {&fileName}};
inline constexpr Form location = {always, {}, None, {&lineNumber}};

// Dataport and SVM messages. A load and its store share a form where no rule
// tells them apart.
inline constexpr Form oword = {
    always, {&suffix::modified}, Owords, {&surface, &offset, &data}};
inline constexpr Form media = {
    always,
    {&suffix::field},
    None,
    {&open, &width, &comma, &height, &close, &surface, &plane, &x, &y, &data}};
inline constexpr Form gather = {
    always,
    {&suffix::modified, &suffix::elementSize},
    Masked,
    {&modified, &surface, &offset, &offsets, &dwordResult}};
inline constexpr Form scatter = {
    always,
    {&suffix::elementSize},
    Masked,
    {&modified, &surface, &offset, &offsets, &dwordData}};
inline constexpr Form scaled = {predicated,
                                {&suffix::elementSize},
                                Masked,
                                {&surface, &offset, &offsets, &data}};
inline constexpr Form scaled4 = {
    predicated, {channels}, Masked, {&surface, &offset, &offsets, &data}};
inline constexpr Form typed4 = {
    predicated, {channels}, Masked, {&surface, &u, &v, &r, &lod, &data}};
inline constexpr Form qword = {
    predicated, {&suffix::blockCount}, Masked, {&surface, &offsets, &data}};
inline constexpr Form dwordAtomic = {
    predicated,
    {&suffix::atomic, &suffix::atomicWidth},
    Masked,
    {&surface, &udOffsets, &data, &secondData, &result}};
inline constexpr Form typedAtomic = {
    predicated,
    {&suffix::atomic, &suffix::atomicWidth},
    Masked,
    {&surface, &u, &v, &r, &lod, &data, &secondData, &result}};
inline constexpr Form renderTarget = {predicated,
                                      {&suffix::targetOptions},
                                      Masked,
                                      {&indexedSurface, &pixelData}};
inline constexpr Form svmBlock = {
    always, {&suffix::blockAlignment}, Owords, {&address, &data}};
inline constexpr Form svmScatter = {predicated,
                                    {&suffix::elementSize, &suffix::blockCount},
                                    Masked,
                                    {&addresses, &data}};
inline constexpr Form svmScaled4 = {
    predicated, {channels}, Masked, {&address, &offsets, &data}};
inline constexpr Form svmAtomic = {predicated,
                                   {&suffix::atomic, &suffix::svmAtomicWidth},
                                   Masked,
                                   {&addresses, &result, &data, &secondData}};

// Sampler messages.
inline constexpr Form sample = {always,
                                {channels},
                                OptionalPlain,
                                {&sampler, &surface, &u, &v, &r, &result}};
inline constexpr Form load = {
    always, {channels}, OptionalPlain, {&surface, &u, &v, &r, &result}};
inline constexpr Form unorm = {
    always,
    {channels, &suffix::outputFormat},
    None,
    {&sampler, &surface, &setting, &setting, &setting, &setting, &result}};
inline constexpr Form avs = {
    always,
    {channels},
    None,
    {&surface, &sampler, &setting, &setting, &setting, &setting, &setting,
     &setting, &setting, &avsFormat, &setting, &avsBlock, &setting, &result}};
inline constexpr Form sample3d = {
    predicated,
    {&suffix::pixelNullMask, &suffix::coarse, &suffix::divergent, channels},
    Masked,
    {&texelOffsets, &indexedSampler, &indexedSurface, &result, &pairedSurface,
     &parameters}};
inline constexpr Form gather3d = {
    predicated, {&suffix::pixelNullMask, channels}, Masked, sample3d.slots};
inline constexpr Form load3d = {
    predicated,
    {&suffix::pixelNullMask, channels},
    Masked,
    {&texelOffsets, &indexedSurface, &result, &pairedSurface, &parameters}};
inline constexpr Form resinfo = {
    always, {channels}, Masked, {&indexedSurface, &lod, &result}};
inline constexpr Form sampleinfo = {
    always, {channels}, Masked, {&indexedSurface, &result}};

// Matrices, raw sends, URB writes and motion estimation.
inline constexpr Form dpas = {
    always,
    {&suffix::precision1, &suffix::precision2, &suffix::depth, &suffix::repeat},
    Masked,
    {&result, &accumulator, &weights, &activations}};
inline constexpr Form bdpas = {always,
                               dpas.suffixes,
                               Masked,
                               {&scaledResult, &scaledAccumulator,
                                &scaledWeights, &scaledActivations,
                                &weightScales, &activationScales}};
inline constexpr Form send = {predicated,
                              {},
                              Masked,
                              {&extendedNumber, &sourceLength, &resultLength,
                               &descriptor, &data, &result}};
inline constexpr Form splitSend = {
    predicated,
    {&suffix::sendField, &suffix::sendField, &suffix::sendField,
     &suffix::sendField},
    Masked,
    {&extendedDescriptor, &descriptor, &data, &secondData, &result}};
/// The unit is left out by hand and printed by the compiler.
inline constexpr Form conditionalSplitSend = {
    predicated,
    {&suffix::sendField, &suffix::sendField, &suffix::sendField,
     &suffix::optionalSendField},
    Masked,
    splitSend.slots};
inline constexpr Form sendg = {predicated,
                               {&suffix::sendUnit},
                               Masked,
                               {&result, &slash, &resultLength, &data, &slash,
                                &sourceLength, &secondData, &slash,
                                &secondLength, &indirectDescriptor,
                                &indirectDescriptor, &descriptorNumber}};
inline constexpr Form urbWrite = {
    predicated,
    {},
    Masked,
    {&outputCount, &globalOffset, &channelMask, &handle, &offsets, &data}};
inline constexpr Form vmeIme = {always,
                                {},
                                None,
                                {&open, &streamMode, &comma, &searchControl,
                                 &close, &surface, &input, &input, &input,
                                 &input, &input, &result}};
inline constexpr Form vmeSic = {
    always, {}, None, {&surface, &input, &input, &result}};
inline constexpr Form vmeFbr = {always,
                                {},
                                None,
                                {&open, &setting, &comma, &setting, &comma,
                                 &setting, &close, &surface, &input, &input,
                                 &result}};

// LSC messages.
inline constexpr Form lscLoad = {predicated,
                                 {&suffix::unit, caches, &suffix::overfetch},
                                 Masked,
                                 {&lscResult, &lscAddress}};
inline constexpr Form lscStore = {
    predicated, {&suffix::unit, caches}, Masked, {&lscAddress, &lscData}};
inline constexpr Form stridedLoad = {
    predicated, {&suffix::untypedUnit, caches}, Masked, lscLoad.slots};
inline constexpr Form stridedStore = {
    predicated, {&suffix::untypedUnit, caches}, Masked, lscStore.slots};
inline constexpr Form typedLoad = {
    predicated, {&suffix::typedUnit, caches}, Masked, lscLoad.slots};
inline constexpr Form typedStore = {
    predicated, {&suffix::typedUnit, caches}, Masked, lscStore.slots};
inline constexpr Form blockLoad = {
    predicated, {&suffix::unit, caches}, MaskedUnlessTyped, lscLoad.slots};
inline constexpr Form blockStore = {
    predicated, {&suffix::unit, caches}, MaskedUnlessTyped, lscStore.slots};
inline constexpr Form lscAtomic = {
    predicated,
    {&suffix::unit, caches, &suffix::multisample},
    Masked,
    {&lscResult, &lscAddress, &atomicData, &atomicSecondData}};
inline constexpr Form appendCounter = {
    predicated,
    {&suffix::unit, caches},
    Masked,
    {&lscResult, &lscAddress, &atomicData, &counterSecondData}};
inline constexpr Form stateInfo = {
    predicated, {&suffix::typedUnit}, None, {&stateResult, &lscAddress}};
inline constexpr Form cacheControl = {
    predicated,
    {&suffix::unit, caches, &suffix::cacheOperation, &suffix::cacheSpan},
    Masked,
    {&lscAddress}};
inline constexpr Form lscFence = {
    always,
    {&suffix::unit, &suffix::fenceOperation, &suffix::fenceScope},
    None,
    {}};

} // namespace tileproof::visa::form

#endif
