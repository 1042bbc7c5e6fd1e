#include "engine/membership.hpp"

#include "base/error.hpp"
#include "parallel/world.hpp"

namespace saltation::engine {
namespace {

/// Until the process exits, as MPI can be started only once.
std::unique_ptr<MpiSession> own_session;

MPI_Comm or_self(MPI_Comm comm) {
  int size = 0;
  check_mpi(MPI_Comm_size(comm, &size));
  return size == 1 ? MPI_COMM_SELF : comm;
}

MPI_Comm communicator_for(std::optional<int> given) {
  if (given && !mpi_is_running()) {
    refuse_input(
        "comm: saltation's MPI is not running; mpi4py must be built with the same MPI, and not be "
        "finalized");
  }
  if (given) return or_self(MPI_Comm_f2c(*given));
  if (!mpi_is_running() && launched_rank()) {
    int ended = 0;
    check_mpi(MPI_Finalized(&ended));
    if (ended != 0) refuse_input("MPI has been finalized; make the simulation before that");
    own_session = std::make_unique<MpiSession>();
  }
  return mpi_is_running() ? or_self(MPI_COMM_WORLD) : MPI_COMM_SELF;
}

}  // namespace

Membership::Membership(std::optional<int> communicator, std::function<void()> leave)
    : ranks_(communicator_for(communicator)), failing_(ranks_.comm()), leave_(std::move(leave)) {
  if (!communicator) refuse_unjoined_tasks(ranks_);
  if (ranks_.size() == 1) return;
  // MPI_Finalize begins by deleting the attributes of MPI_COMM_SELF.
  const auto on_delete = [](MPI_Comm /*comm*/, int /*key*/, void* value, void* /*extra*/) {
    auto& membership = *static_cast<Membership*>(value);
    if (const auto call = std::exchange(membership.leave_, nullptr)) call();
    return static_cast<int>(MPI_SUCCESS);
  };
  check_mpi(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_delete, &key_, nullptr));
  check_mpi(MPI_Comm_set_attr(MPI_COMM_SELF, key_, this));
}

Membership::~Membership() {
  if (key_ == MPI_KEYVAL_INVALID) return;
  if (std::exchange(leave_, nullptr)) MPI_Comm_delete_attr(MPI_COMM_SELF, key_);
  MPI_Comm_free_keyval(&key_);
}

bool Membership::all_fail() const {
  // A late rank finds the first barrier complete, though the others have given up.
  return ranks_.size() == 1 || (all_arrive(failing_) && all_arrive(failing_));
}

void Membership::desert() const {
  if (ranks_.size() > 1 && own_session) own_session->disown();
}

}  // namespace saltation::engine
