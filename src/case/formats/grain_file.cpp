#include "case/formats/grain_file.hpp"

#include "base/line_reader.hpp"
#include "case/formats/lammps.hpp"

namespace saltation {

Remarks for_each_grain(std::istream& input, const std::string& name, const GrainVisitor& visit) {
  if (is_dump(input, name)) return for_each_dumped_grain(input.seekg(0), name, visit);
  if (is_data_file(input.seekg(0), name)) return for_each_data_grain(input.seekg(0), name, visit);
  return for_each_table_grain(input.seekg(0), name, visit);
}

Remarks for_each_grain(const std::filesystem::path& file, const GrainVisitor& visit) {
  std::ifstream input = open_input(file);
  if (read_up_to(input, 4) == "\x89HDF") return for_each_snapshot_grain(file, visit);
  return for_each_grain(input.seekg(0), file.string(), visit);
}

}  // namespace saltation
