// The module _saltation, which only scripts/python/saltation/engine calls. It uses no header of
// NumPy's, and so works with every version of that.

#include <pybind11/stl.h>

#include "base/vector_of.hpp"
#include "engine/dlpack.hpp"
#include "engine/handle.hpp"

namespace saltation::engine {
namespace {

namespace py = pybind11;

/// Returns what `work` makes of the session, which it does without the GIL.
template <class Work>
auto with(Handle& handle, const Work& work) {
  std::invoke_result_t<Work, Session&> result{};
  handle.use([&](Session& session) { result = work(session); });
  return result;
}

/// As NumPy writes it.
std::string type_name(Scalar type) {
  const DLDataType parts = data_type_of(type);
  return fmt::format("{}{}", "iuf"[parts.code], size_of(type));
}

void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const py::object made =
        py::module_::import("saltation.engine.errors")
            .attr("error_for")(static_cast<int>(error.code()), py::bytes(error.what()));
    PyErr_SetObject(py::type::of(made).ptr(), made.ptr());
  }
}

std::unique_ptr<Handle> open(const std::string& file, std::optional<std::string> text,
                             std::vector<std::string> overrides,
                             const std::optional<std::string>& output, BackendChoice backend,
                             bool overwrite, bool resume, std::optional<int> communicator,
                             bool quiet) {
  return std::make_unique<Handle>(Request{{.case_file = file,
                                           .overrides = std::move(overrides),
                                           .output = output.value_or(""),
                                           .backend = backend,
                                           .overwrite = overwrite,
                                           .resume = resume,
                                           .writes = output.has_value()},
                                          std::move(text),
                                          communicator,
                                          quiet});
}

/// What changes only with a new stage or a new start.
struct Outline {
  std::vector<std::string> fields, groups, walls, feeds;
  std::optional<std::string> stage;
  int rank, ranks;
  std::pair<int, int> device;
  std::uintptr_t stream;
};

Outline outline_of(Session& session) {
  const Case& setup = session.runner().setup();
  std::vector<std::string> feeds;
  for (const Group& group : setup.groups) {
    if (group.stream) feeds.push_back(group.name);
  }
  const DLDevice place = place_of(session);
  const auto* gpu = dynamic_cast<Gpu*>(&session.device());
  return {field_names(session.simulation()),
          vector_of(setup.groups, &Group::name),
          vector_of(setup.walls, &Wall::name),
          std::move(feeds),
          setup.stages.empty() ? std::nullopt : std::optional(setup.stages[setup.stage].name),
          session.ranks().rank(),
          session.ranks().size(),
          {place.device_type, place.device_id},
          gpu != nullptr ? reinterpret_cast<std::uintptr_t>(gpu->stream(StreamRole::main)) : 0};
}

py::dict readings(Handle& handle) {
  const Readings row =
      with(handle, [](Session& session) { return session.simulation().readings(); });
  py::dict columns;
  for (std::size_t k = 0; k < row.columns.size(); ++k)
    columns[py::str(row.columns[k])] = py::cast(row.values[k]);
  return columns;
}

py::tuple fetch(Handle& handle, const std::string& name, bool of_all_ranks) {
  const auto [type, components, bytes] =
      with(handle, [&](Session& session) { return session.fetch(name, of_all_ranks); });
  return py::make_tuple(py::bytearray(reinterpret_cast<const char*>(bytes.data()), bytes.size()),
                        type_name(type), components);
}

void set_from_host(Handle& handle, const std::string& name, const py::buffer& doubles) {
  const py::buffer_info array = doubles.request();
  handle.use([&](Session& session) {
    session.set(name, {static_cast<const double*>(array.ptr), static_cast<std::size_t>(array.size)},
                {array.shape.begin(), array.shape.end()});
  });
}

void set_from_device(Handle& handle, const std::string& name, const py::capsule& capsule) {
  const GivenField given = from_capsule(capsule);
  handle.use([&](Session& session) { session.set(name, given); });
}

using Triple = std::array<double, 3>;

void steer_wall(Handle& handle, std::size_t wall, Triple velocity, Triple spin) {
  handle.use([&](Session& session) {
    session.steer_wall(wall, bits_as<Vec3d>(velocity), bits_as<Vec3d>(spin));
  });
}

py::dict wall_state(Handle& handle, std::size_t wall) {
  const WallState state =
      with(handle, [&](Session& session) { return session.simulation().wall_state(wall); });
  return py::dict(py::arg("pivot") = bits_as<Triple>(state.pivot),
                  py::arg("shift") = bits_as<Triple>(state.shift),
                  py::arg("axes") = bits_as<std::array<Triple, 3>>(state.axes),
                  py::arg("velocity") = bits_as<Triple>(state.velocity),
                  py::arg("spin") = bits_as<Triple>(state.spin));
}

void set_feed_rate(Handle& handle, std::size_t group, double rate) {
  handle.use([&](Session& session) { session.set_feed_rate(group, rate); });
}

struct Loan {
  std::shared_ptr<const LentField> field;
  DLDevice place;
};

Loan lend(Handle& handle, const std::string& name) {
  return with(handle, [&](Session& session) {
    return Loan{session.lend(name), place_of(session)};
  });
}

void define(py::module_& module) {
  py::register_local_exception_translator(translate);
  py::enum_<BackendChoice>(module, "Backend")
      .value("auto", BackendChoice::automatic)
      .value("cuda", BackendChoice::cuda)
      .value("cpu", BackendChoice::cpu);
  py::class_<Handle::Status>(module, "Status")
      .def_readonly("step", &Handle::Status::step)
      .def_readonly("time", &Handle::Status::time)
      .def_readonly("time_step", &Handle::Status::time_step)
      .def_readonly("ended", &Handle::Status::ended)
      .def_readonly("generation", &Handle::Status::generation)
      .def_readonly("final_hash", &Handle::Status::final_hash);
  py::class_<Outline>(module, "Outline")
      .def_readonly("fields", &Outline::fields)
      .def_readonly("groups", &Outline::groups)
      .def_readonly("walls", &Outline::walls)
      .def_readonly("feeds", &Outline::feeds)
      .def_readonly("stage", &Outline::stage)
      .def_readonly("rank", &Outline::rank)
      .def_readonly("ranks", &Outline::ranks)
      .def_readonly("device", &Outline::device)
      .def_readonly("stream", &Outline::stream);
  py::class_<Loan>(module, "Loan")
      .def("shape", [](const Loan& loan) { return loan.field->values.shape(); })
      .def("dtype", [](const Loan& loan) { return type_name(loan.field->values.type); })
      .def("capsule", [](const Loan& loan) { return to_capsule(loan.field, loan.place); });
  py::class_<Handle>(module, "Handle")
      .def(py::init(&open))
      .def("status", &Handle::status, py::return_value_policy::reference_internal)
      .def("advance", &Handle::advance)
      .def("close", &Handle::close)
      .def("outline", [](Handle& handle) { return with(handle, outline_of); })
      .def("state_hash",
           [](Handle& handle) { return with(handle, std::mem_fn(&Session::state_hash)); })
      .def("readings", readings)
      .def("steer_wall", steer_wall)
      .def("wall_state", wall_state)
      .def("set_feed_rate", set_feed_rate)
      .def("fetch", fetch)
      .def("lend", lend)
      .def("set_from_host", set_from_host)
      .def("set_from_device", set_from_device);
}

}  // namespace
}  // namespace saltation::engine

PYBIND11_MODULE(_saltation, module) { saltation::engine::define(module); }
