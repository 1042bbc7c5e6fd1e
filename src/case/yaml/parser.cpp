#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <unordered_map>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "case/yaml/yaml.hpp"

namespace saltation {
namespace {

using Kind = Node::Kind;
using Aliases = std::unordered_map<const Node*, const Node*>;

/// What a node will amount to once its aliases are expanded.
struct Extent {
  std::size_t nodes = 0, bytes = 0, depth = 0;
};

/// Builds a tree in which the children of a map are keys and values in turn. Aliases are measured
/// but not copied, so that a bomb is refused before it takes any memory.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(Location origin) : origin_(origin) { open_.push_back({&documents}); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(Kind::null, mark, "", anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node& node = open(Kind::scalar, mark, tag, anchor);
    // A block scalar ends in a line break, which no key has a use for.
    node.text = value.substr(0, value.find_last_not_of('\n') + 1);
    node.is_text = tag == "!";
    // For the escape "\_" yaml-cpp gives a byte of Latin-1.
    if (node.is_text && value.find('\xa0') != std::string::npos)
      node.text = Decoder(node.text)(node.text, true);
    if (node.is_text) quotes.emplace(mark.line + 1, mark.column + 1);
    if (!node.is_text && with_plain_spaces(value) != value) has_odd_blanks = true;
    total_.bytes += value.size();
    close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Node& alias = open(Kind::null, mark, "", 0);
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end())
      refuse(alias, "this alias lies inside its own anchor; break the cycle");
    const auto& [node, extent] = target->second;
    aliases[&alias] = node;
    total_.nodes += extent.nodes - 1;
    total_.bytes += extent.bytes;
    open_.back().depth = extent.depth;
    close();
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Kind::list, mark, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Kind::map, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  Node documents;
  Aliases aliases;
  std::set<std::pair<int, int>> quotes;  ///< The lines and columns at which they open.
  /// Whether an unquoted value holds a tab or a non-breaking space.
  bool has_odd_blanks = false;

 private:
  struct Open {
    Node* node;
    YAML::anchor_t anchor = 0;
    Extent before;
    std::size_t depth = 0;
  };

  [[noreturn]] void refuse(const Node& node, const std::string& message) const {
    refuse_at(origin_, node.place.line, node.place.column, message);
  }

  Node& open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    Node& node = open_.back().node->children.emplace_back();
    node.kind = kind;
    node.place =
        origin_.line == 0 ? origin_ : Location{origin_.source, mark.line + 1, mark.column + 1};
    if (tag.size() > 1 && !tag.starts_with("tag:yaml.org")) {
      refuse(node, "the tag " + in_quotes(tag) + " has no meaning here; remove it");
    }
    const std::size_t depth = kind == Kind::list || kind == Kind::map ? 1 : 0;
    if (open_.size() - 1 + depth > max_nesting) refuse(node, too_deep);
    open_.push_back({&node, anchor, total_, depth});
    ++total_.nodes;
    return node;
  }

  void close() {
    const auto [node, anchor, before, depth] = open_.back();
    open_.pop_back();
    if (total_.nodes > max_nodes) refuse(*node, too_many_nodes);
    if (total_.bytes > 4 * max_case_bytes)
      refuse(*node, "aliases expand to more than 64 MiB of text; use fewer");
    if (open_.size() - 1 + depth > max_nesting) refuse(*node, too_deep);
    open_.back().depth = std::max(open_.back().depth, depth + 1);
    if (anchor == 0) return;
    anchors_[anchor] = {node, {total_.nodes - before.nodes, total_.bytes - before.bytes, depth}};
  }

  Location origin_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::pair<const Node*, Extent>> anchors_;
  Extent total_;
};

/// Makes the finished tree: aliases copied, keys joined to their values, merges done.
class Expander {
 public:
  Expander(const Aliases& aliases, Problems& problems) : aliases_(aliases), problems_(problems) {}

  Node expand(const Node& raw, const std::string& path) {
    if (const auto alias = aliases_.find(&raw); alias != aliases_.end())
      return expand(*alias->second, path);
    Node node{.kind = raw.kind,
              .text = raw.text,
              .place = raw.place,
              .key_place = raw.place,
              .is_text = raw.is_text};
    if (!node.is_text && starts_with_curly_quote(node.text))
      problems_.warn(node, "a curly quote is part of the text; to quote, write a straight one, \"");
    if (raw.kind == Kind::map) {
      add_entries(node, raw, path);
      return node;
    }
    for (const Node& item : raw.children) {
      node.children.push_back(expand(item, below(path, std::to_string(node.children.size()))));
    }
    return node;
  }

 private:
  using Lines = std::unordered_map<std::string, int>;

  static std::string below(const std::string& path, const std::string& key) {
    return path + (path.empty() ? "" : ".") + excerpt(key);
  }

  void add_entries(Node& map, const Node& raw, const std::string& path) {
    Lines lines;
    std::list<Node> merged;
    for (auto entry = raw.children.begin(); entry != raw.children.end();) {
      const Node key = expand(*entry++, path);
      Node value = expand(*entry++, below(path, key.text));
      if (key.kind != Kind::scalar) {
        problems_.add(key.place, path, "a key must be a word; write \"key: value\"");
      } else if (key.text == "<<" && !key.is_text) {
        gather_merged(merged, value, path);
      } else if (const auto [first, fresh] = lines.emplace(key.text, key.place.line); !fresh) {
        const auto where =
            first->second == 0 ? "" : fmt::format(", first on line {}", first->second);
        problems_.add(key.place, below(path, key.text), "repeated key" + where + "; keep one");
      } else {
        value.key = key.text;
        value.key_place = key.place;
        if (value.kind == Kind::null) value.place = key.place;
        map.children.push_back(std::move(value));
      }
    }
    for (Node& entry : merged) {
      if (lines.emplace(entry.key, 0).second) map.children.push_back(std::move(entry));
    }
  }

  void gather_merged(std::list<Node>& merged, Node& source, const std::string& path) {
    if (source.kind == Kind::map) {
      merged.splice(merged.end(), source.children);
    } else if (source.kind == Kind::list) {
      for (Node& item : source.children) gather_merged(merged, item, path);
    } else {
      problems_.add(source.place, path, "only a map can be merged; write \"<<: *name\" for one");
    }
  }

  const Aliases& aliases_;
  Problems& problems_;
};

std::string cure_for(const std::string& cause) {
  if (cause.find("anchor") != std::string::npos) return "define it with &name above its first use";
  if (cause.find("escape") != std::string::npos || cause.find("hex") != std::string::npos) {
    return "write paths with / or in single quotes";
  }
  if (cause == "unknown token") return "remove this sign, or put its value in quotes";
  return "check the indentation, commas and colons here and on the line above";
}

/// Gives the parser's complaint, if it has one.
std::optional<Slip> parse(const std::string& text, TreeBuilder& builder) {
  // With no mark at the end, yaml-cpp lets an open quote swallow the rest of the file.
  std::istringstream input(text + "...\n");
  try {
    YAML::Parser parser(input);
    // Not a loop to the end: on a stray comma yaml-cpp gives empty documents for ever.
    for (int i = 0; i < 3; ++i) parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    return Slip{std::max(error.mark.line, 0) + 1, std::max(error.mark.column, 0) + 1,
                "not valid YAML (" + excerpt(error.msg) + "); " + cure_for(error.msg)};
  }
  const auto& documents = builder.documents.children;
  if (documents.size() < 2 || (documents.size() == 2 && documents.back().kind == Kind::null))
    return std::nullopt;
  const Location second = std::next(documents.begin())->place;
  return Slip{second.line, second.column,
              "text follows the end of the document; keep one document"};
}

Node tree_of(const TreeBuilder& builder, Location origin, Problems& problems) {
  const auto& documents = builder.documents.children;
  if (documents.empty()) return {.kind = Kind::null, .place = origin};
  return Expander(builder.aliases, problems).expand(documents.front(), "");
}

}  // namespace

Node parse_yaml(std::string_view bytes, Location origin, Problems& problems) {
  const std::string text = yaml_text(bytes, origin);
  std::optional<Slip> slip = scan_yaml(text, origin);
  if (TreeBuilder builder(origin); !parse(text, builder) && !builder.has_odd_blanks) {
    // Unlike YAML, yaml-cpp lets a quote run on through the keys below it.
    const bool runs_on = slip && builder.quotes.contains({slip->line, slip->column});
    if (!runs_on) return tree_of(builder, origin, problems);
  }

  // People indent with tabs, and text from a web page has non-breaking spaces for spaces.
  TreeBuilder builder(origin);
  if (!slip) slip = parse(with_plain_spaces(text), builder);
  if (slip) refuse_at(origin, slip->line, slip->column, slip->message);
  return tree_of(builder, origin, problems);
}

}  // namespace saltation
