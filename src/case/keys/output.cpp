#include "case/keys/table.hpp"

namespace saltation::keys {

// clang-format off
Sections of_output() {
  return {
    {"probe", {
      required("name", name),
      required("particles", map("selection"), "kind"),
      required("point", point, "kind"),
      required("line", map("line"), "kind"),
      required("bulk", map("bulk"), "kind"),
      required("flow", map("flow"), "kind"),
      required("repose", map("repose"), "kind"),
      required("mixing", map("mixing"), "kind")}},
    {"mixing", {
      required("group", name),
      required("cell", several(Count::one_or_three, size)),
      optional("region", map("region"))}},
    {"bulk", {optional("group", name), required("region", map("region"))}},
    {"flow", {required("point", point), required("normal", direction), optional("group", name)}},
    {"repose", {
      optional("shape", word("cone ridge slope"), "cone"),
      optional("axis", direction),
      optional("group", name),
      optional("region", map("region"))}},
    {"line", {
      required("from", point),
      required("to", point),
      optional("samples", whole({2, 1e6, "from 2 to a million"}), "100")}},
    {"selection", {optional("group", name), optional("region", map("region"))}},
    {"output", {
      optional("snapshots", word_or("none", map("snapshots")), "{}"),
      optional("series", word_or("none", map("series")), "{}"),
      optional("checkpoints", word_or("none", map("checkpoints")), "{}")}},
    {"snapshots", {
      cadence("every", period),
      cadence("every_steps", whole(from_one)),
      optional("fields",
               list(word("id group radius velocity spin age pressure temperature solid_fraction"))),
      optional("averages", word_or("none", map("averages")), "none"),
      optional("contacts", word("true false"), "false"),
      optional("from", instant, "0"),
      optional("until", instant)}},
    {"averages", {
      required("cell", several(Count::one_or_three, size)),
      optional("region", map("region")),
      optional("group", name)}},
    {"series", {cadence("every", period), cadence("every_steps", whole(from_one))}},
    {"checkpoints", {
      cadence("every", period),
      cadence("every_steps", whole(from_one)),
      cadence("every_wall", period),
      optional("keep", whole({1, 1e6, "from 1 to a million"}), "2")}},
  };
}
// clang-format on

}  // namespace saltation::keys
