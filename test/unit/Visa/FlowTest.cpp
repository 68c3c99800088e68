// Labels, calls and synchronisation.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaFlow, Labels) {
  expectErrors({
      {"PVC", "(P) jmp (1) `end|stop`\nend:", "undefined-label", "'stop'"},
      {"PVC", "top:\n(!P) goto (16) `top|Top`", "undefined-label"},
      {"PVC",
       "call (8) `sub|other`\n.function \"sub\"\nsub:", "undefined-label"},
      {"PVC", "`.function sub|sub:`\ncall (8) sub", "undefined-label",
       "plain label"},
      {"PVC", ".function \"f\"\nf:\n`call|goto` (8) f", "undefined-label",
       "only call"},
      {"PVC", "end:`|\n.kernel next`\ngoto (1) end`|`", "undefined-label"},
      {"PVC", "a:\n`b|a`:", "redefined-label"},
      {"PVC", ".function a\n.function `b|a`", "redefined-label"},
      {"`PVC|DG2`", "a:\nb:\nswitchjmp (1) UB(0,0)<0;1,0> (a, b)",
       "not-on-platform"},
      {"`ICLLP|TGLLP`", "a:\nswitchjmp (1) UB(0,0)<0;1,0> (a)",
       "not-on-platform"},
  });
  expectClean("PVC", {
                         "fccall (8) elsewhere",
                         "fcall (8) elsewhere 2 1\nfret (8)",
                         "faddr \"else.where\" UQ(0,0)<1>\n(P) "
                         "ifcall.uniform.noreturn (8) UQ(0,0)<0;1,0> 0 0",
                     });
}

TEST(VisaFlow, Synchronisation) {
  expectErrors({
      {"`PVC|DG2`", "nbarrier.wait 0x1:ub", "not-on-platform"},
      {"`PVC|DG2`", "nbarrier.signal UB(0,0)<0;1,0> 0x4:ub", "not-on-platform"},
      {"PVC", "fence_local.`EIR|RE`", "suffix"},
  });
  expectClean("BDW", {
                         "sbarrier.signal\nsbarrier.wait\nwait "
                         "0x0:uw\nyield\nfence_sw\nfence_global\nsampler_cache_"
                         "flush\nbreakpoint",
                     });
}

} // namespace tileproof::visa
