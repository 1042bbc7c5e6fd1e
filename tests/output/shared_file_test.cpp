#include <array>

#include "output/hdf5.hpp"
#include "tests/output/support.hpp"

namespace saltation {
namespace {

using SharedFile = OutputTest;

TEST_F(SharedFile, BeginsEachLargeDatasetOnAStripe) {
  hdf5::write_shared_file(folder / "file", ranks, 0, [&](const hdf5::Group& file) {
    for (const char* name : {"a", "b"}) {
      const hdf5::Dataset dataset = file.create_dataset(name, H5T_NATIVE_UINT8, 20'000'001);
      dataset.write_rows(0, 1, name);
      EXPECT_EQ(H5Dget_offset(dataset.id()) % (1 << 20), 0) << name;
    }
  });
}

/// What MPI and HDF5 were asked for stands in for a parallel file system.
TEST_F(SharedFile, HasCollectiveMetadataAndStripesIfItIsLarge) {
  if (ranks.size() == 1) GTEST_SKIP() << "needs several ranks";
  const auto stripes_for = [&](std::int64_t bytes) {
    std::array<char, 16> stripes{};
    hdf5::write_shared_file(folder / "file", ranks, bytes, [&](const hdf5::Group& file) {
      const hdf5::Handle access = file.own(H5Fget_access_plist(file.id()));
      hbool_t reads = false;
      hbool_t writes = false;
      access.check(H5Pget_all_coll_metadata_ops(access.id(), &reads));
      access.check(H5Pget_coll_metadata_write(access.id(), &writes));
      EXPECT_TRUE(reads && writes);
      MPI_Info hints = MPI_INFO_NULL;
      access.check(H5Pget_fapl_mpio(access.id(), nullptr, &hints));
      int found = 0;
      check_mpi(MPI_Info_get(hints, "striping_factor", stripes.size() - 1, stripes.data(), &found));
      check_mpi(MPI_Info_free(&hints));
    });
    return std::string(stripes.data());
  };
  EXPECT_EQ(stripes_for(1'000'000), "");
  EXPECT_EQ(stripes_for(150'000'000), "2");
}

}  // namespace
}  // namespace saltation
