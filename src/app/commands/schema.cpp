#include "app/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "base/text.hpp"
#include "case/schema/keys.hpp"

namespace saltation {
namespace {

using Json = nlohmann::ordered_json;
using Scalar = Type::Scalar;
using Count = Type::Count;

/// As YAML reads it: `true`, `3` and `[0, 0, 0]` are not strings.
Json value_of(std::string_view yaml) {
  Json value = Json::parse(yaml, nullptr, false);
  return value.is_discarded() ? Json(yaml) : value;
}

Json any_of(const Json& forms) { return forms.size() == 1 ? forms[0] : Json{{"anyOf", forms}}; }

Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }

Json list_of(const Json& item, int size) {
  Json list = list_of(item);
  list["minItems"] = list["maxItems"] = size;
  return list;
}

/// One row or more, of two values each.
Json rows_of(const Json& first, const Json& second) {
  Json rows = list_of(list_of(Json::array({first, second}), 2));
  rows["minItems"] = 1;
  return rows;
}

/// A number may be a string: with a unit, or in a form such as 1e6 that YAML 1.1 does not know.
Json number_of(const Type& type) {
  const bool whole = type.scalar == Scalar::whole;
  Json number{{"type", Json::array({whole ? "integer" : "number", "string"})},
              {"pattern", whole ? R"(^\+?[0-9][-+.0-9_eE]*$)" : R"(^\s*[-+−]?\.?[0-9])"}};
  if (type.range.low > -largest_value) number["minimum"] = type.range.low;
  if (type.range.high < largest_value) number["maximum"] = type.range.high;
  return number;
}

Json not_negative() { return number_of({.range = {0}}); }

std::string description_of(const Key& key) {
  const Type& type = key.type;
  std::string form = type.scalar == Scalar::quantity ? describe(type.dimension)
                     : type.scalar == Scalar::whole  ? "a whole number"
                     : type.scalar == Scalar::file   ? "a file's path, from the case file's folder"
                                                     : "";
  if (type.scalar == Scalar::count_or_file) form = scalar_name(type);
  if (type.range.wording != Range{}.wording) form += fmt::format(", {}", type.range.wording);
  if (form.empty()) return std::string(key.help);
  const bool several = type.count == Count::two || type.count == Count::three;
  return fmt::format("{}\n\n{} {}.", key.help, several ? "Each is" : "Takes", form);
}

/// Exactly one key of a choice that is required, and at most one of another.
Json rules_of(std::span<const Key> keys) {
  std::map<std::string_view, std::vector<const Key*>> choices;
  for (const Key& key : keys) {
    if (!key.choice.empty()) choices[key.choice].push_back(&key);
  }
  Json rules = Json::array();
  for (const auto& [choice, members] : choices) {
    Json options = Json::array();
    for (const Key* key : members) options.push_back({{"required", Json::array({key->name})}});
    if (members.front()->need != Need::required) options.push_back({{"not", any_of(options)}});
    rules.push_back({{"oneOf", options}});
  }
  return rules;
}

class SchemaWriter {
 public:
  Json whole_file() {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A case of saltation " SALTATION_VERSION}};
    schema.update(section(case_key.type.section));
    leave_time_to_stages(schema);
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  /// Only a case without stages must say when it ends.
  void leave_time_to_stages(Json& schema) {
    Json& time = definitions_.at("time");
    schema["if"] = {{"required", Json::array({"stages"})}};
    schema["else"] = {{"required", Json::array({"time"})},
                      {"properties", {{"time", {{"allOf", time["allOf"]}}}}}};
    time.erase("allOf");
    Json& required = schema["required"];
    required.erase(std::find(required.begin(), required.end(), "time"));
  }

  Json section(std::string_view name) {
    const std::span<const Key> keys = keys_of(name);
    Json map{{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
    for (const Key& key : keys) {
      if (key.need == Need::unavailable) continue;
      Json entry = value(key.type);
      // Draft 7 ignores whatever stands beside a reference.
      if (entry.contains("$ref")) entry = {{"allOf", Json::array({entry})}};
      entry["description"] = description_of(key);
      if (!key.fallback.empty()) entry["default"] = value_of(key.fallback);
      map["properties"][std::string(key.name)] = entry;
      if (key.need == Need::required && key.choice.empty()) map["required"].push_back(key.name);
    }
    if (const Json rules = rules_of(keys); !rules.empty()) map["allOf"] = rules;
    // A key with nothing after it stands for an empty map.
    if (std::ranges::count(keys, Need::required, &Key::need) == 0)
      map["type"] = Json::array({"object", "null"});
    return map;
  }

  Json reference(std::string_view name) {
    if (definitions_.try_emplace(std::string(name)).second)
      definitions_.at(std::string(name)) = section(name);
    return {{"$ref", fmt::format("#/definitions/{}", name)}};
  }

  Json one(const Type& type) {
    Json forms = Json::array();
    Json words = Json::array();
    for (const std::string_view word : split_words(type.words)) words.push_back(value_of(word));
    if (!words.empty()) forms.push_back({{"enum", words}});
    if (type.scalar == Scalar::quantity || type.scalar == Scalar::whole) {
      forms.push_back(number_of(type));
    } else if (type.scalar != Scalar::none) {
      forms.push_back({{"type", Json::array({"string", "number", "boolean"})}});
    }
    if (!type.section.empty()) forms.push_back(reference(type.section));
    return any_of(forms);
  }

  Json with_columns(const Type& type) {
    Json cells = Json::array();
    for (const Key& column : keys_of(type.columns)) cells.push_back(one(column.type));
    Json form = list_of(cells, static_cast<int>(cells.size()));
    if (type.count == Count::rows) (form = list_of(form))["minItems"] = 1;
    return type.section.empty() ? form : any_of(Json::array({one(type), form}));
  }

  Json counted(const Type& type) {
    Json item = one(type);
    switch (type.count) {
      case Count::one:
        break;
      case Count::two:
        return list_of(item, 2);
      case Count::three:
        return list_of(item, 3);
      case Count::one_or_three:
        return any_of(Json::array({item, list_of(item, 3)}));
      case Count::list:
        return {{"type", Json::array({"array", "null"})}, {"items", item}};
      case Count::one_or_list:
        return any_of(Json::array({item, list_of(item)}));
      case Count::by_name:
        return {{"type", Json::array({"object", "null"})}, {"additionalProperties", item}};
      case Count::settings:
        return {{"type", Json::array({"object", "null"})}};
      case Count::row:
      case Count::rows:
        return with_columns(type);
      case Count::shares: {
        const Json rows = rows_of(not_negative(), not_negative());
        return type.scalar == Scalar::file ? any_of(Json::array({item, rows})) : rows;
      }
    }
    return item;
  }

  Json value(const Type& type) {
    Json plain = counted(type);
    if (!type.tabled) return plain;
    const Json table{{"type", "object"},
                     {"additionalProperties", false},
                     {"required", Json::array({"table"})},
                     {"properties", {{"table", rows_of(not_negative(), plain)}}}};
    return any_of(Json::array({plain, table}));
  }

  std::map<std::string, Json> definitions_;
};

}  // namespace

void print_schema() { inform(SchemaWriter().whole_file().dump(2)); }

}  // namespace saltation
