// A hang on a fifo whose name is markup.
#name = @"</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %first = aie.tile(0, 2)
  %second = aie.tile(2, 2)
  aie.objectfifo @"</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"(%shim, {%first, %second}, 1 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.runtime_sequence(%a : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = #name, issue_token = true} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = #name}
  }
}
