#include "Visa/Model/Opcode.h"

#include "Visa/Model/Forms.h"

#include "llvm/ADT/StringMap.h"

namespace tileproof::visa {

namespace {

using enum Family;
using enum Trait;
using Traits = EnumSet<Trait>;

constexpr TypeSet ud = {Type::UD};
constexpr TypeSet single = {Type::F};
constexpr TypeSet halfOrSingle = {Type::HF, Type::F};
constexpr TypeSet singleOrDouble = {Type::F, Type::DF};
constexpr TypeSet packedFloat = {Type::VF};
constexpr TypeSet addends = types::words.with(types::dwords);
/// What most arithmetic yields, and what it reads.
constexpr TypeSet results = types::integers.with(halfOrSingle);
constexpr TypeSet values =
    results.with(types::packedIntegers).with(packedFloat);
constexpr TypeSet wideResults = results.with({Type::DF});
constexpr TypeSet wideValues = values.with({Type::DF});
constexpr TypeSet factors = wideValues.without(types::qwords);
constexpr TypeSet countable = types::anyIntegers.without(types::qwords);
constexpr TypeSet rotatable = types::anyIntegers.without(types::bytes);

constexpr Opcode arithmetic(std::string_view name, const Form &form,
                            TypeSet destination, TypeSet sources = values,
                            Traits traits = {}, Feature needs = Feature::Base) {
  return {name, Arithmetic, &form, traits, destination, sources, needs};
}

constexpr Opcode logic(std::string_view name, const Form &form,
                       Traits traits = {NoSaturation},
                       TypeSet operands = types::anyIntegers,
                       Feature needs = Feature::Base) {
  return {
      name,     Logic, &form, traits, operands.without(types::packedIntegers),
      operands, needs};
}

constexpr Opcode only(Feature needs, Opcode opcode) {
  opcode.needs = needs;
  return opcode;
}

constexpr Opcode lsc(std::string_view name, const Form &form,
                     Traits traits = {}) {
  return only(Feature::Lsc, {name, Lsc, &form, traits});
}

constexpr Opcode atomic(std::string_view name, Traits traits = {}) {
  return lsc(name, form::lscAtomic, traits.with({Atomic}));
}

constexpr Opcode sample3d(std::string_view name, Traits traits = {}) {
  return {name, Sampler, &form::sample3d, traits};
}

constexpr Opcode gather3d(std::string_view name) {
  return {name, Sampler, &form::gather3d, {OneChannel}};
}

constexpr Feature xe3p = Feature::Xe3pInstructions;
constexpr Traits math = {PureBf, Math};

constexpr auto opcodeTable = std::to_array<Opcode>({
    {"mov", Move, &form::mov},
    {"movs", Move, &form::movs},
    {"setp", Move, &form::setp},
    {"sel", Move, &form::binary, {MixedBf}},
    {"min", Move, &form::binary, {PureBf}},
    {"max", Move, &form::binary, {PureBf}},
    only(Feature::Fcvt, {"fcvt", Move, &form::fcvt, {NoModifiers}}),
    // fcvt's name until 2021.
    only(Feature::Fcvt,
         {"bf_cvt", Move, &form::fcvt, {NoModifiers, Unreserved}}),
    only(xe3p, {"shfl_idx4", Move, &form::shuffle, {NoModifiers}}),
    only(xe3p, {"dnscl", Move, &form::dnscl, {Unreserved}}),

    arithmetic("add", form::binary, wideResults, wideValues, {MixedBf}),
    arithmetic("mul", form::binary, wideResults, factors, {MixedBf}),
    arithmetic("mad", form::ternary, wideResults, wideValues,
               {MixedBf, NoIntegerSaturation}),
    arithmetic("div", form::binary, wideResults, factors,
               math.with({NoIntegerSaturation, IeeeForDoubles})),
    arithmetic("inv", form::unary, wideResults, wideValues,
               math.with({IeeeForDoubles})),
    arithmetic("sqrt", form::unary, wideResults, wideValues,
               math.with({IeeeForDoubles})),
    arithmetic("rsqrt", form::unary, results, values, math),
    arithmetic("sin", form::unary, halfOrSingle, values, math),
    arithmetic("cos", form::unary, halfOrSingle, values, math),
    arithmetic("exp", form::unary, halfOrSingle, values, math),
    arithmetic("log", form::unary, halfOrSingle, values, math),
    arithmetic("pow", form::binary, halfOrSingle, values, math),
    arithmetic("tanh", form::unary, halfOrSingle, values, math, xe3p),
    arithmetic("sigm", form::unary, halfOrSingle, values, math, xe3p),
    arithmetic("divm", form::binary, wideResults,
               singleOrDouble.with(packedFloat), {IeeeForFloats}),
    arithmetic("sqrtm", form::unary, wideResults,
               singleOrDouble.with(packedFloat), {IeeeForFloats}),
    arithmetic("invm", form::invm, wideResults, singleOrDouble, {NoSaturation},
               Feature::IeeeMacros),
    arithmetic("rsqtm", form::rsqtm, wideResults, singleOrDouble,
               {NoSaturation}, Feature::IeeeMacros),
    arithmetic("rndd", form::unary, single),
    arithmetic("rndu", form::unary, single),
    arithmetic("rnde", form::unary, single),
    arithmetic("rndz", form::unary, single),
    arithmetic("frc", form::unary, single, values, {NoSaturation}),
    arithmetic("lrp", form::ternary, single),
    arithmetic("dp2", form::binary, single),
    arithmetic("dp3", form::binary, single),
    arithmetic("dp4", form::binary, single),
    arithmetic("dph", form::binary, single),
    arithmetic("plane", form::binary, single, values, {}, Feature::Plane),
    arithmetic("line", form::line, types::integers.with(single)),
    arithmetic("avg", form::binary, types::narrowIntegers),
    arithmetic("mod", form::binary, types::narrowIntegers, values,
               {NoSaturation}, Feature::IntegerDivide),
    arithmetic("lzd", form::unary, ud, values, {NoSaturation, NoModifiers}),
    arithmetic("addc", form::withCarry, ud, {Type::UD, Type::UV}),
    arithmetic("subb", form::withCarry, ud, {Type::UD, Type::UV}),
    arithmetic("mulh", form::binary, types::dwords, values, {NoSaturation}),
    arithmetic("madw", form::ternary, types::dwords, values, {NoSaturation}),
    arithmetic("dp4a", form::ternary, types::dwords, types::dwords, {},
               Feature::Dp4a),
    arithmetic("add3", form::ternary, addends, addends, {ThreeInputs}),
    arithmetic("add3.o", form::ternary, addends, addends, {ThreeInputs}),
    arithmetic("sad2", form::binary, types::words, types::anyIntegers, {},
               Feature::Sad2),
    arithmetic("sad2add", form::ternary, types::words, types::anyIntegers, {},
               Feature::Sad2),
    arithmetic("srnd", form::srnd, {}, {}, {NoModifiers}, Feature::Srnd),

    logic("and", form::binaryLogic),
    logic("or", form::binaryLogic),
    logic("xor", form::binaryLogic),
    logic("not", form::unaryLogic),
    logic("shl", form::binary, {Shift}),
    logic("shr", form::binary, {Shift}),
    logic("asr", form::binary, {Shift}),
    logic("rol", form::binary, {Shift, Rotation, NoSaturation}, rotatable,
          Feature::Rotate),
    logic("ror", form::binary, {Shift, Rotation, NoSaturation}, rotatable,
          Feature::Rotate),
    logic("cbit", form::unary, {NoSaturation}, countable),
    logic("fbl", form::unary, {NoSaturation}, countable),
    logic("fbh", form::unary, {NoSaturation}, countable),
    logic("bfrev", form::unary),
    logic("bfe", form::ternary),
    logic("bfi", form::quaternary),
    logic("bfn", form::bfn, {NoSaturation, ThreeInputs, Unreserved}),
    logic("lfsr", form::lfsr, {NoModifiers, Unreserved}, ud, xe3p),

    {"cmp", Compare, &form::cmp, {MixedBf}},
    {"addr_add", Address, &form::addrAdd},

    {"jmp", Flow, &form::branch},
    {"goto", Flow, &form::branch},
    {"call", Flow, &form::branch},
    {"fccall", Flow, &form::fccall},
    {"fcall", Flow, &form::fcall},
    {"ifcall", Flow, &form::ifcall},
    {"faddr", Flow, &form::faddr},
    {"ret", Flow, &form::ret},
    {"fret", Flow, &form::ret},
    only(Feature::SwitchJump, {"switchjmp", Flow, &form::switchJump}),

    {"barrier", Sync, &form::bare},
    {"sbarrier.signal", Sync, &form::bare},
    {"sbarrier.wait", Sync, &form::bare},
    only(Feature::NamedBarriers, {"nbarrier.signal", Sync, &form::signal}),
    only(Feature::NamedBarriers, {"nbarrier.wait", Sync, &form::awaitBarrier}),
    {"fence_global", Sync, &form::fence},
    {"fence_local", Sync, &form::fence},
    {"fence_sw", Sync, &form::bare},
    {"sampler_cache_flush", Sync, &form::bare},
    {"wait", Sync, &form::awaitThreads},
    {"yield", Sync, &form::bare},

    {"svm_block_ld", Svm, &form::svmBlock, {Load}},
    {"svm_block_st", Svm, &form::svmBlock},
    {"svm_gather", Svm, &form::svmScatter, {Load}},
    {"svm_scatter", Svm, &form::svmScatter},
    {"svm_gather4scaled", Svm, &form::svmScaled4, {Load}},
    {"svm_scatter4scaled", Svm, &form::svmScaled4},
    {"svm_atomic", Svm, &form::svmAtomic, {Atomic}},

    {"sample", Sampler, &form::sample},
    {"load", Sampler, &form::load},
    {"sample_unorm", Sampler, &form::unorm},
    {"avs", Sampler, &form::avs},
    {"resinfo", Sampler, &form::resinfo},
    {"sampleinfo", Sampler, &form::sampleinfo},
    sample3d("sample_3d", {Coarse}),
    sample3d("sample_b", {Coarse}),
    sample3d("sample_c", {Coarse}),
    sample3d("sample_b_c", {Coarse}),
    sample3d("sample_po", {Coarse}),
    sample3d("sample_po_b", {Coarse}),
    sample3d("sample_po_c", {Coarse}),
    sample3d("lod", {Coarse}),
    sample3d("sample_l"),
    sample3d("sample_d"),
    sample3d("sample_lz"),
    sample3d("sample_l_c"),
    sample3d("sample_d_c"),
    sample3d("sample_c_lz"),
    sample3d("sample_mlod"),
    sample3d("sample_c_mlod"),
    sample3d("sample_d_c_mlod"),
    sample3d("sample_po_l"),
    sample3d("sample_po_d"),
    sample3d("sample_po_lz"),
    sample3d("sample_po_b_c"),
    sample3d("sample_po_l_c"),
    sample3d("sample_po_d_c"),
    sample3d("sample_po_c_lz"),
    gather3d("sample4"),
    gather3d("sample4_b"),
    gather3d("sample4_c"),
    gather3d("sample4_i"),
    gather3d("sample4_l"),
    gather3d("sample4_i_c"),
    gather3d("sample4_l_c"),
    gather3d("sample4_po"),
    gather3d("sample4_po_b"),
    gather3d("sample4_po_c"),
    gather3d("sample4_po_i"),
    gather3d("sample4_po_l"),
    gather3d("sample4_po_i_c"),
    gather3d("sample4_po_l_c"),
    {"load_3d", Sampler, &form::load3d},
    {"load_l", Sampler, &form::load3d},
    {"load_lz", Sampler, &form::load3d},
    {"load_mcs", Sampler, &form::load3d},
    {"load_2dms_w", Sampler, &form::load3d},

    {"oword_ld", Dataport, &form::oword, {Load}},
    {"oword_ld_unaligned", Dataport, &form::oword, {Load}},
    {"oword_st", Dataport, &form::oword},
    {"media_ld", Dataport, &form::media, {Load}},
    {"media_st", Dataport, &form::media, {Store}},
    {"gather", Dataport, &form::gather},
    {"scatter", Dataport, &form::scatter},
    {"gather_scaled", Dataport, &form::scaled, {Load}},
    {"scatter_scaled", Dataport, &form::scaled},
    {"gather4_scaled", Dataport, &form::scaled4, {Load}},
    {"scatter4_scaled", Dataport, &form::scaled4},
    {"gather4_typed", Dataport, &form::typed4, {Load}},
    {"scatter4_typed", Dataport, &form::typed4},
    only(Feature::QwordScatter, {"qw_gather", Dataport, &form::qword, {Load}}),
    only(Feature::QwordScatter, {"qw_scatter", Dataport, &form::qword}),
    {"dword_atomic", Dataport, &form::dwordAtomic},
    {"typed_atomic", Dataport, &form::typedAtomic},
    {"rt_write_3d", Dataport, &form::renderTarget},

    lsc("lsc_load", form::lscLoad, {Load}),
    lsc("lsc_load_status", form::lscLoad, {Load, Status}),
    lsc("lsc_load_quad", form::lscLoad, {Load, Quad}),
    lsc("lsc_load_quad_status", form::lscLoad, {Load, Quad, Status}),
    lsc("lsc_load_quad_msrt", form::typedLoad, {Load, Quad}),
    lsc("lsc_load_strided", form::stridedLoad, {Load, Strided}),
    lsc("lsc_load_block2d", form::blockLoad, {Load, Block2d}),
    lsc("lsc_store", form::lscStore, {Store}),
    lsc("lsc_store_uncompressed", form::lscStore, {Store}),
    lsc("lsc_ccs_update", form::lscStore),
    lsc("lsc_store_quad", form::lscStore, {Store, Quad}),
    lsc("lsc_store_quad_msrt", form::typedStore, {Store, Quad}),
    lsc("lsc_store_strided", form::stridedStore, {Store, Strided}),
    lsc("lsc_store_block2d", form::blockStore, {Store, Block2d}),
    atomic("lsc_atomic_iinc", {NoData}),
    atomic("lsc_atomic_idec", {NoData}),
    atomic("lsc_atomic_load", {NoData}),
    atomic("lsc_atomic_store"),
    atomic("lsc_atomic_iadd"),
    atomic("lsc_atomic_isub"),
    atomic("lsc_atomic_smin"),
    atomic("lsc_atomic_smax"),
    atomic("lsc_atomic_umin"),
    atomic("lsc_atomic_umax"),
    atomic("lsc_atomic_icas", {TwoData}),
    atomic("lsc_atomic_and"),
    atomic("lsc_atomic_or"),
    atomic("lsc_atomic_xor"),
    atomic("lsc_atomic_fadd", {FloatAdd}),
    atomic("lsc_atomic_fsub", {FloatAdd}),
    atomic("lsc_atomic_fmin"),
    atomic("lsc_atomic_fmax"),
    atomic("lsc_atomic_fcas", {TwoData}),
    atomic("lsc_atomic_bfadd"),
    atomic("lsc_atomic_bfsub"),
    atomic("lsc_atomic_bfmin"),
    atomic("lsc_atomic_bfmax"),
    atomic("lsc_atomic_bfcas", {TwoData}),
    lsc("lsc_apndctr_atomic_add", form::appendCounter, {Atomic, AppendCounter}),
    lsc("lsc_apndctr_atomic_sub", form::appendCounter, {Atomic, AppendCounter}),
    lsc("lsc_apndctr_atomic_store", form::appendCounter,
        {Atomic, AppendCounter}),
    lsc("lsc_read_state_info", form::stateInfo),
    only(Feature::Mode64,
         lsc("lsc_extended_cache_ctrl", form::cacheControl, {Load})),
    lsc("lsc_fence", form::lscFence),

    only(Feature::Dpas, {"dpas", Matrix, &form::dpas, {Unreserved}}),
    only(Feature::Dpasw, {"dpasw", Matrix, &form::dpas, {Unreserved}}),
    only(xe3p, {"bdpas", Matrix, &form::bdpas, {Unreserved}}),

    {"raw_send", Misc, &form::send},
    {"raw_sendc", Misc, &form::send},
    {"raw_sends", Misc, &form::splitSend},
    {"raw_sends_eot", Misc, &form::splitSend},
    {"raw_sendsc", Misc, &form::conditionalSplitSend},
    {"raw_sendsc_eot", Misc, &form::conditionalSplitSend},
    only(xe3p, {"raw_sendg", Misc, &form::sendg}),
    only(xe3p, {"raw_sendg_eot", Misc, &form::sendg}),
    only(xe3p, {"raw_sendgc", Misc, &form::sendg}),
    only(xe3p, {"raw_sendgc_eot", Misc, &form::sendg}),
    {"urb_write_3d", Misc, &form::urbWrite},
    {"vme_ime", Misc, &form::vmeIme},
    {"vme_sic", Misc, &form::vmeSic},
    {"vme_idm", Misc, &form::vmeSic, {Unreserved}},
    {"vme_fbr", Misc, &form::vmeFbr},
    {"lifetime.start", Misc, &form::lifetime},
    {"lifetime.end", Misc, &form::lifetime},
    {"breakpoint", Misc, &form::bare},
    {"FILE", Misc, &form::file},
    {".file", Misc, &form::file},
    {"LOC", Misc, &form::location},
    {".loc", Misc, &form::location},
});

} // namespace

std::span<const Opcode> opcodes() { return opcodeTable; }

const Opcode *findOpcode(std::string_view name) {
  static const auto byName = [] {
    llvm::StringMap<const Opcode *> map;
    for (const Opcode &opcode : opcodeTable)
      map.try_emplace(opcode.name, &opcode);
    return map;
  }();
  return byName.lookup(name);
}

bool isReserved(std::string_view name) {
  const Opcode *opcode = findOpcode(name);
  return opcode ? !opcode->is(Unreserved) : isAmong(name, addressModels);
}

} // namespace tileproof::visa
