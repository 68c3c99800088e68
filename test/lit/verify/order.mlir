// The faults of several devices come in the order of the text.
// RUN: %exits 1 %check --stop-after=verify < %s | FileCheck %s --implicit-check-not=error:
// CHECK: :[[@LINE+2]]:{{.*}} error: operand #0 is used where it may not have been defined yet
// CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}} no lock 99
aie.device(npu2) @first { %l = aie.lock(%t) %t = aie.tile(0, 2) }
aie.device(npu2) @second { %t = aie.tile(0, 2) %l = aie.lock(%t, 99) }
