// Every dotted word that may follow a mnemonic.

#ifndef TILEPROOF_VISA_MODEL_SUFFIXES_H
#define TILEPROOF_VISA_MODEL_SUFFIXES_H

#include "Visa/Model/Form.h"

namespace tileproof::visa::suffix {

using enum Suffix::Syntax;

constexpr Suffix flag(WordList word) { return {"flag", word, true}; }
constexpr Suffix number(std::string_view role) {
  return {role, "", false, Number};
}

// Arithmetic and logic.
inline constexpr Suffix saturate = flag("sat");
inline constexpr Suffix relation = {"relation", "eq ne gt ge lt le", true};
inline constexpr Suffix truthTable = {"truth table", "", false, TruthTable};
inline constexpr Suffix lfsrWidth = {"width", "b32 b16v2 b8v4"};
inline constexpr Suffix conversion = {"conversion",
                                      "bftoe2m1 bftoint4 hftoe2m1 hftoint4"};
inline constexpr Suffix packing = {"packing mode", "mode0 mode1 mode2 mode3"};
inline constexpr Suffix rounding = {"rounding mode", "srnd rne"};

// Matrices.
inline constexpr WordList precisions =
    "s1 s2 s4 s8 u1 u2 u4 u8 hf bf tf32 bf8 hf8 e2m1";
inline constexpr Suffix precision1 = {"precision of src1", precisions, false,
                                      AnyCaseWord};
inline constexpr Suffix precision2 = {"precision of src2", precisions, false,
                                      AnyCaseWord};
inline constexpr Suffix depth = number("depth");
inline constexpr Suffix repeat = number("repeat count");

// Calls and fences.
inline constexpr Suffix uniform = flag("uniform");
inline constexpr Suffix noReturn = flag("noreturn");
inline constexpr Suffix flushes = {"fence options", "E I S C R L1", true,
                                   Letters};

// Dataport and SVM messages.
inline constexpr Suffix modified = flag("mod");
inline constexpr Suffix blockAlignment = {"alignment", "aligned unaligned",
                                          true};
inline constexpr Suffix elementSize = number("element size");
inline constexpr Suffix blockCount = number("block count");
inline constexpr Suffix channels = {"channels", "R G B A", false,
                                    AnyCaseLetters};
inline constexpr Suffix field = {
    "field mode", "nomod modified top bottom top_mod bottom_mod"};
inline constexpr Suffix atomic = {
    "operation", "add sub inc dec min max xchg cmpxchg and or xor minsint "
                 "maxsint fmax fmin fcmpwr fadd fsub"};
inline constexpr Suffix atomicWidth = {"width", "16", true};
inline constexpr Suffix svmAtomicWidth = {"width", "16 32 64", true};
inline constexpr Suffix targetOptions = {"options", "", true, Tags};

// Sampler messages.
inline constexpr Suffix pixelNullMask = flag("pixel_null_mask");
inline constexpr Suffix coarse = flag("cps");
inline constexpr Suffix divergent = flag("divS");
inline constexpr Suffix outputFormat = {
    "output format", "16-full 16-downsampled 8-full 8-downsampled"};

// LSC messages.
inline constexpr Suffix unit = {"unit", "ugm ugml slm tgm"};
inline constexpr Suffix untypedUnit = {"unit", "ugm ugml slm"};
inline constexpr Suffix typedUnit = {"unit", "tgm"};
inline constexpr Suffix caches = {"cache controls", "df uc ca wb wt st cc ri",
                                  true, Words};
inline constexpr Suffix overfetch = flag("ov");
inline constexpr Suffix multisample = flag("msaa");
inline constexpr Suffix cacheOperation = {"operation", "set reset"};
inline constexpr Suffix cacheSpan = {"size", "64B 128B 192B 256B"};
inline constexpr Suffix fenceOperation = {
    "operation", "none evict invalidate discard clean flushl3 type6"};
inline constexpr Suffix fenceScope = {
    "scope", "group local tile gpu gpus sysrel sysacq"};

// Raw sends.
inline constexpr Suffix sendField = number("unit and register counts");
inline constexpr Suffix optionalSendField = {sendField.role, "", true, Number};
inline constexpr Suffix sendUnit = {
    "unit", "ugm slm tgm null smpl gtwy rc btd rta", false, NumberOrWord};

} // namespace tileproof::visa::suffix

#endif
