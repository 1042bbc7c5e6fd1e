#pragma once

#include "base/log.hpp"
#include "engine/grain_access.hpp"
#include "engine/membership.hpp"
#include "run/runner.hpp"

namespace saltation::engine {

struct Request {
  RunOptions options;
  std::optional<std::string> text;  ///< Of the case, in place of its file's.
  std::optional<int> communicator;
  bool quiet;
};

/// A field that the caller holds. It may outlive the session.
struct LentField {
  std::shared_ptr<Device> device;
  FieldValues values;
};

/// A field on the host: the rows of one rank after those of another, each in order of id.
struct FetchedField {
  Scalar type;
  int components;
  Bytes bytes;
};

/// A caller's array, as a field of this rank's grains.
struct GivenField {
  dem::Numbers numbers;
  std::vector<std::int64_t> shape;
};

/// A run that a caller steps, reads and changes. All calls but the getters are collective.
/// A bad-input Error from a call that reads or changes leaves the run as it was.
class Session {
 public:
  /// `leave` must destroy it: see Membership.
  Session(Request request, std::function<void()> leave);

  [[nodiscard]] const Membership& membership() const { return membership_; }
  [[nodiscard]] const Ranks& ranks() const { return membership_.ranks(); }
  [[nodiscard]] Device& device() { return *device_; }
  [[nodiscard]] Runner& runner() { return *runner_; }
  [[nodiscard]] Simulation& simulation() { return runner_->simulation(); }

  /// Before each call, as the caller or another session may have used the thread meanwhile.
  void enter();
  /// Stops short at the end of the run, at a new start, and if `interrupted` holds on any rank.
  /// That is asked a few times a second. Returns false if it did hold.
  bool advance(Step steps, const std::function<bool()>& interrupted);
  [[nodiscard]] std::string state_hash();

  [[nodiscard]] FetchedField fetch(const std::string& name, bool of_all_ranks);
  [[nodiscard]] std::shared_ptr<const LentField> lend(const std::string& name);
  /// `given` is in the device's memory. It is no longer needed on return.
  void set(const std::string& name, const GivenField& given);
  /// The same for doubles on the host, row by row.
  void set(const std::string& name, std::span<const double> values,
           std::vector<std::int64_t> shape);

  void steer_wall(std::size_t wall, Vec3d velocity, Vec3d spin);
  void set_feed_rate(std::size_t group, double rate);

 private:
  void set_verbosity() const;

  Stopwatch since_start_;
  Request request_;
  Membership membership_;
  std::optional<RunPlan> plan_;
  std::shared_ptr<Device> device_;
  std::optional<Runner> runner_;
  Pace pace_;
  std::optional<GrainAccess> access_;
  /// Only a call frees them, as the caller may drop one on any thread and at any time.
  std::vector<std::shared_ptr<const LentField>> lent_;
};

}  // namespace saltation::engine
