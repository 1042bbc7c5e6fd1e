#include <fstream>
#include <iostream>

#include "app/commands.hpp"
#include "base/error.hpp"
#include "output/files.hpp"
#include "output/report/report.hpp"

namespace saltation {

namespace fs = std::filesystem;

void check_trace_file(const fs::path& path) {
  const auto refuse = [&](std::string_view reason) {
    refuse_input("--trace: cannot write {}: {}; name another file", path.string(), reason);
  };
  if (fs::is_directory(path)) refuse("it is a folder");
  if (!fs::is_directory(fs::absolute(path).parent_path())) refuse("there is no such folder");
  refuse_if_foreign(path, {"a trace", R"(^\{"displayTimeUnit":"ns","traceEvents":\[\n)"});
}

void write_trace_file(const fs::path& path, std::string_view trace) {
  check_trace_file(path);
  if (!fs::is_other(path)) return write_whole(real_path(path), trace);
  if (!(std::ofstream(path) << trace).flush())
    throw Error(ExitCode::machine, "cannot write {} in full", path.string());
}

void report(const ReportOptions& options) {
  const auto& [folder, csv, trace] = options;
  if (!trace) return csv ? print_launch_csv(folder, std::cout) : print_report(folder, std::cout);
  const fs::path path = trace->empty() ? folder / "trace.json" : *trace;
  check_trace_file(path);
  write_trace_file(path, trace_of(folder));
  std::cerr << "Wrote " << path.string() << "; open it at https://ui.perfetto.dev\n";
}

}  // namespace saltation
