#include "app/commands/completion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/log.hpp"

namespace saltation {
namespace {

/// Where there are no words to offer, the shell offers files.
constexpr auto script = R"(_{0}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  local command=${{COMP_WORDS[1]}}
  # bash splits --option=value at the sign.
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if ((COMP_CWORD == 1)); then command=; fi
  case "$command,$before,$word" in
{1}  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _{0} {0})";

/// CLI11 writes those of a validator as TEXT:{a,b}.
std::string choices_of(const CLI::Option& option, const std::map<std::string, Words>& words) {
  const std::string type = option.get_type_name();
  if (words.contains(type)) return fmt::format("{}", fmt::join(words.at(type), " "));
  const std::size_t open = type.find('{');
  if (open == std::string::npos) return "";
  return replaced(type.substr(open + 1, type.find('}') - open - 1), ",", " ");
}

std::string rules_of(const CLI::App& command, std::string_view name,
                     const std::map<std::string, Words>& words) {
  std::string rules;
  const auto add = [&](std::string_view before, std::string_view word, std::string_view offer) {
    rules += fmt::format("    {},{},{}) words='{}' ;;\n", name, before, word, offer);
  };
  std::vector<std::string> options, first;
  for (const CLI::App* below : command.get_subcommands({})) first.push_back(below->get_name());
  for (const CLI::Option* option : command.get_options()) {
    const std::string choices = choices_of(*option, words);
    if (option->get_positional() && !choices.empty()) first.push_back(choices);
    for (const std::string& word : option->get_lnames()) {
      options.push_back("--" + word);
      if (option->get_expected_min() > 0) add(options.back(), "*", choices);
    }
  }
  add("*", "-*", fmt::format("{}", fmt::join(options, " ")));
  if (!first.empty()) add(name.empty() ? "*" : name, "*", fmt::format("{}", fmt::join(first, " ")));
  return rules;
}

}  // namespace

void print_completion(const CLI::App& program, std::string_view shell,
                      const std::map<std::string, Words>& words) {
  std::string rules = rules_of(program, "", words);
  for (const CLI::App* command : program.get_subcommands({}))
    rules += rules_of(*command, command->get_name(), words);
  if (shell == "zsh") {
    inform("(($+functions[compdef])) || { autoload -U compinit && compinit; }");
    inform("autoload -U bashcompinit && bashcompinit");
  }
  inform(script, program.get_name(), rules);
}

}  // namespace saltation
