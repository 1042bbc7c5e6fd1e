#include "case/keys/table.hpp"

namespace saltation::keys {

// clang-format off
Sections of_case() {
  return {
    {"case", {
      optional("format", whole(from_one), "1"),
      optional("name", name),
      optional("seed", whole({0, 0x1p64, "from 0 to 2^64 - 1"}), "1"),
      optional("start_from", folder),
      required("domain", map("domain")),
      optional("gravity", vector(dimension::acceleration), "[0, 0, 0]"),
      required("time", map("time")),
      optional("grid", map("grid")),
      optional("fluid", map("fluid")),
      optional("heat", map("heat")),
      optional("coupling", map("coupling")),
      optional("materials", several(Count::by_name, map("material")), "{}"),
      optional("contacts", map("contacts"), "{}"),
      optional("particles", list(map("group")), "[]"),
      optional("sinks", list(map("sink")), "[]"),
      optional("walls", list(map("wall")), "[]"),
      optional("probes", list(map("probe")), "[]"),
      optional("output", map("output"), "{}"),
      optional("execution", map("execution"), "{}")}},
    {"domain", {
      required("min", point),
      required("max", point),
      optional("periodic", list(word("x y z")), "[]")}},
    {"time", {
      required("end", instant, "length"),
      required("steps", whole(from_zero), "length"),
      optional("step", word_or("auto", period), "auto"),
      optional("stop_when", map("condition"))}},
    {"condition", {
      required("column", {Scalar::column}),
      required("below", {Scalar::reading}, "limit"),
      required("above", {Scalar::reading}, "limit"),
      optional("after", instant, "0")}},
    {"region", {
      required("box", map("box"), "shape"),
      required("cylinder", map("cylinder"), "shape"),
      required("sphere", map("sphere"), "shape")}},
    {"box", {required("min", point), required("max", point)}},
    {"cylinder", {required("from", point), required("to", point), required("radius", size)}},
    {"sphere", {required("center", point), required("radius", size)}},
    {"execution", {
      optional("schedule", word("auto cooperative graph streams"), "auto"),
      optional("skin", word_or("auto", size), "auto"),
      optional("transport", word("auto nccl mpi"), "auto"),
      optional("overlap", word("auto true false"), "auto"),
      optional("deadline", period, "20 s"),
      optional("record", word("true false"), "true"),
      optional("steps_per_pass", word("auto 1 3"), "auto"),
      optional("fuse", word("auto true false"), "auto"),
      optional("side_by_side", word("auto true false"), "auto"),
      optional("reverse", word("auto true false"), "auto"),
      optional("l2_tiles", word("auto true false"), "auto"),
      optional("child_launches", word("auto true false"), "auto"),
      optional("memory", word("auto explicit managed"), "auto"),
      optional("block_size", word("auto 32 64 128 256"), "auto"),
      optional("one_wave", word("auto true false"), "auto"),
      optional("read_only_cache", word("auto true false"), "auto"),
      optional("constant_tables", word("auto true false"), "auto"),
      unavailable("split")}},
  };
}
// clang-format on

}  // namespace saltation::keys
