#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/checkpoint/hash.hpp"
#include "kernels/particles/checkpoint/save.hpp"
#include "kernels/particles/halo/ghosts.hpp"
#include "kernels/particles/halo/migrate.hpp"
#include "kernels/particles/insert/insert.hpp"
#include "kernels/particles/insert/redraw.hpp"
#include "kernels/particles/insert/relax.hpp"
#include "kernels/particles/insert/settle.hpp"
#include "kernels/particles/probes/bulk.hpp"
#include "kernels/particles/probes/casualty.hpp"
#include "kernels/particles/probes/flow.hpp"
#include "kernels/particles/probes/observe.hpp"
#include "kernels/particles/probes/tops.hpp"
#include "kernels/particles/search/list_facets.hpp"
#include "kernels/particles/search/restore_history.hpp"

namespace saltation {

template const void* cuda_entry<dem::InsertLattice>();
template const void* cuda_entry<dem::InsertFill>();
template const void* cuda_entry<dem::Relax>();
template const void* cuda_entry<dem::Redraw>();
template const void* cuda_entry<dem::Release>();
template const void* cuda_entry<dem::StartAttached>();
template const void* cuda_entry<dem::NoteImbalance>();
template const void* cuda_entry<dem::MeasureSpeeds>();
template const void* cuda_entry<dem::Restrain>();

template const void* cuda_entry<dem::DrawSites>();
template const void* cuda_entry<dem::SortSites>();
template const void* cuda_entry<dem::BlockSites>();
template const void* cuda_entry<dem::TakeSites>();
template const void* cuda_loop_entry<dem::TakeSites>(bool);
template const void* cuda_entry<dem::InsertFed>();

template const void* cuda_entry<dem::SaveHistory>();
template const void* cuda_entry<dem::SampleWork>();
template const void* cuda_entry<dem::FindLeavers>();
template const void* cuda_entry<dem::PackLeavers>();
template const void* cuda_entry<dem::Admit>();
template const void* cuda_entry<dem::BlankMessages>();
template const void* cuda_entry<dem::FindGhosts>();
template const void* cuda_entry<dem::CountCells>();
template const void* cuda_entry<dem::SortGrains>();
template const void* cuda_entry<dem::RenumberGhosts>();
template const void* cuda_entry<dem::SplitBundles>();
template const void* cuda_entry<dem::ListNeighbours>();
template const void* cuda_entry<dem::ClaimSlots>();
template const void* cuda_entry<dem::RestoreHistory>();
template const void* cuda_entry<dem::MarkExports>();
template const void* cuda_entry<dem::ListFacets>();

template const void* cuda_entry<dem::Measure>();
template const void* cuda_entry<dem::WeighBulk>();
template const void* cuda_entry<dem::CountBeyond>();
template const void* cuda_entry<dem::CountCrossings>();
template const void* cuda_entry<dem::MeasureFlux>();
template const void* cuda_entry<dem::FindTops>();
template const void* cuda_entry<dem::FillSnapshot>();
template const void* cuda_entry<dem::HashGrains>();
template const void* cuda_entry<dem::FindCasualty>();
template const void* cuda_entry<dem::SaveGrains>();

}  // namespace saltation
