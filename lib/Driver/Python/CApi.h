// The C functions that the Python package calls. They serve the package of the
// same release alone, which python/tileproof/_native.py mirrors.

#ifndef TILEPROOF_DRIVER_PYTHON_CAPI_H
#define TILEPROOF_DRIVER_PYTHON_CAPI_H

#include <cstddef>

namespace tileproof::python {
struct Handle;
} // namespace tileproof::python

#pragma GCC visibility push(default)
extern "C" {

/// A handle holds a Session, a Device or a capture. It shares the Session of
/// `parent`, which may be null.
tileproof::python::Handle *
tileproofCreate(const tileproof::python::Handle *parent);
void tileproofDestroy(tileproof::python::Handle *handle);

/// Calls a method of CApi.cpp with a JSON object, and with bytes if it takes
/// any. The answer is a JSON object with "log", and "value" or "error". It is
/// valid until the handle's next call.
const char *tileproofCall(tileproof::python::Handle *handle, const char *method,
                          const char *arguments, void *data, size_t bytes);
}
#pragma GCC visibility pop

#endif
