// One rank's table in the files of the performance record.

#include <algorithm>
#include <tuple>

#include "base/vector_of.hpp"
#include "output/hdf5.hpp"
#include "output/profile/performance_part.hpp"

namespace saltation {
namespace {

/// A member of each row of a table, and the dataset that holds it.
template <class Row, class Value>
struct Column {
  const char* name;
  Value Row::*member;
};

/// Of any length, unless `rows` is given.
template <class T>
std::vector<T> read_rows(const hdf5::Group& table, const std::string& name,
                         std::optional<std::size_t> rows = {}) {
  std::vector<T> values;
  table.read_column(name, values);
  if (rows && values.size() != *rows) table.fail("the column " + name + " has the wrong length");
  return values;
}

template <class Row, class List>
auto joined(const std::vector<Row>& rows, List Row::*list) {
  std::vector<typename List::value_type> all;
  for (const Row& row : rows) all.insert(all.end(), (row.*list).begin(), (row.*list).end());
  return all;
}

template <class Length, class Row, class List>
std::vector<Length> lengths_of(const std::vector<Row>& rows, List Row::*list) {
  return vector_of(rows, [list](const Row& row) -> Length { return (row.*list).size(); });
}

/// Gives each row as many of `all` as the column `name` says.
template <class Row, class T>
void deal_out(const hdf5::Group& table, const std::string& name, const std::vector<T>& all,
              std::vector<Row>& rows, std::vector<T> Row::*list) {
  auto next = all.begin();
  for (auto row = rows.begin();
       const auto length : read_rows<std::int64_t>(table, name, rows.size())) {
    if (length < 0 || length > all.end() - next)
      table.fail("the column " + name + " counts too many");
    (*row++.*list).assign(next, next + length);
    next += length;
  }
}

template <class Row, class... Values>
void write_columns(const hdf5::Group& table, const std::tuple<Column<Row, Values>...>& columns,
                   const std::vector<Row>& rows) {
  std::apply(
      [&](const auto&... column) {
        (table.write_column(column.name, vector_of(rows, column.member)), ...);
      },
      columns);
}

/// Into the rows that are there, or else into as many as the first column has.
template <class Row, class... Values>
void read_columns(const hdf5::Group& table, const std::tuple<Column<Row, Values>...>& columns,
                  std::vector<Row>& rows) {
  const auto read = [&]<class Value>(const Column<Row, Value>& column) {
    const auto values = read_rows<Value>(table, column.name,
                                         rows.empty() ? std::nullopt : std::optional(rows.size()));
    rows.resize(values.size());
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].*column.member = values[row];
  };
  std::apply([&](const auto&... column) { (read(column), ...); }, columns);
}

constexpr std::tuple number_columns{Column{"blocks", &LaunchShape::blocks},
                                    Column{"threads", &LaunchShape::threads},
                                    Column{"registers", &LaunchShape::registers},
                                    Column{"shared_bytes", &LaunchShape::shared_bytes},
                                    Column{"blocks_per_sm", &LaunchShape::blocks_per_sm},
                                    Column{"sms", &LaunchShape::sms},
                                    Column{"max_threads_per_sm", &LaunchShape::max_threads_per_sm}};

constexpr std::tuple sample_columns{Column{"step", &LaunchSample::step},
                                    Column{"stream", &LaunchSample::role},
                                    Column{"start", &LaunchSample::start},
                                    Column{"end", &LaunchSample::end},
                                    Column{"achieved_occupancy", &LaunchSample::achieved_occupancy},
                                    Column{"tail_loss", &LaunchSample::tail_loss},
                                    Column{"sm_balance", &LaunchSample::sm_balance}};

constexpr std::tuple block_columns{Column{"block_sm", &BlockSpan::sm},
                                   Column{"block_start", &BlockSpan::start},
                                   Column{"block_end", &BlockSpan::end}};

constexpr std::tuple record_columns{
    Column{"kernel", &LaunchRecord::kernel},
    Column{"first_step", &LaunchRecord::first_step},
    Column{"items", &LaunchRecord::items},
    Column{"bytes", &LaunchRecord::bytes},
    Column{"flops", &LaunchRecord::flops},
    Column{"gap_nanoseconds", &LaunchRecord::gap_nanoseconds},
    Column{"hidden_nanoseconds", &LaunchRecord::hidden_nanoseconds}};

std::vector<float> figures(const std::vector<LaunchShape>& shapes,
                           double (LaunchShape::*measure)() const) {
  return vector_of(shapes, [measure](const LaunchShape& shape) {
    return shape.has_occupancy() ? static_cast<float>((shape.*measure)()) : unmeasured;
  });
}

constexpr std::tuple plain_columns{Column{"kernel", &LaunchSums::kernel},
                                   Column{"first_step", &LaunchSums::first_step},
                                   Column{"end_step", &LaunchSums::end_step},
                                   Column{"ranks", &LaunchSums::ranks},
                                   Column{"longest_record", &LaunchSums::longest_record},
                                   Column{"waiting_nanoseconds", &LaunchSums::waiting_nanoseconds},
                                   Column{"samples", &LaunchSums::samples}};

void write_statistics(const hdf5::Group& table, const std::string& name,
                      const std::vector<Statistic>& statistics) {
  std::vector<double> numbers;
  for (const auto& [weight, sum, least, greatest] : statistics)
    numbers.insert(numbers.end(), {weight, sum, least, greatest});
  table.write_column(name, numbers);
}

std::vector<Statistic> read_statistics(const hdf5::Group& table, const std::string& name,
                                       std::size_t count) {
  const auto numbers = read_rows<double>(table, name, 4 * count);
  std::vector<Statistic> statistics(count);
  for (std::size_t k = 0; k < count; ++k)
    statistics[k] = {numbers[4 * k], numbers[4 * k + 1], numbers[4 * k + 2], numbers[4 * k + 3]};
  return statistics;
}

constexpr std::tuple name_columns{Column{"name", &CardRecord::name},
                                  Column{"host", &CardRecord::host},
                                  Column{"bus_id", &CardRecord::bus_id}};

constexpr std::tuple reading_columns{Column{"step", &CardReading::step},
                                     Column{"sm_megahertz", &CardReading::sm_megahertz},
                                     Column{"top_megahertz", &CardReading::top_megahertz},
                                     Column{"memory_megahertz", &CardReading::memory_megahertz},
                                     Column{"watts", &CardReading::watts},
                                     Column{"watt_limit", &CardReading::watt_limit},
                                     Column{"celsius", &CardReading::celsius},
                                     Column{"throttle_reasons", &CardReading::throttle_reasons}};

constexpr std::tuple count_column{Column{"count", &CardReading::count}};

void write_shape_columns(const hdf5::Group& table, const std::vector<LaunchShape>& shapes) {
  write_columns(table, number_columns, shapes);
  table.write_column("limiter", vector_of(shapes, [](const LaunchShape& shape) {
                       return std::string(limiter_name(shape.limiter));
                     }));
}

std::vector<LaunchShape> read_shape_columns(const hdf5::Group& table, std::size_t rows) {
  std::vector<LaunchShape> shapes(rows);
  read_columns(table, number_columns, shapes);
  const auto names = read_rows<std::string>(table, "limiter", rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto* found = std::ranges::find(limiter_names, names[row]);
    if (found == limiter_names.end()) table.fail("unknown limiter " + names[row]);
    shapes[row].limiter = static_cast<Limiter>(found - limiter_names.begin());
  }
  return shapes;
}

void write_sample_table(const hdf5::Group& rank, const std::vector<LaunchRecord>& records) {
  std::vector<LaunchSample> samples;
  std::vector<std::uint64_t> owners;
  for (std::size_t row = 0; row < records.size(); ++row) {
    samples.insert(samples.end(), records[row].samples.begin(), records[row].samples.end());
    owners.resize(samples.size(), row);
  }
  if (samples.empty()) return;
  const hdf5::Group table = rank.create_group("samples");
  table.write_column("record", owners);
  write_columns(table, sample_columns, samples);
  table.write_column("resident", joined(samples, &LaunchSample::resident));
  table.write_column("sms", lengths_of<std::uint64_t>(samples, &LaunchSample::sm_nanoseconds));
  table.write_column("sm_nanoseconds", joined(samples, &LaunchSample::sm_nanoseconds));
  table.write_column("blocks", lengths_of<std::uint64_t>(samples, &LaunchSample::blocks));
  write_columns(table, block_columns, joined(samples, &LaunchSample::blocks));
}

void read_sample_table(const hdf5::Group& rank, std::vector<LaunchRecord>& records) {
  if (!rank.has("samples")) return;
  const hdf5::Group table = rank.open_group("samples");
  std::vector<LaunchSample> samples;
  read_columns(table, sample_columns, samples);
  deal_out(table, "sms", read_rows<std::int64_t>(table, "sm_nanoseconds"), samples,
           &LaunchSample::sm_nanoseconds);
  std::vector<BlockSpan> blocks;
  read_columns(table, block_columns, blocks);
  deal_out(table, "blocks", blocks, samples, &LaunchSample::blocks);

  constexpr int slices = LaunchSample::slices;
  const auto resident = read_rows<float>(table, "resident", slices * samples.size());
  const auto owners = read_rows<std::uint64_t>(table, "record", samples.size());
  for (std::size_t row = 0; row < samples.size(); ++row) {
    if (owners[row] >= records.size()) table.fail("a sample has no record");
    std::copy_n(&resident[slices * row], slices, samples[row].resident.begin());
    records[owners[row]].samples.push_back(std::move(samples[row]));
  }
}

void write_launch_table(const hdf5::Group& table, const std::vector<LaunchRecord>& records) {
  write_columns(table, record_columns, records);
  const std::vector<LaunchShape> shapes = vector_of(records, &LaunchRecord::shape);
  write_shape_columns(table, shapes);
  table.write_column("occupancy", figures(shapes, &LaunchShape::occupancy));
  table.write_column("waves", figures(shapes, &LaunchShape::waves));
  table.write_column("tail_fill", figures(shapes, &LaunchShape::tail_fill));
  table.write_column("steps", lengths_of<std::int64_t>(records, &LaunchRecord::nanoseconds));
  table.write_column("nanoseconds", joined(records, &LaunchRecord::nanoseconds));
  write_sample_table(table, records);
}

std::vector<LaunchRecord> read_launch_table(const hdf5::Group& table) {
  std::vector<LaunchRecord> records;
  read_columns(table, record_columns, records);
  const std::vector<LaunchShape> shapes = read_shape_columns(table, records.size());
  for (std::size_t row = 0; row < records.size(); ++row) records[row].shape = shapes[row];
  deal_out(table, "steps", read_rows<std::uint64_t>(table, "nanoseconds"), records,
           &LaunchRecord::nanoseconds);
  read_sample_table(table, records);
  return records;
}

void write_sums_table(const hdf5::Group& rank, const std::vector<LaunchSums>& rows) {
  const hdf5::Group table = rank.create_group("sums");
  write_columns(table, plain_columns, rows);
  write_shape_columns(table, vector_of(rows, &LaunchSums::shape));
  for (const auto& [name, member] : launch_statistics)
    write_statistics(table, name, vector_of(rows, member));
  write_statistics(table, "resident", joined(rows, &LaunchSums::resident));
}

std::vector<LaunchSums> read_sums_table(const hdf5::Group& rank) {
  constexpr std::size_t slices = LaunchSample::slices;
  const hdf5::Group table = rank.open_group("sums");
  std::vector<LaunchSums> rows;
  read_columns(table, plain_columns, rows);
  for (const auto& [name, member] : launch_statistics) {
    const auto statistics = read_statistics(table, name, rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].*member = statistics[row];
  }
  const auto shapes = read_shape_columns(table, rows.size());
  const auto resident = read_statistics(table, "resident", slices * rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].shape = shapes[row];
    std::copy_n(&resident[slices * row], slices, rows[row].resident.begin());
  }
  return rows;
}

/// Folded readings are means, and have a count.
void write_card_table(const hdf5::Group& rank, const CardRecord& card, bool folded) {
  if (card.name.empty()) return;
  const hdf5::Group table = rank.create_group("card");
  write_columns(table, name_columns, std::vector{card});
  table.set_attribute("bytes_per_second", card.ceilings.bytes_per_second);
  table.set_attribute("flops_per_second", card.ceilings.flops_per_second);
  table.set_attribute("launch_seconds", card.ceilings.launch_seconds);
  write_columns(table, reading_columns, card.readings);
  if (folded) write_columns(table, count_column, card.readings);
}

CardRecord read_card_table(const hdf5::Group& rank, bool folded) {
  if (!rank.has("card")) return {};
  const hdf5::Group table = rank.open_group("card");
  std::vector<CardRecord> cards(1);
  read_columns(table, name_columns, cards);
  CardRecord& card = cards[0];
  card.ceilings = {table.attribute<float>("bytes_per_second"),
                   table.attribute<float>("flops_per_second"),
                   table.attribute<float>("launch_seconds")};
  read_columns(table, reading_columns, card.readings);
  if (folded) read_columns(table, count_column, card.readings);
  return card;
}

}  // namespace

void write_rank_table(hdf5::Group table, const RankRecord& record, bool folded) {
  write_launch_table(table, record.launches);
  write_card_table(table, record.card, folded);
  if (folded) write_sums_table(table, record.sums);
  table.close();
}

RankRecord read_rank_table(const hdf5::Group& table, bool folded) {
  RankRecord record{read_launch_table(table), read_card_table(table, folded)};
  if (folded) record.sums = read_sums_table(table);
  return record;
}

}  // namespace saltation
