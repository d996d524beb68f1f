#include "abax/grammar/load/catalogue.hpp"
#include "bindings.hpp"

namespace abax::python {
namespace {

// Every refusal becomes an `abax.AbaxError` that carries the diagnostic and its place.
void translate(std::exception_ptr thrown) {
  const auto raise = [](const Error& fault) {
    const auto text = [](const std::string& bytes) {
      return py::bytes(bytes).attr("decode")("utf-8", "replace");
    };
    const py::object kind = py::module_::import("abax.errors").attr("AbaxError");
    const Location& at = fault.location();
    const py::object error = at.file ? kind(text(fault.what()), text(fault.cause()),
                                            text(at.file->path), at.line(), at.column())
                                     : kind(text(fault.cause()), text(fault.cause()));
    PyErr_SetObject(kind.ptr(), error.ptr());
  };
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& fault) {
    raise(fault);
  } catch (const std::invalid_argument& fault) {
    raise(Error(fault.what()));
  }
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::register_local_exception_translator(translate);
  module.def("version", version);
  module.def("shipped_games", shipped_games);
  bind_games(module);
  bind_learning(module);
  bind_commands(module);
  bind_studies(module);
}

}  // namespace abax::python
