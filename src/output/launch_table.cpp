#include "output/launch_table.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "output/columns.hpp"
#include "output/sample_table.hpp"

namespace saltation {
namespace {

/// Calls `visit(name, field)` for the fields that are stored as they are.
template <class Visitor>
void for_each_plain_field(Visitor visit) {
  visit(
      "kernel", [](auto& record) -> auto& { return record.kernel; });
  visit(
      "first_step", [](auto& record) -> auto& { return record.first_step; });
  visit(
      "items", [](auto& record) -> auto& { return record.items; });
  visit(
      "bytes", [](auto& record) -> auto& { return record.bytes; });
  visit(
      "blocks", [](auto& record) -> auto& { return record.shape.blocks; });
  visit(
      "threads", [](auto& record) -> auto& { return record.shape.threads; });
  visit(
      "registers", [](auto& record) -> auto& { return record.shape.registers; });
  visit(
      "shared_bytes", [](auto& record) -> auto& { return record.shape.shared_bytes; });
  visit(
      "blocks_per_sm", [](auto& record) -> auto& { return record.shape.blocks_per_sm; });
  visit(
      "sms", [](auto& record) -> auto& { return record.shape.sms; });
  visit(
      "max_threads_per_sm", [](auto& record) -> auto& { return record.shape.max_threads_per_sm; });
}

/// Older files lack these.
constexpr std::tuple later_columns{Column{"flops", &LaunchRecord::flops},
                                   Column{"gap_nanoseconds", &LaunchRecord::gap_nanoseconds},
                                   Column{"hidden_nanoseconds", &LaunchRecord::hidden_nanoseconds}};

template <class Field>
using ValueOf = std::decay_t<std::invoke_result_t<Field, LaunchRecord&>>;

auto figure(double (LaunchShape::*measure)() const) {
  return [measure](const LaunchRecord& record) {
    return record.shape.has_occupancy() ? static_cast<float>((record.shape.*measure)())
                                        : std::numeric_limits<float>::quiet_NaN();
  };
}

void read_limiters(const hdf5::Group& table, std::vector<LaunchRecord>& records) {
  const auto names = read_rows<std::string>(table, "limiter", records.size());
  for (std::size_t row = 0; row < records.size(); ++row) {
    const auto* found = std::ranges::find(limiter_names, names[row]);
    if (found == limiter_names.end()) table.fail("unknown limiter " + names[row]);
    records[row].shape.limiter = static_cast<Limiter>(found - limiter_names.begin());
  }
}

std::vector<LaunchRecord> read_times(const hdf5::Group& table) {
  std::vector<std::int64_t> steps;
  std::vector<std::uint64_t> nanoseconds;
  table.read_column("steps", steps);
  table.read_column("nanoseconds", nanoseconds);
  std::vector<LaunchRecord> records(steps.size());
  auto next = nanoseconds.begin();
  for (std::size_t row = 0; row < records.size(); ++row) {
    if (steps[row] < 0 || steps[row] > nanoseconds.end() - next) table.fail("times are missing");
    records[row].nanoseconds.assign(next, next + steps[row]);
    next += steps[row];
  }
  return records;
}

}  // namespace

void write_launch_table(const hdf5::Group& table, const std::vector<LaunchRecord>& records) {
  const auto write = [&]<class Field>(const std::string& name, Field field) {
    std::vector<ValueOf<Field>> values(records.size());
    std::ranges::transform(records, values.begin(), field);
    table.write_column(name, values);
  };
  for_each_plain_field(write);
  write("limiter", [](auto& record) { return std::string(limiter_name(record.shape.limiter)); });
  write("occupancy", figure(&LaunchShape::occupancy));
  write("waves", figure(&LaunchShape::waves));
  write("tail_fill", figure(&LaunchShape::tail_fill));
  write("steps", [](auto& record) -> std::int64_t { return std::ssize(record.nanoseconds); });

  std::vector<std::uint64_t> nanoseconds;
  for (const auto& record : records) {
    nanoseconds.insert(nanoseconds.end(), record.nanoseconds.begin(), record.nanoseconds.end());
  }
  table.write_column("nanoseconds", nanoseconds);
  write_columns(table, later_columns, records);
  write_sample_table(table, records);
}

std::vector<LaunchRecord> read_launch_table(const hdf5::Group& table) {
  auto records = read_times(table);
  for_each_plain_field([&]<class Field>(const std::string& name, Field field) {
    auto values = read_rows<ValueOf<Field>>(table, name, records.size());
    for (std::size_t row = 0; row < records.size(); ++row) {
      field(records[row]) = std::move(values[row]);
    }
  });
  read_limiters(table, records);
  if (table.has("flops")) read_columns(table, later_columns, records);
  read_sample_table(table, records);
  return records;
}

}  // namespace saltation
