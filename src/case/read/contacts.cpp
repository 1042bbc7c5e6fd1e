#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "case/contact_models.hpp"
#include "case/read/sections.hpp"

namespace saltation {
namespace {

using Between = std::array<int, 2>;

Between ordered(int a, int b) { return {std::min(a, b), std::max(a, b)}; }

bool has_key(const ContactModel& model, std::string_view name) {
  return std::ranges::count(model.keys, name, &dem::ContactKey::name) > 0;
}

/// A key of another model is idle, unless that extends the pair's own.
void check_foreign_keys(const Node& node, const ContactModel& own, Problems& problems) {
  for (const Node& entry : node.children) {
    const auto owner = std::ranges::find_if(
        contact_models(), [&](const ContactModel& model) { return has_key(model, entry.key); });
    if (owner == contact_models().end() || has_key(own, entry.key) || !entry.given()) continue;
    if (owner->extends.empty()) {
      problems.warn(entry, "has no effect; it needs \"model: {}\"", owner->name);
    } else if (own.name != owner->extends && entry.number > 0) {
      problems.error(entry, "{} needs \"model: {}\"; write that, or remove this key", owner->adds,
                     owner->extends);
    }
  }
}

void read_model(Node& node, ContactPair& pair, Draft& draft) {
  const Node& name = node["model"].given() ? node["model"] : draft.root["contacts"]["model"];
  const ContactModel& model = contact_model(name.text);
  pair.model = &model;
  if (!name.valid || node.kind != Node::Kind::map) return;
  check_foreign_keys(node, model, draft.problems);
  if (!model.rolls && pair.rolling_friction > 0) {
    draft.problems.error(node["rolling_friction"],
                         "the {} model does not resist rolling; remove this key", model.name);
  }
  for (const dem::ContactKey& key : model.keys) {
    const std::string word(key.name);
    if (!node[word].given() && key.fallback != nullptr) {
      node.at(word).set_number(key.fallback(pair.values));
    } else if (!node[word].given()) {
      draft.problems.error(node, "the {} model needs \"{}\"; add it, such as \"{}\"", model.name,
                           word, key.example);
    }
    pair.values[word] = node[word].number;
  }
  for (const ContactModel& other : contact_models()) {
    if (other.extends != model.name) continue;
    if (const Node& entry = node[other.keys.front().name]; entry.number > 0)
      pair.values[entry.key] = entry.number;
  }
}

/// If one pair asks for a model that extends its own, all of its kind get that, and so share a
/// tuned kernel.
void extend_models(std::vector<ContactPair>& pairs) {
  for (const ContactModel& model : contact_models()) {
    const auto asks = [&](const ContactPair& pair) {
      return pair.model->name == model.extends && pair.values.contains(model.keys.front().name);
    };
    if (std::ranges::none_of(pairs, asks)) continue;
    for (ContactPair& pair : pairs) {
      if (pair.model->name == model.extends) pair.model = &model;
    }
  }
}

std::optional<Between> read_between(const Node& node, Draft& draft) {
  if (!node.valid) return std::nullopt;
  const int first =
      look_up(node.children.front(), draft.root["materials"], "material", draft.problems);
  const int second =
      look_up(node.children.back(), draft.root["materials"], "material", draft.problems);
  if (first == unknown_index || second == unknown_index) return std::nullopt;
  return Between{first, second};
}

std::set<Between> pairs_that_meet(const Case& result) {
  std::map<int, std::int64_t> grains;
  for (const Group& group : result.groups) {
    if (group.material != unknown_index && group.has_grains())
      grains[group.material] += group.count == 1 ? 1 : 2;
  }
  std::set<Between> pairs;
  for (const auto& [material, count] : grains) {
    for (const auto& other : grains) {
      if (other.first != material || count > 1) pairs.insert(ordered(material, other.first));
    }
    for (const Wall& wall : result.walls) {
      if (wall.material != unknown_index && wall.acts_on_grains)
        pairs.insert(ordered(material, wall.material));
    }
  }
  return pairs;
}

void check_pairs_cover(const std::set<Between>& given, const Node& list, Draft& draft) {
  for (const Between& pair : pairs_that_meet(draft.result)) {
    if (given.contains(pair)) continue;
    draft.problems.error(list,
                         "{0} and {1} can meet but have no entry; add \"{{between: [{0}, {1}], "
                         "restitution: 0.5, friction: 0.3}}\" with your values",
                         excerpt(draft.result.materials[pair[0]].name),
                         excerpt(draft.result.materials[pair[1]].name));
  }
}

}  // namespace

void read_materials(Draft& draft) {
  const Node& materials = draft.root["materials"];
  if (materials.children.size() > max_materials) {
    draft.problems.error(materials, "{} materials are past the limit of {}; merge some",
                         materials.children.size(), max_materials);
    draft.problems.throw_if_any();
  }
  for (const Node& node : materials.children) {
    if (const Node& real = node["real_young"];
        real.valid && real.number < node["young"].number_or(0)) {
      draft.problems.error(real,
                           "{:g} Pa is below young, but is the modulus before it was softened; "
                           "check its unit, as in \"70 GPa\"",
                           real.number);
    }
    draft.result.materials.push_back(
        {node.key, node["density"].number, node["young"].number_or(0), node["poisson"].number_or(0),
         node["conductivity"].number_or(0), node["heat_capacity"].number_or(0),
         node["real_young"].number_or(0)});
  }
}

void read_contacts(Draft& draft) {
  Node& section = draft.root.at("contacts");
  if (section.kind != Node::Kind::map) return;
  Contacts& contacts = draft.result.contacts;
  contacts.rolling =
      section["rolling"].text == "spring" ? RollingModel::spring : RollingModel::constant_torque;
  contacts.twisting = section["twisting"].text == "spring";
  contacts.max_overlap = section["max_overlap"].number_or(1.0 / 3);
  contacts.removes_pinched = section["pinched"].text == "remove";

  Node& list = section.at("pairs");
  std::set<Between> given;
  bool all_known = list.valid || !list.children.empty();
  for (Node& node : list.children) {
    ContactPair pair{
        {}, node["restitution"].number, node["friction"].number, node["rolling_friction"].number};
    read_model(node, pair, draft);
    const auto between = read_between(node["between"], draft);
    all_known = all_known && between;
    if (!between) continue;
    pair.between = *between;
    contacts.pairs.push_back(pair);
    if (!given.insert(ordered(pair.between[0], pair.between[1])).second) {
      draft.problems.error(node["between"], "this pair has an earlier entry; keep one");
    }
  }
  extend_models(contacts.pairs);
  if (all_known) check_pairs_cover(given, list, draft);
}

}  // namespace saltation
