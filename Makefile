# The everyday commands. Each installs the Debian packages that it lacks.
#
#   make          builds build/bin/tileproof; LTO=OFF makes rebuilds quicker
#   make install  installs it under PREFIX, which is /usr/local by default
#   make demo     explains a hang and a wrong result, then runs the corrected design
#   make test     runs every test; FILTER=REGEX picks some by name
#   make lint     checks formatting and runs the linters; FILES='a.cpp b.h' picks some
#   make sanitize runs every test under AddressSanitizer and UBSan
#   make races    runs the tests that use threads under ThreadSanitizer
#   make fuzz     runs each fuzzer for FUZZ_SECONDS; FUZZERS='a b' picks some
#   make bench    prints the table of docs/speed.md; CASES='a b' picks some
#   make package  builds a .deb and a tarball in build/
#   make wheel    builds the Python wheel in build/
#   make rules    writes the two pages of rules from the pages in lib/Diagnostics/Pages
#   make ops      writes docs/ops.md from the definitions in lib/Dialect/IR

BUILD ?= build
JOBS ?= $(shell nproc)
# On for every goal, so that moving between them rebuilds nothing.
WERROR ?= ON
# OFF links sooner after an edit, and makes a long check slower.
LTO ?= ON
SANITIZE ?=
PREFIX ?= /usr/local
FUZZERS ?= mlir visa capture insts npy options xclbin data kernel python
FUZZ_SECONDS ?= 1200
THREADED_FOLDERS = data|examples|host|kernels|library|lsp|python|run|timing|trace|xrt
THREADED_TESTS = :: ($(THREADED_FOLDERS))/|(Exec|Support|Trace)Tests

BUILD_PACKAGES = cmake ninja-build ccache clang-22 lld-22 llvm-22-dev \
  llvm-22-tools libmlir-22-dev mlir-22-tools libboost-context-dev libcli11-dev \
  libgtest-dev libprotozero-dev zlib1g-dev libzstd-dev
DEMO_PACKAGES = python3-numpy
TEST_PACKAGES = python3-numpy python3-protobuf python3-psutil python3-pytest python3-pip chromium \
  chromium-driver firefox-esr gdb python3-websocket poppler-utils clang-16 $(BENCH_PACKAGES)
BENCH_PACKAGES = python3 time
SANITIZER_PACKAGES = libclang-rt-22-dev python3-dev
PACKAGING_PACKAGES = dpkg-dev file
LINT_PACKAGES = git clang-format-22 clang-tidy-22 shellcheck flake8 mypy \
  python3-numpy python3-pytest

.PHONY: install wheel package ops tileproof bench demo test sanitize races fuzz lint rules \
  everything configure
.NOTPARALLEL:

tileproof: configure
	cmake --build $(BUILD) -j $(JOBS) --target product

# It builds nothing, so that `sudo make install` leaves no file of root's behind.
install:
	@test -x $(BUILD)/bin/tileproof || { echo 'Run make first.' >&2; exit 2; }
	cmake --install $(BUILD) --prefix '$(PREFIX)'

demo: tileproof
	@scripts/install-packages.sh $(DEMO_PACKAGES)
	PATH="$(abspath $(BUILD))/bin:$$PATH" bash examples/demo.sh

test: everything
	@scripts/install-packages.sh $(TEST_PACKAGES)
	scripts/test.sh $(BUILD) -j $(JOBS) $(if $(FILTER),--filter='$(FILTER)')

bench: tileproof
	@scripts/install-packages.sh $(BENCH_PACKAGES)
	/usr/bin/python3 bench/speed.py $(BUILD)/bin/tileproof $(CASES)
	$(if $(CASES),,/usr/bin/python3 bench/api.py $(BUILD)/bin/tileproof)

sanitize:
	$(MAKE) test BUILD=$(BUILD)-address SANITIZE=address

races:
	$(MAKE) test BUILD=$(BUILD)-thread SANITIZE=thread FILTER='$(or $(FILTER),$(THREADED_TESTS))'

fuzz:
	$(MAKE) configure BUILD=$(BUILD)-address SANITIZE=address
	cmake --build $(BUILD)-address -j $(JOBS) --target tileproof fuzzers
	@scripts/install-packages.sh $(DEMO_PACKAGES)
	test/fuzz/run.sh $(BUILD)-address $(FUZZ_SECONDS) $(FUZZERS)

# clang-tidy reads the generated and precompiled headers.
lint: everything
	@scripts/install-packages.sh $(LINT_PACKAGES)
	scripts/lint.sh $(BUILD) $(JOBS) $(FILES)

rules: tileproof
	$(BUILD)/bin/tileproof explain --reference array >docs/rules.md
	$(BUILD)/bin/tileproof explain --reference visa >docs/visa-rules.md

ops:
	python3 scripts/op_reference.py /usr/lib/llvm-22 >docs/ops.md

package: tileproof
	@scripts/install-packages.sh $(PACKAGING_PACKAGES)
	cd $(BUILD) && cpack

wheel: tileproof
	@scripts/install-packages.sh python3
	python3 python/build_backend.py $(BUILD) $(BUILD)

everything: configure
	cmake --build $(BUILD) -j $(JOBS)

configure:
	@scripts/install-packages.sh $(BUILD_PACKAGES) $(if $(SANITIZE),$(SANITIZER_PACKAGES))
	cmake -G Ninja -B $(BUILD) --log-level=WARNING -DTILEPROOF_WERROR=$(WERROR) \
	  -DTILEPROOF_LTO=$(LTO) -DTILEPROOF_SANITIZE=$(SANITIZE)
